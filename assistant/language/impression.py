"""What a line seems to hold, judged from all its words at once. It is a second opinion on what its parts say.

A *clue* is something that a line has, such as a word. A *mark* is something that it may mean: a kind of move, or a
choice in one. Each clue has a weight for each mark, in prompts/NAME/impressions.toml.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, fields, replace
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

import prompts
from assistant.language import english
from assistant.language.parts import Parts, Span
from rules.core import Command

TALK, QUESTION = "talk", "question"  # the marks of lines that hold no command
ALWAYS = "always"  # the clue that every line has

Marks = frozenset[str]
Weights = Mapping[str, Mapping[str, float]]


class Clue(NamedTuple):
    name: str
    at: int | None = None  # where in the line, unless it is about all of it


@dataclass(frozen=True)
class Impression:
    weights: Weights  # by clue, and then by mark
    parts: Parts
    clues: list[Clue]

    def within(self, words: Collection[int]) -> "Impression":
        return replace(self, clues=[clue for clue in self.clues if clue.at is None or clue.at in words])

    def knows(self, mark: str) -> bool:
        """The moves of setting up are too rare to have been fitted."""
        return mark in self._chances

    def chance(self, mark: str) -> float:
        return self._chances.get(mark, 0)

    def support(self, marks: Marks) -> float:
        """The chance that all of these are meant."""
        unmeant = max(self.chance(TALK), self.chance(QUESTION))
        return min(1 - unmeant, *(self._chances.get(mark, 1) for mark in marks))

    def fit(self, marks: Marks) -> float:
        """The same, and that no choice has been left out."""
        left_out = [mark for mark in self._chances if mark.startswith("with") and mark not in marks]
        return min([self.support(marks), *(1 - self.chance(mark) for mark in left_out)])

    def likeliest_but(self, marks: Marks) -> float:
        return max(chance for mark, chance in self._chances.items() if mark not in {TALK, QUESTION, *marks})

    def word_for(self, mark: str) -> int | None:
        """The one that speaks most for the mark. A name or a number cannot."""
        slots = _slots(self.parts, players=())
        votes: dict[int, float] = defaultdict(float)
        for name, at in self.clues:
            if at is not None and at not in slots:
                votes[at] += self.weights.get(name, {}).get(mark, 0)
        return max(votes, key=votes.__getitem__, default=None)

    @cached_property
    def _chances(self) -> dict[str, float]:
        totals: dict[str, float] = defaultdict(float)
        for name in dict.fromkeys(clue.name for clue in self.clues):
            for mark, weight in self.weights.get(name, {}).items():
                totals[mark] += weight
        return {mark: 1 / (1 + math.exp(-total)) for mark, total in totals.items()}


def marks_of(commands: Iterable[Command]) -> Marks:
    """The kind of each, and the choices made in it: "conflict", "to fail" and "without fight", say."""
    marks = set()
    for command in commands:
        marks.add(command.tag)
        for field in fields(command):
            value = getattr(command, field.name)
            if field.name == "choice":
                marks.add(f"to {value}")
            elif isinstance(field.default, int) and value != field.default:
                marks.add(f"with {field.name}" if value else f"without {field.name}")
    return frozenset(marks)


def clues(parts: Parts, players: Collection[str]) -> list[Clue]:
    """Words, pairs of words, and what the lexicon found. A name or a number counts only as the kind that it is."""
    words = list(_words(parts, players))
    telling = [word for word in words if word.name not in parts.lexicon.glue]
    forms = [
        Clue(f"'{parts.keys[at]}'", at)
        for name, at in words
        if at is not None and name.isalpha() and name != parts.keys[at]
    ]
    cues = [
        Clue(f"{'meant' if parts.is_meant(cue) else 'unmeant'}: {cue.text}{'' if cue.is_sure else '?'}", cue.start)
        for cue in parts.every_cue
    ]
    return [
        Clue(ALWAYS),
        *words,
        *forms,
        *_pairs(words, " "),
        *_pairs(telling, " ~ "),
        *cues,
        *(Clue(f"sign: {sign.text}", sign.start) for sign in parts.signs),
        Clue(f"unexplained: {len(parts.unexplained).bit_length()}"),
        Clue(f"question: {parts.is_a_question}"),
    ]


@cache
def weights_of(game: str) -> Weights:
    return by_clue(prompts.data(f"{game}/impressions"))


def by_clue(by_mark: Weights) -> Weights:
    """The file has them by mark, which is easier to read."""
    turned: dict[str, dict[str, float]] = defaultdict(dict)
    for mark, weights in by_mark.items():
        for clue, weight in weights.items():
            turned[clue][mark] = weight
    return turned


def _words(parts: Parts, players: Collection[str]) -> Iterator[Clue]:
    slots = _slots(parts, players)
    for at, token in enumerate(parts.tokens):
        if at and token.stretch != parts.tokens[at - 1].stretch:
            yield Clue(",")
        if at not in slots and not token.is_quoted:
            verb = english.verb(token.key)
            yield Clue(verb.bare if verb else english.singular(token.key) or token.key, at)
        elif slots.get(at):
            yield Clue(slots[at], at)


def _slots(parts: Parts, players: Collection[str]) -> dict[int, str]:
    """The words of names and numbers. The first of each has its kind."""
    kinds: dict[Span, str] = dict.fromkeys(parts.numbers, "<number>") | dict.fromkeys(parts.names("assets"), "<asset>")
    kinds |= {one: "<player>" if one.text in players else "<other>" for one in parts.names("people")}
    return {at: kind if at == span.start else "" for span, kind in kinds.items() for at in range(span.start, span.end)}


def _pairs(words: list[Clue], joint: str) -> Iterator[Clue]:
    for first, second in pairwise([Clue("^"), *words, Clue("$")]):
        is_a_word = first.at is not None and not first.name.startswith("<")
        yield Clue(first.name + joint + second.name, first.at if is_a_word or second.at is None else second.at)
