"""What the rows of a game file hold. This is the stored format: see docs/formats.md before changing it."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, TypeAdapter

from rules.core import Event

Json = dict[str, Any]
Source = Literal["llm", "phrasebook", "player"]
Microphone = Literal["room", "phone"]
STORY = "story"  # the part of a step's narration that tells the move itself
OPENING = "opening"  # and the part that suggests how a new scene begins
CAUSE = "cause"  # a part that tells what brought its move about, and so comes before it in a screenplay
ASIDE = "aside"  # a part that is for the player, and is no part of the film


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
    amends: int | None = None  # the step that the first part of the same sentence made, and that is gone for good
    heard: Microphone | None = None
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
    spares: tuple[int, ...] = ()  # the rows of other people's passages, which an undo leaves in the story
    heard: Microphone | None = None
    request: str | None = None


ThreadKind = Literal["witness", "wronged", "debt", "injury", "lost", "taken", "body", "held", "loose"]


class Thread(BaseModel, frozen=True):
    """Something left hanging."""

    kind: ThreadKind
    what: str  # "the night porter"; for a loose one, the table's own words
    whose: str = ""  # the character whom it concerns
    back_then: str = ""  # what they were trying when it arose
    matter: str = ""  # that occasion in a few words: "the business with the padlock"


class Telling(BaseModel, frozen=True):
    """A narration, wherever it is used."""

    text: str
    source: Source
    line: str | None = None  # keys of the phrasebook's lines in it, so that they are not used again soon
    leaves: tuple[Thread, ...] | None = None
    recalls: str | None = None  # the id of a thread that it brings back
    settles: bool | None = None  # and whether that is the end of it


class Told(Telling, frozen=True):
    """A narration of a step. For each step and part, the latest is the story."""

    kind: Literal["note"] = "note"
    step: int
    part: str
    heading: str | None = None  # where it is set
    hint: str | None = None


class Intent(BaseModel, frozen=True):
    """Something that is about to be tried, and that a move with no description is about."""

    who: str | None = None
    doing: str = ""


class Passage(BaseModel, frozen=True):
    """A part of the story that is no move. It follows a step, and is undone and redone with it."""

    step: int = 0


class Prose(Passage, frozen=True):
    kind: Literal["prose"] = "prose"
    text: str
    right: Right  # to strike it
    mentions: tuple[str, ...] = ()
    intents: tuple[Intent, ...] = ()
    leads: bool = False  # it was said with the step's move, and comes before it


class Placed(Passage, frozen=True):
    kind: Literal["place"] = "place"
    place: str
    time: str = ""
    right: Right | None = None  # whose it is, unless it was said with the move


class ThreadOpened(Passage, frozen=True):
    kind: Literal["thread"] = "thread"
    thread: Thread
    right: Right | None = None  # whose it is, if a seat opened it


class ThreadClosed(Passage, frozen=True):
    kind: Literal["thread closed"] = "thread closed"
    id: str


class LadderShown(Passage, frozen=True):
    """So that the rung that a player chose is the one that is told."""

    kind: Literal["ladder"] = "ladder"
    intent: Intent
    opponent: str | None = None
    fight: bool = False
    rungs: dict[str, Telling]  # by band


class Remark(Passage, frozen=True):
    """What the assistant, as the GM, said in answer to prose or a question."""

    kind: Literal["remark"] = "remark"
    text: str
    source: Source
    line: str | None = None
    is_aside: bool = False


class Plotted(Passage, frozen=True):
    """Where the plot of a solo game now stands. Its shape is the game's own affair."""

    kind: Literal["plot"] = "plot"
    plot: Json
    intents: tuple[Intent, ...] = ()  # the problem that has just been set


class Cutting(BaseModel, frozen=True):
    """Somebody's own words are taken out of the story, or put back. `row` is where they were first stored."""

    kind: Literal["strike", "restore"]
    row: int


class Setting(BaseModel, frozen=True):
    """A new value for one field of `Preferences`."""

    kind: Literal["setting"] = "setting"
    name: str
    value: Any


AnyPassage = Prose | Placed | ThreadOpened | ThreadClosed | LadderShown | Remark | Plotted
Record = Step | Reversal | Told | Setting | AnyPassage | Cutting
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
