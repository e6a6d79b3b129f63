"""The routes for games as files: listing, making, opening and exporting them."""

import re
import unicodedata
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from assistant import games, library
from assistant.export import Format
from assistant.export import export as write
from assistant.gamekit import castfile
from assistant.gamekit.castfile import LARGEST_FILE, CastError
from assistant.web import models
from assistant.web.play_routes import IsGm, Served, gm_only

_FILES = {
    Format.CAST: ("toml", "application/toml"),
    Format.SHEET: ("md", "text/markdown"),
    Format.MARKDOWN: ("md", "text/markdown"),
    Format.FOUNTAIN: ("fountain", "text/plain"),
    Format.JSON: ("json", "application/json"),
    Format.PDF: ("pdf", "application/pdf"),
}
_A_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)

router = APIRouter(prefix="/api")
for_the_gm = [Depends(gm_only)]


@router.get("/games", dependencies=for_the_gm)
def list_games(served: Served) -> models.Games:
    return models.Games(games=list(served.games()), current=served.current.name, rules=list(games.NAMES))


@router.post("/games", dependencies=for_the_gm, status_code=201, max_body_size=LARGEST_FILE)
async def new_game(
    served: Served,
    request: Request,
    name: Annotated[str, Query(max_length=60)],
    rules: str | None = None,
    ready_made: bool = False,
    from_a_file: bool = False,
) -> models.Games:
    """Make a game and open it. The body, if there is one, is a cast file."""
    name = " ".join(name.split())
    if not (name and all(map(_suits_a_file_name, name))):
        raise HTTPException(422, "A game's name is made of letters, digits, spaces, hyphens and apostrophes.")
    if _A_WINDOWS_DEVICE.fullmatch(name):
        raise HTTPException(422, f'Windows cannot keep a file called "{name}". Choose a longer name.')
    cast = library.ready_made(rules or games.NAMES[0]) if ready_made else await request.body()
    try:
        if name in served.games():
            raise FileExistsError
        if from_a_file and not await run_in_threadpool(castfile.parse, cast):
            raise CastError("there is nothing in it.")
        await run_in_threadpool(library.create, library.folder() / f"{name}{library.SUFFIX}", rules, cast)
    except FileExistsError:
        raise HTTPException(409, f'There is a game called "{name}" already.') from None
    except CastError as error:
        raise HTTPException(422, f"That cast file cannot be used: {error}") from None
    return await open_game(served, name)


@router.post("/games/open", dependencies=for_the_gm)
async def open_game(served: Served, name: str) -> models.Games:
    if name not in served.games():
        raise HTTPException(404, "There is no such game.")
    await served.open(name)
    return list_games(served)


@router.get("/export/{wanted}")
def export(wanted: Format, served: Served, gm: IsGm) -> Response:
    if wanted in (Format.CAST, Format.SHEET) and not gm:
        raise HTTPException(403, "That holds the GM's secrets.")
    ending, media_type = _FILES[wanted]
    file_name = quote(f"{served.current.name}.{ending}", safe="")
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{file_name}"}
    return Response(write(served.current.view(gm), wanted), headers=headers, media_type=media_type)


def _suits_a_file_name(letter: str) -> bool:
    """Letters, their marks and digits, in any script, and the punctuation that every file system takes."""
    return unicodedata.category(letter)[0] in "LMN" or letter in " -_'\u2018\u2019,&!()"
