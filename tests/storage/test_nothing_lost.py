import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from assistant import library
from assistant.errors import UserError
from tests.scripts import play

posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs POSIX limits and users")


def player(game_file, script, **options):
    words = [sys.executable, "-m", "assistant", "play", "--game", game_file, "--json"]
    process = subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, **options)
    process.stdin.write(script)
    process.stdin.close()
    return process


def replies(lines):
    rows = (json.loads(line) for line in lines if line.endswith("\n"))
    return [row for row in rows if row["type"] == "reply"]


@pytest.mark.parametrize("pause", [0, 0.003, 0.011, 0.04])
def test_killed_at_any_moment_it_keeps_what_it_showed(open_table, game_file, pause):
    open_table()
    with player(game_file, "fail by 1\n" * 2000) as process:
        first = process.stdout.readline()
        time.sleep(pause)
        process.kill()
        shown = replies([first, *process.stdout])[-1]["state"]["pile"]
    assert shown <= open_table().view().state.pile <= shown + 1


def test_three_processes_lose_and_double_nothing(open_table, game_file):
    processes = [
        player(game_file, "fail by 1\nmontage\nmontage\nfail by 2\n" * 25) for _ in range(3)
    ]  # they make it too
    ruled = []
    for process in processes:
        with process:
            ruled += [reply for reply in replies(process.stdout) if reply["outcome"] == "ruled"]
    view = open_table().view()
    assert sorted(reply["step"] for reply in ruled) == [logged.step for logged in view.history()]
    assert view.state.earned == 225
    assert min(moment.after.pile for moment in view.moments()) >= 0


@posix_only
def test_a_disk_that_takes_no_more_refuses_the_move(open_table, game_file):
    import resource

    open_table()
    room = game_file.stat().st_size + 8192
    with player(
        game_file, "fail by 1\n" * 80, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    ) as process:
        answers = replies(process.stdout)
    assert answers[-1]["outcome"] == "refused"
    assert "cannot be saved" in answers[-1]["text"]
    assert (
        open_table().view().state.pile
        == answers[-1]["state"]["pile"]
        == sum(one["outcome"] == "ruled" for one in answers)
    )


def test_a_full_disk_is_named_and_play_goes_on_once_there_is_room(table):
    database = table._context.store._journal._database
    database.execute("PRAGMA max_page_count = 1")
    assert "the disk is full" in play(table, f"downer: {'x' * 3900} | refused").text
    database.execute("PRAGMA max_page_count = 1000")
    play(table, "fail by 3 | pile=3")


@contextmanager
def without_privileges():
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)


@posix_only
def test_a_read_only_game_can_be_read_and_refuses_moves(table, game_file):
    play(table, "fail by 7 |")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        (copy := Path(shutil.copy(game_file, folder))).chmod(0o444)
        with without_privileges(), library.open_table(copy, library.Narrator.PHRASEBOOK) as locked:
            assert "read-only" in play(locked, "fail by 2 | refused; pile=7").text


def altered(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)
    return path.read_bytes()


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda path: b"", "cut short"),
        (lambda path: path.read_bytes()[:50], "cut short|not a game"),
        (lambda path: path.read_bytes()[:8192], "cut short"),
        (lambda path: path.read_bytes()[:-1], "cut short"),
        (lambda path: b'rules = "collision"\n' * 20, "not a game"),
        (lambda path: altered(path, "PRAGMA application_id = 0"), "not a game"),
        (lambda path: altered(path, "PRAGMA user_version = 3"), "newer version"),
        (lambda path: altered(path, "UPDATE game SET rules = 'chess'"), "newer version"),
        (lambda path: altered(path, "DELETE FROM game"), "damaged"),
        (
            lambda path: altered(path, "UPDATE journal SET record = replace(record, 'main_added', 'ghost_added')"),
            "newer version",
        ),
    ],
)
def test_a_bad_file_is_refused_by_name_and_left_alone(game_file, damage, message):
    library.create(game_file, cast=library.ready_made("collision"))
    game_file.write_bytes(content := damage(game_file))
    with pytest.raises(UserError, match=message) as refusal:
        library.open_table(game_file)
    assert game_file.name in str(refusal.value)
    assert game_file.read_bytes() == content
    assert list(game_file.parent.iterdir()) == [game_file]


def test_the_one_file_is_a_full_backup(table, game_file, tmp_path):
    play(table, "tone clean |\nfail by 7 |\nfail by 2 |\nundo |")
    with library.open_table(Path(shutil.copy(game_file, tmp_path / "backup"))) as backup:
        assert backup.view().last_move.narrations == table.view().last_move.narrations
        assert backup.view().tone.swearing == "clean"
        play(backup, "redo | pile=9")
