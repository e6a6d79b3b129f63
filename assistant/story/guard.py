"""Stops an LLM's narration that is badly formed, or that plainly contradicts its ruling.

Words cannot tell everything, so it errs towards letting through. The ruling always stands beside the narration.
The signs that it looks for are in prompts/guard.toml.
"""

import re
from functools import cache

import prompts
from assistant.language.names import name_index
from assistant.language.words import keys
from assistant.story.brief import Brief, Demands
from assistant.story.tone import Tone
from rules.names import fold

FEWEST_WORDS, MOST_WORDS = 5, 90
_NUISANCE, _TROUBLE, _PRECARIOUS = range(3)  # severities

_MARKUP = re.compile(r"```| - \"|\*\*|^#|^\s*[-*] |[][{}]|</?\w+>", re.MULTILINE)
_FINISHED = re.compile(r"""[.!?\u2026]["'\u201d)]*$""")
_WORD = re.compile(r"\w+(?:'(?!s\b)\w+)*")  # "O'Neil" is one, and a possessive is left off
# As in "no need for a hospital".
_DENIED = re.compile(r"\b(no|nothing|nobody|not even|without) (\w+ ){0,3}\w+", re.IGNORECASE)
_DIES = (
    r"(dies|is killed|is dead|is \w+ to death|drops dead|bleeds (out|to death))"
    r"(?! (on|of|a|inside|\w+ing|set|keen|last)\b)"
)


def objection(text: str, brief: Brief, tone: Tone) -> str | None:
    """What is wrong with the narration, in words that follow "it"."""
    plain, demands = text.replace("\u2019", "'"), brief.demands
    return (
        _bad_form(plain, brief)
        or _wrong_people(plain, demands)
        or _wrong_outcome(plain, demands)
        or _wrong_severity(plain, demands)
        or off_tone(plain, tone)
    )


def off_tone(text: str, tone: Tone) -> str | None:
    swears_strongly = tone.swearing != "full" and _has("strong_swearing", text)
    if swears_strongly or (tone.swearing == "clean" and _has("swearing", text)):
        return "swore more than this table likes"
    if tone.gore == "mild" and _has("gore", text):
        return "was gorier than this table likes"
    subject = tone.forbids(text)
    return subject and f"brought in {subject}"


def _bad_form(text: str, brief: Brief) -> str | None:
    if not FEWEST_WORDS <= len(text.split()) <= MOST_WORDS or len(text) > 10 * MOST_WORDS:
        return "was the wrong length"
    if len(set(keys(text))) < len(keys(text)) / 2:
        return "went round in circles"
    if _has("not_a_story", text) or _MARKUP.search(text):
        return "was not only the story"
    if not _FINISHED.search(text):
        return "stopped in mid-sentence"
    if _has("mechanics", text):
        return "spoke of the game's numbers"
    if brief.silent and re.search('["\u201c]', text):
        return "had dialogue in a silent scene"
    return None


def _wrong_people(text: str, demands: Demands) -> str | None:
    if demands.subject and not _ways_to_name(demands.subject, demands) & {key.rstrip("s") for key in keys(text)}:
        return f"was not about {demands.subject}"
    risen = next((name for name in demands.dead if _acts(name, text, demands)), None)
    return risen and f"brought {risen} back"


def _wrong_outcome(text: str, demands: Demands) -> str | None:
    if demands.failure and _ends_in_success(text):
        return "told a success"
    if demands.is_undecided and _has("an_outcome", text):
        return "decided how it goes"
    # Death has too many euphemisms to insist on. It takes a sign of life to show that it was left out.
    if demands.somebody_dies and _is_survived(text):
        return "left out the death"
    if demands.explosion and not _has("explosion", text):
        return "left out the explosion"
    if demands.subject_dies is False and _kills_the_subject(text, demands):
        return "killed someone who lives"
    if demands.somebody_dies is False and _has("a_body", text):
        return "had a corpse in it"
    if demands.is_taken and _has("release", _last_sentence(text)):
        return "freed somebody who is taken"
    return None


