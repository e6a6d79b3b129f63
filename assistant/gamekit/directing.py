"""What a game provides so that the assistant can be its GM."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple

from assistant.storage.records import AnyPassage, Prose
from assistant.story.brief import Brief
from assistant.story.moments import Story
from rules.core import Move, S


@dataclass(frozen=True)
class Direction:
    """The GM's turn."""

    briefs: tuple[Brief, ...] = ()  # to be told
    passages: tuple[AnyPassage, ...] = ()  # to be kept at once, whatever the narrator is doing
    answer: str = ""  # for the reply itself


class Advice(NamedTuple):
    text: str
    suggestions: list[str]  # whole sentences that would be ruled now


class Fork(NamedTuple):
    """A scene that could come next."""

    pitch: str
    passage: AnyPassage  # to keep, if it is chosen


@dataclass(frozen=True)
class Director(Generic[S]):
    """Where there is a second argument `S`, it is the state with the GM's unrevealed prep. No narrator sees that."""

    is_ready: Callable[[S], bool]
    on_the_spot: Callable[[Story[S]], str | None]
    begin: Callable[[Story[S]], Direction]  # or pick up where the film was left
    after_a_move: Callable[[Story[S]], Direction]
    moves: Callable[[Story[S]], list[Move]]  # what the GM does when told to go on
    advice: Callable[[Story[S]], Advice]  # with a human GM too
    react: Callable[[Story[S], Prose], Direction]
    answer: Callable[[Story[S], S, str], Direction]  # a question about the world
    forks: Callable[[Story[S]], Sequence[Fork]]  # none, unless a scene has just run its course
