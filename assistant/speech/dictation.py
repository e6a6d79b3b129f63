"""Words that no grammar could list, taken down freely; and which of them can be trusted."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import takewhile

from assistant.language import english
from assistant.language.words import PLAIN_WORDS, keys, listed
from assistant.speech.model import Guess

_CLOSE = 2.0  # a guess that trails the best by less casts doubt on every word that it lacks
_NEED_MORE = PLAIN_WORDS | listed(
    """about behind by doing down getting going having into making off over past putting taking through try trying
    under up"""
)

Dictate = Callable[[bytes], list[Guess]]


@dataclass(frozen=True)
class Dictation:
    guesses: Sequence[Guess]  # best first
    also_heard: Sequence[str] = ()  # by the grammar, in the same sound

    @cached_property
    def close(self) -> list[Guess]:
        return [guess for guess in self.guesses if guess.score >= self.guesses[0].score - _CLOSE]

    @property
    def text(self) -> str:
        return self.guesses[0].text if self.guesses else ""

    @property
    def is_beyond_doubt(self) -> bool:
        return len({keys(guess.text) for guess in self.close}) == 1

    @property
    def doubtful(self) -> frozenset[str]:
        return frozenset(key for key in keys(self.text) if not self._vouches_for(key))

    def trusted(self, description: str) -> str:
        """As far as its first doubtful word, and back to where it makes sense."""
        words = description.split()
        kept = list(takewhile(lambda word: all(map(self._vouches_for, keys(word))), words))
        while kept and kept != words and _NEED_MORE.issuperset(keys(kept[-1])):
            kept.pop()
        return " ".join(kept) if kept[1:] or kept == words or english.is_ing("".join(kept)) else ""

    def _vouches_for(self, key: str) -> bool:
        """Every close guess has the word, or one has and so has the grammar. Small words are not worth doubting."""
        votes = [_stem(key) in map(_stem, keys(guess.text)) for guess in self.close]
        is_seconded = any(votes) and _stem(key) in map(_stem, keys(" ".join(self.also_heard)))
        return key in PLAIN_WORDS or (any(votes) and all(votes)) or is_seconded


def patched(dictated: Guess, by_the_grammar: Guess, knows_better: Callable[[str], bool]) -> Guess:
    """Dictation, with the grammar's words wherever the two differ over something that the grammar knows better."""
    words: list[tuple[str, float]] = []
    for _, start, end, other_start, other_end in SequenceMatcher(
        None, dictated.words, by_the_grammar.words
    ).get_opcodes():
        ours = list(zip(by_the_grammar.words, by_the_grammar.starts, strict=True))[other_start:other_end]
        theirs = list(zip(dictated.words, dictated.starts, strict=True))[start:end]
        words += ours if any(knows_better(word) for word, _ in ours) else theirs
    return Guess(tuple(word for word, _ in words), tuple(start for _, start in words), dictated.score)


def _stem(key: str) -> str:
    return verb.bare if (verb := english.guess(key)) else key
