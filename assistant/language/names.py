"""Finding who is meant by a name, a part of one, or a slip of one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

import jellyfish
from rapidfuzz import fuzz, process

from assistant.language.words import PLAIN_WORDS, SMALL_WORDS, keys, split

Roster = Mapping[str, tuple[str, ...]]  # for each kind of name in a game, the full names
Aliases = tuple[tuple[str, str], ...]  # (full name, another way to say it)

_CLOSE = 70


class NameIndex:
    """Names by their letters alone, so that accents, apostrophes, hyphens and spaces make no difference."""

    def __init__(self, names: Sequence[str], aliases: Aliases = ()) -> None:
        self.names = names
        self._meanings: dict[str, dict[str, None]] = defaultdict(dict)
        self.spellings: dict[str, None] = {}
        for name, spelling in [*zip(names, names, strict=True), *aliases]:
            if name in names:
                for part in short_forms(spelling):
                    self.spellings[part] = None
                    self._meanings["".join(keys(part))][name] = None
        self._meanings = {**self._meanings, **{"".join(keys(name)): {name: None} for name in names}}  # exact wins
        self.most_words = 2 + max((len(keys(spelling)) for spelling in self.spellings), default=0)

    def find(self, words: Sequence[str]) -> tuple[str, ...]:
        """Everyone whom these words could mean."""
        found = self._meanings.get("".join(words))
        if not found and len(words) > 1 and words[0] == "the":
            found = self._meanings.get("".join(words[1:]))
        return tuple(found or ())

    def nearest(self, words: Sequence[str]) -> tuple[str, ...]:
        """The few names that these words might be a slip for."""
        letters = "".join(words)
        close = process.extract(letters, list(self._meanings), scorer=fuzz.ratio, score_cutoff=_CLOSE)
        best = [form for form, score, _ in close if score >= close[0][1] - 10]
        sound = jellyfish.metaphone(letters)
        alike = best or [form for form in self._meanings if sound and jellyfish.metaphone(form) == sound]
        return tuple(dict.fromkeys(name for form in alike for name in self._meanings[form]))[:4]

    def mentioned(self, text: str) -> list[str]:
        """Those whom a text names beyond doubt, in the order that it names them."""
        found = (self.find([word]) or self.find([word.removesuffix("s")]) for word in keys(text))
        return list(dict.fromkeys(names[0] for names in found if len(names) == 1))


@lru_cache(maxsize=32)
def name_index(names: tuple[str, ...], aliases: Aliases = ()) -> NameIndex:
    return NameIndex(names, aliases)


def is_a_name(text: str) -> bool:
    """Whether a line that is no sentence is likelier a name than a remark."""
    words = keys(text)
    small = SMALL_WORDS - {"will"}
    has_capitals = all(word[0].isupper() for word in text.split() if keys(word) and keys(word)[0] not in PLAIN_WORDS)
    reads_as_one = small.isdisjoint(words) or (
        has_capitals and len(words) > 1 and small.isdisjoint(words[:1] + words[-1:])
    )
    return 0 < len(words) <= 5 and reads_as_one and set("?,:").isdisjoint(text)


def short_forms(name: str) -> Iterator[str]:
    """The name, and each run of its words that could stand for it."""
    yield name
    words = split(name)
    for at, first in enumerate(words):
        for last in words[at:]:
            starts_well = _stands_alone(name, first.key) or first.key == "the"
            is_an_owner = last is not words[-1] and name[: last.end].endswith(("'s", "\u2019s"))  # in "Jo's son Al"
            if starts_well and _stands_alone(name, last.key) and not is_an_owner:
                yield name[first.start : last.end]


def _stands_alone(name: str, key: str) -> bool:
    is_a_first_name = key in ("will", "an") and key.capitalize() in name
    return is_a_first_name or key not in PLAIN_WORDS
