"""One open game, with the seats around it."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from fastapi.concurrency import run_in_threadpool

from assistant.table.replies import Reply, Seat, Utterance
from assistant.table.service import Table
from assistant.web.ears import Ears
from assistant.web.models import Saying, Speaker

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

_REMEMBERED = 2000


class Room:
    """Use it from the event loop only."""

    def __init__(self, table: Table[Any], name: str) -> None:
        self.table = table
        self.name = name
        self.ears = Ears(table)
        self._seats: OrderedDict[tuple[bool, str, str | None], Seat] = OrderedDict()
        self._replies: OrderedDict[tuple[bool, str], asyncio.Future[Reply]] = OrderedDict()

    def seat(self, speaker: Speaker, may_be_gm: bool) -> Seat:
        gm = may_be_gm and not (speaker.as_player or speaker.character)
        return _recall(self._seats, (gm, speaker.seat, speaker.character), lambda: Seat(gm, speaker.character))

    async def say(self, saying: Saying, may_be_gm: bool) -> Reply:
        """Repeats are known here while they are in flight, and by the game file after a restart."""
        request = None if saying.request_id in (None, "") else str(saying.request_id)
        seat = self.seat(saying, may_be_gm)
        utterance = Utterance(saying.text, seat, request=request, last_step=saying.last_step)

        def start() -> asyncio.Future[Reply]:
            return asyncio.ensure_future(run_in_threadpool(self.table.reply_to, utterance))

        return await asyncio.shield(_recall(self._replies, (seat.gm, request), start) if request else start())


def _recall(memory: OrderedDict[K, V], key: K, make: Callable[[], V]) -> V:
    if key not in memory:
        memory[key] = make()
    memory.move_to_end(key)
    if len(memory) > _REMEMBERED:
        memory.popitem(last=False)
    return memory[key]
