"""The table: a line goes in, and a reply comes out."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from itertools import count
from types import TracebackType
from typing import Generic, Self

from assistant.errors import UserError
from assistant.gamekit.commands import Request
from assistant.gamekit.game import Game
from assistant.language.completion import Completion, complete
from assistant.language.line import Line
from assistant.language.parser import understand
from assistant.language.questions import Question
from assistant.language.sentences import as_said
from assistant.language.words import tidy
from assistant.llm.chat import ChatModel
from assistant.storage.journal import StorageError
from assistant.storage.store import Replaced, Store
from assistant.table import interpreters, policy
from assistant.table.context import Context
from assistant.table.features.every import FEATURES, SHARED
from assistant.table.news import news_of
from assistant.table.outbox import Subscriber
from assistant.table.referee import Declined, Referee
from assistant.table.replies import Notice, Output, Reply, Verdict
from assistant.table.seats import Answering, Playing, Seat, Turn
from assistant.table.storyteller import Storyteller
from assistant.table.view import View
from rules.core import Command, S

LONGEST_SENTENCE = 4000
_REMEMBERED_REPLIES = 2000
_LOOK_EVERY_S = 0.2  # for moves made by other programs


class Table(Generic[S]):
    """Safe to call from any thread: all of its work takes turns on one queue."""

    def __init__(self, game: Game[S], store: Store[S], llm: ChatModel | None = None, narrates: bool = True) -> None:
        self.game, self.path = game, store.path
        self.seat = Seat()  # the host's
        self.language = game.language.sentences | SHARED
        self._context = context = Context(game, store, llm)
        self._referee = Referee(context)
        self._storyteller = Storyteller(context, narrates)
        self._features = [kind(context, self._referee, self._storyteller, self.language) for kind in FEATURES]
        self._handlers = {kind: handle for feature in self._features for kind, handle in feature.handlers().items()}
        self._chain: list[interpreters.Interpreter] = [
            interpreters.answer_to_a_question,
            interpreters.owed_choice,
            *(interpreter for feature in self._features for interpreter in feature.interpreters()),
            interpreters.exact_sentence,
            interpreters.near_miss,
        ]
        self._reply_ids = count(1)
        self._replies: OrderedDict[str, asyncio.Task[Reply]] = OrderedDict()  # by request
        self._watcher: Future[None] | None = None
        self._is_closed = False
        _ = self.view().memory  # folded now, and not in the middle of the first move
        store.on_change = lambda made_elsewhere: context.outbox.publish(news_of(made_elsewhere, store.timeline))

    @property
    def listeners(self) -> list[Callable[[Output], None]]:
        """Each gets every seat's replies, and after a reply any narration of it. They are the host's, and see all."""
        return self._context.outbox.listeners

    def subscribe(self, seat: Seat, subscriber: Subscriber) -> None:
        """For this seat's replies, everyone's narrations, and word of each change, whichever program made it."""
        self._context.outbox.subscribe(seat, subscriber)
        self._watcher = self._watcher or self._context.queue.submit(self._watch_the_file())

    @property
    def writing(self) -> str | None:
        """The LLM's words so far, unchecked: "" before the first, and None when nothing is awaited."""
        return self._context.waiting.draft

    def watch_the_writing(self, watcher: Callable[[str | None], None]) -> None:
        """It is called on the table's thread with each new value of `writing`."""
        self._context.waiting.watchers.append(watcher)

    def view(self, seat: Seat | None = None) -> View[S]:
        return self._context.view(seat or self.seat)

    def say(self, text: str, seat: Seat | None = None, *, spoken: bool = False, at: float | None = None) -> Reply:
        return self.take(Turn(text, seat or self.seat, spoken, at=at))

    def take(self, turn: Turn) -> Reply:
        self._require_open()
        return self._context.queue.call(self._reply_to(turn))

    def submit(self, turn: Turn) -> Future[Reply]:
        """As `say`, without waiting. A repeated request gets the earlier reply, unless that one could not be saved."""
        self._require_open()
        return self._context.queue.submit(self._once(turn, self._reply_to))

    def ask(self, turn: Turn, question: Question, or_prose: str = "") -> Reply:
        """Offer a sentence that may have been misheard. If it is not taken, `or_prose` is kept as story."""

        async def offer(turn: Turn) -> Reply:
            verdict = Verdict("unclear", question.text, {"offered": True}, question, about=or_prose)
            return self._send(verdict, None, turn)

        self._require_open()
        return self._context.queue.call(self._once(turn, offer))

    def read(self, text: str, seat: Seat, spoken: bool = True) -> interpreters.Reading:
        """What these words would be taken for now. It changes nothing, and keeps nothing."""

        async def choose() -> interpreters.Reading:
            return self._reading(Turn(text, replace(seat, mode=Playing()), spoken))

        self._require_open()
        return self._context.queue.call(choose())

    def open_with(self, text: str) -> str:
        """Obey a line that nobody typed, and give the answer without publishing it."""

        async def obey() -> str:
            verdict, _ = await self._respond(turn := Turn(text, self.seat))
            self._set_mode(turn, verdict)
            return verdict.text

        return self._context.queue.call(obey())

    def notify(self, text: str) -> None:
        """A front end's own notice, in turn with the table's outputs."""

        async def publish() -> None:
            self._context.outbox.publish(Notice(text))

        if not self._is_closed:
            self._context.queue.call(publish())

    def refresh(self) -> Future[None]:
        """Take in other programs' moves now."""

        async def look() -> None:
            self._look_at_the_file()

        self._require_open()
        return self._context.queue.submit(look())

    def understand(self, text: str, spoken: bool = False) -> Command | Question | None:
        """What one of the manual's sentences would mean now. It changes nothing."""
        return understand(self.language, Line(text, self.view().cast, spoken))

    def complete(self, text: str) -> list[Completion]:
        return complete(self.language, text, self.view().cast) if len(text) <= LONGEST_SENTENCE else []

    def warm_up(self) -> None:
        """Load the LLM's client now, where a slow start matters less than a stutter at the first failure."""
        if self._context.llm:
            self._context.llm.warm_up()

    def finish(self) -> None:
        """Wait for the narrations that are still to come."""
        self._context.queue.call(self._storyteller.finished())

    def close(self) -> None:
        """Whatever the LLM has yet to write, the phrasebook writes now."""
        if self._is_closed:
            return
        self._is_closed = True
        context = self._context
        context.outbox.close()
        context.waiting.watchers = []
        if self._watcher:
            self._watcher.cancel()
        if context.llm:
            context.llm.close()
        context.queue.close()
        context.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()

    def _require_open(self) -> None:
        if self._is_closed:
            raise UserError("That game has been closed.")

    async def _once(self, turn: Turn, reply_to: Callable[[Turn], Coroutine[None, None, Reply]]) -> Reply:
        if not turn.request:
            return await reply_to(turn)
        is_a_repeat = turn.request in self._replies or turn.request in self._context.store.requests
        if turn.request not in self._replies:
            self._replies[turn.request] = asyncio.create_task(reply_to(turn))
            if len(self._replies) > _REMEMBERED_REPLIES:
                self._replies.popitem(last=False)
        reply = await asyncio.shield(self._replies[turn.request])
        if reply.facts.get("why") == "not_saved":
            self._replies.pop(turn.request, None)
        if is_a_repeat and self.view(turn.seat).would_leak(reply.text):
            return replace(reply, text="That was answered before, and has since been taken back.", facts={})
        return reply

    async def _reply_to(self, turn: Turn) -> Reply:
        if len(turn.text) > LONGEST_SENTENCE:
            verdict = Verdict("unclear", f"That is too long: a sentence has up to {LONGEST_SENTENCE:,} characters.")
            return self._send(verdict, None, replace(turn, text=tidy(turn.text[:80]) + "..."))
        turn = replace(turn, text=tidy(turn.text))
        verdict, command = await self._respond(turn)
        return self._send(verdict, command, turn)

    async def _respond(self, turn: Turn) -> tuple[Verdict, Command | None]:
        command = None
        try:
            self._context.store.catch_up()
            reading = self._reading(turn)
            command = reading.meaning if isinstance(reading.meaning, Command) else None
            self._referee.require_fresh(turn)
            turn = self._after_a_question(reading, turn)
            if isinstance(reading.meaning, Question):
                about = turn.text if (reading.is_a_guess or reading.plainly) and not turn.spoken else ""
                return Verdict("unclear", reading.meaning.text, question=reading.meaning, about=about), None
            verdict = await self._obey(reading.meaning, replace(turn, text=reading.said or turn.text))
        except Declined as declined:
            verdict = declined.verdict
        except StorageError as error:
            verdict = Verdict("refused", f"Nothing was saved. {error}", {"why": "not_saved"})
        if turn.amends == 0:  # there was no step for the referee to replace
            verdict = replace(verdict, facts=verdict.facts | {"amends": True})
        return verdict, command

    def _reading(self, turn: Turn) -> interpreters.Reading:
        return policy.choose(self._chain, interpreters.Hearing(turn, self.language, self.view(turn.seat)))

    def _after_a_question(self, reading: interpreters.Reading, turn: Turn) -> Turn:
        """An answer stands for the line that was asked about. Anything else leaves that line behind."""
        mode, is_an_answer = turn.seat.mode, reading.rank is interpreters.Rank.ANSWER
        if not isinstance(mode, Answering):
            return turn
        if is_an_answer and isinstance(reading.meaning, Command):
            return replace(turn, text=mode.about or turn.text, amends=mode.amends)
        for feature in self._features:
            feature.leave_behind(mode.about, reading.meaning, turn)
        return replace(turn, amends=mode.amends) if is_an_answer else turn

    async def _obey(self, command: Command, turn: Turn) -> Verdict:
        if isinstance(command, Request):
            self._referee.require(command.right, turn)
        handle = next(self._handlers[kind] for kind in type(command).__mro__ if kind in self._handlers)
        answer = handle(command, turn)
        verdict = await answer if isinstance(answer, Awaitable) else answer
        for feature in self._features:
            verdict = feature.follow(verdict, command, turn)
        return verdict

    def _send(self, verdict: Verdict, command: Command | None, turn: Turn) -> Reply:
        self._set_mode(turn, verdict)
        reply = Reply(
            id=next(self._reply_ids),
            said=turn.text,
            outcome=verdict.outcome,
            command=as_said(command) if command and not isinstance(command, policy.Talk) else None,
            text=verdict.text,
            facts=verdict.facts,
            state=self.view(turn.seat).summary,
            options=verdict.question.options if verdict.question else verdict.options,
            private=verdict.private,
            step=verdict.step,
            at=turn.at,
            prompt=verdict.prompt,
            draft=verdict.draft,
        )
        turn.seat.last_reply = reply.id
        try:
            self._context.outbox.publish(reply, only_to=turn.seat)
        finally:
            self._storyteller.follow(verdict, reply.id)
        return reply

    def _set_mode(self, turn: Turn, verdict: Verdict) -> None:
        seat, about = turn.seat, verdict.about
        activity = verdict.activity or seat.activity
        latest = self._context.store.timeline.latest
        amends = turn.amends if verdict.outcome == "unclear" else None
        seat.mode = Answering(verdict.question, latest, activity, about, amends) if verdict.question else activity

    async def _watch_the_file(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_EVERY_S)
            self._look_at_the_file()

    def _look_at_the_file(self) -> None:
        with suppress(StorageError):  # the next line will report it
            try:
                self._context.store.catch_up()
            except Replaced as news:
                self._context.outbox.publish(Notice(str(news)))
