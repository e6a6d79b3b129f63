"""Names that belong in Britain."""

from random import Random

import prompts
from assistant.gamekit.game import Gimmick
from assistant.language.words import keys, listed
from rules.anarchy.state import Kind

_KINDS: dict[Kind, frozenset[str]] = {
    "official": listed("official officials inspector officer police policeman hunter agent minister detective"),
    "anarchist": listed("anarchist anarchists rebel member comrade"),
}


def kind_of(role: str) -> Kind:
    return next((kind for kind, words in _KINDS.items() if words.intersection(keys(role))), "other")


def invent(role: str, rng: Random) -> Gimmick:
    parts = prompts.data("anarchy/names")
    kind = kind_of(role) if role else rng.choice(list(parts["reasons"]))
    first = rng.choice(parts["ranks" if kind == "official" else "first"])
    return Gimmick(f"{first} {rng.choice(parts['last'])}", rng.choice(parts["reasons"][kind]))
