"""Prep by chat. Whatever is proposed is shown first, and becomes a move only when it is accepted."""

from dataclasses import replace
from typing import Generic

from rapidfuzz import fuzz, process

from assistant.language.questions import YES, is_no
from assistant.language.sentences import Language
from assistant.language.words import keys
from assistant.narration.narrator import LlmNarrator
from assistant.table import commands
from assistant.table.drafts import BadDraft, draft, rehearse
from assistant.table.game import Game, Proposal
from assistant.table.referee import Referee
from assistant.table.replies import Seat, Utterance, Verdict
from assistant.table.storyteller import Storyteller
from rules.core import Command, Move, S

_ANSWERS: dict[str, Command] = {
    **dict.fromkeys((*YES, "accept", "yes please", "do it", "keep it", "fine", "good"), commands.Accept()),
    **dict.fromkeys(("again", "another", "try again"), commands.Again()),
    **dict.fromkeys(("change", "change it", "edit", "edit it"), commands.Amend()),
    **dict.fromkeys(("skip", "skip it", "later", "next"), commands.Skip()),
}
_ASKED = "asked"  # the topic of an LLM's proposal outside prep
_MOST_ROUNDS = 200


def answer_to_a_proposal(text: str) -> Command | None:
    return commands.Again() if is_no(text) else _ANSWERS.get(" ".join(keys(text)))


