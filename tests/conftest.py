"""Every test gets a home of its own, no LLM, and no way off the machine."""

import ipaddress
import os
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack
from importlib.util import find_spec

import pytest
from hypothesis import settings

from assistant import library
from assistant.library import Narrator
from tests.chat_server import URL, ChatServer

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores Ctrl-C, and so would its children

collect_ignore = [] if find_spec("vosk") or os.environ.get("COLLISION_NO_SKIPS") else ["speech"]  # Windows on ARM


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    for name in (
        "OPENAI_API_KEY",
        "OPENAI_BASE_URL",
        "COLLISION_MODEL",
        "COLLISION_LLM_SECONDS",
        "COLLISION_VOSK_MODEL",
    ):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLLISION_HOME", str(tmp_path / "home"))
    for name in ("http_proxy", "https_proxy"):  # child processes are beyond the patches below, so they get a dead end
        monkeypatch.setenv(name, "http://127.0.0.1:9")
    monkeypatch.setenv("no_proxy", "127.0.0.1,localhost")

    def only_loopback(host):
        if host not in (None, "localhost", b"localhost") and not _is_loopback(host):
            pytest.fail(f"a test tried to reach {host}")

    def guarded_lookup(host, *args, lookup=socket.getaddrinfo, **kwargs):
        only_loopback(host)
        return lookup(host, *args, **kwargs)

    def guarded_connect(self, address, connect=socket.socket.connect):
        if self.family in (socket.AF_INET, socket.AF_INET6):
            only_loopback(address[0])
        return connect(self, address)

    monkeypatch.setattr(socket, "getaddrinfo", guarded_lookup)
    monkeypatch.setattr(socket.socket, "connect", guarded_connect)


def _is_loopback(host):
    try:
        return ipaddress.ip_address(os.fsdecode(host)).is_loopback
    except ValueError:
        return False


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs every system piece, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("COLLISION_NO_SKIPS"):
        report.outcome = "failed"
    return report


@pytest.fixture
def game_file(tmp_path):
    return tmp_path / "test.game"


@pytest.fixture
def open_table(game_file):
    """Opens `game_file`, making it first if need be: from the ready-made cast, unless another is given.

    All that the table puts out is gathered in its `outputs`.
    """
    with ExitStack() as tables:

        def open_it(narrator=Narrator.PHRASEBOOK, cast=None, rules="collision", **options):
            if not game_file.exists():
                library.create(game_file, rules, library.ready_made(rules) if cast is None else cast.encode(), seed=1)
            table = tables.enter_context(library.open_table(game_file, narrator, **options))
            table.outputs = []
            table.listeners.append(table.outputs.append)
            return table

        yield open_it


@pytest.fixture
def table(open_table):
    return open_table()


@pytest.fixture
def collision():
    """Runs the command in a process of its own."""

    def run(*arguments, typed=b""):
        words = [sys.executable, "-m", "assistant", *map(str, arguments)]
        done = subprocess.run(words, input=typed.encode() if isinstance(typed, str) else typed, capture_output=True)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        return done

    return run


@pytest.fixture
def server(httpx2_mock, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", URL)
    monkeypatch.delenv("http_proxy")
    monkeypatch.delenv("https_proxy")
    httpx2_mock._assert_all_called = False
    return ChatServer(httpx2_mock)


@pytest.fixture
def llm_table(server, open_table):
    return open_table(Narrator.AUTO)
