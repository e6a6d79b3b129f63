"""Words that show what a line of the player's is about. They are in prompts/collision/solo/cues.toml."""

import re
from functools import cache

import prompts


def has_cue(text: str, name: str) -> bool:
    return bool(cue(name).search(text.replace("\u2019", "'")))


@cache
def cue(name: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{prompts.data('collision/solo/cues')['cues'][name]})\b", re.IGNORECASE)
