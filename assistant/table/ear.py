"""The table's ear: sound from any front end goes in, and moves reach the table as if they had been typed."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from assistant.language.questions import Question
from assistant.language.words import series
from assistant.speech.answers import Check, Standing
from assistant.speech.judge import Heard
from assistant.speech.listener import Listener
from assistant.speech.model import SpeechModel
from assistant.speech.sound import decibels
from assistant.table.advisor import TableAdvisor
from assistant.table.replies import Reply, Seat
from assistant.table.seats import Turn, Voice
from assistant.table.service import Table

QUESTION_LAPSES_S = 12.0
_REMARKS_THAT_END_AN_OFFER = 2  # after which a "yeah" is likelier to answer them
PRESS_LASTS_S = 6.0
_REMEMBERED_ROWS = 50


class Ear:
    """Feed it from one thread; the switches may be thrown from any. Replies go to the table's listeners."""

    def __init__(
        self,
        table: Table[Any],
        model: SpeechModel,
        seat: Seat | None = None,
        *,
        wake_word: str = "",
        push_to_talk: bool = False,
    ) -> None:
        self.muted = False
        self.push_to_talk = push_to_talk
        self.level = -100.0  # decibels
        self.last_heard = ""  # empty after talk, whose words are never shown
        self._table = table
        self._seat = seat or table.seat
        self._listener = Listener(model, table.language, table.view().cast, wake_word, TableAdvisor(table, self._seat))
        self._open_until = self._deaf_until = 0.0
        self._passed_over = 0  # the listener's count of talk, when it was last looked at
        self._question: Question | None = None  # the seat's
        self._asked_at, self._remarks_before = 0.0, 0  # the clock and that count, when it was asked
        self._view = table.view(self._seat)
        self._rows = deque([(0.0, self._view.row)], _REMEMBERED_ROWS)  # when the game file reached each
        self._ruled: int | None = None  # the step that the latest sentence has made so far; 0 if its reply made none
        self._announced: set[str] = set()
        self._announce_hard_names()

    @property
    def seconds(self) -> float:
        """How much sound has been read. Every time here is on this clock."""
        return self._listener.seconds

    @property
    def is_open(self) -> bool:
        if self.muted or self.seconds < self._deaf_until:
            return False
        return not self.push_to_talk or self.seconds < self._open_until or self._listener.in_speech

    @property
    def has_heard_talk(self) -> bool:
        return bool(self._passed_over)

    @property
    def expects_more(self) -> bool:
        """The speaker may not have finished."""
        return self._listener.expects_more

    @property
    def _owed(self) -> Question | None:
        return self._view.owed_question

    def press(self) -> None:
        """With push-to-talk, listen for one sentence."""
        self._open_until = self.seconds + PRESS_LASTS_S

    def cover(self, seconds: float) -> None:
        """Hear nothing for this long, while the assistant's own voice may be in the room."""
        self._deaf_until = self.seconds + seconds

    def hear(self, pcm: bytes) -> list[Reply]:
        """Takes 16 kHz mono 16-bit PCM, in chunks of any size."""
        if len(pcm) > 1:
            self.level = decibels(pcm[: len(pcm) // 2 * 2])
        if (row := self._table.view().row) != self._rows[-1][1]:
            self._rows.append((self.seconds, row))
        if not self._listener.in_speech:
            self._follow_the_table()
        return self._pass_on(self._listener.hear(pcm, deaf=not self.is_open))

    def finish(self) -> None:
        self._pass_on(self._listener.finish())

    def _pass_on(self, sentences: Iterator[Heard]) -> list[Reply]:
        replies = []
        for heard in sentences:
            self.last_heard, self._open_until = heard.text, 0.0
            replies.append(self._put(heard))
            self._follow_the_question()
        if self._listener.passed_over > self._passed_over:
            self._passed_over, self.last_heard = self._listener.passed_over, ""
        return replies

    def _put(self, heard: Heard) -> Reply:
        amends = self._ruled if heard.amends else None
        turn = Turn(heard.text, self._seat, at=round(self.seconds, 2), amends=amends)
        question = self._owed if isinstance(heard.question, Standing) else heard.question
        if question:
            self._ruled = amends
            return self._table.ask(turn, question)
        reply = self._table.take(replace(turn, spoken=True, voice=Voice("room", self._row_at(heard.began))))
        was_decided = reply.outcome in ("ruled", "refused")
        self._ruled = reply.step or amends or (0 if was_decided else None)
        return reply

    def _row_at(self, seconds: float) -> int:
        """The game file's last row at that time, or the oldest that is remembered."""
        return max((row for when, row in self._rows if when <= seconds), default=self._rows[0][1])

    def _follow_the_table(self) -> None:
        self._follow_the_question()
        if self._listener.recogniser.keep_up(self._view.cast, self._owed):
            self._announce_hard_names()

    def _follow_the_question(self) -> None:
        """A question lapses for the ear alone, since nobody types an answer by accident."""
        question = self._seat.question
        if question is not self._question:
            self._question, self._asked_at, self._remarks_before = question, self.seconds, self._listener.passed_over
        if (view := self._table.view(self._seat)).row != self._view.row:
            self._view = view
        remarks = self._listener.passed_over - self._remarks_before
        is_talked_over = isinstance(question, Check) and remarks >= _REMARKS_THAT_END_AN_OFFER
        has_lapsed = self.seconds - self._asked_at >= QUESTION_LAPSES_S
        if not question or is_talked_over or has_lapsed:
            question = self._owed and Standing(self._owed.text, self._owed.options)
        self._listener.question = question

    def _announce_hard_names(self) -> None:
        for word, stand_ins in self._listener.recogniser.lexicon.hard_names.items():
            if word not in self._announced:
                self._announced.add(word)
                self._table.notify(_about_a_hard_name(word, stand_ins))


def _about_a_hard_name(word: str, stand_ins: list[str]) -> str:
    name = word.capitalize()
    remedy = f'give it another way to be said, by typing "alias {name}: " and an everyday word'
    if not stand_ins:
        return f'The speech model cannot say "{name}": {remedy}.'
    sounds = series([f'"{said}"' for said in stand_ins[:2]], "or")
    return f'"{name}" is hard for the speech model, which will listen for {sounds}. If it is missed, {remedy}.'
