"""What the table is waiting for the LLM to write, so that screens can show it and people can stop it."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from assistant.llm.problems import Stopped

T = TypeVar("T")


class Waiting:
    """Use it on the table's queue. Any thread may read `draft`."""

    def __init__(self) -> None:
        self.draft: str | None = None  # the words so far, which nothing has checked yet; None when nothing is awaited
        self.watchers: list[Callable[[str | None], None]] = []
        self.stops = 0
        self._requests: set[asyncio.Future[Any]] = set()

    async def on(self, request: Awaitable[T]) -> T:
        """Raises Stopped if somebody stops it."""
        self._requests.add(work := asyncio.ensure_future(request))
        self.show(self.draft or "")
        try:
            await asyncio.wait([work])
        finally:
            work.cancel()
            self._requests.discard(work)
            self.show("")
        if work.cancelled():
            raise Stopped
        return work.result()

    def show(self, words: str) -> None:
        draft = words if self._requests else None
        if draft != self.draft:
            self.draft = draft
            for watcher in self.watchers:
                watcher(draft)

    def stop(self) -> bool:
        """Whether there was anything to stop."""
        self.stops += 1
        return any([work.cancel() for work in self._requests])  # noqa: C419 - every one is cancelled
