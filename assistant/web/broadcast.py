"""Sending each event to every screen."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from fastapi.sse import ServerSentEvent

MOST_SCREENS = 200
_MOST_BEHIND = 200  # events; a screen that falls further is dropped, and catches up by connecting again

Screen = asyncio.Queue[ServerSentEvent | None]  # None is the end


class Broadcast:
    """Use it from the event loop only."""

    def __init__(self) -> None:
        self._screens: set[Screen] = set()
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

    @contextmanager
    def joined(self) -> Iterator[Screen]:
        screen = Screen()
        self._screens.add(screen)
        if self._greeting:
            screen.put_nowait(self._greeting)
        try:
            yield screen
        finally:
            self._screens.discard(screen)

    def close(self) -> None:
        for screen in list(self._screens):
            self._drop(screen)

    def _drop(self, screen: Screen) -> None:
        self._screens.discard(screen)
        screen.put_nowait(None)
