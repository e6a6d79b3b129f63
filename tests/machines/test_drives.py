"""Game files on memory sticks and network drives."""

import errno
import os
from pathlib import PureWindowsPath
from urllib.parse import unquote, urlsplit

import pytest

from assistant import library
from assistant.storage.journal import address_of


def test_a_game_is_made_and_never_overwritten_where_there_are_no_hard_links(open_table, game_file, monkeypatch):
    def refuse(source, target):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "link", refuse)
    open_table().say("fail by 7")
    with pytest.raises(FileExistsError):
        library.create(game_file)
    assert open_table().say("status").state["pile"] == 7
    assert list(game_file.parent.iterdir()) == [game_file]


@pytest.mark.parametrize(
    ("path", "for_sqlite"),
    [(r"\\nas\games\Zoë #1.game", "//nas/games/Zoë #1.game"), (r"C:\100% crime\a.game", "/C:/100% crime/a.game")],
)
def test_sqlite_is_never_given_a_host(path, for_sqlite):
    address = urlsplit(address_of(PureWindowsPath(path)))
    assert (address.netloc, unquote(address.path)) == ("", for_sqlite)
