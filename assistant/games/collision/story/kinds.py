"""Which kinds of ladder suit an attempt. The kinds and their cues are in prompts/collision/ladders/kinds.toml."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

import prompts
from assistant.language.attempts import PARTICLES, REFLEXIVES, Attempt, Thing
from assistant.language.english import singular
from assistant.language.words import listed

_ANY_VERB = "*"
# The ladders for any object are about handling it, which these verbs do not.
_HANDS_OFF = listed("choose describe forget guess ignore keep name notice recognise remember see spot tell win")
# What each part of a cue adds, so that the cue that says most wins.
_VERB, _NEXT_WORD, _NOUN_AS_THE_THING, _NOUN_ELSEWHERE, _RIGHT_SORT = 10, 4, 8, 3, 1


@dataclass(frozen=True)
class Kind:
    file: str
    about: str
    cues: tuple[str, ...]
    of: Literal["thing", "person", "nothing", "anything"] = "anything"
    usual: str = ""
    via: str = ""


class Fit(NamedTuple):
    name: str
    kind: Kind
    thing: Thing | None


class _Cue(NamedTuple):
    name: str
    words: tuple[str, ...]
    nouns: frozenset[str]


def kinds() -> dict[str, Kind]:
    return prompts.load("collision/ladders/kinds", dict[str, Kind])


def fits(attempt: Attempt) -> list[Fit]:
    """The best kind by its verb, if there is one, and then those by its object alone."""
    if (attempt.verb, *attempt.rest[:1]) == ("find", "out"):  # which finds no thing
        return []
    by_verb = _ranked(attempt, _cues().get(attempt.verb.split()[0], []))
    if " " in attempt.verb and not by_verb:  # "double-check" is a kind of checking
        last = attempt.verb.split()[-1]
        by_verb = _ranked(attempt, _cues().get(last, []), verb=last)
    by_object = _ranked(attempt, _cues()[_ANY_VERB]) if attempt.verb not in _HANDS_OFF else []
    ranked = sorted([*by_verb[:1], *by_object], key=lambda scored: -scored[0])
    return [fit for _, fit in ranked]


def _ranked(attempt: Attempt, cues: list[_Cue], verb: str = "") -> list[tuple[int, Fit]]:
    words = (*(verb or attempt.verb).split(), *attempt.rest)
    scored = [found for cue in cues if (found := _score(cue, attempt, words))]
    return sorted(scored, key=lambda found: -found[0])


def _score(cue: _Cue, attempt: Attempt, words: tuple[str, ...]) -> tuple[int, Fit] | None:
    kind = kinds()[cue.name]
    thing = _object(attempt, cue, kind)
    if cue.words[0] == _ANY_VERB:
        names_it = thing and (not cue.nouns or _is_one_of(thing, cue.nouns))
        is_by_a_word = any(not noun.startswith("@") for noun in cue.nouns)
        score = _VERB + _NOUN_ELSEWHERE if is_by_a_word else _RIGHT_SORT * bool(cue.nouns)
        return (score, Fit(cue.name, kind, thing)) if names_it and _is_the_right_sort(thing, kind, cue) else None
    if not (_has_its_words(cue, words, attempt.thing) and _is_the_right_sort(thing, kind, cue)):
        return None
    score = _VERB + _NEXT_WORD * (len(cue.words) - 1) + _RIGHT_SORT * bool(thing and kind.of in ("thing", "person"))
    if attempt.thing and _is_one_of(attempt.thing, cue.nouns):
        score += _NOUN_AS_THE_THING
    elif not cue.nouns.isdisjoint({*attempt.rest, *map(singular, attempt.rest)}):
        score += _NOUN_ELSEWHERE
    elif cue.nouns or (kind.usual and REFLEXIVES.intersection(attempt.rest[:1])):
        return None
    return score, Fit(cue.name, kind, thing)


def _has_its_words(cue: _Cue, words: tuple[str, ...], thing: Thing | None) -> bool:
    """A particle may come after the object, as in "turning the alarm off"."""
    if words[: len(cue.words)] == cue.words:
        return True
    is_split = len(cue.words) == 2 and cue.words[0] != "get" and cue.words[1] in PARTICLES and thing and not thing.via
    return bool(is_split) and cue.words[1] in words


def _object(attempt: Attempt, cue: _Cue, kind: Kind) -> Thing | None:
    """What follows a preposition is the object only if the kind says so: "driving to Leeds" drives no Leeds."""
    thing = attempt.thing
    if not thing or thing.head in cue.words:
        return None
    allowed = {*PARTICLES, *cue.words, *kind.via.split(), *(["of"] if "out" in thing.via else [])}
    return thing if allowed.issuperset(thing.via) else None


def _is_one_of(thing: Thing, nouns: frozenset[str]) -> bool:
    return not nouns.isdisjoint({thing.head, singular(thing.head), *(f"@{name}" for name in thing.classes)})


def _is_the_right_sort(thing: Thing | None, kind: Kind, cue: _Cue) -> bool:
    if kind.of == "nothing":
        return not thing or bool(thing.via or cue.nouns) or "person" in thing.classes
    if not thing or kind.of == "anything":
        return True
    return ("person" in thing.classes) == (kind.of == "person")


@cache
def _cues() -> dict[str, list[_Cue]]:
    """By their first word."""
    cues = defaultdict(list)
    for name, kind in kinds().items():
        for cue in kind.cues:
            words, _, nouns = cue.partition(":")
            cues[words.split()[0]].append(_Cue(name, tuple(words.split()), frozenset(nouns.split())))
    return dict(cues)
