"""Not waiting for the LLM any longer."""

from collections.abc import Iterator, Sequence

from assistant.gamekit.commands import Request
from assistant.language.sentences import Language, typed
from assistant.table.feature import Feature, Handlers
from assistant.table.interpreters import Hearing, Interpreter, Rank, Reading
from assistant.table.replies import Verdict
from assistant.table.seats import Turn
from rules.core import S


class StopWriting(Request):
    pass


class Stopping(Feature[S]):
    sentences = Language(
        {"story": [typed("stop (writing|waiting)", StopWriting, "stop writing", "give up on the LLM; or Ctrl-C")]}, {}
    )

    def handlers(self) -> Handlers:
        return {StopWriting: self._stop}

    def interpreters(self) -> Sequence[Interpreter]:
        return [self._plain_stop]

    def _plain_stop(self, hearing: Hearing) -> Iterator[Reading]:
        if self.table.waiting.draft is not None and hearing.line.keys == ["stop"]:
            yield Reading(StopWriting(), Rank.ANSWER)

    def _stop(self, command: StopWriting, turn: Turn) -> Verdict:
        was_writing = self.table.waiting.stop()
        return Verdict("ruled", "Stopped. The phrasebook stands in." if was_writing else "Nothing is being written.")
