"""A game's records, replayed: the moves that stand, and the state after each.

Everything here is immutable and shares its parts, so any thread may read a timeline, and undo costs the same however
long the game.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Generic, NamedTuple

from assistant.storage import records
from assistant.storage.preferences import Preferences
from assistant.storage.records import Record, Reversal, Setting, Step, Told
from rules.core import Event, Rules, S

_NO_MOVE = Step(said="the start", events=[], fixed=True)


@dataclass(frozen=True, eq=False, repr=False)
class Entry(Generic[S]):
    """A step in its place."""

    id: int
    step: Step
    events: tuple[Event, ...]
    before: S
    after: S
    previous: "Entry[S] | None"
    corrected: "Entry[S] | None" = None
    narrations: Mapping[str, Told] = field(default_factory=dict)  # by part

    @property
    def label(self) -> str:
        """What anyone may be told was said."""
        return "the GM's prep" if self.step.secret else self.step.said

    def and_earlier(self) -> Iterator["Entry[S]"]:
        entry: Entry[S] | None = self
        while entry:
            yield entry
            entry = entry.previous


class Change(NamedTuple):
    """A move, an undo or a redo."""

    row: int
    text: str
    kind: str
    step: int


@dataclass(frozen=True, eq=False, repr=False)
class Timeline(Generic[S]):
    rules: Rules[S]
    head: Entry[S]
    undone: tuple[Entry[S], ...] = ()  # the latest first
    preferences: Preferences = field(default_factory=Preferences)
    steps: int = 0  # ever made
    last_row: int = 0
    latest: Change | None = None  # that players know of

    @classmethod
    def empty(cls, rules: Rules[S]) -> "Timeline[S]":
        return cls(rules, Entry(0, _NO_MOVE, (), rules.start, rules.start, None))

    @property
    def state(self) -> S:
        return self.head.after

    @property
    def last_seen(self) -> Entry[S]:
        """The latest entry that players know of."""
        return next(entry for entry in self.head.and_earlier() if not entry.step.unseen)

    def find(self, step: int) -> Entry[S] | None:
        """The entry, if it stands."""
        return next((entry for entry in self.head.and_earlier() if entry.id == step), None)

    def then(self, row: int, record: Record) -> "Timeline[S]":
        """Raises LookupError or ValueError for a record that cannot follow."""
        match record:
            case Step():
                return self._stepped(row, record)
            case Reversal(kind="undo"):
                return self._undone(row, record)
            case Reversal():
                return self._redone(row, record)
            case Told():
                above, entry = self._split_at(record.step)
                told = replace(entry, narrations={**entry.narrations, record.part: record})
                return replace(self, head=self._stacked(told, above), last_row=row)
            case Setting():
                return replace(self, preferences=self.preferences.changed(record.name, record.value), last_row=row)

    def _stepped(self, row: int, step: Step) -> "Timeline[S]":
        corrected = self.last_seen if step.corrects else None
        base = self._without(corrected.id) if corrected else self.head
        events = records.decode(step.events, self.rules.events_by_tag)
        # A narrator can tell a corrected move again, but nobody should have to type it again.
        narrations = corrected.narrations if corrected else {}
        own_words = {part: told for part, told in narrations.items() if told.source == "player"}
        entry = Entry(row, step, events, base.after, self.rules.replay(base.after, events), base, corrected, own_words)
        return Timeline(
            self.rules,
            entry,
            self._left_to_redo() if step.unseen else (),
            self.preferences,
            self.steps + 1,
            row,
            self._latest(row, step, entry),
        )

    def _left_to_redo(self) -> tuple[Entry[S], ...]:
        """The GM's prep costs the players no redo. The GM's own moves go, since it may have outdated them."""
        is_the_players = all(entry.step.right and entry.step.right.holder == "anyone" for entry in self.undone)
        return self.undone if is_the_players else ()

    def _undone(self, row: int, undo: Reversal) -> "Timeline[S]":
        _, entry = self._split_at(self.head.id if undo.step is None else undo.step)
        head = self._stacked(self._without(entry.id), [entry.corrected] if entry.corrected else [])
        return replace(
            self, head=head, undone=(entry, *self.undone), last_row=row, latest=self._latest(row, undo, entry)
        )

    def _redone(self, row: int, redo: Reversal) -> "Timeline[S]":
        entry = [one for one in self.undone if redo.step in (None, one.id)][0]  # noqa: RUF015 - an IndexError is wanted
        base = self.head
        if entry.corrected:
            base = self._without(entry.corrected.id)
            entry = replace(entry, corrected=self.find(entry.corrected.id))  # with anything told of it meanwhile
        undone = tuple(one for one in self.undone if one.id != entry.id)
        head = self._stacked(base, [entry])
        return replace(self, head=head, undone=undone, last_row=row, latest=self._latest(row, redo, entry))

    def _latest(self, row: int, record: Step | Reversal, entry: Entry[S]) -> Change | None:
        return self.latest if entry.step.unseen else Change(row, record.text, record.kind, entry.id)

    def _split_at(self, step: int) -> tuple[list[Entry[S]], Entry[S]]:
        """The entries that follow a step, oldest first, and the step's own."""
        above: list[Entry[S]] = []
        for entry in self.head.and_earlier():
            if entry.id == step:
                return above[::-1], entry
            above.append(entry)
        raise LookupError(f"step {step} does not stand")

    def _without(self, step: int) -> Entry[S]:
        above, entry = self._split_at(step)
        if entry.previous is None or entry.step.fixed:
            raise LookupError(f"step {step} cannot be taken back")
        return self._stacked(entry.previous, above)

    def _stacked(self, base: Entry[S], entries: list[Entry[S]]) -> Entry[S]:
        for entry in entries:
            after = entry.after if entry.before is base.after else self.rules.replay(base.after, entry.events)
            base = replace(entry, previous=base, before=base.after, after=after)
        return base
