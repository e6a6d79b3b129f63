"""One sentence may reach the game by two microphones, perhaps in two programs. It is ruled once."""

from collections.abc import Sequence
from itertools import takewhile

from assistant.storage.records import Microphone
from assistant.storage.timeline import Entry, Timeline
from assistant.table.seats import Voice
from rules.core import Move, S


def heard_meanwhile(timeline: Timeline[S], voice: Voice) -> list[Entry[S]]:
    """The steps that other microphones have made since this speaker began, the latest first."""
    since = takewhile(lambda entry: entry.id > voice.since, timeline.head.and_earlier())
    return [entry for entry in since if _is_another(entry.step.heard, voice)]


def was_just_heard(timeline: Timeline[S], kind: str, voice: Voice) -> bool:
    """An undo or a redo."""
    latest = timeline.latest
    return bool(latest and latest.kind == kind and latest.row > voice.since and _is_another(latest.heard, voice))


def may_be_the_same(entry: Entry[S], moves: Sequence[Move]) -> bool:
    """The same kind of move, and not by two people. The room may have misheard the rest, or missed the end."""
    owners = {entry.step.facts.get("who"), getattr(moves[0], "who", None)} - {None}
    made = entry.step.command or {}
    return made.get("moves", [made])[0].get("move") == moves[0].tag and len(owners) <= 1


def _is_another(microphone: Microphone | None, voice: Voice) -> bool:
    """A room has one microphone, and any number of phones."""
    return microphone is not None and "phone" in (microphone, voice.microphone)
