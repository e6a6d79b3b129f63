"""When two names are the same name."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

LONGEST_NAME = 80

# Letters that Unicode does not decompose, but that people type without their stroke.
_STROKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "\u0131": "i"})


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """Only the letters and digits, without case or accents."""
    plain = unicodedata.normalize("NFKD", text).casefold().translate(_STROKED)
    return "".join(letter for letter in plain if (letter.isalnum() and letter != "\u02bc") or _is_spelling(letter))


def _is_spelling(mark: str) -> bool:
    """In the scripts from Devanagari on, a mark is a vowel or a voicing, and no accent."""
    return unicodedata.category(mark)[0] == "M" and "\u0900" <= mark <= "\u309a" and not "\u1ab0" <= mark <= "\u20ff"


def is_usable(name: str) -> bool:
    return len(name) <= LONGEST_NAME and any(letter.isalpha() for letter in fold(name))


def namesake(name: str, others: Iterable[str]) -> str | None:
    return next((other for other in others if fold(other) == fold(name)), None)
