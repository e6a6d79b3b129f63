"""Running the app: its socket, its certificate, and the links that lead to it."""

import socket
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

import ifaddr
import segno
import uvicorn

from assistant import settings
from assistant.errors import UserError
from assistant.web.access import Tokens
from assistant.web.app import create_app
from assistant.web.served_game import ServedGame

LOOPBACK = "127.0.0.1"


class Server(uvicorn.Server):
    def __init__(self, served: ServedGame, tokens: Tokens | None = None, certificate: Path | None = None) -> None:
        app = create_app(served, tokens)
        super().__init__(
            uvicorn.Config(
                app,
                log_level="warning",
                ssl_certfile=certificate,
                proxy_headers=False,
                ws="none",
                timeout_graceful_shutdown=1,
            )
        )
        self._served = served

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._served.broadcast.close()  # or the event streams would keep it waiting
        await super().shutdown(sockets)


def serve(served: ServedGame, port: int, lan: bool, address: str | None, https: bool) -> None:
    tokens = Tokens() if lan else None
    shown = address or (_lan_address() if lan else LOOPBACK)
    try:
        listener = socket.create_server((address or ("" if lan else LOOPBACK), port))
    except OSError as error:
        raise UserError(f"Cannot listen on {shown}:{port} ({error.strerror}). Choose another with --port.") from None
    with listener, suppress(KeyboardInterrupt):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        server = Server(served, tokens, _certificate(shown) if https else None)
        _invite(f"{'https' if https else 'http'}://{shown}:{listener.getsockname()[1]}/", tokens, https)
        server.run([listener])


def _invite(url: str, tokens: Tokens | None, https: bool) -> None:
    if tokens:
        segno.make(join := f"{url}?token={tokens.join}").terminal(compact=True, border=2)
        print(f"Players and the big screen: {join}\nThe GM alone:               {url}?token={tokens.gm}")
        print("Each browser warns once about the certificate." if https else "For phones' microphones, add --https.")
    else:
        print(f"The table is at {url}\nFor phones, add --lan.")
    print("Ctrl-C closes it.", flush=True)


def _lan_address() -> str:
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [ip for ip in found if not (ip_address(ip).is_loopback or ip_address(ip).is_link_local)]
    return min(usable, key=lambda ip: not ip.startswith("192.168."), default=LOOPBACK)


def _certificate(address: str) -> Path:
    """Kept for the year, so that a browser that has accepted it once goes on accepting it."""
    import trustme

    path = settings.home() / "certificates" / f"{address}-{date.today().year}.pem"
    try:
        if not path.exists():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            now = datetime.now(UTC)
            issued = trustme.CA().issue_cert(address, not_before=now - timedelta(1), not_after=now + timedelta(390))
            issued.private_key_and_cert_chain_pem.write_to_path(path)
    except OSError as error:
        raise UserError(f"Cannot keep a certificate in {path.parent}: {error.strerror}.") from None
    return path
