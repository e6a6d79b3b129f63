"""The game that is being served, and news of it for every screen."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from fastapi.concurrency import run_in_threadpool
from fastapi.sse import ServerSentEvent

from assistant import library
from assistant.errors import UserError
from assistant.table.replies import Narration, Notice, Output
from assistant.table.service import Table
from assistant.web.broadcast import Broadcast
from assistant.web.room import Room
from assistant.web.snapshot import snapshot

_LOOK_EVERY_S = 0.2  # for moves made by other processes


class Hub:
    def __init__(self, table: Table[Any], narrator: library.Narrator) -> None:
        self.broadcast = Broadcast()
        self.room = Room(table, table.store.journal.path.stem)
        self._first = {self.room.name: table.store.journal.path}
        self._narrator = narrator
        self._opened = ExitStack()
        self._changed = asyncio.Event()
        self._shown: tuple[Room, int] | None = None

    def games(self) -> dict[str, Path]:
        """Those in the home folder, and the one that the server started with."""
        return {path.stem: path for path in sorted(library.folder().glob(f"*{library.SUFFIX}"))} | self._first

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._watch(self.room.table)
        await self._show_any_change()
        watcher = asyncio.create_task(self._keep_screens_up_to_date())
        try:
            yield
        finally:
            watcher.cancel()
            self._opened.close()

    async def open(self, name: str) -> None:
        """Move every screen to another game."""
        path = self.games()[name]
        table = await run_in_threadpool(library.open_table, path, self._narrator)
        library.remember(path)
        self._watch(table)
        self.room.table.listeners.clear()
        self.room = Room(table, name)
        self._opened.close()
        self._opened.enter_context(table)
        await self._show_any_change()

    def _watch(self, table: Table[Any]) -> None:
        loop = asyncio.get_running_loop()

        def pass_on(output: Output) -> None:
            if isinstance(output, Narration):
                loop.call_soon_threadsafe(self.broadcast.send, _event("narration", json.dumps(output.row())))
            elif isinstance(output, Notice):
                loop.call_soon_threadsafe(self.broadcast.send, _event("notice", json.dumps(vars(output))))

        def wake(*_: object) -> None:
            loop.call_soon_threadsafe(self._changed.set)

        table.listeners.append(pass_on)
        table.store.watchers.append(wake)

    async def _keep_screens_up_to_date(self) -> None:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), _LOOK_EVERY_S)
            self._changed.clear()
            try:
                await self._show_any_change()
            except UserError:
                continue  # the next sentence will report it
            except Exception:
                logging.exception("The screens could not be brought up to date")

    async def _show_any_change(self) -> None:
        room = self.room

        def look() -> tuple[int, str] | None:
            room.table.store.catch_up()
            if self._shown == (room, room.table.store.timeline.last_row):
                return None
            view = snapshot(room.table, room.name)
            return view.row, view.model_dump_json()

        if (news := await run_in_threadpool(look)) and room is self.room:
            self._shown = room, news[0]
            self.broadcast.send(_event("table", news[1]), greets=True)


def _event(kind: str, data: str) -> ServerSentEvent:
    return ServerSentEvent(event=kind, raw_data=data, retry=1000)
