"""Sending each event to every screen."""

import asyncio
from collections.abc import AsyncIterator

from fastapi.sse import ServerSentEvent

MOST_SCREENS = 200
_MOST_BEHIND = 200  # events; a screen that falls further is dropped, and catches up by connecting again


class Broadcast:
    """Use it from the event loop only."""

    def __init__(self) -> None:
        self._screens: set[asyncio.Queue[ServerSentEvent | None]] = set()
        self._greeting: ServerSentEvent | None = None

    @property
    def is_full(self) -> bool:
        return len(self._screens) >= MOST_SCREENS

    def send(self, event: ServerSentEvent, greets: bool = False) -> None:
        """With `greets`, it is also the first that later screens get."""
        if greets:
            self._greeting = event
        for screen in list(self._screens):
            if screen.qsize() < _MOST_BEHIND:
                screen.put_nowait(event)
            else:
                self._drop(screen)

    async def follow(self) -> AsyncIterator[ServerSentEvent]:
        screen: asyncio.Queue[ServerSentEvent | None] = asyncio.Queue()
        self._screens.add(screen)
        try:
            if self._greeting:
                yield self._greeting
            while event := await screen.get():
                yield event
        finally:
            self._screens.discard(screen)

    def close(self) -> None:
        for screen in list(self._screens):
            self._drop(screen)

    def _drop(self, screen: "asyncio.Queue[ServerSentEvent | None]") -> None:
        self._screens.discard(screen)
        screen.put_nowait(None)
