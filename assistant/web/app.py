"""The FastAPI app."""

from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from assistant import games
from assistant.errors import UserError
from assistant.table.castfile import LARGEST_FILE
from assistant.web import play, shelf
from assistant.web.access import Door, Tokens
from assistant.web.hub import Hub

STATIC = Path(__file__).with_name("static")


def create_app(hub: Hub, tokens: Tokens | None = None) -> FastAPI:
    app = FastAPI(
        title="Collision Assistant",
        version=version("collision-assistant"),
        lifespan=lambda app: hub.running(),
        max_body_size=LARGEST_FILE,
        docs_url=None,  # those pages load scripts from other sites; /openapi.json stays
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.hub = hub
    app.add_middleware(Door, tokens=tokens)
    app.include_router(play.router)
    app.include_router(shelf.router)
    app.mount("/static", StaticFiles(directory=STATIC))
    for name in games.NAMES:
        app.mount(f"/boards/{name}", StaticFiles(directory=Path(games.__file__).with_name(name) / "static"))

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
