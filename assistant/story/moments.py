"""The game so far, as the players know it. Every narrator, screen and story export starts from here."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from random import Random
from typing import Generic
from weakref import WeakKeyDictionary

from assistant.storage.records import AnyPassage, Json, Told
from assistant.storage.timeline import Entry
from assistant.story.happenings import Happening
from assistant.story.memory import Memory
from assistant.story.tone import Tone
from rules.core import Event, S

RECENT = 40  # moments that a narrator may look back over


@dataclass(frozen=True)
class Secrecy(Generic[S]):
    """What a game keeps from its players."""

    public: Callable[[S], S] = lambda state: state
    is_secret: Callable[[Event], bool] = lambda event: False
    listed: Callable[[S], list[str]] = lambda state: []  # for the GM's eyes
    unrevealed: Callable[[S], list[str]] = lambda state: []  # the bare texts


@dataclass(frozen=True)
class Chronicle(Generic[S]):
    """How one game's entries are read as a story."""

    secrecy: Secrecy[S]
    happenings: Callable[[Sequence[Event], S], Sequence[Happening]]  # of a step's events, and the state after them
    scene_number: Callable[[S], int]
    _memories: WeakKeyDictionary[Entry[S], Memory] = field(default_factory=WeakKeyDictionary)

    def memory(self, entry: Entry[S] | None) -> Memory:
        """Entries never change, so each is folded once."""
        unfolded: list[Entry[S]] = []
        while entry and entry not in self._memories:
            unfolded.append(entry)
            entry = entry.previous
        memory = self._memories[entry] if entry else Memory()
        for later in reversed(unfolded):
            memory = self._memories[later] = memory.then(later, self.happenings(later.events, later.after))
        return memory


class Moment(Generic[S]):
    """One step with the GM's prep taken out of it: the one filter between the log and everyone who reads it."""

    def __init__(self, entry: Entry[S], chronicle: Chronicle[S]) -> None:
        self._entry, self._chronicle = entry, chronicle
        self.id = entry.id
        self.said = entry.label
        self.command: Json | None = None if entry.step.secret else entry.step.command
        self.text, self.facts = entry.step.text, entry.step.facts
        self.narrations: Mapping[str, Told] = entry.narrations
        self.is_fixed = entry.step.fixed
        self.right = entry.step.right  # format 1 stored none

    @cached_property
    def events(self) -> list[Event]:
        return [event for event in self._entry.events if not self._chronicle.secrecy.is_secret(event)]

    @cached_property
    def before(self) -> S:
        return self._chronicle.secrecy.public(self._entry.before)

    @cached_property
    def after(self) -> S:
        return self._chronicle.secrecy.public(self._entry.after)

    @cached_property
    def passages(self) -> list[AnyPassage]:
        return [record for _, record in self._entry.passages if not isinstance(record, Told)]

    def turned_down(self, told: Told) -> bool:
        return self._entry.turned_down(told)

    @cached_property
    def happenings(self) -> Sequence[Happening]:
        return self._chronicle.happenings(self.events, self._entry.after)

    @property
    def scene_number(self) -> int:
        return self._chronicle.scene_number(self._entry.after)

    @property
    def memory(self) -> Memory:
        """With this moment, and all that was told after it."""
        return self._chronicle.memory(self._entry)

    @property
    def memory_before(self) -> Memory:
        """Up to the instant of the move, with any prose that led into it."""
        return self._chronicle.memory(self._entry.previous).led_into(self._entry)

    def and_earlier(self) -> Iterator["Moment[S]"]:
        """The latest first, without the steps that players never saw."""
        seen = (entry for entry in self._entry.and_earlier() if not entry.step.unseen)
        return (Moment(entry, self._chronicle) for entry in seen)


@dataclass(frozen=True)
class Story(Generic[S]):
    """What a narrator may draw on."""

    state: S
    now: Moment[S]
    memory: Memory
    tone: Tone
    rng: Random
    seed: str  # for choices that must come out the same each time
    solo: bool  # whether the assistant is the GM

    @cached_property
    def recent(self) -> list[Moment[S]]:
        """The latest first."""
        return list(islice(self.now.and_earlier(), RECENT))
