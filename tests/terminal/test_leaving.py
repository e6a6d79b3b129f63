"""Ctrl-C and Ctrl-D in a real pseudo-terminal, while an LLM hangs."""

import os
import socket
import subprocess
import sys
from contextlib import nullcontext, suppress

import pytest

pty = pytest.importorskip("pty", reason="it needs a pseudo-terminal")

CTRL_C, CTRL_D = b"\x03", b"\x04"


@pytest.fixture
def mute_llm(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(30)
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{server.getsockname()[1]}/v1")
        monkeypatch.setenv("COLLISION_LLM_SECONDS", "999")
        yield server


def read_until(terminal, wanted=None):
    shown = b""
    with suppress(OSError):  # the other end has gone
        while not (wanted and wanted in shown) and (more := os.read(terminal, 4096)):
            shown += more
    return shown


@pytest.mark.parametrize(
    ("command", "ready", "typed", "key"),
    [
        (["play"], b"pile 0", b"fail by 7\r", CTRL_D),
        (["play"], b"pile 0", b"fail by 7\r", CTRL_C),
        (["play"], b"pile 0", b"names\r", CTRL_C),
        (["prep"], b"pile 0", b"make it all about a stolen horse\r", CTRL_C),
        (["prep"], b"pile 0", b"fail by 7\r", CTRL_D),
        (["play", "--json"], b"", b"fail by 7\r", CTRL_C),
        (["play", "--json"], b"", b"fail by 7\r", CTRL_D),
        (["serve", "--port", "0"], b"Ctrl-C closes", b"", CTRL_C),
    ],
)
def test_leaving_is_clean(mute_llm, game_file, monkeypatch, command, ready, typed, key):
    monkeypatch.setenv("PROMPT_TOOLKIT_NO_CPR", "1")
    monkeypatch.setenv("TERM", "xterm")
    terminal, inside = pty.openpty()
    words = [sys.executable, "-m", "assistant", *command, "--game", game_file]
    with subprocess.Popen(words, preexec_fn=lambda: os.login_tty(inside)) as process:
        os.close(inside)
        try:
            shown = read_until(terminal, ready) if ready else b""
            os.write(terminal, typed)
            with mute_llm.accept()[0] if typed else nullcontext():
                os.write(terminal, key)
                if ready == b"pile 0" and key == CTRL_C:  # the first gives up on the LLM, and the game goes on
                    shown += read_until(terminal, b"Stopped")
                    shown += read_until(terminal, b"pile ")
                    os.write(terminal, key)
                assert process.wait(60) in (0, 130)
            assert b"Traceback" not in shown + read_until(terminal)
        finally:
            process.kill()
            os.close(terminal)


def test_three_pasted_lines_get_three_replies_and_quit_leaves(game_file, monkeypatch):
    monkeypatch.setenv("PROMPT_TOOLKIT_NO_CPR", "1")
    monkeypatch.setenv("TERM", "xterm")
    terminal, inside = pty.openpty()
    words = [sys.executable, "-m", "assistant", "play", "--game", game_file, "--narrator", "off"]
    with subprocess.Popen(words, preexec_fn=lambda: os.login_tty(inside)) as process:
        os.close(inside)
        try:
            read_until(terminal, b"pile 0")
            os.write(terminal, b"\x1b[200~fail by 1\rfail by 2\rfail by 4\x1b[201~\r")
            assert b"now 3" in read_until(terminal, b"now 7")
            os.write(terminal, b"quit\r")
            read_until(terminal)
            assert process.wait(60) == 0
        finally:
            process.kill()
            os.close(terminal)
