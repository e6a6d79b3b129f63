"""Names that belong in Britain."""

from random import Random

import prompts
from assistant.gamekit.game import Gimmick
from assistant.gamekit.phrasing import word_list
from assistant.language.words import keys, listed
from rules.anarchy.state import Kind

_KINDS: dict[Kind, frozenset[str]] = {
    "official": listed("official officials inspector officer police policeman hunter agent minister detective")
    | word_list("hunters"),
    "anarchist": listed("anarchist anarchists rebel member comrade"),
}


def kind_of(role: str) -> Kind:
    return next((kind for kind, words in _KINDS.items() if words.intersection(keys(role))), "other")


def first_names(sex: str = "") -> list[str]:
    by_sex = prompts.data("anarchy/names")["first"]
    return list(by_sex[sex]) if sex else sorted(name for names in by_sex.values() for name in names)


def belies(name: str, sex: str) -> bool:
    """Whether it opens with one of our first names for the other sex."""
    return bool(sex) and name.split()[0] in set(first_names()) - set(first_names(sex))


def invent(role: str, rng: Random, sex: str = "") -> Gimmick:
    parts = prompts.data("anarchy/names")
    kind = kind_of(role) if role else rng.choice(list(parts["reasons"]))
    first = rng.choice(parts["ranks"] if kind == "official" else first_names(sex))
    return Gimmick(f"{first} {rng.choice(parts['last'])}", rng.choice(parts["reasons"][kind]))
