"""The `collision` command, in a process of its own."""

import json
import os
import subprocess
import sys

import pytest


def rows(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_a_failure_is_ruled_narrated_and_kept(collision, game_file):
    reply, narration = rows(collision("play", "--game", game_file, "--json", typed="\ufefffail by seven\r\n\r\n"))
    assert reply["command"] == {"move": "fail", "degree": 7}
    assert reply["facts"] == {"band": "7-9", "fight": False, "gain": 7, "who": None}
    assert (narration["type"], narration["reply"], narration["source"]) == ("narration", reply["id"], "phrasebook")
    assert "pile is 7" in collision(typed="status\n").stdout  # with no command, the last game


def test_users_text_stays_text(collision, game_file):
    done = collision("play", "--game", game_file, typed="main [bold]Sol[/] \x1b[2J piss 5 vinegar 5\ncast\n")
    assert "[bold]Sol[/]: piss 5" in done.stdout
    assert "\x1b" not in done.stdout


def test_new_never_overwrites(collision, game_file):
    game_file.write_text("precious")
    assert "exists already" in collision("new", game_file).stderr
    assert game_file.read_text() == "precious"


@pytest.mark.parametrize(
    ("arguments", "typed", "message"),
    [
        (["new", "game", "--from", "missing.toml"], "", "Cannot read missing.toml"),
        (["new", "game", "--rules", "chess"], "", 'no rules called "chess"'),
        (["play", "--narrator", "llm"], "", "No LLM is configured"),
        (["play", "--game", "."], "", "is a folder"),
        (["play"], "fail by 7".encode("utf-16"), "not UTF-8"),
    ],
)
def test_an_error_is_one_plain_line(collision, arguments, typed, message):
    done = collision(*arguments, typed=typed)
    assert done.returncode == 1
    assert message in done.stderr
    assert done.stderr.count("\n") == 1


def test_a_line_that_is_not_utf_8_is_named_after_those_before_it_are_ruled(collision, game_file):
    done = collision("play", "--game", game_file, "--json", typed=b"I succeed\n" * 60 + b"caf\xe9\n")
    assert (len(rows(done)), done.returncode) == (60, 1)
    assert "Line 61 is not UTF-8" in done.stderr


@pytest.mark.skipif(os.name != "posix", reason="it needs a POSIX shell")
@pytest.mark.parametrize(
    ("shell", "lines"),
    [
        ("yes 'fail by 1' | head -500 | {} play --json | head -1", 0),
        ("yes 'fail by 1' | head -500 | {} play | head -1", 0),
        ("{} play <&-", 0),
        ("echo status | {} play >&-", 0),
        ("echo x > a.raw; {} listen --audio a.raw", 1),
    ],
)
def test_odd_plumbing_gives_no_traceback(tmp_path, shell, lines):
    command = shell.format(f"{sys.executable} -m assistant")
    assert subprocess.run(command, shell=True, capture_output=True, cwd=tmp_path).stderr.count(b"\n") == lines
