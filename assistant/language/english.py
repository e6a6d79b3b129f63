"""The forms of English verbs and nouns, from a word list and a few spelling rules."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

import prompts
from assistant.language.words import listed

Form = Literal["bare", "s", "past", "ing"]

_ONE_SHORT_SYLLABLE = re.compile(r"(?:[^aeiou]|qu)*[aeiou][^aeiouwxy]")
_LOST_AN_E = re.compile(
    r"([^aeiou][aiou]?[stz]?[cv]|[iy][sz]|[^aeiou][ua]t|[iu]at|sc[ai]l|[^aeioul]l|[dr]g|u|[^aeiou][ui][rd]|[aeiou]{2}[sz])$"
)
_NOT_ING = listed(
    """anything bling bring building ceiling darling during evening everything king morning nothing pudding ring sibling
    sing something spring sterling string swing thing viking wedding wing"""
)
_PLURALS = listed("children feet geese men mice people police teeth women henchmen policemen staff")


class Verb(NamedTuple):
    bare: str
    form: Form


@dataclass(frozen=True)
class _Lists:
    irregular: str
    doubling: str
    regular: str
    states: str
    nouns: dict[str, str]


def verb(word: str) -> Verb | None:
    """For a word in lower case that is a form of a verb on the list."""
    return _forms().get(word)


def guess(word: str) -> Verb | None:
    """For a word that stands where a verb must. One that is not on the list is taken apart by its spelling."""
    if known := verb(word):
        return known
    if is_ing(word):
        return Verb(_restored(word[:-3]), "ing")
    if word.endswith("ed") and len(word) > 4:
        return Verb(word[:-3] + "y" if word.endswith("ied") else _restored(word[:-2]), "past")
    if word.endswith("s") and not word.endswith(("ss", "us", "is", "as")) and len(word) > 3:
        return Verb(singular(word), "s")
    return None


def is_ing(word: str) -> bool:
    is_a_verb = (known := verb(word)) and known.form == "ing"
    return bool(is_a_verb) or (word.endswith("ing") and len(word) > 4 and word not in _NOT_ING)


def is_a_state(bare: str) -> bool:
    return bare in _states()


def ing(bare: str) -> str:
    if bare.endswith("ie"):
        return bare[:-2] + "ying"
    keeps_its_e = bare.endswith(("ee", "oe", "ye")) or bare in ("be", "singe")
    return (bare if keeps_its_e else _before_an_ending(bare)) + "ing"


def third_person(bare: str) -> str:
    if bare in ("be", "have"):
        return "is" if bare == "be" else "has"
    if re.search("[^aeiou]y$", bare):
        return bare[:-1] + "ies"
    return bare + ("es" if re.search("([sxz]|[cs]h|[^o]o)$", bare) else "s")


def is_plural(noun: str) -> bool:
    return noun in _PLURALS or (noun.endswith("s") and not noun.endswith(("ss", "us", "is", "gas", "canvas", "news")))


def singular(noun: str) -> str:
    if noun.endswith("ies") and len(noun) > 4:
        return noun[:-3] + "y"
    return noun[:-2] if re.search("(ss|[xz]|[cs]h)es$", noun) else noun.removesuffix("s") if is_plural(noun) else noun


def classes_of(noun: str) -> set[str]:
    """Such as "person" or "vehicle"."""
    spellings = {noun, singular(noun), noun.removesuffix("s")}
    return {name for name, nouns in _nouns().items() if not nouns.isdisjoint(spellings)}


def verbs_of_doing() -> list[str]:
    return [word for word, found in _forms().items() if found.form == "bare" and not is_a_state(word)]


def nouns() -> list[str]:
    return sorted({noun for of_a_class in _nouns().values() for noun in of_a_class})


def _before_an_ending(bare: str) -> str:
    if bare.endswith("ic"):
        return bare + "k"
    doubles = _ONE_SHORT_SYLLABLE.fullmatch(bare) or bare in _doubling()
    return bare + bare[-1] if doubles else bare.removesuffix("e")


def _restored(stem: str) -> str:
    """The bare form, from what is left when -ing or -ed is taken off."""
    if len(stem) > 3 and stem[-1] == stem[-2] and stem[-1] not in "lsfzeo":
        return stem[:-1]
    return stem + "e" if _ONE_SHORT_SYLLABLE.fullmatch(stem) or _LOST_AN_E.search(stem) else stem


def _lists() -> _Lists:
    return prompts.load("english", _Lists)


@cache
def _doubling() -> frozenset[str]:
    return listed(_lists().doubling)


@cache
def _states() -> frozenset[str]:
    return listed(_lists().states)


@cache
def _nouns() -> dict[str, frozenset[str]]:
    return {name: listed(nouns) for name, nouns in _lists().nouns.items()}


@cache
def _forms() -> dict[str, Verb]:
    irregular = {bare: pasts for bare, *pasts in (entry.split("/") for entry in _lists().irregular.split())}
    every = sorted({*irregular, *_lists().regular.split(), *_doubling(), *_states()})
    forms: dict[str, Verb] = {}
    for bare in every:
        regular_past = bare[:-1] + "ied" if re.search("[^aeiou]y$", bare) else _before_an_ending(bare) + "ed"
        forms |= dict.fromkeys((regular_past, *irregular.get(bare, ())), Verb(bare, "past"))
        forms |= {third_person(bare): Verb(bare, "s"), ing(bare): Verb(bare, "ing")}
    return forms | {bare: Verb(bare, "bare") for bare in every}


def is_past(key: str) -> bool:
    return bool((known := guess(key)) and known.form == "past")
