"""Proposing names that clash with nobody in the cast."""

from collections.abc import Callable, Iterable, Sequence
from random import Random

import jellyfish
from rapidfuzz import fuzz

import prompts
from assistant.gamekit.game import Gimmick
from assistant.language.words import PLAIN_WORDS, keys
from assistant.story.guard import off_tone
from assistant.story.tone import Tone

_TRIES = 400
_LONGEST_NAME = 40


def invent(
    inventor: Callable[[str, Random], Gimmick], cast: Sequence[str], role: str, tone: Tone, rng: Random, count: int
) -> list[Gimmick]:
    return distinct((inventor(role, rng) for _ in range(_TRIES)), cast, tone, count)


def distinct(candidates: Iterable[Gimmick], cast: Sequence[str], tone: Tone, count: int) -> list[Gimmick]:
    """The first few that nobody, and no speech model, would take for one of the cast or for each other."""
    taken = {word: jellyfish.metaphone(word) for name in cast for word in _telling_words(name)}
    chosen: list[Gimmick] = []
    for candidate in candidates:
        words = {word: jellyfish.metaphone(word) for word in _telling_words(candidate.name)}
        clashes = any(
            sound == other_sound or fuzz.ratio(word, other) >= 75
            for word, sound in words.items()
            for other, other_sound in taken.items()
        )
        if words and not clashes and not off_tone(f"{candidate.name}: {candidate.reason}", tone):
            chosen.append(candidate)
            taken |= words
        if len(chosen) == count:
            break
    return chosen


def is_usable(name: str) -> bool:
    """Of an LLM's: it is plain, short, and nobody's from the films."""
    letters = "".join(keys(name))
    is_borrowed = any("".join(keys(known)) in letters for known in prompts.data("borrowed_names")["names"])
    is_plain = all(letter.isalpha() or letter in " '\u2019.-" for letter in name)
    return is_plain and not is_borrowed and len(name) <= _LONGEST_NAME


def _telling_words(name: str) -> list[str]:
    return [word for word in keys(name) if word not in PLAIN_WORDS]