def _wrong_severity(text: str, demands: Demands) -> str | None:
    if demands.severity is None:
        return None
    is_grave = _has("peril", text) or (demands.severity == _NUISANCE and _has("harm", text))
    if demands.severity <= _TROUBLE and is_grave:
        return "was worse than its band"
    undenied = _DENIED.sub("", text)
    is_slight = _has("trifles", text) and not any(_has(signs, undenied) for signs in ("danger", "peril", "harm"))
    names_somebody_else = demands.severity == _PRECARIOUS and name_index(demands.others).mentioned(text)
    if demands.severity >= _PRECARIOUS and is_slight and not (names_somebody_else and not demands.fight):
        return "was milder than its band"
    return None


def _ends_in_success(text: str) -> bool:
    """A success that the rest of the story turns round is part of the joke."""
    found = list(_signs("success").finditer(text))
    if not found:
        return False
    rest = text[found[-1].end() :]
    return not (_has("a_catch", rest) or _has("danger", rest) or _has("a_catch", text[: found[-1].start()][-25:]))


def _is_survived(text: str) -> bool:
    is_a_death = _has("gone", text) or _has("a_body", text)
    return not is_a_death and (_has("survival", text) or (_has("life", text) and not _has("death", text)))


def _last_sentence(text: str) -> str:
    return re.split(r"(?<=[.!?]) ", text)[-1]


def _ways_to_name(name: str, demands: Demands) -> set[str]:
    index = name_index(tuple(dict.fromkeys(filter(None, (name, demands.subject, *demands.others)))))
    telling = [key for key in keys(name) if index.find([key]) == (name,)]
    return {key.rstrip("s") for key in telling or keys(name)}


def _with_plain_names(text: str, ways: set[str]) -> str:
    """With a name spelt as its key is, but for a capital first letter: "Zoe", "Mccoy", "Oneil"."""

    def plain(word: re.Match[str]) -> str:
        key = fold(word[0])
        return key.capitalize() if word[0][0].isupper() and key.rstrip("s") in ways else word[0]

    return _WORD.sub(plain, text)


def _acts(name: str, text: str, demands: Demands) -> bool:
    """Whether the name is followed by something that only the living do."""
    ways = _ways_to_name(name, demands)
    named = "|".join(re.escape(word.capitalize()) + "s*" for word in ways)
    doing = rf"\b(?:{named})(?:, [^,.]{{1,40}},)? (?:\w+ly |then |now |just )?(is \w+ing|[a-z]+s)\b"
    deeds = re.findall(doing, _with_plain_names(text, ways))
    return any(not _signs("fit_for_the_dead").fullmatch(deed) for deed in deeds)


def _kills_the_subject(text: str, demands: Demands) -> bool:
    names = _ways_to_name(demands.subject or "", demands)
    subject = "|".join(["he", "she", *(rf"{re.escape(name)}s*" for name in names)])
    victim = f"({subject}|him|her)"
    ways = (
        rf"({subject})( [^.]*\band)? {_DIES}",
        rf"({subject})\b((?!, and |\bwho\b|\bto find\b)[^.])*{_signs('gone').pattern}",
        rf"(kills|murders) {victim}(?!')|(shoots?|strikes?|stabs?|beats?) {victim} (dead|to death)",
        rf"({subject})'s (body|corpse|remains|funeral|ashes|widow)",
    )
    return bool(_any_of(ways).search(_with_plain_names(text, names)))


def _has(signs: str, text: str) -> bool:
    return bool(_signs(signs).search(text))


@cache
def _signs(name: str) -> re.Pattern[str]:
    return _any_of(prompts.load("guard", dict[str, tuple[str, ...]])[name])


def _any_of(patterns: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(patterns)})(?!\w)", re.IGNORECASE)
