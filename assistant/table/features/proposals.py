"""Proposals in the middle of play: an LLM's reading of plain talk, which is shown before it counts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from assistant.gamekit import plain_talk
from assistant.gamekit.commands import Request
from assistant.gamekit.preparing import Proposal
from assistant.language.questions import is_no
from assistant.language.sentences import Language, typed
from assistant.table.feature import Feature, Handlers
from assistant.table.features.drafts import BadDraft, draft, language_of, rehearse
from assistant.table.features.moves import Undo
from assistant.table.interpreters import Hearing, Interpreter, Rank, Reading
from assistant.table.policy import Talk
from assistant.table.replies import Verdict
from assistant.table.seats import Considering, Playing, Turn
from rules.core import Command, S

_YES_OR_NO = ("yes", "no")


class Ask(Request):
    text: str


class Accept(Request):
    """It needs the right of each move on offer."""


class Decline(Request):
    pass


def shown(proposal: Proposal, options: Sequence[str]) -> str:
    lines = [f"{number}. {choice}" for number, choice in enumerate(proposal.choices, 1)] or proposal.sentences
    return "\n".join([proposal.intro, *(f"  {line}" for line in lines), f"({' / '.join(options)})"])


class Proposals(Feature[S]):
    sentences = Language(
        {
            "prep": [
                typed(
                    "ask [:] {text}",
                    Ask,
                    "ask for a rival gang",
                    "have the LLM turn plain talk into proposed moves",
                    takes_filler=False,
                )
            ]
        },
        {},
    )

    def handlers(self) -> Handlers:
        return {
            Ask: self._ask,
            Accept: self._accept,
            Decline: lambda decline, turn: Verdict("ruled", "Never mind, then.", activity=Playing()),
        }

    def interpreters(self) -> Sequence[Interpreter]:
        return [self._read]

    def follow(self, verdict: Verdict, command: Command, turn: Turn) -> Verdict:
        """A change to the game withdraws the proposal."""
        is_withdrawn = isinstance(turn.seat.activity, Considering) and (verdict.step or isinstance(command, Undo))
        return replace(verdict, activity=Playing()) if is_withdrawn else verdict

    def _read(self, hearing: Hearing) -> Iterator[Reading]:
        seat, text = hearing.turn.seat, hearing.turn.text
        if isinstance(hearing.exact, Ask) and not (self.table.llm or ":" in text or hearing.line.keys[1] == "for"):
            yield Reading(Talk(), Rank.ANSWER)  # "Ask him where the van is."
        if isinstance(seat.activity, Considering) and not (seat.question and is_no(text)):
            reaction = "again" if is_no(text) else plain_talk.reaction(text)
            if reaction in ("accept", "again", "skip"):
                yield Reading(Accept() if reaction == "accept" else Decline(), Rank.ANSWER)

    async def _ask(self, wish: Ask, turn: Turn) -> Verdict:
        table, prep = self.table, self.table.game.prep
        if not table.llm:
            return Verdict("refused", 'Plain talk needs an LLM, and none is in use. "help" lists the sentences.')
        language = language_of(table.game, prep.setup_topics + prep.play_topics)
        request = draft(table.game, language, table.llm, table.story(), wish.text, turn.seat.proposal)
        if not (sentences := await table.try_the_llm(request)):
            return Verdict("unclear", 'The LLM gave no legal moves for that. Put it another way, or see "help".')
        proposal = Proposal("asked", "The LLM proposes:", sentences)
        text, facts = shown(proposal, _YES_OR_NO), {"proposal": list(sentences)}
        return Verdict("ruled", text, facts, options=_YES_OR_NO, private=True, activity=Considering(proposal))

    def _accept(self, command: Accept, turn: Turn) -> Verdict:
        sentences = turn.seat.proposal.sentences if turn.seat.proposal else ()
        try:
            moves, _ = rehearse(self.table.game, sentences, self.table.view().state)
        except BadDraft as problem:
            return Verdict("refused", str(problem))
        return self.referee.rule(moves, command, replace(turn, text="; ".join(sentences)))
