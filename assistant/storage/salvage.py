"""Saving what can be saved of a damaged game file. The damaged file is left as it is."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from assistant.language.words import tidy
from assistant.storage import journal, records
from assistant.storage.journal import Row, StorageError
from assistant.storage.records import Record, Reversal, Step
from assistant.storage.store import DAMAGE
from assistant.storage.timeline import Timeline
from rules.core import Rules

_LONGEST_GAP = 2000  # unreadable rows in a run, after which the file is taken to have ended
_QUOTED = 300  # characters


@dataclass
class Remains:
    rules: str
    seed: str
    rows: list[Row] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)


def read(path: Path) -> Remains:
    """Every row that SQLite can still reach."""
    try:
        with _copy_of(path) as copy, closing(journal.connect(copy)) as database:
            database.execute("PRAGMA writable_schema = ON")  # so that a file that is cut short still opens
            if database.execute("PRAGMA user_version").fetchone()[0] > journal.FORMAT_VERSION:
                raise StorageError(f"{path} is not damaged: it comes from a newer version. Upgrade to open it.")
            remains = Remains(*database.execute("SELECT rules, seed FROM game").fetchone())
            _read_rows(database, remains)
    except (sqlite3.Error, TypeError):
        raise StorageError(f"Nothing can be read from {path}: it is no game file, or its start is damaged.") from None
    return remains


def sift(remains: Remains, rules: Rules[Any]) -> Remains:
    """The rows that still make a game, each with the number that it had."""
    sound = Remains(remains.rules, remains.seed, left_out=remains.left_out[:])
    timeline = Timeline.empty(rules)
    for row in remains.rows:
        try:
            record = records.read(row.record)
        except DAMAGE:
            sound.left_out.append(f"row {row.id} is damaged: {tidy(row.record.decode(errors='replace'))[:_QUOTED]}")
            continue
        try:
            record = _refitted(record, timeline)
            timeline = timeline.then(row.id, record)
            sound.rows.append(Row(row.id, records.write(record)))
        except DAMAGE:
            words = record.said if isinstance(record, Step) else getattr(record, "text", record.kind)
            sound.left_out.append(f"row {row.id} does not fit the rows that are left: {tidy(words)}")
    return sound


@contextmanager
def _copy_of(path: Path) -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        for ending in ("", "-journal", "-wal"):
            with suppress(FileNotFoundError):
                shutil.copyfile(f"{path}{ending}", Path(folder, f"game{ending}"))
        yield Path(folder, "game")


def _read_rows(database: sqlite3.Connection, remains: Remains) -> None:
    """One at a time, so that a damaged page costs only its own rows."""
    query = "SELECT id, CAST(record AS BLOB) FROM journal WHERE id >= ? ORDER BY id LIMIT 1"
    wanted, gap = 1, 0
    while gap < _LONGEST_GAP:
        try:
            found = database.execute(query, (wanted + gap,)).fetchone()
        except sqlite3.DatabaseError:
            gap += 1
            continue
        if not found or found[0] < wanted:
            break
        if found[0] > wanted:
            remains.left_out.append(f"rows {wanted} to {found[0] - 1} cannot be read")
        remains.rows.append(Row(found[0], found[1] or b""))
        wanted, gap = found[0] + 1, 0
    if gap:
        remains.left_out.append(f"any rows from {wanted} on cannot be read")


def _refitted(record: Record, timeline: Timeline[Any]) -> Record:
    """A correction or an undo of a step that is lost must not fall on the step before it."""
    if isinstance(record, Step) and record.corrects and not record.said.startswith(timeline.last_seen.label):
        return record.model_copy(update={"corrects": False})
    if isinstance(record, Reversal) and record.step is None:
        head = timeline.head
        meant = timeline.undone[0] if record.kind == "redo" else head.corrected or head
        if f'"{meant.label}"' not in record.text:
            raise LookupError(record.text)
    return record
