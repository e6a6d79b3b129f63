"""The phrasebook's lines: text with blanks, what it needs, and what it leaves.

{who}                   a blank that must be filled; "who again" is used for a second mention, if it is given
{boss:a local face}     a blank with its stand-in
[it gives|they give]    agrees with {thing}
<clean|pub|full>        follows the swearing, and <mild|gory> the gore
... => witness: {boss}  the thread that the line leaves
... => settled          it is the end of the thread that it brings back
"""

import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Literal, get_args

import prompts
from assistant.storage.preferences import Gore, Swearing
from assistant.story.tone import Tone

Mood = Literal["silly", "dark"]

_BLANK = re.compile(r"\{(\w+)(?::([^{}]*))?\}")
_BY_TONE = re.compile(r"<([^<>]*)>")
_BY_NUMBER = re.compile(r"\[([^][|]*)\|([^][]*)\]")
_SENTENCE_START = re.compile(r'(^"?|[.!?]"? "?|, ")$')


@dataclass(frozen=True)
class Blanks:
    values: Mapping[str, str] = field(default_factory=dict)
    is_plural: bool = False  # of {thing}

    def __or__(self, more: Mapping[str, str]) -> "Blanks":
        return Blanks({**self.values, **more}, self.is_plural)


@dataclass(frozen=True)
class Line:
    source: str
    mood: Mood | None = None

    @cached_property
    def key(self) -> str:
        return f"{zlib.crc32(self.source.encode()):08x}"

    @cached_property
    def needs(self) -> frozenset[str]:
        return frozenset(blank[1] for blank in _BLANK.finditer(self.source) if blank[2] is None)

    @property
    def settles(self) -> bool:
        return self.source.endswith(" => settled")

    def text(self, blanks: Blanks, tone: Tone) -> str:
        return fill(self.source.partition(" => ")[0], blanks, tone)

    def leaves(self, blanks: Blanks, tone: Tone) -> str:
        return fill(self.source.partition(" => ")[2], blanks, tone)

    def could_give(self, text: str) -> bool:
        """Whether the text is this line, with anything at all in its blanks."""
        fixed = re.split(r"\{[^{}]*\}|\[[^][]*\]|<[^<>]*>", self.source)
        return bool(re.fullmatch(".*?".join(re.escape(part.strip()) for part in fixed), text, re.IGNORECASE))

    def unfilled(self, tone: Tone) -> str:
        """Its own words alone, without the players'."""
        return _BLANK.sub(lambda blank: blank[2] or "", _in_tone(self.source, tone))


@cache
def lines(book: str, section: str, topic: str = "any") -> tuple[Line, ...]:
    """One list of a phrasebook that has a table of lists for each section."""
    return tuple(map(Line, prompts.load(book, dict[str, dict[str, list[str]]]).get(section, {}).get(topic, ())))


def fill(text: str, blanks: Blanks, tone: Tone) -> str:
    """The players' words go in last, so that nothing in them is taken for markup."""

    def filling(blank: re.Match[str]) -> str:
        is_a_repeat = blank[0] in blank.string[: blank.start()]
        value = (is_a_repeat and blanks.values.get(f"{blank[1]} again")) or blanks.values.get(blank[1]) or blank[2]
        return value[:1].upper() + value[1:] if _SENTENCE_START.search(blank.string, 0, blank.start()) else value

    agreeing = _BY_NUMBER.sub(lambda forms: forms[2 if blanks.is_plural else 1], _in_tone(text, tone))
    return _BLANK.sub(filling, agreeing)


def _in_tone(text: str, tone: Tone) -> str:
    def variant(markup: re.Match[str]) -> str:
        variants = markup[1].split("|")
        levels = get_args(Swearing if len(variants) == 3 else Gore)
        return variants[levels.index(tone.swearing if len(variants) == 3 else tone.gore)]

    return " ".join(_BY_TONE.sub(variant, text).split())
