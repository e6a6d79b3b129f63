"""Words that the model knows, strung together to sound like one that it does not."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache
from heapq import nsmallest
from itertools import combinations, pairwise, product
from string import ascii_lowercase

from jellyfish import metaphone
from rapidfuzz.distance import Levenshtein

_KEPT = 6
_KEPT_FOR_A_PIECE = 3
_MOST_PIECES = 3
_LONGEST_WORD = 24
# A name from elsewhere is said both as it is spelt and as it is at home.
_AT_HOME = (("rz", "zh"), ("cz", "ch"), ("sz", "sh"), ("oj", "oy"), ("aj", "ai"), ("w", "v"), ("bh", "v"), ("mh", "v"))
_NOT_ENGLISH = re.compile(r"rz|cz|sz|[bm]h|j[^aeiouy]|iew$|^[zx][^aeiouy]|^x|^ng|^t[sz]|q[^u]")


def looks_foreign(word: str) -> bool:
    """Whether a table may well say it otherwise than the model's dictionary does."""
    return bool(_NOT_ENGLISH.search(word))


def soundalikes(word: str, knows: Callable[[str], bool]) -> list[str]:
    """Phrases to listen for in place of the word, likeliest first: "rat face" for "ratface"."""
    plain = unicodedata.normalize("NFKD", word.casefold())
    spelt = at_home = "".join(letter for letter in plain if letter in ascii_lowercase)[:_LONGEST_WORD]
    for foreign, english in _AT_HOME:
        at_home = at_home.replace(foreign, english)

    @cache
    def nearest(piece: str) -> list[str]:
        known = {near for near in _within_one_edit(piece) if knows(near)}
        return nsmallest(_KEPT_FOR_A_PIECE, known, key=lambda near: (_distance(near, piece), near))

    costs = {
        " ".join(words): _distance("".join(words), spelling) + len(words) + _scraps(words)
        for spelling in (at_home, spelt)
        for pieces in _splits(spelling)
        for words in product(*map(nearest, pieces))
        if word not in words
    }
    return nsmallest(_KEPT, costs, key=lambda phrase: (costs[phrase], phrase))


def _scraps(words: tuple[str, ...]) -> int:
    """A word of two letters is often read out as letters, and is heard everywhere in talk."""
    return sum(len(word) < 3 for word in words[1:]) + (len(words[0]) == 2)


def _distance(one: str, other: str) -> int:
    return Levenshtein.distance(one, other) + Levenshtein.distance(metaphone(one), metaphone(other))


def _splits(spelling: str) -> Iterator[list[str]]:
    for count in range(min(_MOST_PIECES, len(spelling))):
        for cuts in combinations(range(1, len(spelling)), count):
            yield [spelling[start:end] for start, end in pairwise((0, *cuts, len(spelling)))]


def _within_one_edit(piece: str) -> Iterator[str]:
    yield piece
    if len(piece) >= 3:  # one edit would make anything of a shorter piece
        for at, letter, dropped in product(range(len(piece) + 1), ("", *ascii_lowercase), (0, 1)):
            yield piece[:at] + letter + piece[at + dropped :]
