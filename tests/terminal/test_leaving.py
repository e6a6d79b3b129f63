"""Ctrl-C and Ctrl-D in a real pseudo-terminal, while an LLM hangs."""

import os
import select
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, suppress

import pytest

pty = pytest.importorskip("pty", reason="it needs a pseudo-terminal")

CTRL_C, CTRL_D = b"\x03", b"\x04"
PROMPT = b"\x1b[?2004h"  # asks for pastes to be marked. By then the prompt has the keyboard, and no key can be lost.
PATIENCE_S = 60


class Terminal:
    def __init__(self, words):
        self._outside, inside = pty.openpty()
        self._process = subprocess.Popen(words, preexec_fn=lambda: os.login_tty(inside))
        os.close(inside)
        self.shown, self._seen = b"", 0

    def type(self, keys):
        os.write(self._outside, keys)

    def expect(self, wanted):
        """Somewhere after what was last expected."""
        self._read_until(lambda: wanted in self.shown[self._seen :])
        self._seen = self.shown.index(wanted, self._seen) + len(wanted)

    def expect_a_clean_exit(self):
        """It reads on meanwhile, since a program cannot leave a terminal that is full."""
        with suppress(OSError, EOFError):  # Linux and macOS say in these two ways that the other end has gone
            self._read_until(lambda: False)
        assert self._process.wait(PATIENCE_S) in (0, 130), self.shown[-2000:]
        assert b"Traceback" not in self.shown

    def close(self):
        self._process.kill()
        self._process.wait()
        os.close(self._outside)

    def _read_until(self, is_enough):
        deadline = time.monotonic() + PATIENCE_S
        while not is_enough():
            assert time.monotonic() < deadline, self.shown[-2000:]
            if select.select([self._outside], [], [], 1)[0]:
                if not (more := os.read(self._outside, 4096)):
                    raise EOFError
                self.shown += more


@pytest.fixture
def start(game_file, monkeypatch):
    monkeypatch.setenv("PROMPT_TOOLKIT_NO_CPR", "1")
    monkeypatch.setenv("TERM", "xterm")
    with ExitStack() as cleanup:

        def start_it(*command, program=("-m", "assistant")):
            terminal = Terminal([sys.executable, *program, *command, "--game", game_file])
            cleanup.callback(terminal.close)
            return terminal

        yield start_it


@pytest.fixture
def mute_llm(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(PATIENCE_S)
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{server.getsockname()[1]}/v1")
        monkeypatch.setenv("COLLISION_LLM_SECONDS", "999")
        yield server


def test_ctrl_d_leaves_while_a_narration_is_being_written(start, mute_llm):
    terminal = start("play")
    terminal.expect(PROMPT)
    terminal.type(b"fail by 7\r")
    terminal.expect(PROMPT)
    with mute_llm.accept()[0]:
        terminal.type(CTRL_D)
        terminal.expect_a_clean_exit()


@pytest.mark.parametrize(
    ("command", "line", "stand_in"),
    [("play", b"fail by 7", b"phrasebook)"), ("play", b"names", b"Stopped"), ("prep", b"again", b"Stopped")],
)
def test_ctrl_c_gives_up_on_the_llm_and_a_second_leaves(start, mute_llm, command, line, stand_in):
    terminal = start(command)
    terminal.expect(PROMPT)
    terminal.type(line + b"\r")
    terminal.expect(b"Ctrl-C stops it")
    with mute_llm.accept()[0]:
        terminal.type(CTRL_C)
        terminal.expect(stand_in)
        terminal.expect(PROMPT)
        terminal.type(CTRL_C)
        terminal.expect_a_clean_exit()


INTERRUPTED_AT = """
import signal, sys
from assistant.cli import main

def await_the_prompt(frame, event, _):
    if frame.f_code.co_qualname == "PromptSession.prompt":
        sys.setprofile(interrupt)

def interrupt(frame, event, _):
    if frame.f_code.co_name == {function!r}:
        sys.setprofile(None)
        signal.raise_signal(signal.SIGINT)

sys.setprofile(await_the_prompt)
main()
"""


@pytest.mark.parametrize("function", ["socketpair", "raw_mode", "cancel_and_wait_for_background_tasks"])
def test_ctrl_c_leaves_cleanly_while_the_prompt_is_being_put_up_or_taken_down(start, function):
    terminal = start("play", program=("-c", INTERRUPTED_AT.format(function=function)))
    terminal.type(b"status\r")
    terminal.expect(b"Everything is saved")
    terminal.expect_a_clean_exit()


@pytest.mark.parametrize("key", [CTRL_C, CTRL_D])
def test_json_leaves_at_once(start, mute_llm, key):
    terminal = start("play", "--json")
    terminal.type(b"fail by 7\r")
    with mute_llm.accept()[0]:
        terminal.type(key)
        terminal.expect_a_clean_exit()


def test_ctrl_c_closes_the_web_table(start):
    terminal = start("serve", "--port", "0")
    terminal.expect(b"Ctrl-C closes")
    terminal.type(CTRL_C)
    terminal.expect_a_clean_exit()


def test_three_pasted_lines_get_three_replies_and_quit_leaves(start):
    terminal = start("play", "--narrator", "off")
    terminal.expect(PROMPT)
    terminal.type(b"\x1b[200~fail by 1\rfail by 2\rfail by 4\x1b[201~\r")
    for pile in (b"now 1", b"now 3", b"now 7"):
        terminal.expect(pile)
    terminal.type(b"quit\r")
    terminal.expect_a_clean_exit()
