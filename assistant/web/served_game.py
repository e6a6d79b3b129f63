"""The game that is being served, and news of it for every screen."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from fastapi.concurrency import run_in_threadpool
from fastapi.sse import ServerSentEvent

from assistant import library
from assistant.gamekit.options import Handover
from assistant.table.replies import Changed, Narration, Notice, Output, Reply
from assistant.table.seats import Seat
from assistant.table.service import Table
from assistant.table.view import View
from assistant.web import taps
from assistant.web.broadcast import Broadcast
from assistant.web.clients import Clients
from assistant.web.microphones import Microphones
from assistant.web.models import Snapshot
from assistant.web.snapshot import snapshot


@dataclass(frozen=True)
class OpenGame:
    name: str
    table: Table[Any]
    clients: Clients
    microphones: Microphones
    # The latest for each character, with the step that it followed. They are never stored.
    handovers: dict[str, tuple[Handover, int]] = field(default_factory=dict)

    @classmethod
    def of(cls, table: Table[Any]) -> "OpenGame":
        return cls(table.path.stem, table, Clients(table), Microphones(table))

    def view(self, gm: bool = False) -> View[Any]:
        return self.table.view(Seat(gm))

    def snapshot(self) -> Snapshot:
        view = self.view()
        waiting = [one for one, after in list(self.handovers.values()) if taps.is_unanswered(one, after, view)]
        return snapshot(view, self.name, self.table.writing is not None, waiting)


class ServedGame:
    """Use it from the event loop only."""

    def __init__(self, table: Table[Any], narrator: library.Narrator) -> None:
        self.broadcast = Broadcast()
        self.current = OpenGame.of(table)
        self._first = {self.current.name: table.path}
        self._narrator = narrator
        self._changed = asyncio.Event()

    def games(self) -> dict[str, Path]:
        """Those in the home folder, and the one that the server started with."""
        return {path.stem: path for path in sorted(library.folder().glob(f"*{library.SUFFIX}"))} | self._first

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        await self._follow(self.current)
        watcher = asyncio.create_task(self._keep_screens_up_to_date())
        try:
            yield
        finally:
            watcher.cancel()
            await run_in_threadpool(self.current.table.close)

    async def open(self, name: str) -> None:
        """Move every screen to another game."""
        path = self.games()[name]
        table = await run_in_threadpool(library.open_table, path, self._narrator)
        await run_in_threadpool(table.warm_up)
        library.remember(path)
        previous, self.current = self.current, OpenGame.of(table)
        await run_in_threadpool(previous.table.close)
        await self._follow(self.current)

    async def _follow(self, game: OpenGame) -> None:
        loop = asyncio.get_running_loop()
        game.table.subscribe(Seat(gm=False), lambda output: self._pass_on(loop, output))
        game.table.listeners.append(lambda output: self._note_a_handover(loop, game, output))
        game.table.watch_the_writing(lambda words: self._pass_on_the_wait(loop, words))
        await self._show()

    def _pass_on(self, loop: asyncio.AbstractEventLoop, output: Output | Changed) -> None:
        """Called on the table's thread."""
        match output:
            case Narration():
                loop.call_soon_threadsafe(self.broadcast.send, _event("narration", json.dumps(output.row())))
            case Notice():
                loop.call_soon_threadsafe(self.broadcast.send, _event("notice", json.dumps(vars(output))))
            case Changed():
                loop.call_soon_threadsafe(self._changed.set)

    def _note_a_handover(self, loop: asyncio.AbstractEventLoop, game: OpenGame, output: Output) -> None:
        """It may come of any seat's line, whether that was tapped, typed or spoken."""
        if isinstance(output, Reply) and "handover" in output.facts:
            handover = Handover(**output.facts["handover"])
            game.handovers[handover.character] = handover, taps.last_step(game.view())
            loop.call_soon_threadsafe(self._changed.set)

    def _pass_on_the_wait(self, loop: asyncio.AbstractEventLoop, words: str | None) -> None:
        """Screens are told when the LLM starts and stops, and never its words."""
        if not words:
            loop.call_soon_threadsafe(self._changed.set)

    async def _keep_screens_up_to_date(self) -> None:
        while await self._changed.wait():
            self._changed.clear()
            try:
                await self._show()
            except Exception:
                logging.exception("The screens could not be brought up to date")

    async def _show(self) -> None:
        game = self.current
        shown = await run_in_threadpool(lambda: game.snapshot().model_dump_json())
        if game is self.current:
            self.broadcast.send(_event("table", shown), greets=True)


def _event(kind: str, data: str) -> ServerSentEvent:
    return ServerSentEvent(event=kind, raw_data=data, retry=1000)
