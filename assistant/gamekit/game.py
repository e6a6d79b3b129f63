"""All that the table knows of a game: one small record for each folder of `assistant/games/NAME/`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any, Generic

from assistant.gamekit.commands import Enquiry, Query
from assistant.gamekit.directing import Director
from assistant.gamekit.documents import Element, Sheet
from assistant.gamekit.options import Handover, Option
from assistant.gamekit.plain_talk import Said
from assistant.gamekit.preparing import Agenda, Desk, Revision
from assistant.gamekit.preparing import Proposal as Proposal
from assistant.language.frames import Found, Situation
from assistant.language.line import Cast, Line
from assistant.language.names import Roster
from assistant.language.parser import exact
from assistant.language.parts import Parts
from assistant.language.questions import Question
from assistant.language.sentences import Language
from assistant.storage.records import Intent, Json, Right
from assistant.story.brief import Brief
from assistant.story.happenings import Happening
from assistant.story.moments import Chronicle, Moment, Secrecy, Story
from rules.core import Command, Event, Move, Refusal, Rules, S


@dataclass(frozen=True)
class Wording:
    text: str
    facts: Json = field(default_factory=dict)
    question: Question | None = None
    asides: tuple[str, ...] = ()  # the parts of the text that a phone's buttons and dice make needless


@dataclass(frozen=True)
class Gimmick:
    name: str
    reason: str


@dataclass(frozen=True)
class Vocabulary(Generic[S]):
    """From `language/`."""

    sentences: Language
    roster: Callable[[S], Roster]  # "cast" and "people", anyone who can be named, must be among its kinds
    renames: Callable[[Sequence[Event]], Iterable[tuple[str, str]]]  # each old name, with the new
    find: Callable[[Parts, Situation, Story[S]], list[Found]]  # the moves in a line of people's own words
    in_the_spotlight: Callable[[S], Sequence[str]]  # whom "she" most likely means


@dataclass(frozen=True)
class Rulings(Generic[S]):
    """From `rulings/`."""

    right: Callable[[Move, S], Right]
    word: Callable[[S, Sequence[Event], S], Wording]  # before, what happened, after
    explain: Callable[[Refusal, S], str]
    answer: Callable[[Query, S], Wording]  # may raise a Refusal
    enquire: Callable[[Enquiry, Story[S]], str | None]  # None if the question was about something else
    warning: Callable[[Sequence[Event], S], str]  # if they are too grave or too odd to rule on a guess
    secrecy: Secrecy[S] = field(default_factory=Secrecy)
    roll: Callable[[Move, S, Random], Move] = lambda move, state, rng: move  # puts dice into a move that needs them
    claim: Callable[[Move, str, S], Move] = lambda move, character, state: move  # as this character's player means it
    # A move with the attempt, and perhaps the owner, that the story gives it.
    as_intended: Callable[[Move, Callable[[str | None], Intent | None], S], Move] = lambda move, intent_of, state: move
    # A choice that a short answer settles: this character's player's, or with None the first that is owed.
    owed_question: Callable[[S, str | None], Question | None] = lambda state, character: None


@dataclass(frozen=True)
class Storytelling(Generic[S]):
    """From `story/`."""

    happenings: Callable[[Sequence[Event], S], Sequence[Happening]]  # of a step's events, and the state after them
    scene_number: Callable[[S], int]
    premise: Callable[[S], str]
    cut: Move  # to the next scene
    brief: Callable[[Story[S]], Brief | None]  # for the story's present moment
    complication: Callable[[Story[S]], Brief]
    director: Director[S] | None = None


@dataclass(frozen=True)
class Preparation(Generic[S]):
    """From `prep/`."""

    agenda: Callable[[Desk[S]], Agenda]
    take: Callable[[Desk[S], Proposal, str], tuple[str, ...]]  # the sentences for the GM's own answer, if it is one
    revise: Callable[[Desk[S], Said], Revision | Proposal | None]  # its desk has whatever is on offer in the state
    pointers: Callable[[S], Mapping[str, str]]  # such as "the boss", each with a full name
    spell: Callable[[S], list[str]]  # the whole setup as sentences
    gm_sheet: Callable[[S], Sheet]
    read_back: Callable[[S], list[str]]  # how the idea was read, with a question wherever it was not
    invent_name: Callable[[str, Random], Gimmick]  # for a role, which may be empty
    setup_topics: tuple[str, ...]  # the sentences that an LLM may propose in prep
    play_topics: tuple[str, ...]  # and those that it may propose in play as well
    read_cast: Callable[[Mapping[str, Any]], list[tuple[str, Move]]]  # each move with its place in the file
    write_cast: Callable[[S], Json]


@dataclass(frozen=True)
class Display(Generic[S]):
    """From `display/`."""

    summary: Callable[[S], Json]  # `state` in a reply
    title: Callable[[S], str]
    banner: Callable[[S], str]  # one line that stays on show
    board: Callable[[Story[S]], object]  # a dataclass, for the game's own static/board.js
    playable: Callable[[S], list[str]]
    player_buttons: Callable[[S, str], Iterable[Option]]
    gm_buttons: Callable[[S], Iterable[Option]]
    sheet: Callable[[S], Sheet]
    screenplay: Callable[[Sequence[Moment[S]], S], Iterable[Element]]
    actor: Callable[[Moment[S]], str | None]  # whose deed the move is, if it is one
    crib: Callable[[S], list[str]]  # "label: text" for the GM's view, beside the secrets
    # For a move that was refused because the choice is a player's.
    handover: Callable[[Refusal, S], Handover | None] = lambda refusal, state: None


@dataclass(frozen=True)
class Game(Generic[S]):
    name: str
    rules: Rules[S]
    language: Vocabulary[S]
    rulings: Rulings[S]
    story: Storytelling[S]
    prep: Preparation[S]
    display: Display[S]

    @cached_property
    def chronicle(self) -> Chronicle[S]:
        return Chronicle(self.rulings.secrecy, self.story.happenings, self.story.scene_number)

    def understand(self, sentence: str, state: S) -> Command | Question | None:
        """One of the game's own sentences, as it would be read in that state."""
        return exact(self.language.sentences, Line(sentence, Cast(self.language.roster(state))))
