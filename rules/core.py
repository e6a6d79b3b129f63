"""What every ruleset is made of.

`decide(state, move)` gives events or raises a `Refusal`. `evolve(state, event)` applies one event and judges nothing,
so a corrected rule never locks an old game out.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from typing_extensions import dataclass_transform

S = TypeVar("S")


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True, eq=False, repr=False)
class Value:
    """Every subclass is a frozen dataclass, tagged with its name in snake case.

    There are some 200 of them, so they share these methods: to generate each its own would slow every launch.
    """

    tag: ClassVar[str]

    def __init_subclass__(cls) -> None:
        cls.__doc__ = cls.__doc__ or cls.__name__  # or else `dataclass` works one out from the signature
        dataclass(frozen=True, eq=False, repr=False)(cls)
        cls.tag = re.sub(r"(?<!^)(?=[A-Z])", "_", cls.__name__).lower()

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((type(self), frozenset(vars(self).items())))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"


class Command(Value):
    """What a sentence asks for."""


class Move(Command):
    """A command that the rules decide."""


class Event(Value):
    """Something that happened, with its results. Its tag and fields are part of the game file's format."""


class Refusal(Exception):
    """A move that is against the rules. `why` is a stable code, and `details` are what its wording needs."""

    def __init__(self, why: Enum, **details: Any) -> None:
        super().__init__(why.name)
        self.why = why
        self.details = details


class Incomplete(Refusal):
    """A move that cannot be decided until one of its fields is filled: with one of the options, if any are given."""

    def __init__(self, why: Enum, field: str, options: Iterable[str] | None = None) -> None:
        super().__init__(why)
        self.field = field
        self.options = tuple(options or ())
        self.is_open = options is None


def require(condition: object, why: Enum, **details: Any) -> None:
    if not condition:
        raise Refusal(why, **details)


@dataclass(frozen=True)
class Rules(Generic[S]):
    start: S
    decide: Callable[[S, Move], Sequence[Event]]
    evolve: Callable[[S, Event], S]
    events: Sequence[type[Event]]

    @cached_property
    def events_by_tag(self) -> dict[str, type[Event]]:
        return {kind.tag: kind for kind in self.events}

    def replay(self, state: S, events: Iterable[Event]) -> S:
        for event in events:
            state = self.evolve(state, event)
        return state

    def unfold(self, state: S, events: Iterable[Event]) -> Iterator[tuple[Event, S]]:
        """Each event, with the state that it leaves."""
        for event in events:
            yield event, (state := self.evolve(state, event))

    def play(self, state: S, move: Move) -> S:
        return self.replay(state, self.decide(state, move))

    def allows(self, state: S, move: Move) -> bool:
        try:
            self.decide(state, move)
        except Refusal:
            return False
        return True
