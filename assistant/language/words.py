"""A line of text as words, and the small words of English that the parser must know."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from rules.names import fold

# To `re`, the vowel signs of Indian and South-East Asian scripts are not letters.
_SIGNS = r"\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0dff\u0e31-\u0e4e\u0eb1-\u0ecd\u102b-\u103e"
_LETTERS = rf"(?:[^\W_]|[{_SIGNS}\u17b6-\u17d3])+"
_WORD = re.compile(rf"(?<!\S)-\d+|\d*\.\d+|{_LETTERS}(?:['\u2019\u2018`\u00b4]{_LETTERS})*")
_ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\))")
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")


def listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


FILLERS = (
    *("ok", "okay", "right", "righto", "alright", "all right", "so", "well", "fine", "yeah", "yes", "yep", "sure"),
    *("oh", "ah", "um", "uh", "er", "erm", "hmm", "hey", "and", "then", "now", "please", "actually", "anyway", "look"),
    *(
        "go on",
        "come on",
        "sod it",
        "what the hell",
        "in that case",
        "let's",
        "I think",
        "I guess",
        "sorry",
        "wait",
        "no wait",
        "let's do a",
        "I reckon",
    ),
)
AFTERTHOUGHTS = ("please", "then", "now", "thanks", "mate")

# No name that somebody merely mistyped holds one of these.
SMALL_WORDS = listed(
    """a all an and any anybody anyone are as at be but by can cant could did didnt do does doesnt dont ever everybody
    everyone everything for from had has have he her him his how i if imagine in is isnt it its just last maybe me
    might much must my never no nobody not nothing of on or our perhaps probably say shall she should so somebody
    someone something suppose than that their them then there they this to too unless us was we were what when where
    whether which who why will with wont would you your always often usually sometimes almost nearly"""
)
PLAIN_WORDS = SMALL_WORDS | {"the"}  # alone, none of these tells one name or sentence from another


class Word(NamedTuple):
    key: str
    start: int
    end: int
    gap: str  # what stands between it and the word before

    @property
    def follows_a_mark(self) -> bool:
        return "," in self.gap or ":" in self.gap


def tidy(text: str) -> str:
    """One line of plain text, with nothing in it that a terminal would obey."""
    return " ".join(_INVISIBLE.sub(" ", _ESCAPE.sub("", unicodedata.normalize("NFC", text))).split())


def split(text: str) -> list[Word]:
    words, previous_end = [], 0
    for found in _WORD.finditer(text):
        spelling = found.group()
        key = spelling if spelling[0] == "-" or "." in spelling else fold(spelling)
        words.append(Word(key, found.start(), found.end(), text[previous_end : found.start()]))
        previous_end = found.end()
    return words


@lru_cache(maxsize=4096)
def keys(text: str) -> tuple[str, ...]:
    return tuple(word.key for word in split(text))


def series(items: list[str] | tuple[str, ...], conjunction: str = "and") -> str:
    """The items as English lists them: "a, b and c"."""
    *rest, last = items or [""]
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def stem(word: str) -> str:
    """Enough of a word to match its plural and its -ing and -ed forms."""
    for ending in ("ing", "ed", "s"):
        if word.endswith(ending) and len(word) >= len(ending) + 3:
            word = word.removesuffix(ending)
            break
    word = word.removesuffix("e") if len(word) > 3 else word
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] else word
