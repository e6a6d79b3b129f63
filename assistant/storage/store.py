"""A game file and its timeline, kept in step while other programs write, replace or remove the file."""

import gc
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, Generic

from assistant.storage import records
from assistant.storage.journal import PATIENCE_S, Busy, Journal, Row, StorageError
from assistant.storage.records import Record, Remark, Reversal, Setting, Step, Told
from assistant.storage.timeline import Timeline
from rules.core import Rules, S

DAMAGE = (ValueError, LookupError, TypeError)  # what replaying a bad row can raise


class Replaced(StorageError):
    """The file now holds another history, which has been loaded."""


class Store(Generic[S]):
    """For one thread. The timeline changes only by committed rows, so nothing is shown that was not stored."""

    def __init__(self, journal: Journal, rules: Rules[S], dry_run: bool = False) -> None:
        self.path = journal.path
        self.dry_run = dry_run
        self.on_change: Callable[[Sequence[Record]], None] = lambda made_elsewhere: None
        self.requests: dict[str, Step | Reversal] = {}  # by the id that a client gave
        self.lines_used: Counter[str] = (
            Counter()
        )  # of the phrasebook: those in the file count once, and the storyteller counts on
        self.timeline = Timeline.empty(rules)
        self._journal = journal
        self._location = journal.path.absolute()
        self._checksum = 0  # of every row in the timeline
        self._stamp = self._file_stamp()
        self._take_in(journal.rows_after(0))

    @property
    def seed(self) -> str:
        return self._journal.seed

    def catch_up(self) -> None:
        """With other programs' moves. It does not wait for one that is writing."""
        with suppress(Busy):
            self._catch_up(patience_s=0.05)

    @contextmanager
    def writing(self) -> Iterator[list[Record]]:
        """Catch up, let the caller decide, then append what it put in the list: all under the file's write lock."""
        made: list[Record] = []
        if self.dry_run:
            yield made
            return
        self._check_the_file(PATIENCE_S)
        with self._journal.writing():
            self._take_in(self._journal.rows_after(self.timeline.last_row))
            yield made
            rows = [Row(row, records.write(record)) for row, record in enumerate(made, self.timeline.last_row + 1)]
            timeline, stored = self._replayed(self.timeline, rows)
            for row in rows:
                self._journal.append(row)
        if rows:
            self._stamp = self._file_stamp()
            self._move_on(timeline, rows, stored)
            self.on_change([])

    def append(self, *made: Record) -> None:
        with self.writing() as batch:
            batch += made

    def set(self, name: str, value: Any) -> None:
        self.append(Setting(name=name, value=value))

    def close(self) -> None:
        self._journal.close()

    def _catch_up(self, patience_s: float) -> None:
        self._check_the_file(patience_s)
        self._take_in(self._journal.rows_after(self.timeline.last_row, patience_s))

    def _check_the_file(self, patience_s: float) -> None:
        """If anything else has touched it, open it afresh: SQLite trusts its cache even after a copy over the file."""
        if (stamp := self._file_stamp()) == self._stamp:
            return
        if stamp is None:
            raise StorageError(f"{self.path} has been moved or deleted. Put it back, or open it where it is now.")
        rules, seed = self._journal.rules, self.seed
        fresh = Journal(self._location, patience_s)
        if fresh.rules != rules:
            fresh.close()
            raise StorageError(f"{self.path} has been replaced by a game of other rules. Open it again.")
        self._journal.close()
        self._journal = fresh
        rows = fresh.rows_after(0, patience_s)
        known = [row for row in rows if row.id <= self.timeline.last_row]
        if fresh.seed == seed and _checksum(known) == self._checksum:
            self._stamp = stamp
            return
        timeline, stored = self._replayed(Timeline.empty(self.timeline.rules), rows)
        self._stamp, self._checksum, self.requests, self.lines_used = stamp, 0, {}, Counter()
        self._move_on(timeline, rows, stored)
        self.on_change([])
        raise Replaced(f"{self.path} was replaced by another copy, and the game is now as that copy has it.")

    def _file_stamp(self) -> tuple[int, ...] | None:
        try:
            file = self._location.stat()
        except OSError:
            return None
        return file.st_ino, file.st_size, file.st_mtime_ns, file.st_ctime_ns

    def _take_in(self, rows: list[Row]) -> None:
        if rows:
            timeline, stored = self._replayed(self.timeline, rows)
            self._move_on(timeline, rows, stored)
            self.on_change(stored)

    def _replayed(self, timeline: Timeline[S], rows: list[Row]) -> tuple[Timeline[S], list[Record]]:
        stored: list[Record] = []
        with _no_garbage_collection():
            for row in rows:
                try:
                    stored.append(records.read(row.record))
                    timeline = timeline.then(row.id, stored[-1])
                except DAMAGE:
                    raise StorageError(
                        f"{self.path} cannot be read at row {row.id}: it is damaged, or comes from a newer version. "
                        '"collision salvage" saves the rest in a new file.'
                    ) from None
        return timeline, stored

    def _move_on(self, timeline: Timeline[S], rows: list[Row], stored: list[Record]) -> None:
        self.timeline, self._checksum = timeline, _checksum(rows, self._checksum)
        for record in stored:
            if isinstance(record, Step | Reversal) and record.request:
                self.requests[record.request] = record
            elif isinstance(record, Told | Remark) and record.line:
                self.lines_used.update(key for key in record.line.split() if not self.lines_used[key])


def _checksum(rows: list[Row], so_far: int = 0) -> int:
    for row in rows:
        so_far = zlib.crc32(row.record, so_far)
    return so_far


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """A replay makes no cycles, and looking for them makes a long game slower to open than its length."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
