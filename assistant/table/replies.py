"""What comes back from the table."""

from dataclasses import dataclass, field
from typing import Literal

from assistant.language.questions import Question
from assistant.storage.records import STORY, Json, Source
from assistant.story.brief import Brief
from assistant.table.seats import Activity
from assistant.table.seats import Seat as Seat  # public at this path

Outcome = Literal["ruled", "refused", "unclear", "talk"]


@dataclass(frozen=True)
class Commission:
    """Narrations to start once the reply has gone out."""

    briefs: tuple[Brief, ...]
    step: int
    purpose: Literal["story", "remarks", "pitches", "idea"] = "story"  # only the first two are stored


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
    prompt: str = ""
    draft: str = ""
    activity: Activity | None = None  # what the seat goes on to
    commission: Commission | None = None
    about: str = ""  # the words that are kept as prose if the answer is no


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
    prompt: str = ""  # the end of `text` that is for this seat alone, when the rest is a ruling that everyone sees
    draft: str = ""  # to put on the typing line, ready to edit
    type: Literal["reply"] = "reply"

    def row(self) -> Json:
        return _row(self, optional=("at", "prompt", "draft"))


@dataclass(frozen=True)
class Narration:
    reply: int
    source: Source
    text: str
    part: str = STORY
    hint: str | None = None
    pitch: int | None = None  # its number, when it is one of several to choose from
    type: Literal["narration"] = "narration"

    def row(self) -> Json:
        return _row(self, optional=("hint", "pitch"))


@dataclass(frozen=True)
class Notice:
    text: str


@dataclass(frozen=True)
class Changed:
    """The table's views are out of date."""

    made_elsewhere: tuple[str, ...] = ()  # what other programs have added, as anyone may be told it


Output = Reply | Narration | Notice


def _row(output: Reply | Narration, optional: tuple[str, ...]) -> Json:
    given = {name: value for name, value in vars(output).items() if name not in optional or value not in (None, "")}
    return {"type": output.type, **given}
