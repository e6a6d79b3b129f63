"""What the API takes and gives."""

from typing import Annotated, Any

from pydantic import BaseModel, Field

from assistant.gamekit.documents import Tie
from assistant.gamekit.options import Handover, Option
from assistant.storage.records import Intent, Json
from assistant.table.replies import Reply
from assistant.table.service import LONGEST_SENTENCE
from assistant.table.view import CutWords, LoggedStep

Short = Annotated[str, Field(max_length=200)]
HIGHEST_RATE = 192_000


class Speaker(BaseModel):
    seat: Short = Field("", description="Any name for one client's side of the conversation, for questions and prep.")
    character: Short | None = Field(None, description="Whose moves unnamed ones are.")
    as_player: bool = Field(False, description="Gives up the GM's rights, as does naming a character.")


class Button(BaseModel):
    character: Short
    sentence: str = Field(max_length=LONGEST_SENTENCE)


class Saying(Speaker):
    text: str = Field(max_length=LONGEST_SENTENCE)
    request_id: Short | int | None = Field(None, description="A repeat gets the earlier reply, and rules nothing.")
    last_step: int | None = Field(None, description="An undo is refused unless this step is still the last.")
    only_after: int | None = Field(None, description="Any sentence is refused unless this step is still the last.")
    button: Button | None = Field(None, description="The one tapped. Moves that leave it as it was are then let pass.")
    game: str | None = Field(None, description="Any sentence is refused unless this game is still the open one.")
    about: int | None = Field(None, description='The step that "another" or "tell it" is for, if not the latest.')


class SoundFrom(Speaker):
    rate: int = Field(16000, ge=8000, le=HIGHEST_RATE)


class HeldSound(SoundFrom):
    since: int = Field(description="The snapshot's row when the button went down.")
    game: str | None = None
    request_id: Short | None = None


class Hearing(BaseModel):
    replies: list[Reply]


class Change(BaseModel):
    row: int
    text: str
    kind: str


class Snapshot(BaseModel):
    """The whole table as anyone may see it."""

    game: str
    rules: str
    row: int
    title: str
    banner: str
    greeting: str
    state: Json
    board: Any
    ties: list[Tie]
    playable: list[str]
    place: str
    attempts: list[Intent]
    threads: list[str]
    handovers: list[Handover]
    entries: list[LoggedStep]
    cuttings: list[CutWords]
    asides: tuple[str, ...]  # of the last ruling
    last_step: int | None
    can_redo: bool
    latest: Change | None
    writing: bool  # whether anything is waiting for the LLM


class Moves(BaseModel):
    """A seat's buttons, with the moment that they are for."""

    after: int
    options: list[Option]
    undo: str | None
    redo: str | None


class Role(BaseModel):
    gm: bool
    can_invite: bool  # whether phones are let in


class Games(BaseModel):
    games: list[str]
    current: str
    rules: list[str]
