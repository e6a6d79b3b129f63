"""A stretch of speech, with the recogniser's guesses at it."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import product

from assistant.speech.model import Guess
from assistant.speech.sound import BYTES_A_SECOND, RATE

_JOINED = 20  # guesses kept when two halves are put together
_RUN_UP_S = 0.06
_LONGEST_DESCRIPTION_S = 6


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

    @property
    def seconds(self) -> float:
        return len(self.pcm) / BYTES_A_SECOND

    def opens_with(self, words: Collection[str]) -> bool:
        return any(word in words for guess in self.guesses[:1] for word in guess.words[:1])

    def ends_with(self, words: Collection[str]) -> bool:
        return any(word in words for guess in self.guesses[:1] for word in guess.words[-1:])

    def sound_from(self, start: float) -> bytes:
        return self.pcm[2 * round(max(0, start - _RUN_UP_S) * RATE) :][: _LONGEST_DESCRIPTION_S * BYTES_A_SECOND]
