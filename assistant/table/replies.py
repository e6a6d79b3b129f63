"""Who speaks to the table, and what comes back."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from typing import Literal

from assistant.language.questions import Question
from assistant.narration.brief import Source
from assistant.table.records import Json

Outcome = Literal["ruled", "refused", "unclear", "talk"]


@dataclass
class Seat:
    """One person's, or one microphone's, side of the conversation."""

    gm: bool = True
    character: str | None = None
    question: Question | None = None


@dataclass(frozen=True)
class Utterance:
    text: str
    seat: Seat
    spoken: bool = False
    request: str | None = None  # a client's own id, by which a repeat is known
    last_step: int | None = None  # the move that the client takes to be the last


@dataclass(frozen=True)
class Verdict:
    """A reply in the making."""

    outcome: Outcome
    text: str
    facts: Json = field(default_factory=dict)
    question: Question | None = None
    step: int | None = None
    then: Callable[[int], None] | None = None  # called with the reply's id, once that has gone out


@dataclass(frozen=True)
class Reply:
    id: int
    said: str
    outcome: Outcome
    command: Json | None
    text: str
    facts: Json
    state: Json
    options: tuple[str, ...] = ()  # short answers, when the text asks
    step: int | None = None  # the move's number in the game file
    at: float | None = None

    def row(self) -> Json:
        return {
            "type": "reply",
            **{name: value for name, value in vars(self).items() if name != "at" or value is not None},
        }


@dataclass(frozen=True)
class Narration:
    reply: int
    source: Source
    text: str
    pitch: int | None = None  # its number, when it is one of several to choose from

    def row(self) -> Json:
        return {"type": "narration", **asdict(self)}


@dataclass(frozen=True)
class Notice:
    text: str


Output = Reply | Narration | Notice
