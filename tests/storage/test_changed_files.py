"""What other programs and people do to a game file."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from assistant import library
from assistant.errors import UserError
from tests.scripts import narrations, play

SAVED = Path(__file__).parents[1] / "saved"


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


@pytest.mark.parametrize("put_back", [shutil.copy, shutil.copy2, shutil.move])
@pytest.mark.parametrize("played_on", ["", "fail by 5 |\nfail by 6 |", "fail by 5 |\n" * 9])
def test_a_backup_copied_over_an_open_game_is_loaded(table, open_table, game_file, tmp_path, put_back, played_on):
    play(table, "fail by 1 |")
    with library.open_table(backup := Path(shutil.copy(game_file, tmp_path / "backup"))) as other:
        pile = play(other, played_on or "status |").state["pile"]
    play(table, "fail by 2 |\nfail by 3 |")
    put_back(backup, game_file)
    assert "replaced" in table.say("undo").text
    play(table, f"fail by 10 | pile={pile + 10}")
    assert open_table().view().state.pile == pile + 10


def test_a_game_that_is_moved_away_says_so_until_it_is_back(table, game_file, tmp_path):
    game_file.rename(tmp_path / "elsewhere")
    assert "moved or deleted" in play(table, "fail by 1 | refused").text
    (tmp_path / "elsewhere").rename(game_file)
    play(table, "fail by 1 | pile=1")


def test_a_game_left_in_wal_mode_by_a_killed_program_opens(open_table, game_file):
    open_table().close()
    sql(game_file, "PRAGMA journal_mode = WAL")
    words = [sys.executable, "-m", "assistant", "play", "--game", game_file, "--json", "--narrator", "off"]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        print("fail by 1\n" * 40, file=process.stdin, flush=True)
        for _ in range(40):
            process.stdout.readline()
        process.kill()
    assert open_table().view().state.pile == 40


@pytest.mark.parametrize("line", ["tell it: Mine.", "keep 1", "tone clean", "alias Nell: teapot"])
def test_what_cannot_be_saved_says_only_that(table, game_file, monkeypatch, line):
    monkeypatch.setattr("assistant.storage.journal.PATIENCE_S", 0.01)
    play(table, "fail by 1 |\npitch two |")
    with closing(sqlite3.connect(game_file, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert play(table, f"{line} | not_saved").text.startswith("Nothing was saved.")


def test_an_alias_follows_a_rename_and_its_undoing(table):
    play(table, "alias Nell: teapot |\nrename Nell to Nellie |\nteapot fails by 1 | who=Nellie")
    play(table, "undo |\nundo |\nteapot fails by 1 | who=Nell")


@pytest.mark.parametrize(("row", "pile", "losses"), [(3, 6, 1), (2, 4, 2), (6, 6, 3)])
def test_salvage_keeps_all_but_what_hangs_on_the_damaged_row(table, game_file, tmp_path, row, pile, losses):
    play(table, "fail by 2 |\nfail by 4 |\nfail by 8 |\nundo |")
    kept = narrations(table)[1].text
    table.close()
    sql(game_file, f"UPDATE journal SET record = x'7b22ff' WHERE id = {row}")
    damaged = game_file.read_bytes()
    with pytest.raises(UserError, match="collision salvage"):
        library.open_table(game_file)
    assert len(library.salvage(game_file, tmp_path / "new")) == losses
    with library.open_table(tmp_path / "new") as saved:
        assert saved.view().last_move.narrations["story"].text == kept
        play(saved, f"fail by 1 | pile={pile + 1}")
    assert game_file.read_bytes() == damaged


def test_the_salvage_command_saves_the_start_of_a_file_that_is_cut_short(table, game_file, tmp_path, collision):
    play(table, "fail by 1 |\n" * 60)
    table.close()
    game_file.write_bytes(game_file.read_bytes()[:-5000])
    assert "cannot be read" in collision("salvage", game_file, tmp_path / "new").stdout
    with library.open_table(tmp_path / "new") as saved:
        assert 40 < saved.view().state.pile < 60


def test_format_1_is_upgraded_by_its_first_new_row_or_not_at_all(tmp_path):
    path = Path(shutil.copy(SAVED / "collision-1.game", tmp_path))
    rows = sql(path, "SELECT * FROM journal")
    killed_before_the_commit = f"""
import os, pathlib
from assistant import library
from assistant.storage.journal import Journal
append = Journal.append
Journal.append = lambda self, row: (append(self, row), self._database.execute("PRAGMA cache_spill = 1"), os._exit(9))
library.open_table(pathlib.Path({str(path)!r})).say("redo")
"""
    assert subprocess.run([sys.executable, "-c", killed_before_the_commit]).returncode == 9
    with library.open_table(path) as table:
        assert sql(path, "PRAGMA user_version") == [(1,)]
        play(table, "redo |")
    assert sql(path, "PRAGMA user_version") == [(2,)]
    assert sql(path, "SELECT * FROM journal")[: len(rows)] == rows
