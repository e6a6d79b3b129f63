"""The routes of play."""

from collections.abc import AsyncIterable
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.sse import EventSourceResponse, ServerSentEvent

from assistant.language.completion import Completion
from assistant.table.options import Option
from assistant.table.records import Json
from assistant.table.service import LONGEST_SENTENCE
from assistant.web import models, snapshot
from assistant.web.hub import Hub

LARGEST_SOUND = 200_000  # bytes in one chunk

router = APIRouter(prefix="/api")


async def the_hub(request: Request) -> Hub:
    hub: Hub = request.app.state.hub
    return hub


async def is_gm(request: Request) -> bool:
    return bool(request.state.gm)


TheHub = Annotated[Hub, Depends(the_hub)]
IsGm = Annotated[bool, Depends(is_gm)]


async def gm_only(gm: IsGm) -> None:
    if not gm:
        raise HTTPException(403, "That is for the GM's seat.")


async def has_room_for_a_screen(hub: TheHub) -> None:
    if hub.broadcast.is_full:
        raise HTTPException(429, "Too many screens are connected.")


@router.post("/say")
async def say(saying: models.Saying, hub: TheHub, gm: IsGm) -> models.Reply:
    """Anything that can be typed at the table."""
    return models.Reply.model_validate((await hub.room.say(saying, gm)).row())


@router.get("/state")
def state(hub: TheHub) -> Json:
    hub.room.table.store.catch_up()
    return hub.room.table.summary()


@router.get("/events", response_class=EventSourceResponse, dependencies=[Depends(has_room_for_a_screen)])
async def events(hub: TheHub) -> AsyncIterable[ServerSentEvent]:
    """`table` holds a snapshot, at once and after every change. `narration` and `notice` come as they happen."""
    async for event in hub.broadcast.follow():
        yield event


@router.get("/table")
def table(hub: TheHub) -> models.Snapshot:
    return snapshot.snapshot(hub.room.table, hub.room.name)


@router.get("/history")
def history(hub: TheHub, before: int | None = None) -> list[models.Entry]:
    """Up to 200 moves that stand, oldest first."""
    return snapshot.history(hub.room.table, 200, before)


@router.get("/role")
async def role(gm: IsGm) -> models.Role:
    return models.Role(gm=gm)


@router.get("/options")
def options(hub: TheHub, gm: IsGm, character: str | None = None) -> list[Option]:
    """The legal moves of a character, or with none those of the GM."""
    game, shown = hub.room.table.game, hub.room.table.state
    if character is None:
        return list(game.gm_options(hub.room.table.store.timeline.state)) if gm else []
    return list(game.options(shown, character)) if character in game.playable(shown) else []


@router.get("/secrets", dependencies=[Depends(gm_only)])
def secrets(hub: TheHub) -> list[str]:
    """The unrevealed prep."""
    return hub.room.table.game.secrets(hub.room.table.store.timeline.state)


@router.get("/complete")
def complete(hub: TheHub, text: Annotated[str, Query(max_length=LONGEST_SENTENCE)]) -> list[Completion]:
    return hub.room.table.complete(text)[:8]


@router.post("/sound")
async def sound(
    source: Annotated[models.SoundFrom, Query()], request: Request, hub: TheHub, gm: IsGm
) -> models.Hearing:
    """The next chunk from a microphone, as mono 16-bit little-endian PCM. It is heard, and never stored."""
    if len(pcm := await request.body()) > LARGEST_SOUND:
        raise HTTPException(413, f"Send sound in chunks of up to {LARGEST_SOUND:,} bytes.")
    replies = await run_in_threadpool(hub.room.ears.hear, hub.room.seat(source, gm), source.seat, pcm, source.rate)
    return models.Hearing(replies=[models.Reply.model_validate(reply.row()) for reply in replies])


@router.post("/sound/aloud", status_code=204)
async def aloud(hub: TheHub) -> None:
    """Sent every second by a page that is reading aloud, so that no microphone obeys it."""
    hub.room.ears.cover()
