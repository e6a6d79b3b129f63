"""Between words as the game spells them and words as the model can hear them."""

import re
from collections.abc import Callable, Collection
from itertools import islice, product

from assistant.language.numbers import spell
from assistant.language.words import split
from assistant.speech.model import Guess
from assistant.speech.soundalikes import looks_foreign, soundalikes

_MOST_SAYINGS = 3  # of a phrase; a word alone gets all of its own


class Lexicon:
    """`reserved` words already mean something, so none of them can stand in for another word."""

    def __init__(self, knows: Callable[[str], bool], reserved: Collection[str]) -> None:
        self.knows = knows
        self.hard_names: dict[str, list[str]] = {}  # words of names that it may not hear, with their stand-ins
        self._stand_ins: dict[str, list[str]] = {}
        self._reserved = reserved
        self._meant: dict[tuple[str, ...], str] = {}
        self._names: set[str] = set()

    def sayings(self, phrase: str, is_a_name: bool = False) -> list[str]:
        """The ways in which the model may hear a phrase."""
        words = [phrase[word.start : word.end].lower().replace("\u2019", "'") for word in split(phrase)]
        ways = [self._ways(word, is_a_name) for word in words]
        if is_a_name:
            self._names.update(piece for way in ways for said in way for piece in said.split())
        return [" ".join(way) for way in islice(product(*ways), _MOST_SAYINGS if ways[1:] else None)]

    def is_a_name(self, word: str) -> bool:
        return word in self._names

    def restore(self, guess: Guess) -> Guess:
        """The guess with its words as the game spells them."""
        words, starts, at = [], [], 0
        while at < len(guess.words):
            length = next((n for n in (3, 2) if guess.words[at : at + n] in self._meant), 1)
            words.append(self._meant.get(guess.words[at : at + length], guess.words[at]))
            starts.append(guess.starts[at])
            at += length
        return Guess(tuple(words), tuple(starts), guess.score)

    def _ways(self, word: str, is_a_name: bool) -> list[str]:
        itself = [word] if self.knows(word) else []
        if itself and not (is_a_name and looks_foreign(word)):
            return itself
        if word not in self._stand_ins:
            self._stand_ins[word] = [said for said in self._work_out(word) if said != word and self._is_free(said)]
            self._meant |= {tuple(said.split()): word for said in self._stand_ins[word]}
        if is_a_name and not word.endswith("'s"):
            self.hard_names[word] = self._stand_ins[word]
        return itself + self._stand_ins[word]

    def _work_out(self, word: str) -> list[str]:
        return [spell(int(word))] if re.fullmatch(r"[0-9]{1,2}", word) else soundalikes(word, self.knows)

    def _is_free(self, said: str) -> bool:
        return said not in self._reserved and tuple(said.split()) not in self._meant
