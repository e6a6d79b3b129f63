"""What the parts of one table share. Only `view` may be used off the table's queue."""

from collections.abc import Awaitable
from random import Random
from typing import Generic, TypeVar

from assistant.gamekit.game import Game
from assistant.llm.chat import ChatModel
from assistant.llm.problems import LlmProblem, Stopped, Unfit
from assistant.serial import SerialQueue
from assistant.storage.store import Store
from assistant.story.moments import Moment, Story
from assistant.table.outbox import Outbox
from assistant.table.replies import Notice
from assistant.table.seats import Seat
from assistant.table.view import View
from assistant.table.waiting import Waiting
from rules.core import S

T = TypeVar("T")
_ONLOOKER = Seat(gm=False)


class Context(Generic[S]):
    def __init__(self, game: Game[S], store: Store[S], llm: ChatModel | None) -> None:
        self.game, self.store, self.llm = game, store, llm
        self.queue = SerialQueue("table")
        self.outbox = Outbox()
        self.waiting = Waiting()
        self.rng = Random(f"{store.seed} {store.timeline.last_row}")
        self._reported: set[str] = set()

    def view(self, seat: Seat = _ONLOOKER, before: int | None = None) -> View[S]:
        """`before` leaves out the latest step, for a line that is to take its place."""
        return View(self.game, self.store.timeline.before(before), self.store.seed, seat)

    def story(self, at: Moment[S] | None = None) -> Story[S]:
        return self.view().story(self.rng, at)

    async def try_the_llm(self, request: Awaitable[T]) -> T | None:
        """None when it is no help. The table is told of each kind of problem once."""
        try:
            return await self.waiting.on(request)
        except Stopped:
            return None
        except LlmProblem as problem:
            kind = "unfit" if isinstance(problem, Unfit) else str(problem)
            if kind not in self._reported:
                self._reported.add(kind)
                advice = "The phrasebook stands in whenever that happens."
                self.outbox.publish(Notice(f"The LLM was no help: {problem}. {advice}"))
            return None
