"""Gimmick names: an ordinary name joined to something odd, or else one blunt word."""

from random import Random
from typing import Any

import prompts
from assistant.gamekit.game import Gimmick
from assistant.games.collision.story.blanks import first_names
from assistant.language.words import keys, stem

_PATTERNS = {"before": "{word} {first}", "the": "{first} the {word}", "after": "{first} {word}", "blunt": "{name}"}
_PATTERN_WEIGHTS = (3, 3, 2, 1)
_FOR_THIS_ROLE, _FOR_ANYBODY, _FOR_ANOTHER_ROLE = 400, 20, 1  # how likely each gimmick is


def invent(role: str, rng: Random, sex: str = "") -> Gimmick:
    parts = prompts.data("collision/names")
    said = set(map(stem, keys(role)))
    roles = {name for name, words in parts["roles"].items() if any(set(map(stem, keys(w))) <= said for w in words)}
    pattern = rng.choices(list(_PATTERNS), _PATTERN_WEIGHTS)[0]
    weights = [_likelihood(set(part.get("roles", ())), roles) for part in parts[pattern]]
    gimmick: dict[str, Any] = rng.choices(parts[pattern], weights)[0]
    alliterative = [first for first in first_names(sex) if first[0] == gimmick.get("word", " ")[0]]
    first = rng.choice(alliterative if alliterative and rng.random() < 0.4 else first_names(sex))
    return Gimmick(_PATTERNS[pattern].format(first=first, **gimmick), gimmick["reason"])


def sex_of(name: str) -> str:
    """By any of our first names that is in it."""
    return next((sex for sex in ("women", "men") if not set(name.split()).isdisjoint(first_names(sex))), "")


def belies(name: str, sex: str) -> bool:
    return bool(sex) and sex_of(name) not in ("", sex)


def _likelihood(suits: set[str], roles: set[str]) -> int:
    return _FOR_THIS_ROLE if suits & roles else _FOR_ANOTHER_ROLE if suits else _FOR_ANYBODY
