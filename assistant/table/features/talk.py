"""What becomes of a line that is no sentence."""

from assistant.language.line import Line
from assistant.language.parser import what_spoils
from assistant.language.questions import is_no
from assistant.table.feature import Feature, Handlers
from assistant.table.policy import Talk
from assistant.table.replies import Verdict
from assistant.table.seats import Turn
from rules.core import S


class TableTalk(Feature[S]):
    def handlers(self) -> Handlers:
        return {Talk: self._talk}

    def _talk(self, talk: Talk, turn: Turn) -> Verdict:
        if turn.seat.question and is_no(turn.text):
            return Verdict("talk", "Never mind, then.")
        spoiler = what_spoils(self.language, Line(turn.text, self.table.view().cast))
        hint = f'"{spoiler}" is no part of a move.' if spoiler else 'Say "help" for the moves.'
        return Verdict("talk", f"That sounds like talk, so nothing was ruled. {hint}")
