"""Threads in words, and choosing one to bring back."""

import re
from random import Random
from typing import get_args

from assistant.language.attempts import in_short
from assistant.language.words import keys
from assistant.storage.records import Thread, ThreadKind, Told
from assistant.story.memory import Memory, OpenThread

KINDS: tuple[ThreadKind, ...] = get_args(ThreadKind)
# How often a narration brings a thread back, when there is one from an earlier scene, or only from this one.
_FROM_AN_EARLIER_SCENE, _FROM_THIS_SCENE = 0.3, 0.06
_MOST_RETURNS = 2
_CARRIED = ("injury", "taken")  # these go about with one person, and are no use in anyone else's story

# A line that brings somebody back has a "who" of its own for them.
_WHO_CLAUSE = re.compile(r"(?<!man)(?<!bloke) who .*")

_WORDING = {
    "witness": "{what} saw {whose} {back_then}",
    "wronged": "{what} has a grudge against {whose}",
    "debt": "{whose} owes {what}",
    "injury": "{whose} is hurt: {what}",
    "lost": "{what} is missing",
    "taken": "{whose} is stuck with {what}",
    "body": "{whose} has a body to shift: {what}",
    "held": "{whose} is in the hands of {what}",
}


def describe(thread: Thread) -> str:
    if thread.kind == "loose":
        return thread.what
    text = _WORDING[thread.kind].format(what=thread.what, whose=thread.whose or "the crew", back_then=thread.back_then)
    return text[0].upper() + text[1:].rstrip() + "."


def declared(text: str) -> tuple[ThreadKind, str] | None:
    """From "witness: the night porter"."""
    kind, _, what = (part.strip(' .*"') for part in text.partition(":"))
    known = next((one for one in KINDS if one == kind.lower()), None)
    return (known, re.sub(r"^(A|An|The|a|an) ", "the ", what)) if known and what else None


def carried_over(old: Told | None, new: Told) -> Told:
    """An edit, unlike a new story, keeps the threads of the old words, but for those whose subject it takes out."""
    before, after = set(keys(old.text if old else "")), set(keys(new.text))
    if not old or len(before & after) < len(before) / 2:
        return new
    leaves = tuple(one for one in old.leaves or () if (before - after).isdisjoint(keys(in_short(one.what))[-1:]))
    return new.model_copy(update={"leaves": leaves or None, "recalls": old.recalls, "settles": old.settles})


def to_bring_back(memory: Memory, who: str | None, now: int, rng: Random) -> OpenThread | None:
    """The older and the less used, the likelier. In the past, none of it has happened yet."""
    usable = [
        one
        for one in memory.threads
        if one.step != now and one.recalled < _MOST_RETURNS and _can_reach(one.thread, who)
    ]
    older = [one for one in usable if one.scene < memory.scenes_ended]
    if memory.set_aside or not usable or rng.random() > (_FROM_AN_EARLIER_SCENE if older else _FROM_THIS_SCENE):
        return None
    choices = older or usable
    weights = [(3 if one.thread.whose == who else 1) / 6**one.recalled for one in choices]
    return rng.choices(choices, weights)[0]


def _can_reach(thread: Thread, who: str | None) -> bool:
    if thread.kind in _CARRIED:
        return thread.whose == who
    return thread.whose != who if thread.kind == "held" else thread.kind != "loose" or len(thread.what) <= 120


def blanks_of(thread: Thread) -> dict[str, str]:
    return {
        "what": thread.what.rstrip(".!") if thread.kind == "loose" else _WHO_CLAUSE.sub("", thread.what),
        "what again": in_short(thread.what) if thread.kind != "loose" else "",
        "whose": thread.whose or "the crew",
        "back_then": thread.back_then,
        "matter": thread.matter or "last time",
    }
