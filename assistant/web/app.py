"""The FastAPI app."""

import mimetypes
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from assistant import games
from assistant.errors import UserError
from assistant.web import game_routes, play_routes
from assistant.web.access import Door, Tokens
from assistant.web.served_game import ServedGame

STATIC = Path(__file__).with_name("static")
_LARGEST_BODY = 1_000_000  # bytes, but for a cast file
# Python asks the Windows registry for these, which may call any of them plain text. A browser then refuses the file.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


def create_app(served: ServedGame, tokens: Tokens | None = None, url: str = "") -> FastAPI:
    """`url` is where phones find it."""
    for ending, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, ending)
    app = FastAPI(
        title="Collision Assistant",
        version=version("collision-assistant"),
        lifespan=lambda app: served.running(),
        max_body_size=_LARGEST_BODY,
        docs_url=None,  # those pages load scripts from other sites; /openapi.json stays
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.served = served
    app.state.join_link = tokens.join_link(url) if tokens else None
    app.add_middleware(Door, tokens=tokens)
    app.include_router(play_routes.router)
    app.include_router(game_routes.router)
    app.mount("/static", StaticFiles(directory=STATIC))
    for name in games.NAMES:
        app.mount(f"/boards/{name}", StaticFiles(directory=Path(games.__file__).with_name(name) / "display/static"))

    @app.get("/", include_in_schema=False)
    def page() -> FileResponse:
        return FileResponse(STATIC / "index.html")

    @app.exception_handler(UserError)
    def mendable(request: Request, error: UserError) -> JSONResponse:
        return JSONResponse({"detail": str(error)}, 409)

    @app.exception_handler(RequestValidationError)
    def invalid(request: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        return JSONResponse({"detail": f"{first['loc'][-1]}: {first['msg']}"}, 422)

    return app
