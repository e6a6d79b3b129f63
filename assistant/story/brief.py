"""What a game asks a narrator for."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from assistant.storage.records import STORY, Source

_LONGEST_TEXT = 280


def clipped(text: str) -> str:
    """Users' text, cut to a length that keeps a prompt bounded."""
    return text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "..."


@dataclass(frozen=True)
class Task:
    """What an LLM's narration has to hold."""

    must: str
    must_not: str


@dataclass(frozen=True)
class Page:
    """Where in a phrasebook the lines are, and what to fill them with."""

    book: str
    section: str
    fills: Mapping[str, str] = field(default_factory=dict)
    topic: str | None = None  # the lines to favour: a list of the section, or those with a fill of this name


@dataclass(frozen=True)
class Demands:
    """What the guard can check in a narration. None leaves a point open."""

    subject: str | None = None
    others: tuple[str, ...] = ()
    subject_dies: bool | None = None
    somebody_dies: bool | None = None
    explosion: bool = False
    failure: bool = False
    dead: tuple[str, ...] = ()  # who may be spoken of, and may do nothing


@dataclass(frozen=True)
class Brief:
    game: str  # the folder under prompts/
    context: Mapping[str, Any]  # for its request template
    page: Page
    demands: Demands = field(default_factory=Demands)
    silent: bool = False
    coda: Page | None = None  # a line to add to the phrasebook's
    unasked: bool = False  # told without being asked for
    part: str = STORY  # a step keeps one narration for each part
    heading: str | None = None  # where it is set
    hint: str | None = None  # what the player might say next


@dataclass(frozen=True)
class Telling:
    text: str
    source: Source
    line: str | None = None  # which phrasebook line it was, so that it is not used again soon
