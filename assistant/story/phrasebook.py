"""The built-in narrator: lines that are right for their page by construction, filled in from the game.

In a line, `{name}` is a fill, `<clean|pub|full>` follows the swearing, and `<mild|gory>` the gore.
A fill called "name again" is used for a second mention.
"""

import re
import zlib
from collections import Counter
from collections.abc import Mapping
from random import Random
from typing import get_args

import prompts
from assistant.storage.preferences import Gore, Swearing
from assistant.story.brief import Brief, Page, Telling
from assistant.story.tone import Tone

_FILL = re.compile(r"\{(\w+)\}")
_VARIANTS = re.compile(r"<([^<>]*)>")
_SENTENCE_START = re.compile(r'(^"?|[.!?]"? "?)$')
_ON_TOPIC, _ABOUT_THIS_GAME = 25, 2  # how much likelier such a line is than a plain one


def tell(brief: Brief, tone: Tone, used: Counter[str], rng: Random) -> Telling:
    """One of the lines that this game has heard least."""
    line = choose(brief.page, tone, used, rng, brief.silent)
    text = fill(line, brief.page.fills, tone)
    if brief.coda:
        text += " " + fill(choose(brief.coda, tone, used, rng, brief.silent), brief.coda.fills, tone)
    return Telling(text, "phrasebook", line_key(line))


def choose(page: Page, tone: Tone, used: Counter[str], rng: Random, silent: bool = False) -> str:
    section = prompts.data(page.book)[page.section]
    weights: dict[str, int] = {
        line: _ABOUT_THIS_GAME if len(fills_in(line)) > 1 else 1 for line in section.get("any", ())
    }
    on_topic = section.get(page.topic) or [line for line in weights if page.topic in fills_in(line)]
    weights |= dict.fromkeys(on_topic, _ON_TOPIC)
    fitting = [
        line
        for line in weights
        if fills_in(line) <= page.fills.keys()
        and not (silent and '"' in line)
        and not tone.forbids(_in_tone(line, tone))
    ]
    if not fitting:
        return str(prompts.data("phrasebook")["nothing_fits"])
    least = min(used[line_key(line)] for line in fitting)
    fresh = [line for line in fitting if used[line_key(line)] == least]
    return rng.choices(fresh, [weights[line] for line in fresh])[0]


def fill(line: str, fills: Mapping[str, str], tone: Tone) -> str:
    def filling(blank: re.Match[str]) -> str:
        is_a_repeat = blank[0] in blank.string[: blank.start()]
        value = (is_a_repeat and fills.get(f"{blank[1]} again")) or fills[blank[1]]
        return value[:1].upper() + value[1:] if _SENTENCE_START.search(blank.string, 0, blank.start()) else value

    return _FILL.sub(filling, _in_tone(line, tone))


def fills_in(line: str) -> set[str]:
    return set(_FILL.findall(line))


def line_key(line: str) -> str:
    return f"{zlib.crc32(line.encode()):08x}"


def _in_tone(line: str, tone: Tone) -> str:
    def variant(markup: re.Match[str]) -> str:
        variants = markup[1].split("|")
        levels = get_args(Swearing if len(variants) == 3 else Gore)
        return variants[levels.index(tone.swearing if len(variants) == 3 else tone.gore)]

    return " ".join(_VARIANTS.sub(variant, line).split())
