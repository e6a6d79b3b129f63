"""The seats of one open game's web clients."""

import asyncio
import json
from collections import OrderedDict
from dataclasses import replace
from typing import Any

from assistant.table.replies import Reply
from assistant.table.seats import Seat, Turn
from assistant.table.service import Table
from assistant.web import taps
from assistant.web.models import HeldSound, Saying, Speaker

_MOST_SEATS = 2000
_SeatKey = tuple[bool, str, str | None]
_THE_HOST: _SeatKey = (True, "", None)


class Clients:
    """Use it from the event loop only."""

    def __init__(self, table: Table[Any]) -> None:
        self._table = table
        self._seats: OrderedDict[_SeatKey, Seat] = OrderedDict()
        self._one_tap_at_a_time = asyncio.Lock()

    def seat(self, speaker: Speaker, may_be_gm: bool) -> Seat:
        key = _key(speaker, may_be_gm)
        seat = self._seats.setdefault(key, Seat(gm=key[0], character=speaker.character))
        self._seats.move_to_end(key)
        if len(self._seats) > _MOST_SEATS:
            self._seats.popitem(last=False)
        return seat

    async def say(self, saying: Saying, may_be_gm: bool) -> Reply:
        turn = Turn(
            saying.text,
            self.seat(saying, may_be_gm),
            request=request_of(saying, may_be_gm),
            last_step=saying.last_step,
            only_after=saying.only_after,
            about=saying.about,
        )
        if not saying.button or saying.only_after is None:
            return await self._submit(turn)
        async with self._one_tap_at_a_time:
            view = self._table.view(turn.seat)
            now = taps.last_step(view)
            if saying.only_after != now and taps.still_holds(saying.button, saying.only_after, view):
                turn = replace(turn, only_after=now)
            return await self._submit(turn)

    async def _submit(self, turn: Turn) -> Reply:
        return await asyncio.shield(asyncio.wrap_future(self._table.submit(turn)))


def _key(speaker: Speaker, may_be_gm: bool) -> _SeatKey:
    return may_be_gm and not (speaker.as_player or speaker.character), speaker.seat, speaker.character


def request_of(saying: Saying | HeldSound, may_be_gm: bool) -> str | None:
    """Each seat counts its own requests."""
    if saying.request_id in (None, ""):
        return None
    key, request = _key(saying, may_be_gm), str(saying.request_id)
    return request if key == _THE_HOST else json.dumps([*key, request])
