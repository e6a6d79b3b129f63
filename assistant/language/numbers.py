"""Whole numbers, in digits or in words."""

import re
from collections.abc import Sequence

UNITS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SCALES = {"hundred": 100, "thousand": 1000, "million": 1_000_000}
_VALUES = {word: value for value, word in enumerate(UNITS)} | {word: 20 + 10 * at for at, word in enumerate(TENS)}


def read_number(words: Sequence[str], at: int) -> tuple[int, int] | None:
    """The number that starts here and where it ends. It is read whole: "twenty three" is never 20."""
    first, second = [*words[at : at + 2], "", ""][:2]
    if first == "minus" and second != "minus" and (positive := read_number(words, at + 1)):
        return -positive[0], positive[1]
    if re.fullmatch(r"-?\d{1,15}", first):
        value, end = int(first), at + 1
    elif first in TENS and 0 < _VALUES.get(second, 0) < 10:
        value, end = _VALUES[first] + _VALUES[second], at + 2
    elif first in _VALUES:
        value, end = _VALUES[first], at + 1
    elif first == "a" and second in _SCALES:
        value, end = 1, at + 1
    else:
        return None
    if end < len(words) and words[end] in _SCALES:
        return value * _SCALES[words[end]], end + 1
    return value, end


def spell(number: int) -> str:
    """A number from 0 to 99, in words."""
    if number < len(UNITS):
        return UNITS[number]
    tens, units = divmod(number, 10)
    return f"{TENS[tens - 2]} {UNITS[units]}" if units else TENS[tens - 2]
