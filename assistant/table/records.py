"""What the rows of a game file hold. This is the stored format: see docs/formats.md before changing it."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, TypeAdapter

from assistant.narration.brief import Source
from rules.core import Event

Json = dict[str, Any]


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
    request: str | None = None


class Turn(BaseModel, frozen=True):
    kind: Literal["undo", "redo"]
    text: str
    request: str | None = None


class Note(BaseModel, frozen=True):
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
    kind: Literal["setting"] = "setting"
    name: str
    value: Any


Record = Step | Turn | Note | Setting
RECORD: TypeAdapter[Record] = TypeAdapter(Annotated[Record, Field(discriminator="kind")])

_adapter: Callable[..., TypeAdapter[Event]] = cache(TypeAdapter)


def encode(events: Iterable[Event]) -> list[Json]:
    return [{"event": event.tag, **_adapter(type(event)).dump_python(event, mode="json")} for event in events]


class EventReader:
    """Checks the shape of stored events, and never the limits of the rules."""

    def __init__(self, kinds: Sequence[type[Event]]) -> None:
        self._kinds = {kind.tag: kind for kind in kinds}

    def decode(self, stored: Iterable[Json]) -> list[Event]:
        return [_adapter(self._kinds[event["event"]]).validate_python(event) for event in stored]
