"""What is said to a phone while its button is held. All of it is meant: a move, a question, or else prose."""

import threading
from dataclasses import replace
from typing import Any

from assistant.errors import UserError
from assistant.gamekit.commands import Query
from assistant.speech.dictation import Dictation
from assistant.speech.judge import Heard, offer
from assistant.speech.model import SpeechModel
from assistant.speech.pauses import trimmed
from assistant.speech.recogniser import Recogniser
from assistant.speech.utterance import Utterance
from assistant.table.advisor import TableAdvisor
from assistant.table.policy import Talk
from assistant.table.replies import Reply
from assistant.table.seats import Seat, Turn
from assistant.table.service import Table
from rules.core import Command


class Mouthpiece:
    """One serves every phone of a table, from any thread. They take turns to be decoded, and not to be answered."""

    def __init__(self, table: Table[Any], model: SpeechModel) -> None:
        self._table = table
        self._advisor = TableAdvisor(table, table.seat)
        self._recogniser = Recogniser(model, table.language, table.view().cast, advisor=self._advisor)
        self._decoding = threading.Lock()

    def hear(self, pcm: bytes, turn: Turn) -> Reply:
        """Takes 16 kHz mono 16-bit PCM, and a turn that lacks only its words."""
        assert turn.voice
        speech = trimmed(pcm)
        with self._decoding:
            heard = self._sentence_in(speech, turn.seat)
        if heard and not heard.question:
            return self._table.submit(replace(turn, text=heard.text, spoken=True)).result()
        with self._decoding:
            dictation = Dictation(self._recogniser.dictate(speech))
        prose = self._written(dictation.text)
        if heard and heard.question:
            return self._table.ask(replace(turn, text=heard.text), heard.question, or_prose=prose)
        return self._dictated(replace(turn, text=prose, voice=replace(turn.voice, doubtful=dictation.doubtful)))

    def _sentence_in(self, speech: bytes, seat: Seat) -> Heard | None:
        recogniser, view = self._recogniser, self._table.view(seat)
        self._advisor.seat = seat
        question = seat.question or view.owed_question
        recogniser.keep_up(view.cast, view.owed_question)
        utterance = Utterance(speech, recogniser.decoder.decode(speech))
        return recogniser.judge(utterance, question, "phone") or recogniser.free_answer(utterance, question)

    def _dictated(self, turn: Turn) -> Reply:
        """Dictation alone is not sure enough to change the game."""
        if not turn.text:
            raise UserError("Nothing was heard. Hold the button down while you speak.")
        meaning = self._table.read(turn.text, turn.seat, spoken=False).meaning
        if isinstance(meaning, Command) and not isinstance(meaning, Talk | Query):
            return self._table.ask(turn, offer(turn.text.rstrip("."), self._recogniser.reader), or_prose=turn.text)
        return self._table.submit(turn).result()

    def _written(self, text: str) -> str:
        return text and f"{self._recogniser.reader.with_capitals(text)}."
