"""What the API takes and gives."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from assistant.narration.brief import Source
from assistant.table.papers import Tie
from assistant.table.records import Json
from assistant.table.replies import Outcome
from assistant.table.service import LONGEST_SENTENCE

Short = Annotated[str, Field(max_length=200)]


class Speaker(BaseModel):
    seat: Short = Field("", description="Any name for one client's side of the conversation, for questions and prep.")
    character: Short | None = Field(None, description="Whose moves unnamed ones are.")
    as_player: bool = Field(False, description="Gives up the GM's rights, as does naming a character.")


class Saying(Speaker):
    text: str = Field(max_length=LONGEST_SENTENCE)
    request_id: Short | int | None = Field(None, description="A repeat gets the earlier reply, and rules nothing.")
    last_step: int | None = Field(None, description="An undo is refused unless this step is still the last.")


class SoundFrom(Speaker):
    rate: int = Field(16000, ge=8000, le=192000)


class Reply(BaseModel):
    type: Literal["reply"]
    id: int
    said: str
    outcome: Outcome
    command: Json | None
    text: str
    facts: Json
    state: Json
    options: list[str]
    private: bool
    step: int | None


class Hearing(BaseModel):
    replies: list[Reply]


class Told(BaseModel):
    part: str
    text: str
    source: Source
    hint: str | None


class Entry(BaseModel):
    step: int
    said: str
    command: Json | None
    text: str
    facts: Json
    narrations: list[Told]


class Change(BaseModel):
    row: int
    text: str


class Snapshot(BaseModel):
    """The whole table as anyone may see it."""

    game: str
    rules: str
    row: int
    title: str
    banner: str
    greeting: str
    state: Json
    board: Json
    ties: list[Tie]
    playable: list[str]
    entries: list[Entry]
    last_step: int | None
    can_redo: bool
    latest: Change | None


class Role(BaseModel):
    gm: bool


class Shelf(BaseModel):
    games: list[str]
    current: str
    rules: list[str]
