"""The game file: one SQLite database of appended rows."""

import os
import sqlite3
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from assistant.errors import UserError

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"Coll")
_PATIENCE_S = 10  # for another process's write

_SCHEMA = f"""
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {FORMAT_VERSION};
    CREATE TABLE game (rules TEXT NOT NULL, seed TEXT NOT NULL);
    CREATE TABLE journal (id INTEGER PRIMARY KEY, record TEXT NOT NULL);
"""


class Row(NamedTuple):
    id: int
    record: str


class StorageError(UserError):
    """The game file could not be read or written."""


def create(path: Path, rules: str, seed: int, records: Iterable[str]) -> None:
    """Make a game file whole or not at all. Raises FileExistsError sooner than overwrite."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".new-game-") as folder:
            draft = Path(folder, "game")
            with closing(sqlite3.connect(draft)) as database, database:
                database.executescript(_SCHEMA)
                database.execute("INSERT INTO game VALUES (?, ?)", (rules, str(seed)))
                database.executemany("INSERT INTO journal (record) VALUES (?)", ((record,) for record in records))
            os.link(draft, path)
    except (OSError, sqlite3.Error) as error:
        if path.exists():
            raise FileExistsError(path) from None
        raise StorageError(f"Cannot make {path}: {getattr(error, 'strerror', error)}. Choose another place.") from None


class Journal:
    """Not thread-safe. It keeps SQLite's rollback journal, so that a game at rest is always exactly one file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._explained("opened"):
            self._database = sqlite3.connect(
                f"{path.resolve().as_uri()}?mode=rw",
                timeout=_PATIENCE_S,
                uri=True,
                isolation_level=None,
                check_same_thread=False,
            )
            try:
                self._check()
                if not (game := self._database.execute("SELECT rules, seed FROM game").fetchone()):
                    raise StorageError(f"{path} is damaged. Restore it from a copy.")
                self.rules, self.seed = game
            except BaseException:
                self.close()
                raise

    def rows_after(self, last_id: int) -> list[Row]:
        with self._explained("read"):
            found = self._database.execute("SELECT id, record FROM journal WHERE id > ? ORDER BY id", (last_id,))
            return [Row(*row) for row in found]

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Keeps every other writer out, and commits at the end."""
        with self._explained("saved"), self._database:
            self._database.execute("BEGIN IMMEDIATE")
            yield

    def append(self, record: str) -> None:
        self._database.execute("INSERT INTO journal (record) VALUES (?)", (record,))

    def close(self) -> None:
        self._database.close()

    def _check(self) -> None:
        self._database.execute("BEGIN")  # so that no writer grows the file between the looks
        application, version, pages, page_size = (
            self._database.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("application_id", "user_version", "page_count", "page_size")
        )
        size = self.path.stat().st_size
        self._database.execute("COMMIT")
        if size == 0 or (application == APPLICATION_ID and size < pages * page_size):
            raise StorageError(f"{self.path} has been cut short. Restore it from a copy, or choose another game.")
        if application != APPLICATION_ID:
            raise StorageError(f"{self.path} is not a game file.")
        if version > FORMAT_VERSION:
            raise StorageError(f"{self.path} comes from a newer version of Collision Assistant. Upgrade to open it.")

    @contextmanager
    def _explained(self, done: str) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            causes = {
                "NOTADB": "is not a game file",
                "CORRUPT": "is damaged or cut short. Restore it from a copy",
                "FULL": f"cannot be {done}: the disk is full. Free some space",
                "READONLY": f"cannot be {done}: it or its folder is read-only",
                "BUSY": f"cannot be {done}: another program is holding it",
            }
            code = getattr(error, "sqlite_errorname", "SQLITE_").split("_")[1]
            raise StorageError(f"{self.path} {causes.get(code, f'cannot be {done}: {error}')}.") from None
