"""Narrations that have been asked for and have not arrived."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any

from assistant.narration.brief import Telling
from assistant.table.timeline import Entry


class Pending:
    def __init__(self) -> None:
        self._entries: dict[Future[None], Entry[Any] | None] = {}

    def __contains__(self, entry: Entry[Any]) -> bool:
        return entry in self._entries.copy().values()

    def add(
        self, answer: Future[Telling | None], entry: Entry[Any] | None, deliver: Callable[[Telling | None], None]
    ) -> None:
        """`deliver` gets None for an answer that failed, and is not called for one that was cancelled."""
        delivered: Future[None] = Future()
        self._entries[delivered] = entry

        def arrive(_: object) -> None:
            try:
                if not answer.cancelled():
                    deliver(None if answer.exception() else answer.result())
            finally:
                del self._entries[delivered]
                delivered.set_result(None)

        answer.add_done_callback(arrive)

    def wait(self) -> None:
        """For all but those of moves that were undone, and for any that their arrival starts."""
        while owed := [done for done, entry in self._entries.copy().items() if not entry or entry.stands]:
            wait(owed)
