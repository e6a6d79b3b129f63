"""Running the app, and printing the links that lead to it."""

import socket
from contextlib import suppress
from pathlib import Path

import segno
import uvicorn

from assistant.errors import UserError
from assistant.web import network
from assistant.web.access import Tokens
from assistant.web.app import create_app
from assistant.web.served_game import ServedGame

LOOPBACK = "127.0.0.1"


class Server(uvicorn.Server):
    def __init__(
        self, served: ServedGame, tokens: Tokens | None = None, certificate: Path | None = None, url: str = ""
    ) -> None:
        super().__init__(
            uvicorn.Config(
                create_app(served, tokens, url),
                # Windows' default loop stops listening for good if a phone drops as it connects (cpython 93821).
                loop="asyncio:SelectorEventLoop",
                log_level="warning",
                ssl_certfile=certificate,
                proxy_headers=False,
                ws="none",
                timeout_graceful_shutdown=1,
            )
        )
        self._served = served
        self.greeting = ""

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        """Only from now on does Ctrl-C close it cleanly."""
        await super().startup(sockets)
        if self.greeting:
            print(self.greeting, flush=True)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._served.broadcast.close()  # or the event streams would keep it waiting
        await super().shutdown(sockets)


def serve(served: ServedGame, port: int, lan: bool, address: str | None, https: bool) -> None:
    tokens = Tokens() if lan else None
    shown, *others = [address] if address else _addresses(lan)
    try:
        listener = socket.create_server((address or ("" if lan else LOOPBACK), port))
    except OSError as error:
        advice = "Check --address, or choose another --port." if address else "Choose another with --port."
        raise UserError(f"Cannot listen on {shown}:{port} ({error.strerror}). {advice}") from None
    with listener, suppress(KeyboardInterrupt):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        url = f"{'https' if https else 'http'}://{shown}:{listener.getsockname()[1]}/"
        server = Server(served, tokens, network.certificate(shown) if https else None, url)
        if tokens:
            _invite(url, tokens, https, others)
        else:
            print(f"The table is at {url}\nFor phones, add --lan.")
        server.greeting = "Ctrl-C closes it."
        server.run([listener])


def _addresses(lan: bool) -> list[str]:
    if not (found := network.addresses() if lan else [LOOPBACK]):
        raise UserError("This machine is on no network. Join the phones' Wi-Fi or a hotspot, or leave out --lan.")
    return found


def _invite(url: str, tokens: Tokens, https: bool, others: list[str]) -> None:
    segno.make(join := tokens.join_link(url)).terminal(compact=True, border=2)
    print(f"Players and the big screen: {join}\nThe GM alone:               {url}?token={tokens.gm}")
    print("Phones must be on the same Wi-Fi. If a firewall asks about Python, allow it.")
    if others:
        print(f"If they still cannot connect, start again with --address {' or '.join(others)}.")
    print("Each browser warns once about the certificate." if https else "For phones' microphones, add --https.")
