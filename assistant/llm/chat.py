"""A chat model that gives prose or structured answers, streamed or whole, within a deadline."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import TYPE_CHECKING, TypeVar

from pydantic import BaseModel, ValidationError

import prompts
from assistant.llm.completion import Completion
from assistant.llm.conversation import Conversation
from assistant.llm.dialect import Dialect, Wanted
from assistant.llm.problems import LlmProblem, Rejected, Stopped, Unfit
from assistant.llm.settings import LlmSettings
from assistant.serial import SerialQueue, Work

if TYPE_CHECKING:
    from assistant.llm.connection import Connection

T = TypeVar("T")
A = TypeVar("A", bound="Answer")
OnText = Callable[[str], None]

AT_ONCE, MOST_WAITING = 2, 4  # requests
_USUAL_PAUSE_S, _LONGEST_PAUSE_S = 5.0, 300.0


class Answer(BaseModel, extra="forbid", defer_build=True):
    """A structured answer. Strict servers want every field required, and take no limits on lengths."""


class ChatModel:
    """Await it from any event loop. Checks run there, and the network runs on a thread of its own.

    An answer that its check finds unfit gets one more try. Anything else that goes wrong is an LlmProblem.
    """

    def __init__(self, settings: LlmSettings) -> None:
        self.settings = settings
        self._network = SerialQueue("llm")
        self._is_closed = False
        # From here down, only the network's thread touches these.
        self._connection: Connection | None = None
        self._dialect = Dialect()
        self._turns = asyncio.Semaphore(AT_ONCE)
        self._requests: set[asyncio.Task[object] | None] = set()
        self._paused_until = 0.0

    async def prose(
        self, conversation: Conversation, check: Callable[[str], T], most_tokens: int, on_text: OnText | None = None
    ) -> T:
        """With `on_text`, the answer is streamed to it if the server can do that."""
        return await self._two_tries(conversation, Wanted(most_tokens, streamed=bool(on_text)), check, on_text)

    async def structured(
        self,
        conversation: Conversation,
        shape: type[A],
        check: Callable[[A], T],
        most_tokens: int,
        on_text: OnText | None = None,
    ) -> T:
        def parse_and_check(text: str) -> T:
            try:
                answer = shape.model_validate_json(text[text.find("{") : text.rfind("}") + 1])
            except ValidationError:
                raise Unfit("its answer was not the JSON that was asked for") from None
            return check(answer)

        wanted = Wanted(most_tokens, shape.model_json_schema(), streamed=bool(on_text))
        return await self._two_tries(conversation, wanted, parse_and_check, on_text)

    async def models(self) -> list[str]:
        async def ask() -> list[str]:
            return await self._connected().models()

        return await self._on_the_network(ask, time.monotonic() + self.settings.deadline_s)

    def warm_up(self) -> None:
        """Load the client now, where a slow start matters less than at the first narration. It sends nothing."""

        async def connect() -> None:
            with suppress(LlmProblem):  # the first request will report it
                self._connected()

        self._network.call(connect())

    def close(self) -> None:
        """Whoever is waiting gets Stopped."""
        if not self._is_closed:
            self._is_closed = True
            self._network.submit(self._hang_up())
            self._network.close()

    async def _two_tries(
        self, conversation: Conversation, wanted: Wanted, check: Callable[[str], T], on_text: OnText | None
    ) -> T:
        deadline = time.monotonic() + self.settings.deadline_s
        caller = asyncio.get_running_loop()

        def pass_on(text: str) -> None:
            if on_text and text:
                caller.call_soon_threadsafe(on_text, text)

        async def attempt(asked: Conversation) -> T:
            completion = await self._on_the_network(lambda: self._complete(asked, wanted, pass_on), deadline)
            if completion.finish in ("length", "content_filter"):
                raise Unfit("its answer was cut short")
            if not completion.text:
                raise Unfit("its answer was empty")
            return check(completion.text)

        try:
            return await attempt(conversation)
        except Unfit as unfit:
            return await attempt(conversation.adding(prompts.render("retry", problem=unfit)))

    async def _on_the_network(self, request: Callable[[], Work[T]], deadline: float) -> T:
        if self._is_closed:
            raise Stopped
        try:
            return await asyncio.wrap_future(self._network.submit(self._in_turn(request, deadline)))
        except asyncio.CancelledError:
            waiter = asyncio.current_task()
            if self._is_closed and waiter and not waiter.cancelling():
                raise Stopped from None  # here, since asyncio logs an error that is left in a future with no waiter
            raise

    async def _in_turn(self, request: Callable[[], Work[T]], deadline: float) -> T:
        if len(self._requests) >= AT_ONCE + MOST_WAITING:
            raise LlmProblem("it has too much to write already")
        self._requests.add(task := asyncio.current_task())
        try:
            # The client's own timeout is for each read, which a dripping server outlasts.
            async with asyncio.timeout(deadline - time.monotonic()), self._turns:
                if self._paused_until > deadline:
                    raise LlmProblem("its server has asked for a pause")
                await asyncio.sleep(self._paused_until - time.monotonic())
                return await request()
        except TimeoutError:
            allowed = f"{self.settings.deadline_s:g} seconds"
            raise LlmProblem(
                f'it took more than {allowed} (see "collision narrator" or COLLISION_LLM_SECONDS)'
            ) from None
        finally:
            self._requests.discard(task)

    async def _complete(self, conversation: Conversation, wanted: Wanted, on_text: OnText) -> Completion:
        """What is learnt on the way is kept only if it leads to an answer: the fault may have been another."""
        dialect = self._dialect
        while True:
            try:
                completion = await self._connected().complete(dialect.request(conversation, wanted), on_text)
            except Rejected as rejection:
                if rejection.status == 429 or (rejection.status == 503 and rejection.retry_after):
                    self._paused_until = time.monotonic() + _pause(rejection.retry_after)
                if not (concession := dialect.concession(rejection, wanted)):
                    raise
                dialect = replace(dialect, **concession)
                continue
            if completion.ran_out_while_thinking and not dialect.thinks:
                dialect = self._dialect = replace(dialect, thinks=True)
                continue
            self._dialect = dialect
            return completion

    def _connected(self) -> "Connection":
        from assistant.llm.connection import Connection

        self._connection = self._connection or Connection(self.settings)
        return self._connection

    async def _hang_up(self) -> None:
        requests = [task for task in self._requests if task]
        for task in requests:
            task.cancel()
        await asyncio.gather(*requests, return_exceptions=True)
        if self._connection:
            await self._connection.close()


def _pause(retry_after: str | None) -> float:
    """The header gives either seconds or a date."""
    seconds = _USUAL_PAUSE_S
    with suppress(ValueError, TypeError):
        seconds = float(retry_after or "")
    with suppress(ValueError, TypeError):
        seconds = (parsedate_to_datetime(retry_after or "") - datetime.now(UTC)).total_seconds()
    return min(_LONGEST_PAUSE_S, seconds)
