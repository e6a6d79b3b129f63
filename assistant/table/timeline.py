"""A game's records, replayed: the moves that stand, and the state after each."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Generic

from assistant.narration.brief import Tone
from assistant.table.records import EventReader, Json, Note, Record, Setting, Step, Turn
from rules.core import Event, Rules, S


@dataclass(eq=False)
class Entry(Generic[S]):
    id: int
    step: Step
    events: list[Event]
    before: S
    after: S
    corrected: "Entry[S] | None" = None
    stands: bool = True
    notes: dict[str, Note] = field(default_factory=dict)

    @property
    def label(self) -> str:
        """What anyone may be told was said."""
        return "the GM's prep" if self.step.secret else self.step.said

    def shown(self) -> Json:
        """The entry as anyone may see it."""
        return {
            "step": self.id,
            "said": self.label,
            "command": None if self.step.secret else self.step.command,
            "text": self.step.text,
            "facts": self.step.facts,
            "narrations": [note.model_dump(include={"part", "text", "source", "hint"}) for note in self.notes.values()],
        }


class Timeline(Generic[S]):
    """States are immutable and share what they can, so undo is a pop however long the game."""

    def __init__(self, rules: Rules[S]) -> None:
        self._rules = rules
        self._reader = EventReader(rules.events)
        self.entries: list[Entry[S]] = []
        self.undone: list[Entry[S]] = []
        self.by_id: dict[int, Entry[S]] = {}
        self.settings: dict[str, Any] = {}
        self.lines_used: Counter[str] = Counter()
        self.requests: dict[str, Step | Turn] = {}
        self.state = rules.start
        self.last_row = 0
        self.latest: tuple[int, str] | None = None  # the row and text of the latest move, undo or redo

    @property
    def last(self) -> Entry[S] | None:
        """The move that undo would take back."""
        return next((entry for entry in self.entries[-1:] if not entry.step.fixed), None)

    @property
    def tone(self) -> Tone:
        given = {name: self.settings[name] for name in ("swearing", "gore") if name in self.settings}
        return Tone(**given, keep_out=tuple(self.settings.get("keep_out", ())))

    def apply(self, row_id: int, record: Record) -> None:
        match record:
            case Step():
                corrected = self.entries[-1] if record.corrects else None
                before = corrected.before if corrected else self.state
                events = self._reader.decode(record.events)
                entry = Entry(row_id, record, events, before, self._rules.replay(before, events), corrected)
                if corrected:  # a narrator can tell it again, but nobody should have to type it again
                    entry.notes = {part: note for part, note in corrected.notes.items() if note.source == "player"}
                self.by_id[row_id] = entry
                self.undone.clear()
                self._do(entry)
            case Turn(kind="undo"):
                self._undo()
            case Turn():
                self._do(self.undone.pop())
            case Note():
                self.by_id[record.step].notes[record.part] = record
                self.lines_used.update([record.line] if record.line else [])
            case Setting():
                self.settings[record.name] = record.value
        if isinstance(record, Step | Turn):
            self.latest = row_id, record.text
            if record.request:
                self.requests[record.request] = record
        self.state = self.entries[-1].after if self.entries else self._rules.start
        self.last_row = row_id

    def _do(self, entry: Entry[S]) -> None:
        if entry.corrected:
            self.entries.pop().stands = False
        entry.stands = True
        self.entries.append(entry)

    def _undo(self) -> None:
        entry = self.entries.pop()
        entry.stands = False
        self.undone.append(entry)
        if entry.corrected:
            entry.corrected.stands = True
            self.entries.append(entry.corrected)
