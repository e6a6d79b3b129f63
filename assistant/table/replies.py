"""Who speaks to the table, and what comes back."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from assistant.language.questions import Question
from assistant.narration.brief import STORY, Source
from assistant.table.game import Proposal
from assistant.table.records import Json

Outcome = Literal["ruled", "refused", "unclear", "talk"]


@dataclass
class Seat:
    """One person's, or one microphone's, side of the conversation."""

    gm: bool = True
    character: str | None = None
    question: Question | None = None
    asked_after: tuple[int, str] | None = None  # the latest change to the game when it was asked
    proposal: Proposal | None = None
    is_preparing: bool = False
    skipped: set[str] = field(default_factory=set)  # topics of prep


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
    options: tuple[str, ...] = ()  # short answers other than a question's
    private: bool = False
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
    private: bool = False  # it may hold unrevealed prep, so it is not for a loudspeaker or a shared screen
    step: int | None = None  # the move's number in the game file
    at: float | None = None

    def row(self) -> Json:
        return _row("reply", self, optional=("at",))


@dataclass(frozen=True)
class Narration:
    reply: int
    source: Source
    text: str
    part: str = STORY
    hint: str | None = None
    pitch: int | None = None  # its number, when it is one of several to choose from

    def row(self) -> Json:
        return _row("narration", self, optional=("hint", "pitch"))


@dataclass(frozen=True)
class Notice:
    text: str


Output = Reply | Narration | Notice


def _row(kind: str, output: Output, optional: tuple[str, ...]) -> Json:
    given = {name: value for name, value in vars(output).items() if value is not None or name not in optional}
    return {"type": kind, **given}
