"""Prep by chat. Whatever is proposed is shown first, and becomes a move only when it is accepted."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from rapidfuzz import fuzz, process

from assistant.gamekit.commands import THE_GM, Checklist, Request
from assistant.gamekit.game import Proposal
from assistant.language.questions import YES, is_no
from assistant.language.sentences import Language, typed
from assistant.language.words import keys
from assistant.table.feature import Feature, Handlers
from assistant.table.features.drafts import BadDraft, draft, language_of, rehearse
from assistant.table.features.moves import Undo
from assistant.table.interpreters import Hearing, Interpreter, Rank, Reading
from assistant.table.policy import Talk
from assistant.table.replies import Verdict
from assistant.table.seats import Considering, Playing, Preparing, Seat, Turn
from rules.core import Command, Move, S

_ASKED = "asked"  # the topic of an LLM's proposal
_MOST_ROUNDS = 200


class Prep(Request):
    right = THE_GM
    on: bool = True


class DoItAll(Request):
    right = THE_GM


class Ask(Request):
    text: str


class Accept(Request):
    """It needs the right of each move on offer."""


class Again(Request):
    pass


class Amend(Request):
    pass


class Skip(Request):
    pass


class Chat(Talk):
    """Plain talk in prep: the user's own answer to the question, or a wish for the LLM."""


_ANSWERS: dict[str, Command] = {
    **dict.fromkeys((*YES, "accept", "yes please", "do it", "keep it", "fine", "good"), Accept()),
    **dict.fromkeys(("again", "another", "try again"), Again()),
    **dict.fromkeys(("change", "change it", "edit", "edit it"), Amend()),
    **dict.fromkeys(("skip", "skip it", "later", "next"), Skip()),
}


