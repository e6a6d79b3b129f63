"""Who gets in, and how often."""

import secrets
import socket
import time
from collections import defaultdict
from dataclasses import dataclass, field
from ipaddress import ip_address
from pathlib import Path

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_LOCKED_OUT = Path(__file__).with_name("static") / "locked-out.html"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",  # the address holds the token
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


@dataclass(frozen=True)
class Tokens:
    join: str = field(default_factory=lambda: secrets.token_urlsafe(16))
    gm: str = field(default_factory=lambda: secrets.token_urlsafe(16))

    def join_link(self, url: str) -> str:
        return f"{url}?token={self.join}"


class Allowance:
    """A token bucket."""

    def __init__(self, burst: int, per_second: int) -> None:
        self._burst, self._per_second = burst, per_second
        self._left, self._then = float(burst), time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left, self._then = min(self._burst, self._left + (now - self._then) * self._per_second), now
        if self._left < 1:
            return False
        self._left -= 1
        return True


class Door:
    """Without tokens, only this machine is served, and it is the GM. `request.state.gm` tells the routes."""

    def __init__(self, app: ASGIApp, tokens: Tokens | None) -> None:
        self._app = app
        self._tokens = tokens
        self._writes: dict[str, Allowance] = defaultdict(lambda: Allowance(burst=200, per_second=25))
        self._others: dict[str, Allowance] = defaultdict(lambda: Allowance(burst=600, per_second=150))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._app
        if scope["type"] == "http" and (refusal := self._refusal(Request(scope))):
            status, why = refusal
            is_for_a_person = status == 401 and scope["path"] == "/"
            app = FileResponse(_LOCKED_OUT, status) if is_for_a_person else JSONResponse({"detail": why}, status)
        await app(scope, receive, send_guarded)

    def _refusal(self, request: Request) -> tuple[int, str] | None:
        host, path = request.headers.get("host", ""), request.scope["path"]
        if not self._is_ours(host.lower().removesuffix(f":{host.rpartition(':')[2]}").strip("[]")):
            return 403, "This table does not answer to that host name."
        own_origin = f"{request.scope['scheme']}://{host}"
        if request.headers.get("origin", own_origin) != own_origin:
            return 403, "Pages from other sites may not use this table."
        is_a_write = request.method == "POST" and not path.startswith("/api/sound")
        if not (self._writes if is_a_write else self._others)[request.client.host if request.client else ""].take():
            return 429, "Too many requests. Wait a moment."
        if self._tokens is None:
            request.state.gm = True
            return None
        given = request.query_params.get("token") or request.headers.get("authorization", "").removeprefix("Bearer ")
        request.state.gm = secrets.compare_digest(given.encode(), self._tokens.gm.encode())
        is_in = request.state.gm or secrets.compare_digest(given.encode(), self._tokens.join.encode())
        if not (is_in or path.startswith(("/static/", "/boards/"))):
            return 401, "This link will not get you in. Scan the QR code where the table was started."
        return None

    def _is_ours(self, name: str) -> bool:
        """Any other name could be an outsider's, pointed at this machine."""
        try:
            return ip_address(name).is_loopback or self._tokens is not None
        except ValueError:
            machine = socket.gethostname().lower()
            return name == "localhost" or (self._tokens is not None and name in (machine, f"{machine}.local"))