class Planner(Generic[S]):
    def __init__(
        self, game: Game[S], referee: Referee[S], storyteller: Storyteller[S], llm: LlmNarrator | None
    ) -> None:
        self._game = game
        self._referee = referee
        self._storyteller = storyteller
        self._llm = llm

    def obey(self, command: commands.PrepCommand, utterance: Utterance) -> Verdict:
        seat = utterance.seat
        match command, seat.proposal:
            case commands.Ask(wish), _:
                return self._ask(wish, seat)
            case commands.DoItAll(), _:
                return self._do_it_all(command, utterance)
            case commands.Prep(on), _:
                seat.is_preparing, seat.skipped = on, set()
            case commands.Accept(), Proposal(sentences=sentences):
                return self._rule(sentences, command, replace(utterance, text="; ".join(sentences)))
            case commands.Amend(), Proposal(sentences=sentences):
                text = "Type any of these back with your changes, or just give me your own answer."
                return Verdict("ruled", "\n  ".join([text, *sentences]), {"draft": sentences[0]}, private=True)
            case commands.Skip(), Proposal(topic=topic):
                seat.skipped.add(topic)
        return self.next_proposal(seat)

    def follow(self, verdict: Verdict, command: Command | None, utterance: Utterance) -> Verdict:
        """A change to the game withdraws the proposal. In prep, what is left of it or the next one is offered."""
        seat = utterance.seat
        if not (verdict.outcome == "ruled" and (verdict.step or isinstance(command, commands.Undo))):
            return verdict
        earlier, seat.proposal = seat.proposal, None
        if not seat.is_preparing:
            return verdict
        left = self._left_of(earlier, utterance.text, seat) if earlier and isinstance(command, Move) else None
        offer = self._offer(left, seat) if left else self.next_proposal(seat)
        facts = {**verdict.facts, **offer.facts, "next": offer.text}
        text = f"{verdict.text}\n\n{offer.text}"
        return replace(verdict, text=text, facts=facts, options=offer.options, private=offer.private)

    def next_proposal(self, seat: Seat) -> Verdict:
        seat.proposal = None
        if not seat.is_preparing:
            return Verdict("ruled", 'Over to you. "prep" brings back the proposals.')
        story = self._storyteller.story()
        if proposal := self._game.propose(story, seat.skipped):
            return self._offer(proposal, seat)
        checklist = self._game.answer(commands.Checklist(), story.state)
        solo = ', or "be the GM" to play alone' if self._game.director else ""
        return Verdict("ruled", f'{checklist.text}\nChange anything you like, then say "play"{solo}.', checklist.facts)

    def chat(self, utterance: Utterance) -> Verdict:
        """Plain talk in prep: the user's own answer to the question, or a wish for the LLM."""
        seat, text = utterance.seat, utterance.text
        own = self._own_answer(seat.proposal, text)
        if self._llm and not (own and len(keys(text)) <= 3) and (wished := self._wished(text, seat)):
            return self._offer(wished, seat)
        if own:
            return self._offer(own, seat)
        cause = "The LLM made nothing of that." if self._llm else "Plain talk needs an LLM."
        return Verdict("talk", f'{cause} Say "yes", "again" or "skip", or see "help setup" for sentences of your own.')

    def _left_of(self, proposal: Proposal, said: str, seat: Seat) -> Proposal | None:
        """A sentence that begins like one of those on offer takes its place. Any other leaves the offer standing."""
        story = self._storyteller.story()
        alike = [sentence for sentence in proposal.sentences if keys(sentence)[:2] == keys(said)[:2]]
        if replaced := process.extractOne(said, alike, scorer=fuzz.ratio):
            rest = tuple(sentence for sentence in proposal.sentences if sentence != replaced[0])
            proposal = Proposal(proposal.topic, "And the rest?", rest)
        elif not ((wanted := self._game.propose(story, seat.skipped)) and wanted.topic == proposal.topic):
            return None
        try:
            rehearse(self._game, self._game.language, proposal.sentences, story.state)
        except BadDraft:
            return None
        return proposal if proposal.sentences else None

    def _ask(self, wish: str, seat: Seat) -> Verdict:
        if not self._llm:
            return Verdict("refused", 'Plain talk needs an LLM, and none is in use. "help" lists the sentences.')
        if wished := self._wished(wish, seat):
            return self._offer(wished, seat)
        return Verdict("unclear", 'The LLM gave no legal moves for that. Put it another way, or see "help".')

    def _wished(self, wish: str, seat: Seat) -> Proposal | None:
        topics = self._game.setup_topics + (() if seat.is_preparing else self._game.play_topics)
        language = Language({topic: self._game.language.topics[topic] for topic in topics}, self._game.language.slots)
        sentences = self._llm and draft(self._game, language, self._llm, self._storyteller.story(), wish, seat.proposal)
        return Proposal(_ASKED, "The LLM proposes:", sentences) if sentences else None

    def _own_answer(self, proposal: Proposal | None, text: str) -> Proposal | None:
        if not (proposal and proposal.own_words and (sentences := proposal.own_words(text))):
            return None
        return replace(proposal, intro="Like this?", sentences=sentences)

    def _offer(self, proposal: Proposal, seat: Seat) -> Verdict:
        seat.proposal = proposal
        options = ("yes", "again", "change it", "skip") if seat.is_preparing else ("yes", "no")
        text = "\n".join([proposal.intro, *(f"  {line}" for line in proposal.sentences), f"({' / '.join(options)})"])
        return Verdict("ruled", text, {"proposal": list(proposal.sentences)}, options=options, private=True)

    def _do_it_all(self, command: Command, utterance: Utterance) -> Verdict:
        story = self._storyteller.story()
        moves: list[Move] = []
        impossible: set[str] = set()
        on_offer = utterance.seat.proposal if utterance.seat.is_preparing else None
        for _ in range(_MOST_ROUNDS):
            if not (proposal := on_offer or self._game.propose(story, impossible)):
                break
            on_offer = None
            try:
                more, state = rehearse(self._game, self._game.language, proposal.sentences, story.state)
            except BadDraft:
                impossible.add(proposal.topic)
            else:
                moves, story = moves + more, replace(story, state=state)
        return self._referee.rule(moves, command, utterance) if moves else Verdict("ruled", "There is nothing to add.")

    def _rule(self, sentences: tuple[str, ...], command: Command, utterance: Utterance) -> Verdict:
        try:
            moves, _ = rehearse(self._game, self._game.language, sentences, self._storyteller.story().state)
        except BadDraft as problem:
            return Verdict("refused", str(problem))
        if not utterance.seat.gm and any(map(self._game.is_for_the_gm, moves)):
            return Verdict("refused", "Some of that is for the GM to say, from the GM's seat.")
        return self._referee.rule(moves, command, utterance)
