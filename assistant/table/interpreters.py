"""What a line might mean. Each interpreter gives its readings, and `policy.py` chooses among them all."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from functools import cached_property
from typing import Any, NamedTuple

from assistant.gamekit.commands import Correction
from assistant.language import parser
from assistant.language.impression import Impression, clues, weights_of
from assistant.language.lexicon import lexicon
from assistant.language.line import Line
from assistant.language.parts import Parts
from assistant.language.questions import Question, could_be_an_answer, is_no
from assistant.language.sentences import Language
from assistant.table.seats import Answering, Turn
from assistant.table.view import View
from rules.core import Command, Move

_MAY_HOLD_MORE = re.compile(r"[,.;!?\u2013\u2014]| (and|then|but|no|jk|lol) | (jk|joking|kidding)$", re.IGNORECASE)


class Rank(IntEnum):
    CHAT = auto()  # for want of anything better
    NEAR_MISS = auto()  # a sentence with a slip in it
    LIKELY = auto()  # a move in the player's own words, which needs a yes
    QUESTION = auto()
    LOOSE = auto()  # such a move beyond doubt
    OPEN_ANSWER = auto()  # to a question that many words would answer
    EXACT = auto()
    SEVERAL = auto()  # moves in one line, the first of which may read as exact
    SECOND_THOUGHTS = auto()  # the end of the line changes its beginning
    ANSWER = auto()  # just what the table asked for


class Plainly(NamedTuple):
    """A move in people's own words, as the manual would put it."""

    sentence: str
    command: Command
    warning: str = ""


@dataclass(frozen=True)
class Reading:
    meaning: Command | Question
    rank: Rank
    said: str = ""  # the whole sentence, when the line was only a part of it
    plainly: Plainly | None = None

    @property
    def is_a_guess(self) -> bool:
        return self.rank <= Rank.LIKELY


@dataclass(frozen=True)
class Hearing:
    """A line, and all that bears on its meaning."""

    turn: Turn
    language: Language
    view: View[Any]

    @cached_property
    def line(self) -> Line:
        return Line(self.turn.text, self.view.cast, self.turn.spoken)

    @cached_property
    def exact(self) -> Command | Question | None:
        return parser.exact(self.language, self.line)

    @cached_property
    def near_miss(self) -> Question | None:
        return None if self.exact else parser.near_miss(self.language, self.line)

    @cached_property
    def parts(self) -> Parts:
        return Parts(self.turn.text, self.view.cast, lexicon(self.view.game.name))

    @cached_property
    def impression(self) -> Impression:
        game = self.view.game
        return Impression(weights_of(game.name), self.parts, clues(self.parts, game.display.playable(self.view.state)))

    @property
    def is_a_bare_sentence(self) -> bool:
        """One of the manual's, with nothing after it that could hold more. Free text after a colon is never read."""
        text = self.turn.text
        return isinstance(self.exact, Command) and (":" in text or not _MAY_HOLD_MORE.search(text.rstrip(".! ")))

    @property
    def changes_the_game(self) -> bool:
        return isinstance(self.exact, Move | Correction) or (
            self.exact is not None and self.line.keys[-1] in ("undo", "redo")
        )

    def about(self, text: str) -> "Hearing":
        """Of other words, from the same seat at the same moment."""
        return Hearing(replace(self.turn, text=text), self.language, self.view)

    def completed(self, meant: str | Command, rank: Rank) -> Iterator[Reading]:
        """What an answer leads to: a command, or a sentence to read."""
        if isinstance(meant, Command):
            yield Reading(meant, rank)
        elif meaning := parser.understand(self.language, Line(meant, self.view.cast, self.turn.spoken)):
            yield Reading(meaning, rank, meant)


Interpreter = Callable[[Hearing], Iterable[Reading]]


def answer_to_a_question(hearing: Hearing) -> Iterator[Reading]:
    mode, text = hearing.turn.seat.mode, hearing.turn.text
    if not isinstance(mode, Answering) or not mode.question.resolve:
        return
    question, resolve = mode.question, mode.question.resolve
    option = question.chosen(text)
    if option and mode.asked_after != hearing.view.latest:
        if not (hearing.view.owed_question and hearing.view.owed_question.text == question.text):
            yield Reading(
                Question("Somebody has made a move since that question. Say the whole sentence."), Rank.ANSWER
            )
    elif option:
        yield from hearing.completed(resolve(option), Rank.ANSWER)
    elif question.wants_prose and not is_no(text) and not hearing.turn.spoken:
        yield from hearing.completed(resolve(text), Rank.ANSWER)
    elif question.is_open and could_be_an_answer(text):
        answers = hearing.completed(resolve(text), Rank.OPEN_ANSWER)
        yield from (reading for reading in answers if isinstance(reading.meaning, Command))


def owed_choice(hearing: Hearing) -> Iterator[Reading]:
    question = hearing.view.owed_question
    if question and question.resolve and (option := question.chosen(hearing.turn.text)):
        yield from hearing.completed(question.resolve(option), Rank.ANSWER)


def exact_sentence(hearing: Hearing) -> Iterator[Reading]:
    if hearing.exact:
        yield Reading(hearing.exact, Rank.EXACT)


def near_miss(hearing: Hearing) -> Iterator[Reading]:
    if hearing.near_miss:
        yield Reading(hearing.near_miss, Rank.NEAR_MISS)
