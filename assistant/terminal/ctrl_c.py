"""Ctrl-C that waits until it is asked for.

Python raises KeyboardInterrupt wherever it happens to be. Between one prompt and the next, that can be inside a lock or
a half-made event loop, and the program then hangs, fails, or loses the key.
"""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType


class CtrlC:
    def __init__(self) -> None:
        self._is_pending = False

    @contextmanager
    def deferred(self) -> Iterator[None]:
        """On the main thread."""
        usual = signal.signal(signal.SIGINT, self._note)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, usual)

    def take(self) -> bool:
        """Whether it has been pressed since this last said so."""
        if not self._is_pending:
            return False
        self._is_pending = False
        return True

    def _note(self, number: int, frame: FrameType | None) -> None:
        self._is_pending = True
