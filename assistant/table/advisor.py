"""The table's advice to a listener. It keeps nothing of what it is asked."""

from dataclasses import dataclass
from typing import Any

from assistant.gamekit.commands import LadderRequest
from assistant.language import english
from assistant.language.lexicon import lexicon
from assistant.language.parts import Parts
from assistant.language.tokens import JOINTS
from assistant.speech.advice import Paraphrase
from assistant.table.features.moves import Several
from assistant.table.interpreters import Plainly, Rank
from assistant.table.policy import Talk
from assistant.table.seats import Seat
from assistant.table.service import Table
from rules.core import Command, Incomplete, Move, Refusal

_LONGEST_QUESTION, _MOST_SPARE = 14, 1  # words


@dataclass
class TableAdvisor:
    table: Table[Any]
    seat: Seat

    @property
    def game(self) -> str:
        return self.table.game.name

    def paraphrase(self, text: str) -> Paraphrase | None:
        reading = self.table.read(text, self.seat)
        if reading.plainly:
            return self._of_a_move(text, reading.plainly, needs_no_yes=isinstance(reading.meaning, Command))
        if not isinstance(reading.meaning, Command):
            return None
        if reading.rank is Rank.QUESTION and _is_plainly_a_question(parts := self._parts(text)):
            return Paraphrase(text, reading.meaning, is_a_question=True, spare_words=len(parts.strange))
        if reading.said:  # the speaker thought again: "five, no, six"
            return Paraphrase(reading.said, reading.meaning)
        return None

    def allows(self, command: Command) -> bool:
        view = self.table.view(self.seat)
        try:
            if isinstance(command, Move):
                view.game.rules.decide(view.state, view.game.rulings.roll(command, view.state, view.story().rng))
        except Refusal as why:
            return isinstance(why, Incomplete)
        return True

    def lacks_an_attempt(self, command: Command) -> bool:
        return isinstance(command, LadderRequest) and not getattr(command, "doing", "")

    def is_played(self, name: str) -> bool:
        view = self.table.view(self.seat)
        return name in view.game.display.playable(view.state)

    def takes_for_talk(self, sentence: str) -> bool:
        return isinstance(self.table.read(sentence, self.seat).meaning, Talk)

    def _of_a_move(self, text: str, plainly: Plainly, needs_no_yes: bool) -> Paraphrase:
        parts = self._parts(text)
        moves = plainly.command.moves if isinstance(plainly.command, Several) else (plainly.command,)
        command = moves[0] if len(moves) == 1 else plainly.command
        return Paraphrase(
            plainly.sentence,
            command,
            doing=getattr(command, "doing", ""),
            is_sure=(needs_no_yes or bool(plainly.warning)) and not _may_be_a_memory(parts),
            warning=plainly.warning,
            spare_words=len(parts.strange),
            moves=len(moves),
        )

    def _parts(self, text: str) -> Parts:
        return Parts(text, self.table.view().cast, lexicon(self.game))


def _may_be_a_memory(parts: Parts) -> bool:
    """Typed, "we failed by nine" is meant for the table. Overheard, it is as likely to be about last week."""
    remarks = parts.keys[parts.cues[0].end :] if parts.cues else []
    return any(english.is_past(parts.keys[cue.start]) for cue in parts.cues) or "was" in remarks


def _is_plainly_a_question(parts: Parts) -> bool:
    """Speech has no question mark. So it must open as a question does, and be about the game and nothing else."""
    first = next((at for at, key in enumerate(parts.keys) if key not in parts.lexicon.asides | JOINTS), 0)
    opens = any(sign.text in ("question", "asking", "request") and sign.start <= first + 1 for sign in parts.signs)
    return opens and len(parts.keys) <= _LONGEST_QUESTION and len(parts.strange) <= _MOST_SPARE
