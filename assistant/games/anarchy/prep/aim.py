"""What kind of job a cell's goal is, and whom or what it is done to."""

import re
from typing import NamedTuple

import prompts
from assistant.gamekit import details, premise
from assistant.gamekit.phrasing import Phrasing, word_list
from assistant.language import english
from assistant.language.words import keys

_LONGEST_TARGET = 7  # words


class Aim(NamedTuple):
    kind: str  # a table in prep_sheet.toml
    target: str = ""


def of(goal: str, story: str = "") -> Aim:
    """The kinds are tried in order, so that a radio station that is seized to read out a list is about the list."""
    data = prompts.data("anarchy/aims")
    for kind, verbs in data["verbs"].items():
        for found in re.finditer(
            rf"(?:^|\b(?:to|must|and|will) )(?P<verb>{verbs}) {data['object']}", goal, re.IGNORECASE
        ):
            target, is_a_person = _target(found["object"], story or goal)
            if kind == "tell" and is_a_person:
                return Aim("unmask", target)
            if kind != "rescue" or is_a_person or (target and found["verb"].lower() in data["only rescues"]):
                return Aim(_more_exactly(kind, target, story or goal), target)
    return Aim("any")


def _more_exactly(kind: str, target: str, goal: str) -> str:
    is_with_them = details.read(goal).source and details.read(goal).source == details.read(goal).base
    if kind == "rescue" and (
        is_with_them or re.search(prompts.data("anarchy/aims")["already hidden"], goal, re.IGNORECASE)
    ):
        return "escort"
    destination = details.read(goal).destination
    if kind in ("take", "tell") and re.search(prompts.data("anarchy/aims")["outlet"], destination, re.IGNORECASE):
        return "leak"
    if kind == "take" and re.search(prompts.data("anarchy/aims")["made known"], goal, re.IGNORECASE):
        return "tell"
    if kind == "wreck" and re.search(prompts.data("anarchy/aims")["records"], target, re.IGNORECASE):
        return "erase"
    if kind == "take" and destination:
        return "carry"
    is_on_wheels = any("vehicle" in english.classes_of(word) for word in keys(target))
    return "intercept" if kind == "stop" and is_on_wheels else kind


def _target(words: str, goal: str) -> tuple[str, bool]:
    line = Phrasing(words)
    if words in ("him", "her"):
        return _the_first_stranger(goal), True
    if line.keys[:1] in (["it"], ["them"]) and (thing := premise.read(goal).thing):
        return _target(thing, goal)
    if not 0 < len(line.keys) <= _LONGEST_TARGET or line.keys[0] in prompts.data("anarchy/aims")["no target"]:
        return "", False
    if named := next((one.name for one in details.read(goal).people if one.name and words.endswith(one.name)), ""):
        return named, True
    head = line.keys.index("of", 1) if "of" in line.keys[1:] else len(line.keys)
    is_a_person = line.is_a_person(range(head)) or line.keys[head - 1] in word_list("first names")
    is_definite = (
        words[0].isupper() or line.keys[0] in ("the", "their", "his", "her", "every", "one") or line.keys[0].isdigit()
    )
    return words if is_definite else f"the {re.sub('^(an?|some) ', '', words)}", is_a_person


def _the_first_stranger(goal: str) -> str:
    """Whoever "him" or "her" is likeliest to be."""
    thing = premise.read(goal).thing
    if thing and (line := Phrasing(thing)).is_a_person(range(len(line.keys))):
        return thing
    return next((one.label for one in details.read(goal).people), "")
