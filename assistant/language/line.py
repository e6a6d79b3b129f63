"""A line being read, and the pieces that reading it gives."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from assistant.language.names import Aliases, NameIndex, Roster, name_index
from assistant.language.words import keys, split


@dataclass(frozen=True)
class Cast:
    """The names that a sentence may use at this moment."""

    roster: Roster
    aliases: Aliases = ()

    def index(self, kind: str) -> NameIndex:
        return name_index(self.roster[kind], self.aliases)


class Line:
    def __init__(self, text: str, cast: Cast, spoken: bool = False) -> None:
        self.text = text
        self.cast = cast
        self.spoken = spoken
        self.words = split(text)
        self.keys = [word.key for word in self.words]

    def __len__(self) -> int:
        return len(self.words)

    def after(self, phrase: str, at: int) -> int | None:
        """Where the phrase ends, if it stands here."""
        wanted = keys(phrase)
        return at + len(wanted) if tuple(self.keys[at : at + len(wanted)]) == wanted else None

    def quote(self, start: int, end: int) -> str:
        """These words as they were typed, with the quotes, brackets and full stop that belong to them."""
        first = self.words[start]
        lead = first.gap.rpartition(":")[2].rpartition(",")[2] if start else first.gap
        stop = self.words[end].start if end < len(self) else len(self.text)
        lead = lead if ":" in first.gap else lead.lstrip(" .!?;-\u2013\u2014")
        return (lead + self.text[first.start : stop]).strip(" ,:;")

    def replaced(self, start: int, end: int, replacement: str) -> str:
        at = self.words[start].start
        return (
            self.text[:at]
            + replacement
            + (self.text[self.words[end - 1].end :] if end > start else f" {self.text[at:]}")
        )


class Doubt(NamedTuple):
    """Words that need a question before the sentence can stand."""

    kind: Literal["shared name", "unknown name", "misspelt", "not a number", "no number"]
    start: int
    end: int
    options: tuple[str, ...] = ()


class Fill(NamedTuple):
    """One way to fill a slot."""

    end: int
    value: Any = None
    free_words: int = 0  # words taken on trust; the reading with the fewest wins
    doubt: Doubt | None = None
