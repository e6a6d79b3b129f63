"""The game file: one SQLite database of appended rows."""

import os
import sqlite3
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from typing import NamedTuple
from urllib.parse import quote

from assistant.errors import UserError

FORMAT_VERSION = 2
APPLICATION_ID = int.from_bytes(b"Coll")
PATIENCE_S = 10.0  # for another program's write

_SCHEMA = f"""
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {FORMAT_VERSION};
    CREATE TABLE game (rules TEXT NOT NULL, seed TEXT NOT NULL);
    CREATE TABLE journal (id INTEGER PRIMARY KEY, record TEXT NOT NULL);
"""


class Row(NamedTuple):
    id: int
    record: bytes  # JSON


class StorageError(UserError):
    """The game file could not be read or written."""


class Busy(StorageError):
    """Another program is holding the game file."""


def create(path: Path, rules: str, seed: str, rows: Iterable[Row]) -> None:
    """Make a game file whole or not at all. Raises FileExistsError sooner than overwrite."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".new-game-") as folder:
            draft = Path(folder, "game")
            with closing(sqlite3.connect(draft)) as database, database:
                database.executescript(_SCHEMA)
                database.execute("INSERT INTO game VALUES (?, ?)", (rules, seed))
                database.executemany("INSERT INTO journal VALUES (?, CAST(? AS TEXT))", rows)
            _move_to_a_free_name(draft, path)
    except (OSError, sqlite3.Error) as error:
        if path.exists():
            raise FileExistsError(path) from None
        raise StorageError(f"Cannot make {path}: {getattr(error, 'strerror', error)}. Choose another place.") from None


def _move_to_a_free_name(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)
    except OSError:  # FAT, exFAT and some network drives have no hard links
        path.touch(exist_ok=False)
        draft.replace(path)


def address_of(path: PurePath) -> str:
    """Unlike `as_uri`, it never names a host, which SQLite refuses: a network drive's server stays in the path."""
    return f"file:///{quote(os.fsencode(path.as_posix().removeprefix('/')))}"


def connect(path: Path, patience_s: float = PATIENCE_S) -> sqlite3.Connection:
    """To a file that exists: SQLite would otherwise make an empty one."""
    address = f"{address_of(path.resolve())}?mode=rw"
    return sqlite3.connect(address, timeout=patience_s, uri=True, isolation_level=None, check_same_thread=False)


class Journal:
    """For one thread at a time. It keeps SQLite's rollback journal, so that a game at rest is exactly one file."""

    def __init__(self, path: Path, patience_s: float = PATIENCE_S) -> None:
        self.path = path
        with self._explained("opened"):
            self._database = connect(path, patience_s)
            try:
                self._version = self._checked_version()
                if not (game := self._database.execute("SELECT rules, seed FROM game").fetchone()):
                    raise StorageError(f"{path} is damaged. Restore it from a copy.")
            except BaseException:
                self.close()
                raise
        self.rules: str = game[0]
        self.seed: str = game[1]

    def rows_after(self, last_id: int, patience_s: float = PATIENCE_S) -> list[Row]:
        with self._explained("read", patience_s):
            query = "SELECT id, CAST(record AS BLOB) FROM journal WHERE id > ? ORDER BY id"
            return [Row(*row) for row in self._database.execute(query, (last_id,))]

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Keeps every other writer out, and commits at the end."""
        with self._explained("saved", PATIENCE_S), self._database:
            self._database.execute("BEGIN IMMEDIATE")
            yield

    def append(self, row: Row) -> None:
        """Rows of format 1 are rows of format 2, so an old file is upgraded by its first new row, in one commit."""
        if self._version < FORMAT_VERSION and self._pragma("user_version") < FORMAT_VERSION:
            self._database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        self._database.execute("INSERT INTO journal VALUES (?, CAST(? AS TEXT))", row)

    def close(self) -> None:
        self._database.close()

    def _checked_version(self) -> int:
        with self._database:
            self._database.execute("BEGIN")  # so that no writer grows the file between the looks
            application, version = self._pragma("application_id"), self._pragma("user_version")
            full_size = self._pragma("page_count") * self._pragma("page_size")
            size = self.path.stat().st_size
            has_a_side_file = self._database.execute("PRAGMA journal_mode").fetchone()[0] == "wal"
        if size == 0 or (application == APPLICATION_ID and size < full_size and not has_a_side_file):
            raise StorageError(f"{self.path} has been cut short. {self._remedy}.")
        if application != APPLICATION_ID:
            raise StorageError(f"{self.path} is not a game file.")
        if version > FORMAT_VERSION:
            raise StorageError(f"{self.path} comes from a newer version of Collision Assistant. Upgrade to open it.")
        return version

    def _pragma(self, name: str) -> int:
        return int(self._database.execute(f"PRAGMA {name}").fetchone()[0])

    @property
    def _remedy(self) -> str:
        return 'Restore it from a copy, or save what is left with "collision salvage"'

    @contextmanager
    def _explained(self, done: str, patience_s: float | None = None) -> Iterator[None]:
        try:
            if patience_s is not None:
                self._database.execute(f"PRAGMA busy_timeout = {round(1000 * patience_s)}")
            yield
        except sqlite3.Error as error:
            causes = {
                "NOTADB": "is not a game file",
                "CORRUPT": f"is damaged or cut short. {self._remedy}",
                "FULL": f"cannot be {done}: the disk is full. Free some space",
                "READONLY": f"cannot be {done}: it or its folder is read-only",
                "BUSY": f"cannot be {done}: another program is holding it",
            }
            code = getattr(error, "sqlite_errorname", "SQLITE_").split("_")[1]
            kind = Busy if code == "BUSY" else StorageError
            raise kind(f"{self.path} {causes.get(code, f'cannot be {done}: {error}')}.") from None
