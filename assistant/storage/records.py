"""What the rows of a game file hold. This is the stored format: see docs/formats.md before changing it."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, TypeAdapter

from rules.core import Event

Json = dict[str, Any]
Source = Literal["llm", "phrasebook", "player"]
STORY = "story"  # the part of a step's narration that tells the move itself


class Right(BaseModel, frozen=True):
    """Who may make a command, take it back, or bring it back. The GM always may."""

    holder: Literal["anyone", "gm", "solo player", "character"]
    character: str | None = None


class Step(BaseModel, frozen=True):
    """One ruled move. Only `events` is replayed; the rest is what the table saw."""

    kind: Literal["step"] = "step"
    said: str
    command: Json | None = None
    text: str = ""
    facts: Json = {}
    events: list[Json]
    moves: int = 1  # more, when a proposal was accepted
    corrects: bool = False  # it takes the place of the step before
    fixed: bool = False  # it came from the cast file, and cannot be undone
    secret: bool = False  # `said` and `command` hold unrevealed prep
    unseen: bool = False  # it is nothing but such prep, so players do not know of it
    right: Right | None = None  # format 1 stored none
    request: str | None = None


class Reversal(BaseModel, frozen=True):
    """An undo or a redo."""

    kind: Literal["undo", "redo"]
    text: str
    step: int | None = None  # in format 1, always the latest
    request: str | None = None


class Told(BaseModel, frozen=True):
    """A narration. For each step and part, the latest is the story."""

    kind: Literal["note"] = "note"
    step: int
    part: str
    text: str
    source: Source
    line: str | None = None
    heading: str | None = None
    hint: str | None = None


class Setting(BaseModel, frozen=True):
    """A new value for one field of `Preferences`."""

    kind: Literal["setting"] = "setting"
    name: str
    value: Any


Record = Step | Reversal | Told | Setting
_RECORD: TypeAdapter[Record] = TypeAdapter(Annotated[Record, Field(discriminator="kind")])
_adapter: Callable[..., TypeAdapter[Event]] = cache(TypeAdapter)


def read(row: bytes) -> Record:
    return _RECORD.validate_json(row)


def write(record: Record) -> bytes:
    return record.model_dump_json(exclude_none=not isinstance(record, Setting)).encode()


def encode(events: Iterable[Event]) -> list[Json]:
    return [{"event": event.tag, **_adapter(type(event)).dump_python(event, mode="json")} for event in events]


def decode(stored: Iterable[Json], kinds: Mapping[str, type[Event]]) -> tuple[Event, ...]:
    """Checks the shape of stored events, and never the limits of the rules."""
    return tuple(_adapter(kinds[event["event"]]).validate_python(event) for event in stored)
