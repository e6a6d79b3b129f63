"""Between words as the game spells them and words as the model can hear them."""

import re
from collections.abc import Callable, Collection
from itertools import islice, product

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from assistant.language.numbers import spell
from assistant.language.words import split
from assistant.speech.decoys import decoys
from assistant.speech.model import UNKNOWN, Guess
from assistant.speech.soundalikes import looks_foreign, soundalikes

_MOST_SAYINGS = 3  # of a phrase; a word alone gets all of its own
_LONG_ENOUGH = 5  # letters, for a name that everyday words are unlikely to spell by chance
_ALIKE = 55  # out of 100


class Lexicon:
    """`reserved` words mean something in the game, so none of them can stand in for another word."""

    def __init__(self, knows: Callable[[str], bool], reserved: Collection[str]) -> None:
        self.knows = knows
        self.hard_names: dict[str, list[str]] = {}  # words of names that the model may not hear, with their stand-ins
        self._reserved = reserved
        self._everyday = {*decoys("commonest"), *decoys("common")}
        self._stand_ins: dict[str, list[str]] = {}
        self._meant: dict[tuple[str, ...], str] = {}
        self._telltales: dict[str, str] = {}  # pieces of stand-ins that are heard for no other reason
        self._in_names: set[str] = set()

    def sayings(self, phrase: str, is_a_name: bool = False) -> list[str]:
        """The ways in which the model may hear a phrase."""
        words = [phrase[word.start : word.end].lower().replace("\u2019", "'") for word in split(phrase)]
        ways = [self._ways(word, is_a_name) for word in words]
        if is_a_name:
            self._in_names.update(piece for way in ways for said in way for piece in said.split())
        return [" ".join(way) for way in islice(product(*ways), _MOST_SAYINGS if ways[1:] else None)]

    def is_in_a_name(self, word: str) -> bool:
        return word in self._in_names

    def restore(self, guess: Guess) -> Guess:
        """The guess with its words as the game spells them."""
        words, starts, at = [], [], 0
        while at < len(guess.words):
            word, length = self._word_at(guess.words[at:])
            words.append(word)
            starts.append(guess.starts[at])
            at += length
        return Guess(tuple(words), tuple(starts), guess.score)

    def _word_at(self, heard: tuple[str, ...]) -> tuple[str, int]:
        for run in (heard[:3], heard[:2], heard[:1]):
            if run in self._meant:
                return self._meant[run], len(run)
        pair = heard[:2]  # the model often gets one half of a hard name, and an everyday word for the other
        if pair[1:] and not any(word in self._reserved or word == UNKNOWN for word in pair):
            for word in filter(None, map(self._telltales.get, pair)):
                if heard[1:3] not in self._meant and fuzz.ratio("".join(pair), word) >= _ALIKE:
                    return word, 2
            for name in sorted(
                self._in_names.difference(pair)
            ):  # or two everyday words that spell it, but for a letter
                if len(name) >= _LONG_ENOUGH and Levenshtein.distance("".join(pair), name, score_cutoff=1) <= 1:
                    return name, 2
        return heard[0], 1

    def _ways(self, word: str, is_a_name: bool) -> list[str]:
        itself = [word] if self.knows(word) else []
        if itself and not (is_a_name and looks_foreign(word)):
            return itself
        if word not in self._stand_ins:
            self._learn(word)
        if is_a_name and not word.endswith("'s"):
            self.hard_names[word] = self._stand_ins[word]
        return itself + self._stand_ins[word]

    def _learn(self, word: str) -> None:
        found = [spell(int(word))] if re.fullmatch(r"[0-9]{1,2}", word) else soundalikes(word, self.knows)
        self._stand_ins[word] = [said for said in found if self._is_free(said)]
        for said in self._stand_ins[word]:
            self._meant[tuple(said.split())] = word
            rare = (piece for piece in said.split() if len(piece) > 2 and piece not in self._everyday)
            self._telltales = dict.fromkeys(rare, word) | self._telltales

    def _is_free(self, said: str) -> bool:
        return not (said in self._reserved or said in self._everyday or tuple(said.split()) in self._meant)
