"""Proposing names that clash with nobody in the cast."""

from collections.abc import Callable, Iterable, Sequence
from random import Random

import jellyfish
from rapidfuzz import fuzz

from assistant.gamekit.game import Gimmick
from assistant.language.words import PLAIN_WORDS, keys
from assistant.story.guard import off_tone
from assistant.story.tone import Tone

_TRIES = 400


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


def _telling_words(name: str) -> list[str]:
    return [word for word in keys(name) if word not in PLAIN_WORDS]
