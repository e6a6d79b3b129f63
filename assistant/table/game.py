"""The seam: all that the table, and everything above it, knows of a game."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from random import Random
from typing import Any, ClassVar, Generic

from assistant.language.names import Roster
from assistant.language.questions import Question
from assistant.language.sentences import Language
from assistant.narration.brief import Brief, Tone, clipped
from assistant.table.options import Option
from assistant.table.papers import Element, Sheet
from assistant.table.records import Json
from assistant.table.timeline import Entry
from rules.core import Command, Event, Move, Refusal, Rules, S

_MOST_RECALLED = 6


class Query(Command):
    """A question about the game. It changes nothing."""


class Correction(Command):
    """Second thoughts about the last move."""

    misfit: ClassVar[str]  # what to say when it does not apply

    def revise(self, happened: Sequence[Event]) -> Move | None:
        """The move to rule in place of the one that gave these events, if this correction applies to it."""
        raise NotImplementedError


@dataclass(frozen=True)
class Wording:
    text: str
    facts: Json = field(default_factory=dict)
    question: Question | None = None
    secret: bool = False  # what was said holds unrevealed prep; `text` never does


@dataclass(frozen=True)
class Story(Generic[S]):
    """What a narrator may draw on."""

    state: S  # as the players may see it
    entries: Sequence[Entry[S]]  # the latest that stand, oldest first
    tone: Tone
    rng: Random
    seed: str  # for choices that must come out the same each time
    solo: bool  # whether the assistant is the GM

    def so_far(self) -> list[str]:
        """What came before the last entry: the narration that was kept, or else what was said."""
        told = (entry for entry in self.entries[:-1] if not entry.step.secret)
        lines = [" ".join(note.text for note in entry.notes.values()) or entry.step.said for entry in told]
        return [clipped(line) for line in lines[-_MOST_RECALLED:]]


class Suggestion(Command):
    """A request for a narration that belongs to no move."""

    def brief(self, story: Story[Any]) -> Brief:
        raise NotImplementedError


@dataclass(frozen=True)
class Proposal:
    """Moves on offer, as the sentences that would make them."""

    topic: str
    intro: str
    sentences: tuple[str, ...]
    own_words: Callable[[str], tuple[str, ...]] | None = None  # the sentences for the user's own answer, if it is one


@dataclass(frozen=True)
class Director(Generic[S]):
    """The assistant as the GM."""

    is_ready: Callable[[S], bool]
    on_the_spot: Callable[[Story[S]], str | None]
    beats: Callable[[Story[S]], list[Brief]]  # what the GM says next
    after_a_move: Callable[[Story[S]], list[Brief]]  # the same, if the last move calls for it
    moves: Callable[[Story[S]], list[Move]]  # what the GM does when told to go on


@dataclass(frozen=True)
class Gimmick:
    name: str
    reason: str


@dataclass(frozen=True)
class Game(Generic[S]):
    name: str
    rules: Rules[S]
    language: Language
    roster: Callable[[S], Roster]  # "cast" must be one of its kinds

    public: Callable[[S], S]  # the state without what players may not see
    summary: Callable[[S], Json]  # `state` in a reply
    title: Callable[[S], str]
    banner: Callable[[S], str]  # one line that stays on show

    word: Callable[[S, Sequence[Event], S], Wording]  # before, what happened, after
    explain: Callable[[Refusal, S], str]
    answer: Callable[[Query, S], Wording]  # may raise a Refusal

    brief: Callable[[Story[S]], Brief | None]  # for the story's last entry
    complication: Callable[[Story[S]], Brief]
    invent_name: Callable[[str, Random], Gimmick]  # for a role, which may be empty

    propose: Callable[[Story[S], Set[str]], Proposal | None]  # the next thing that setup lacks, bar the topics skipped
    setup_topics: tuple[str, ...]  # the sentences that an LLM may propose in prep
    play_topics: tuple[str, ...]  # and those that it may propose in play as well

    board: Callable[[Story[S]], Json]  # for the game's own static/board.js
    playable: Callable[[S], list[str]]
    options: Callable[[S, str], Iterable[Option]]
    gm_options: Callable[[S], Iterable[Option]]

    sheet: Callable[[S], Sheet]
    screenplay: Callable[[Sequence[Entry[S]], S], Iterable[Element]]
    write_cast: Callable[[S], Json]
    read_cast: Callable[[Mapping[str, Any]], list[tuple[str, Move]]]  # each move with its place in the file

    # What not every game has.
    roll: Callable[[Move, S, Random], Move] = lambda move, state, rng: move  # puts dice into a move that needs them
    owed_question: Callable[[S], Question | None] = lambda state: None  # any seat's short answer settles it
    claim: Callable[[Move, str, S], Move] = lambda move, character, state: move  # as this character's player means it
    is_for_the_gm: Callable[[Command], bool] = lambda command: False
    secrets: Callable[[S], list[str]] = lambda state: []
    director: Director[S] | None = None
