"""A game's records, replayed: the moves that stand, and the state after each.

Everything here is immutable and shares its parts, so any thread may read a timeline, and undo costs the same however
long the game.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import filterfalse
from typing import Generic, NamedTuple

from assistant.storage import records
from assistant.storage.preferences import Preferences
from assistant.storage.records import (
    OPENING,
    STORY,
    AnyPassage,
    Cutting,
    Microphone,
    Placed,
    Plotted,
    Prose,
    Record,
    Reversal,
    Right,
    Setting,
    Step,
    Told,
)
from rules.core import Event, Rules, S

_NO_MOVE = Step(said="the start", events=[], fixed=True)


class Stored(NamedTuple):
    row: int
    record: AnyPassage | Told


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
    passages: tuple[Stored, ...] = ()
    own_telling: Stored | None = None  # among the narrations

    @property
    def label(self) -> str:
        """What anyone may be told was said."""
        return "the GM's prep" if self.step.secret else self.step.said

    @property
    def own_words(self) -> list[Stored]:
        prose = [stored for stored in self.passages if isinstance(stored.record, Prose)]
        return [self.own_telling, *prose] if self.own_telling else prose

    def turned_down(self, told: Told) -> bool:
        """Whether it is an opening, and the table has set the scene somewhere else."""
        places = [row for row, passage in self.passages if isinstance(passage, Placed)]
        if told.heading:
            return bool(places)
        return told.part == OPENING and any(row > self.id + 1 for row in places)  # not said with the move itself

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
    heard: Microphone | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Timeline(Generic[S]):
    rules: Rules[S]
    head: Entry[S]
    undone: tuple[Entry[S], ...] = ()  # the latest first
    preferences: Preferences = field(default_factory=Preferences)
    steps: int = 0  # ever made
    last_row: int = 0
    latest: Change | None = None  # that players know of
    cuttings: tuple[Stored, ...] = ()  # people's own words that are out of the story, the latest first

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

    def before(self, step: int | None) -> "Timeline[S]":
        """As it was without this step, if that is the latest."""
        return replace(self, head=self._without(step)) if step and step == self.last_seen.id else self

    def then(self, row: int, record: Record) -> "Timeline[S]":
        """Raises LookupError or ValueError for a record that cannot follow."""
        match record:
            case Step():
                return self._stepped(row, record)
            case Reversal(kind="undo"):
                return self._undone(row, record)
            case Reversal():
                return self._redone(row, record)
            case Cutting(kind="strike"):
                return replace(self._struck(record.row), last_row=row)
            case Cutting():
                return replace(self._restored(record.row), last_row=row)
            case Setting():
                return replace(self, preferences=self.preferences.changed(record.name, record.value), last_row=row)
        return replace(self._with(Stored(row, record), record.step), last_row=row)

    def _with(self, stored: Stored, step: int) -> "Timeline[S]":
        above, entry = self._split_at(step)
        if not isinstance(told := stored.record, Told):
            passages = (*entry.passages, stored)
            is_in_order = not entry.passages or entry.passages[-1].row < stored.row
            entry = replace(entry, passages=passages if is_in_order else tuple(sorted(passages)))
            return replace(self, head=self._stacked(entry, above))
        own = entry.own_telling
        replaced = (own,) if own and told.part == STORY else ()
        own = stored if told.source == "player" else None if replaced else own
        entry = replace(entry, narrations={**entry.narrations, told.part: told}, own_telling=own)
        return replace(self, head=self._stacked(entry, above), cuttings=replaced + self.cuttings)

    def _struck(self, row: int) -> "Timeline[S]":
        for entry in self.head.and_earlier():
            if struck := tuple(stored for stored in entry.passages if stored.row == row):
                left = replace(entry, passages=tuple(stored for stored in entry.passages if stored.row != row))
                return replace(
                    self, head=self._stacked(left, self._split_at(entry.id)[0]), cuttings=struck + self.cuttings
                )
        raise LookupError(f"row {row} is not in the story")

    def _restored(self, row: int) -> "Timeline[S]":
        """To where it was. If its move has gone, it comes back as prose, after the latest."""
        (stored,) = [one for one in self.cuttings if one.row == row]
        rest = replace(self, cuttings=tuple(one for one in self.cuttings if one.row != row))
        if self.find(stored.record.step):
            return rest._with(stored, stored.record.step)
        step = self.last_seen.id
        right = stored.record.right if isinstance(stored.record, Prose) else Right(holder="anyone")
        prose = Prose(step=step, text=getattr(stored.record, "text", ""), right=right)
        return rest._with(Stored(self.last_row + 1, prose), step)

    def _stepped(self, row: int, step: Step) -> "Timeline[S]":
        corrected = self.last_seen if step.corrects else None
        replaced = corrected or (self.find(step.amends) if step.amends else None)
        base = self._without(replaced.id) if replaced else self.head
        events = records.decode(step.events, self.rules.events_by_tag)
        entry = Entry(row, step, events, base.after, self.rules.replay(base.after, events), base, corrected)
        if replaced:  # a narrator can tell it again, but nobody should have to type anything again
            entry = _with_the_words_of(replaced if corrected else _unplotted(replaced), entry)
        undone = self._left_to_redo() if step.unseen else ()
        dropped = () if undone else _own_words(self.undone)
        return Timeline(
            self.rules,
            entry,
            undone,
            self.preferences,
            self.steps + 1,
            row,
            self._latest(row, step, entry),
            dropped + self.cuttings,
        )

    def _left_to_redo(self) -> tuple[Entry[S], ...]:
        """The GM's prep costs the players no redo. The GM's own moves go, since it may have outdated them."""
        is_the_players = all(entry.step.right and entry.step.right.holder == "anyone" for entry in self.undone)
        return self.undone if is_the_players else ()

    def _undone(self, row: int, undo: Reversal) -> "Timeline[S]":
        _, entry = self._split_at(self.head.id if undo.step is None else undo.step)
        entry, spared = _parted(entry, lambda stored: stored.row in undo.spares)
        first_version = [_with_the_words_of(entry, entry.corrected)] if entry.corrected else []
        head = self._stacked(self._without(entry.id), first_version)
        timeline = replace(
            self, head=head, undone=(entry, *self.undone), last_row=row, latest=self._latest(row, undo, entry)
        )
        for stored in spared:
            timeline = timeline._with(stored, timeline.last_seen.id)
        return timeline

    def _redone(self, row: int, redo: Reversal) -> "Timeline[S]":
        entry = [one for one in self.undone if redo.step in (None, one.id)][0]  # noqa: RUF015 - an IndexError is wanted
        base = self.head
        if entry.corrected:
            base = self._without(entry.corrected.id)
            first_version = self._split_at(entry.corrected.id)[1]
            entry = _with_the_words_of(first_version, replace(entry, corrected=first_version))
        elif not entry.step.unseen:  # what its undo spared follows it again
            earlier, spared = _parted(self.last_seen, lambda stored: stored.record.step >= entry.id)
            base = self._stacked(earlier, self._split_at(earlier.id)[0])
            entry = replace(entry, passages=tuple(sorted((*entry.passages, *spared))))
        undone = tuple(one for one in self.undone if one.id != entry.id)
        head = self._stacked(base, [entry])
        return replace(self, head=head, undone=undone, last_row=row, latest=self._latest(row, redo, entry))

    def _latest(self, row: int, record: Step | Reversal, entry: Entry[S]) -> Change | None:
        return self.latest if entry.step.unseen else Change(row, record.text, record.kind, entry.id, record.heard)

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


def _with_the_words_of(one: Entry[S], other: Entry[S]) -> Entry[S]:
    """People's own words belong to both versions of a corrected move."""
    narrations = {part: told for part, told in other.narrations.items() if told.source != "player"}
    narrations |= {part: told for part, told in one.narrations.items() if told.source == "player"}
    return replace(other, narrations=narrations, passages=one.passages, own_telling=one.own_telling)


def _parted(entry: Entry[S], goes: Callable[[Stored], bool]) -> tuple[Entry[S], tuple[Stored, ...]]:
    """The entry without some of its passages, and those passages."""
    gone = tuple(filter(goes, entry.passages))
    return replace(entry, passages=tuple(filterfalse(goes, entry.passages))) if gone else entry, gone


def _unplotted(entry: Entry[S]) -> Entry[S]:
    """Without what the solo GM made of half a sentence."""
    return _parted(entry, lambda stored: isinstance(stored.record, Plotted))[0]


def _own_words(entries: Iterable[Entry[S]]) -> tuple[Stored, ...]:
    return tuple(stored for entry in entries if not entry.corrected for stored in reversed(entry.own_words))
