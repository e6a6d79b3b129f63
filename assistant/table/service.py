"""The table: a sentence goes in, and a reply comes out."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count
from types import TracebackType
from typing import Generic, Self

from assistant.language.completion import Completion, complete
from assistant.language.line import Cast, Line
from assistant.language.parser import understand, what_spoils
from assistant.language.questions import Question, could_be_an_answer, is_no
from assistant.language.sentences import as_said
from assistant.language.words import tidy
from assistant.narration.llm import Llm
from assistant.narration.narrator import LlmNarrator
from assistant.table import commands
from assistant.table.aliases import ALIASES, add_alias
from assistant.table.game import Correction, Game, Query
from assistant.table.help import help_page
from assistant.table.journal import StorageError
from assistant.table.naming import propose_names
from assistant.table.planner import Planner, answer_to_a_proposal
from assistant.table.records import Json
from assistant.table.referee import Referee
from assistant.table.replies import Notice, Output, Reply, Seat, Utterance, Verdict
from assistant.table.sentences import SHARED
from assistant.table.solo import SoloGm
from assistant.table.store import Store
from assistant.table.storyteller import Storyteller
from assistant.table.tone import change_tone
from rules.core import Command, Move, S

LONGEST_SENTENCE = 4000


class Table(Generic[S]):
    """Safe to call from several threads. Each listener gets every reply, and after it any narration of it."""

    def __init__(self, game: Game[S], store: Store[S], llm: Llm | None = None, narrates: bool = True) -> None:
        self.game = game
        self.store = store
        self.language = game.language | SHARED
        self.listeners: list[Callable[[Output], None]] = []
        self.seat = Seat()
        self._llm = LlmNarrator(llm, lambda problem: self.publish(Notice(problem))) if llm else None
        self._referee = Referee(game, store)
        self.storyteller = Storyteller(game, store, self._llm, self.publish, narrates)
        self._planner = Planner(game, self._referee, self.storyteller, self._llm)
        self._solo = SoloGm(game, store, self._referee, self.storyteller)
        self._reply_ids = count(1)

    @property
    def state(self) -> S:
        """The state as the players may see it."""
        return self.game.public(self.store.timeline.state)

    @property
    def cast(self) -> Cast:
        timeline = self.store.timeline
        return Cast(self.game.roster(timeline.state), tuple(timeline.settings.get(ALIASES, {}).items()))

    def summary(self) -> Json:
        return self.game.summary(self.state)

    def say(self, text: str, seat: Seat | None = None, *, spoken: bool = False, at: float | None = None) -> Reply:
        return self.reply_to(Utterance(text, seat or self.seat, spoken), at)

    def reply_to(self, utterance: Utterance, at: float | None = None) -> Reply:
        command: Command | None = None
        if len(utterance.text) > LONGEST_SENTENCE:
            said = tidy(utterance.text[:80]) + "..."
            verdict = Verdict("unclear", f"That is too long: a sentence has up to {LONGEST_SENTENCE:,} characters.")
        else:
            said = tidy(utterance.text)
            try:
                self.store.catch_up()
                utterance, meaning = self._interpret(replace(utterance, text=said))
                command = meaning if isinstance(meaning, Command) else None
                verdict = self._planner.follow(self._respond(meaning, utterance), command, utterance)
            except StorageError as error:
                verdict = Verdict("refused", f"Nothing was changed. {error}")
        return self._send(verdict, said, command, utterance.seat, at)

    def begin_prep(self) -> str:
        """Put the table's own seat in prep, and give the first proposal."""
        return self._planner.obey(commands.Prep(), Utterance("prep", self.seat)).text

    def ask(self, said: str, question: Question, seat: Seat, at: float | None = None) -> Reply:
        """Ask about a sentence that may have been misheard."""
        return self._send(Verdict("unclear", question.text, question=question), said, None, seat, at)

    def understand(self, text: str, spoken: bool = False) -> Command | Question | None:
        """What a sentence would mean now. It changes nothing."""
        return understand(self.language, Line(text, self.cast, spoken))

    def complete(self, text: str) -> list[Completion]:
        return complete(self.language, text, self.cast) if len(text) <= LONGEST_SENTENCE else []

    def publish(self, output: Output) -> None:
        for listener in self.listeners:
            listener(output)

    def warm_up(self) -> None:
        """Load the LLM's client now, where a slow start matters less than a stutter at the first failure."""
        if self._llm:
            self._llm.warm_up()

    def finish(self) -> None:
        """Wait for the narrations that are still owed."""
        self.storyteller.pending.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.listeners.clear()
        if self._llm:
            self._llm.close()
        self.store.close()

    def _interpret(self, utterance: Utterance) -> tuple[Utterance, Command | Question | None]:
        """A line is the answer to an open question if it can be, and otherwise a sentence of its own."""
        text, seat = utterance.text, utterance.seat
        asked = seat.question
        if asked and seat.asked_after != self.store.timeline.latest and asked.chosen(text):
            return utterance, Question("Somebody has made a move since that question. Say the whole sentence.")
        for question in (asked, self.game.owed_question(self.state)):
            if question and question.resolve and (option := question.chosen(text)):
                return self._answered(utterance, question.resolve(option))
        if seat.proposal and not (asked and is_no(text)) and (answer := answer_to_a_proposal(text)):
            return utterance, answer
        meaning = self.understand(text, utterance.spoken)
        if asked and asked.resolve and asked.is_open and meaning is None and could_be_an_answer(text):
            answered = self._answered(utterance, asked.resolve(text))
            if isinstance(answered[1], Command):
                return answered
        return utterance, meaning

    def _answered(self, utterance: Utterance, meant: str | Command) -> tuple[Utterance, Command | Question | None]:
        if isinstance(meant, Command):
            return utterance, meant
        return replace(utterance, text=meant), self.understand(meant, utterance.spoken)

    def _respond(self, meaning: Command | Question | None, utterance: Utterance) -> Verdict:
        match meaning:
            case Question():
                return Verdict("unclear", meaning.text, question=meaning)
            case Command() if not utterance.seat.gm and commands.is_for_the_gm(self.game, meaning):
                return Verdict("refused", "That is for the GM to say, from the GM's seat.")
            case Command():
                return self._obey(meaning, utterance)
        if utterance.seat.question and is_no(utterance.text):
            return Verdict("talk", "Never mind, then.")
        if utterance.seat.is_preparing and not utterance.spoken:
            return self._planner.chat(utterance)
        spoiler = what_spoils(self.language, Line(utterance.text, self.cast))
        hint = f'"{spoiler}" is no part of a move.' if spoiler else 'Say "help" for the moves.'
        return Verdict("talk", f"That sounds like talk, so nothing was ruled. {hint}")

    def _obey(self, command: Command, utterance: Utterance) -> Verdict:
        seat = utterance.seat
        match command:
            case Move():
                owner = seat.character or self._solo.on_the_spot()
                move = self.game.claim(command, owner, self.state) if owner else command
                return self._referee.rule([move], command, utterance)
            case Correction():
                return self._referee.correct(command, utterance)
            case commands.Undo():
                return self._referee.undo(utterance)
            case commands.Redo():
                return self._referee.redo(utterance)
            case Query():
                return self._referee.answer(command)
            case commands.Help(topic):
                return Verdict("ruled", help_page(self.game.name, self.language, topic))
            case commands.Names(role):
                story = self.storyteller.story()
                return propose_names(self.game, self.cast.roster["cast"], role, story.tone, self._llm, story.rng)
            case commands.Alias():
                return add_alias(self.store, self.cast, command)
            case commands.SetTone() | commands.KeepOut():
                return change_tone(self.store, command)
            case commands.PrepCommand():
                return self._planner.obey(command, utterance)
            case commands.SoloCommand():
                return self._solo.obey(command, utterance)
        return self.storyteller.obey(command)

    def _send(self, verdict: Verdict, said: str, command: Command | None, seat: Seat, at: float | None) -> Reply:
        seat.question, seat.asked_after = verdict.question, self.store.timeline.latest
        reply = Reply(
            id=next(self._reply_ids),
            said=said,
            outcome=verdict.outcome,
            command=as_said(command) if command else None,
            text=verdict.text,
            facts=verdict.facts,
            state=self.summary(),
            options=verdict.question.options if verdict.question else verdict.options,
            private=verdict.private,
            step=verdict.step,
            at=at,
        )
        self.publish(reply)
        if verdict.step:
            self.storyteller.follow(verdict.step, reply.id, then=self._solo.beats)
        if verdict.then:
            verdict.then(reply.id)
        return reply
