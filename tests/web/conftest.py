import socket
import threading
import time
from contextlib import ExitStack

import httpx
import pytest

from assistant.library import Narrator
from assistant.web.served_game import ServedGame
from assistant.web.server import Server


@pytest.fixture
def serve():
    """Serves a table on loopback, and gives a client for it."""
    with ExitStack() as running:

        def start(table, tokens=None):
            listener = running.enter_context(socket.create_server(("127.0.0.1", 0)))
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            url = f"http://127.0.0.1:{listener.getsockname()[1]}"
            server = Server(ServedGame(table, Narrator.PHRASEBOOK), tokens)
            thread = threading.Thread(target=server.run, args=[[listener]])
            thread.start()
            running.callback(thread.join)
            running.callback(setattr, server, "should_exit", True)
            while thread.is_alive() and not server.started:
                time.sleep(0.01)
            return running.enter_context(httpx.Client(base_url=url, timeout=30, trust_env=False))

        yield start


@pytest.fixture
def client(serve, table):
    return serve(table)
