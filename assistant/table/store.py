"""A game file and its timeline, kept in step among threads and processes."""

import gc
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic

from assistant.table.journal import Journal, StorageError
from assistant.table.records import RECORD, Record, Setting
from assistant.table.timeline import Timeline
from rules.core import Rules, S

Watcher = Callable[[int, Record, bool], None]  # a row's id, its record, and whether this store wrote it


class Store(Generic[S]):
    """The timeline changes only by committed rows, so nothing can be shown that was not stored."""

    def __init__(self, journal: Journal, rules: Rules[S], dry_run: bool = False) -> None:
        self.journal = journal
        self.dry_run = dry_run
        self.timeline = Timeline(rules)
        self.lock = threading.RLock()
        self.watchers: list[Watcher] = []
        gc.disable()  # a replay makes no garbage, and looking for it makes a long game slower to open than its length
        try:
            self.catch_up()
        finally:
            gc.enable()

    def catch_up(self) -> None:
        with self.lock:
            for row in self.journal.rows_after(self.timeline.last_row):
                self._apply(row.id, row.record, own=False)

    @contextmanager
    def writing(self) -> Iterator[list[Record]]:
        """Catch up, let the caller decide, then append what it put in the list: all under the file's write lock."""
        records: list[Record] = []
        with self.lock:
            if self.dry_run:
                yield records
                return
            with self.journal.writing():
                self.catch_up()
                yield records
                rows = [record.model_dump_json(exclude_none=record.kind != "setting") for record in records]
                for row in rows:
                    self.journal.append(row)
            for row in rows:
                self._apply(self.timeline.last_row + 1, row, own=True)

    def set(self, name: str, value: Any) -> None:
        with self.writing() as records:
            records.append(Setting(name=name, value=value))

    def close(self) -> None:
        with self.lock:
            self.journal.close()

    def _apply(self, row_id: int, row: str, own: bool) -> None:
        try:
            record = RECORD.validate_json(row)
            self.timeline.apply(row_id, record)
        except (ValueError, LookupError):
            raise StorageError(
                f"{self.journal.path} cannot be read at row {row_id}: it is damaged, or comes from a newer version."
            ) from None
        for watcher in self.watchers:
            watcher(row_id, record, own)
