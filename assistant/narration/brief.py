"""What a game asks a narrator for, and the tone that the table wants it in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

import prompts
from assistant.language.words import keys

STORY = "story"
_LONGEST_TEXT = 280

Source = Literal["llm", "phrasebook", "player"]
Swearing = Literal["clean", "pub", "full"]
Gore = Literal["mild", "gory"]


@dataclass(frozen=True)
class Tone:
    swearing: Swearing = "pub"
    gore: Gore = "mild"
    keep_out: tuple[str, ...] = ()

    def forbids(self, text: str) -> str | None:
        """The first subject to keep out that the text touches on."""
        if not self.keep_out:
            return None
        words = f" {' '.join(map(stem, keys(text)))} "
        subjects = {stem(name): signs for name, signs in prompts.data("subjects").items()}
        for subject in self.keep_out:
            for sign in (subject, *subjects.get(stem(subject), ())):
                if f" {' '.join(map(stem, keys(sign)))} " in words:
                    return subject
        return None


def clipped(text: str) -> str:
    """Users' text, cut to a length that keeps a prompt bounded."""
    return text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "..."


def stem(word: str) -> str:
    """Enough of a word to match its plural and its -ing and -ed forms."""
    for ending in ("ing", "ed", "s"):
        if word.endswith(ending) and len(word) >= len(ending) + 3:
            word = word.removesuffix(ending)
            break
    word = word.removesuffix("e") if len(word) > 3 else word
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] else word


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


@dataclass(frozen=True)
class Brief:
    game: str  # the folder under prompts/
    context: Mapping[str, Any]  # for its request template
    page: Page
    demands: Demands = field(default_factory=Demands)
    silent: bool = False
    coda: Page | None = None  # a line to add to the phrasebook's
    owed: bool = False  # told without being asked for
    part: str = STORY  # a step keeps one narration for each part
    heading: str | None = None  # where it is set
    hint: str | None = None  # what the player might say next


@dataclass(frozen=True)
class Telling:
    text: str
    source: Source
    line: str | None = None  # which phrasebook line it was, so that it is not used again soon
