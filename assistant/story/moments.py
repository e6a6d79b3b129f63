"""The game so far, as the players know it. Every narrator, screen and story export starts from here."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from random import Random
from typing import Generic

from assistant.storage.records import Json, Told
from assistant.storage.timeline import Entry
from assistant.story.brief import clipped
from assistant.story.tone import Tone
from rules.core import Event, S

RECENT = 40  # moments that a narrator may look back over
_MOST_RECALLED = 6


@dataclass(frozen=True)
class Secrecy(Generic[S]):
    """What a game keeps from its players."""

    public: Callable[[S], S] = lambda state: state
    is_secret: Callable[[Event], bool] = lambda event: False
    listed: Callable[[S], list[str]] = lambda state: []  # for the GM's eyes
    unrevealed: Callable[[S], list[str]] = lambda state: []  # the bare texts


class Moment(Generic[S]):
    """One step with the GM's prep taken out of it: the one filter between the log and everyone who reads it."""

    def __init__(self, entry: Entry[S], secrecy: Secrecy[S]) -> None:
        self._entry, self._secrecy = entry, secrecy
        self.id = entry.id
        self.said = entry.label
        self.command: Json | None = None if entry.step.secret else entry.step.command
        self.text, self.facts = entry.step.text, entry.step.facts
        self.narrations: Mapping[str, Told] = entry.narrations
        self.is_fixed, self.is_prep = entry.step.fixed, entry.step.secret

    @cached_property
    def events(self) -> list[Event]:
        return [event for event in self._entry.events if not self._secrecy.is_secret(event)]

    @cached_property
    def before(self) -> S:
        return self._secrecy.public(self._entry.before)

    @cached_property
    def after(self) -> S:
        return self._secrecy.public(self._entry.after)

    def and_earlier(self) -> Iterator["Moment[S]"]:
        """The latest first, without the steps that players never saw."""
        seen = (entry for entry in self._entry.and_earlier() if not entry.step.unseen)
        return (Moment(entry, self._secrecy) for entry in seen)


@dataclass(frozen=True)
class Story(Generic[S]):
    """What a narrator may draw on."""

    state: S
    now: Moment[S]
    tone: Tone
    rng: Random
    seed: str  # for choices that must come out the same each time
    solo: bool  # whether the assistant is the GM

    @cached_property
    def recent(self) -> list[Moment[S]]:
        """The latest first."""
        return list(islice(self.now.and_earlier(), RECENT))

    def so_far(self) -> list[str]:
        """What came before now: the narration that was kept, or else what was said."""
        earlier = [moment for moment in self.recent[1:] if moment.id and not moment.is_prep][:_MOST_RECALLED]
        lines = [" ".join(told.text for told in moment.narrations.values()) or moment.said for moment in earlier]
        return [clipped(line) for line in reversed(lines)]
