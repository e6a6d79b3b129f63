"""The kinds of blank that a template can have."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from rapidfuzz.distance import OSA

from assistant.language.line import Cast, Doubt, Fill, Line
from assistant.language.numbers import TENS, UNITS, read_number, spell
from assistant.language.words import SMALL_WORDS, listed

_DIRECTIONS = listed(
    """across after ahead along and around at away back down for from home in inside into like off on out outside over
    past round straight through to towards under up with"""
)


class Slot:
    asking = "Saying what?"

    def read(self, line: Line, at: int) -> Iterator[Fill]:
        """Each way in which the words from here fill the slot."""
        raise NotImplementedError

    def guess(self, line: Line, at: int) -> Iterator[Fill]:
        """Each way in which they might have been meant to."""
        return iter(())

    def phrases(self, cast: Cast) -> Iterable[str]:
        """What can be said here. Open-ended slots have nothing to list."""
        return ()


def is_a_slip(typed: str, meant: str) -> bool:
    return typed != meant and OSA.distance(typed, meant, score_cutoff=2) <= (2 if len(meant) >= 8 else 1)


@dataclass(frozen=True)
class Number(Slot):
    """Any whole number is read, and left to the rules to refuse. `usual` is what speech expects."""

    usual: range = range(1, 21)
    asking = "How many? Give a whole number."

    def read(self, line: Line, at: int) -> Iterator[Fill]:
        if found := read_number(line.keys, at):
            yield Fill(found[1], found[0])

    def guess(self, line: Line, at: int) -> Iterator[Fill]:
        if not read_number(line.keys, at):
            meant = tuple(word for word in (*UNITS, *TENS) if is_a_slip(line.keys[at], word))
            yield Fill(at + 1, doubt=Doubt("misspelt" if meant else "not a number", at, at + 1, meant))
            yield Fill(at, doubt=Doubt("no number", at, at))

    def phrases(self, cast: Cast) -> Iterable[str]:
        return map(spell, self.usual)


@dataclass(frozen=True)
class Choice(Slot):
    """Fixed phrases, each with its value."""

    values: Mapping[str, Any]
    asking = "Which?"

    def read(self, line: Line, at: int) -> Iterator[Fill]:
        for phrase, value in self.values.items():
            if end := line.after(phrase, at):
                yield Fill(end, value)

    def guess(self, line: Line, at: int) -> Iterator[Fill]:
        if meant := tuple(word for word in self.values if len(word) > 3 and is_a_slip(line.keys[at], word)):
            yield Fill(at + 1, doubt=Doubt("misspelt", at, at + 1, meant))

    def phrases(self, cast: Cast) -> Iterable[str]:
        return self.values


@dataclass(frozen=True)
class Name(Slot):
    """One of a kind of name on the game's roster, whole or shortened."""

    kind: str
    possessive: bool = False
    asking: str = "Who?"

    def read(self, line: Line, at: int) -> Iterator[Fill]:
        index = line.cast.index(self.kind)
        for end in range(min(at + index.most_words, len(line)), at, -1):
            words = line.keys[at:end]
            found = index.find(words)
            if self.possessive and not found:
                found = index.find([*words[:-1], words[-1].removesuffix("s")])
            if found:
                yield Fill(end, found[0], doubt=Doubt("shared name", at, end, found) if found[1:] else None)

    def guess(self, line: Line, at: int) -> Iterator[Fill]:
        index = line.cast.index(self.kind)
        for end in range(at + 1, min(at + 3, len(line)) + 1):
            words = line.keys[at:end]
            if words[-1] in SMALL_WORDS or read_number(line.keys, end - 1):
                return
            if words[-1] != "the" and not index.find(words):
                nearest = index.nearest(words)
                if nearest or not any(index.find([word]) for word in words):
                    yield Fill(end, doubt=Doubt("unknown name", at, end, nearest))

    def phrases(self, cast: Cast) -> Iterable[str]:
        spellings = cast.index(self.kind).spellings
        return [f"{spelling}'s" for spelling in spellings] if self.possessive else spellings


@dataclass(frozen=True)
class Phrase(Slot):
    """A few words of the player's own, which stop at a comma or a colon: a new name, a stereotype."""

    proper: bool = False  # tells "runs the Dinner Ladies" from "runs for the door"
    most_words = 24

    def read(self, line: Line, at: int) -> Iterator[Fill]:
        if self.proper and line.keys[at] in _DIRECTIONS:
            return
        for end in range(at + 1, min(at + self.most_words, len(line)) + 1):
            yield Fill(end, line.quote(at, end).rstrip(".!?" if end == len(line) else ""), free_words=end - at)
            if end < len(line) and line.words[end].follows_a_mark:
                return


class Text(Slot):
    """The rest of the line, exactly as typed."""

    def read(self, line: Line, at: int) -> Iterator[Fill]:
        yield Fill(len(line), line.quote(at, len(line)), free_words=len(line) - at)
