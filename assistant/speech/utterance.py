"""A stretch of speech, with the recogniser's guesses at it."""

import math
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import product

from assistant.speech.model import ALTERNATIVES, Guess
from assistant.speech.sound import BYTES_A_SECOND, RATE

_JOINED = 20  # guesses kept when two halves are put together
_UNLISTED = 0.5  # how far below the last guess listed an unlisted one is taken to be
_CLEARLY = 1.5
_RUN_UP_S = 0.06
_LONGEST_DICTATION_S = 15


@dataclass(frozen=True)
class Utterance:
    pcm: bytes
    guesses: list[Guess]  # best first
    is_faint: bool = False  # it barely stood out from the noise

    def __add__(self, later: "Utterance") -> "Utterance":
        joined = [
            Guess(a.words + b.words, a.starts + tuple(self.seconds + start for start in b.starts), a.score + b.score)
            for a, b in product(self.guesses, later.guesses)
        ]
        joined.sort(key=lambda guess: -guess.score)
        return Utterance(self.pcm + later.pcm, joined[:_JOINED], self.is_faint or later.is_faint)

    def pooled(self, second_opinion: list[Guess]) -> "Utterance":
        """With each guess scored by the mean of two decodings of the same sound."""
        first, second = _shortfalls(self.guesses), _shortfalls(second_opinion)
        guesses = {guess.words: guess for guess in (*second_opinion, *self.guesses)}
        means = (replace(guess, score=(first[words] + second[words]) / 2) for words, guess in guesses.items())
        return replace(self, guesses=sorted(means, key=lambda guess: -guess.score))

    @property
    def seconds(self) -> float:
        return len(self.pcm) / BYTES_A_SECOND

    @property
    def is_a_noise(self) -> bool:
        """A plate or a die, in which no word comes near to silence."""
        return not any(guess.words for guess in self.guesses if guess.score > self.guesses[0].score - _CLEARLY)

    @property
    def floor(self) -> float:
        """The most that a guess could score, and not be listed."""
        return self.guesses[-1].score - _UNLISTED if len(self.guesses) >= ALTERNATIVES else -math.inf

    def opens_with(self, words: Collection[str]) -> bool:
        return any(word in words for guess in self.guesses[:1] for word in guess.words[:1])

    def ends_with(self, words: Collection[str]) -> bool:
        return any(word in words for guess in self.guesses[:1] for word in guess.words[-1:])

    def sound_from(self, start: float) -> bytes:
        return self.pcm[2 * round(max(0, start - _RUN_UP_S) * RATE) :][: _LONGEST_DICTATION_S * BYTES_A_SECOND]


def _shortfalls(guesses: list[Guess]) -> dict[tuple[str, ...], float]:
    listed = {guess.words: guess.score - guesses[0].score for guess in guesses}
    return defaultdict(lambda: min(listed.values(), default=0) - _UNLISTED, listed)
