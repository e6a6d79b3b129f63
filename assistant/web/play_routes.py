"""The routes of play."""

import asyncio
from collections.abc import AsyncIterable, AsyncIterator
from io import BytesIO
from typing import Annotated

import segno
from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse
from fastapi.sse import EventSourceResponse, ServerSentEvent

from assistant.gamekit.options import Option
from assistant.language.completion import Completion
from assistant.storage.records import Json
from assistant.table.replies import Reply
from assistant.table.seats import Seat, Turn, Voice
from assistant.table.service import LONGEST_SENTENCE
from assistant.table.view import LoggedStep
from assistant.web import models, taps
from assistant.web.broadcast import Screen
from assistant.web.clients import request_of
from assistant.web.served_game import ServedGame

LARGEST_SOUND = 200_000  # bytes in one chunk
LONGEST_HOLD_S = 30
_PATIENCE_S = 0.2

router = APIRouter(prefix="/api")


async def the_served_game(request: Request) -> ServedGame:
    served: ServedGame = request.app.state.served
    return served


async def is_gm(request: Request) -> bool:
    return bool(request.state.gm)


Served = Annotated[ServedGame, Depends(the_served_game)]
IsGm = Annotated[bool, Depends(is_gm)]


async def gm_only(gm: IsGm) -> None:
    if not gm:
        raise HTTPException(403, "That is for the GM's seat.")


async def a_screen(served: Served) -> AsyncIterator[Screen]:
    """Its place is taken in the same instant as it is found, however many ask at once."""
    if served.broadcast.is_full:
        raise HTTPException(429, "Too many screens are connected.")
    with served.broadcast.joined() as screen:
        yield screen


def _require_open(game: str | None, served: ServedGame) -> None:
    if game not in (None, served.current.name):
        raise HTTPException(409, f'The table has moved to the game "{served.current.name}", so nothing was done.')


@router.post("/say", response_model=Reply)
async def say(saying: models.Saying, served: Served, gm: IsGm) -> JSONResponse:
    """Anything that can be typed at the table."""
    _require_open(saying.game, served)
    return JSONResponse((await served.current.clients.say(saying, gm)).row())


@router.get("/state")
async def state(served: Served) -> Json:
    """With other programs' moves, unless the table is busy waiting for one of them."""
    game = served.current
    await asyncio.wait([asyncio.wrap_future(game.table.refresh())], timeout=_PATIENCE_S)
    return game.view().summary


@router.get("/events", response_class=EventSourceResponse)
async def events(screen: Annotated[Screen, Depends(a_screen)]) -> AsyncIterable[ServerSentEvent]:
    """`table` holds a snapshot, at once and after every change. `narration` and `notice` come as they happen."""
    while event := await screen.get():
        yield event


@router.get("/table")
def table(served: Served) -> models.Snapshot:
    return served.current.snapshot()


@router.get("/history")
def history(served: Served, before: int | None = None) -> list[LoggedStep]:
    """Up to 200 moves that stand, oldest first."""
    return served.current.view().history(200, before, deeds=True)


@router.get("/role")
async def role(gm: IsGm, request: Request) -> models.Role:
    return models.Role(gm=gm, can_invite=bool(request.app.state.join_link))


@router.get("/invitation")
def invitation(request: Request) -> Response:
    """The players' link, as a QR code."""
    if not (link := request.app.state.join_link):
        raise HTTPException(404, "Phones are let in only with --lan.")
    segno.make(link).save(picture := BytesIO(), kind="svg", light="white", border=2, omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")


@router.get("/options")
def options(served: Served, gm: IsGm, character: str | None = None) -> list[Option]:
    """The legal moves of a character, or with none those of the GM."""
    return served.current.view(gm).buttons(character)


@router.get("/moves")
def moves(served: Served, gm: IsGm, character: str | None = None, as_player: bool = False) -> models.Moves:
    """As /options, with the barred ones, the step that they follow, and what undo and redo would do."""
    view = served.current.table.view(Seat(gm and not as_player, character))
    undo, redo = (one.said if one and view.may_reverse(one) else None for one in (view.last_move, view.next_redo))
    return models.Moves(after=taps.last_step(view), options=view.all_buttons(character), undo=undo, redo=redo)


@router.get("/secrets", dependencies=[Depends(gm_only)])
def secrets(served: Served) -> list[str]:
    """The unrevealed prep."""
    return served.current.view(gm=True).secrets


@router.get("/crib", dependencies=[Depends(gm_only)])
def crib(served: Served) -> list[str]:
    """What the GM runs the game from, beside the secrets."""
    view = served.current.view(gm=True)
    return view.game.display.crib(view.own_state)


@router.get("/writing", dependencies=[Depends(gm_only)])
async def writing(served: Served) -> str:
    """The LLM's words so far. Nothing has checked them, and they may be prep."""
    return served.current.table.writing or ""


@router.get("/complete")
def complete(served: Served, text: Annotated[str, Query(max_length=LONGEST_SENTENCE)]) -> list[Completion]:
    return served.current.table.complete(text)[:8]


@router.post("/sound")
async def sound(
    source: Annotated[models.SoundFrom, Query()], request: Request, served: Served, gm: IsGm
) -> models.Hearing:
    """The next chunk from a microphone, as mono 16-bit little-endian PCM. It is heard, and never stored."""
    if len(pcm := await request.body()) > LARGEST_SOUND:
        raise HTTPException(413, f"Send sound in chunks of up to {LARGEST_SOUND:,} bytes.")
    game = served.current
    seat = game.clients.seat(source, gm)
    replies = await run_in_threadpool(game.microphones.hear, seat, source.seat, pcm, source.rate)
    return models.Hearing(replies=replies)


@router.post("/sound/held", response_model=Reply, max_body_size=LONGEST_HOLD_S * 2 * models.HIGHEST_RATE)
async def held(
    source: Annotated[models.HeldSound, Query()], request: Request, served: Served, gm: IsGm
) -> JSONResponse:
    """All that was said while a phone's button was held, as /sound takes it. The sound is never stored."""
    if len(pcm := await request.body()) > LONGEST_HOLD_S * 2 * source.rate:
        raise HTTPException(413, f"Speak for up to {LONGEST_HOLD_S} seconds at a time.")
    _require_open(source.game, served)
    game = served.current
    seat = game.clients.seat(source, gm)
    turn = Turn("", seat, request=request_of(source, gm), voice=Voice("phone", source.since))
    reply = await run_in_threadpool(game.microphones.hear_held, turn, pcm, source.rate)
    return JSONResponse(reply.row())


@router.post("/sound/aloud", status_code=204)
async def aloud(served: Served) -> None:
    """Sent every second by a page that is reading aloud, so that no microphone obeys it."""
    served.current.microphones.cover()
