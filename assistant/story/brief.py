"""What a game asks a narrator for."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from assistant.storage.records import STORY, Telling, Thread
from assistant.story.lines import Blanks, Line, Mood, lines
from assistant.story.memory import Memory, OpenThread

_LONGEST_TEXT = 280


def clipped(text: str, most: int = _LONGEST_TEXT) -> str:
    """Users' text, cut to a length that keeps a prompt bounded."""
    return text if len(text) <= most else text[:most] + "..."


@dataclass(frozen=True)
class Task:
    """What an LLM's narration has to hold."""

    must: str
    must_not: str


class Choices(NamedTuple):
    """Lines that suit a moment equally well, and what to fill them with."""

    lines: Sequence[Line]
    blanks: Blanks
    recalls: OpenThread | None = None  # the thread that they bring back


def page(book: str, section: str, blanks: Mapping[str, str], *topics: str | None) -> list[Choices]:
    """A section's lines on each topic, and then those for any."""
    return [Choices(lines(book, section, topic), Blanks(blanks)) for topic in (*topics, "any") if topic]


@dataclass(frozen=True)
class Demands:
    """What the guard can check in a narration. None leaves a point open."""

    subject: str | None = None
    others: tuple[str, ...] = ()
    subject_dies: bool | None = None
    somebody_dies: bool | None = None
    explosion: bool = False
    failure: bool = False
    severity: int | None = None  # from 0, a nuisance, to 6
    fight: bool = False
    is_taken: bool = False  # somebody is, for good
    is_undecided: bool = False  # it sets up an attempt, whose outcome is the player's to choose
    dead: tuple[str, ...] = ()  # who may be spoken of, and may do nothing


@dataclass(frozen=True)
class Steer:
    """How the table wants a narration to differ from the last."""

    guest: str = ""
    mood: Mood | None = None
    shorter: bool = False
    rejected: str = ""


@dataclass(frozen=True)
class Brief:
    game: str  # the folder under prompts/
    task: Task
    context: Callable[[], Mapping[str, Any]]  # for its request template, worked out only if there is an LLM
    choices: Sequence[Choices]  # the best first
    memory: Memory  # before this moment
    who: str | None = None
    said: str = ""  # the player's whole description
    doing: str = ""  # the attempt in it
    matter: str = ""  # what a later line would call this occasion
    demands: Demands = field(default_factory=Demands)
    silent: bool = False
    lead_in: Sequence[Choices] = ()  # a line to put in front of the phrasebook's
    coda: Sequence[Choices] = ()  # and one to add to it
    callback: OpenThread | None = None  # a thread to bring back
    may_leave_a_thread: bool = False
    also_leaves: tuple[Thread, ...] = ()  # whoever tells it
    promised: Telling | None = None  # the rung that was shown
    steer: Steer = field(default_factory=Steer)
    unasked: bool = False  # told without being asked for
    streams: bool = False  # an LLM's words are shown as they come
    part: str = STORY  # a step keeps one narration for each part
    heading: str | None = None  # where it is set
    hint: str | None = None  # what the player might say next
