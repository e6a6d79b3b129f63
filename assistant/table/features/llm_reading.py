"""A typed line that looks meant for the table, and was not understood, is put to the LLM in the background."""

from dataclasses import replace

from assistant.gamekit.game import Proposal
from assistant.language.lexicon import lexicon
from assistant.language.parts import Parts
from assistant.language.words import series
from assistant.llm.chat import ChatModel
from assistant.table.feature import Feature, Handlers
from assistant.table.features.drafts import draft, language_of
from assistant.table.policy import Talk
from assistant.table.replies import Narration, Verdict
from assistant.table.seats import Considering, Playing, Turn
from rules.core import Command, S

_LONGEST_LINE = 30  # words


class LlmReading(Feature[S]):
    def handlers(self) -> Handlers:
        return {}

    def follow(self, verdict: Verdict, command: Command, turn: Turn) -> Verdict:
        """The line has had its reply, and has been kept as prose. Nothing waits for what the LLM makes of it."""
        is_prose = type(command) is Talk and verdict.facts.get("kept") and isinstance(turn.seat.activity, Playing)
        if not (self.table.llm and is_prose and self._looks_meant(turn.text)):
            return verdict
        turn.seat.mode = mode = Playing()
        self.table.queue.start(self._read(self.table.llm, turn, mode))
        return replace(verdict, activity=mode)

    def _looks_meant(self, text: str) -> bool:
        """It has some part of a move, and no sign of being only supposed."""
        parts = Parts(text, self.table.view().cast, lexicon(self.table.game.name))
        is_hedged = len(parts.cues) < len(parts.every_cue) or parts.has_sign("taking_back")
        has_a_part = any(cue.is_sure for cue in parts.cues) or (parts.people and parts.numbers)
        return bool(has_a_part) and not is_hedged and len(parts.keys) <= _LONGEST_LINE

    async def _read(self, llm: ChatModel, turn: Turn, mode: Playing) -> None:
        table, row = self.table, self.table.view().row
        language = language_of(table.game, table.game.prep.play_topics)
        sentences = await table.try_the_llm(
            draft(table.game, language, llm, table.story(), turn.text, may_be_talk=True)
        )
        if sentences and turn.seat.mode is mode and table.view().row == row:  # or else the moment has passed
            turn.seat.mode = Considering(Proposal("reading", "", sentences))
            meant = series([f'"{sentence}"' for sentence in sentences])
            table.outbox.publish(
                Narration(turn.seat.last_reply, "llm", f'Did you mean {meant}? Say "yes" if so.', "reading")
            )