class PrepChat(Feature[S]):
    sentences = Language(
        {
            "prep": [
                typed("(prep|propose)", Prep, "prep", "be led through whatever the setup lacks"),
                typed(
                    "(stop (prep|prepping)|play|done)",
                    partial(Prep, on=False),
                    "stop prep",
                    "no more proposals",
                    takes_filler=False,
                ),
                typed(
                    "do (it all|everything|the rest) [for me]",
                    DoItAll,
                    "do it all for me",
                    "fill in and accept the rest",
                ),
                typed(
                    "ask [:] {text}",
                    Ask,
                    "ask for a rival gang",
                    "have the LLM turn plain talk into proposed moves",
                    takes_filler=False,
                ),
            ]
        },
        {},
    )

    def handlers(self) -> Handlers:
        return {
            Prep: lambda prep, turn: self._next(Preparing() if prep.on else None),
            DoItAll: self._do_it_all,
            Ask: self._ask,
            Accept: self._accept,
            Again: lambda again, turn: self._next(_prep_of(turn.seat)),
            Amend: self._amend,
            Skip: self._skip,
            Chat: self._chat,
        }

    def interpreters(self) -> Sequence[Interpreter]:
        return [self._read]

    def follow(self, verdict: Verdict, command: Command, turn: Turn) -> Verdict:
        """A change to the game withdraws the proposal. In prep, what is left of it or the next one is offered."""
        if not (verdict.step or isinstance(command, Undo)):
            return verdict
        if not (prep := _prep_of(turn.seat)):
            return replace(verdict, activity=Playing())
        left = self._left_of(prep, turn.text) if isinstance(command, Move) else None
        offer = self._offer(left, prep) if left else self._next(prep)
        return replace(
            verdict,
            text=f"{verdict.text}\n\n{offer.text}",
            facts={**verdict.facts, **offer.facts, "next": offer.text},
            prompt=offer.text,
            options=offer.options,
            private=offer.private,
            activity=offer.activity,
        )

    def _read(self, hearing: Hearing) -> Iterator[Reading]:
        seat, text = hearing.turn.seat, hearing.turn.text
        if seat.question and is_no(text):
            return
        if isinstance(hearing.exact, Ask) and not (self.table.llm or ":" in text or hearing.line.keys[1] == "for"):
            yield Reading(Talk(), Rank.ANSWER)  # "Ask him where the van is."
        if seat.proposal and (answer := Again() if is_no(text) else _ANSWERS.get(" ".join(keys(text)))):
            yield Reading(answer, Rank.ANSWER)
        elif _prep_of(seat) and not hearing.turn.spoken:
            wants_prose = seat.proposal and seat.proposal.wants_prose
            if wants_prose and not self._is_a_plain_order(hearing):
                yield Reading(Chat(), Rank.ANSWER)
            else:
                yield Reading(Chat(), Rank.CHAT)

    def _is_a_plain_order(self, hearing: Hearing) -> bool:
        """Setup that opens with its own keyword, or a request. Any other move could be a line of the plot."""
        if not isinstance(hearing.exact, Move):
            return isinstance(hearing.exact, Request) and not isinstance(hearing.exact, Ask)
        setup = language_of(self.table.game, self.table.game.prep.setup_topics)
        return (
            any(hearing.line.keys[0] in sentence.openings for sentence in setup.sentences) or ":" in hearing.turn.text
        )

    def _next(self, prep: Preparing | None) -> Verdict:
        if not prep:
            return Verdict("ruled", 'Over to you. "prep" brings back the proposals.', activity=Playing())
        game, story = self.table.game, self.table.story()
        if proposal := game.prep.propose(story, prep.skipped):
            return self._offer(proposal, prep)
        checklist = game.rulings.answer(Checklist(), story.state)
        solo = ', or "be the GM" to play alone' if game.story.director else ""
        text = f'{checklist.text}\nChange anything you like, then say "play"{solo}.'
        return Verdict("ruled", text, checklist.facts, activity=replace(prep, proposal=None))

    def _offer(self, proposal: Proposal, prep: Preparing | None) -> Verdict:
        options = ("yes", "again", "change it", "skip") if prep else ("yes", "no")
        text = "\n".join([proposal.intro, *(f"  {line}" for line in proposal.sentences), f"({' / '.join(options)})"])
        activity = replace(prep, proposal=proposal) if prep else Considering(proposal)
        facts = {"proposal": list(proposal.sentences)}
        return Verdict("ruled", text, facts, options=options, private=True, activity=activity)

    def _accept(self, command: Accept, turn: Turn) -> Verdict:
        sentences = turn.seat.proposal.sentences if turn.seat.proposal else ()
        try:
            moves, _ = rehearse(self.table.game, sentences, self.table.view().state)
        except BadDraft as problem:
            return Verdict("refused", str(problem))
        return self.referee.rule(moves, command, replace(turn, text="; ".join(sentences)))

    def _amend(self, command: Amend, turn: Turn) -> Verdict:
        sentences = turn.seat.proposal.sentences if turn.seat.proposal else ("",)
        text = "\n  ".join(["Type any of these back with your changes, or just give me your own answer.", *sentences])
        return Verdict("ruled", text, {"draft": sentences[0]}, private=True, draft=sentences[0])

    def _skip(self, command: Skip, turn: Turn) -> Verdict:
        prep = _prep_of(turn.seat)
        return self._next(
            replace(prep, skipped=prep.skipped | {prep.proposal.topic}) if prep and prep.proposal else prep
        )

    async def _chat(self, command: Chat, turn: Turn) -> Verdict:
        proposal, text = turn.seat.proposal, turn.text
        own_words = proposal.own_words(text) if proposal and proposal.own_words else ()
        own = replace(proposal, intro="Like this?", sentences=own_words) if proposal and own_words else None
        is_surely_an_answer = own and (own.wants_prose or len(keys(text)) <= 3)
        wished = None if is_surely_an_answer else await self._wished(text, turn.seat)
        if offer := wished or own:
            return self._offer(offer, _prep_of(turn.seat))
        cause = "The LLM made nothing of that." if self.table.llm else "Plain talk needs an LLM."
        return Verdict("talk", f'{cause} Say "yes", "again" or "skip", or see "help setup" for sentences of your own.')

    async def _ask(self, wish: Ask, turn: Turn) -> Verdict:
        if not self.table.llm:
            return Verdict("refused", 'Plain talk needs an LLM, and none is in use. "help" lists the sentences.')
        if wished := await self._wished(wish.text, turn.seat):
            return self._offer(wished, _prep_of(turn.seat))
        return Verdict("unclear", 'The LLM gave no legal moves for that. Put it another way, or see "help".')

    async def _wished(self, wish: str, seat: Seat) -> Proposal | None:
        table, prep = self.table, self.table.game.prep
        if not table.llm:
            return None
        language = language_of(self.table.game, prep.setup_topics + (() if _prep_of(seat) else prep.play_topics))
        sentences = await table.try_the_llm(draft(table.game, language, table.llm, table.story(), wish, seat.proposal))
        return Proposal(_ASKED, "The LLM proposes:", sentences) if sentences else None

    def _left_of(self, prep: Preparing, said: str) -> Proposal | None:
        """A sentence that begins like one of those on offer takes its place. Any other leaves the offer standing."""
        if not (proposal := prep.proposal):
            return None
        game, story = self.table.game, self.table.story()
        alike = [sentence for sentence in proposal.sentences if keys(sentence)[:2] == keys(said)[:2]]
        if replaced := process.extractOne(said, alike, scorer=fuzz.ratio):
            rest = tuple(sentence for sentence in proposal.sentences if sentence != replaced[0])
            proposal = Proposal(proposal.topic, "And the rest?", rest)
        elif not ((wanted := game.prep.propose(story, prep.skipped)) and wanted.topic == proposal.topic):
            return None
        try:
            rehearse(game, proposal.sentences, story.state)
        except BadDraft:
            return None
        return proposal if proposal.sentences else None

    def _do_it_all(self, command: DoItAll, turn: Turn) -> Verdict:
        game, story, prep = self.table.game, self.table.story(), _prep_of(turn.seat)
        moves: list[Move] = []
        impossible: set[str] = set()
        on_offer = prep.proposal if prep else None
        for _ in range(_MOST_ROUNDS):
            if not (proposal := on_offer or game.prep.propose(story, impossible)):
                break
            on_offer = None
            try:
                more, state = rehearse(game, proposal.sentences, story.state)
            except BadDraft:
                impossible.add(proposal.topic)
            else:
                moves, story = moves + more, replace(story, state=state)
        return self.referee.rule(moves, command, turn) if moves else Verdict("ruled", "There is nothing to add.")


def _prep_of(seat: Seat) -> Preparing | None:
    return seat.activity if isinstance(seat.activity, Preparing) else None
