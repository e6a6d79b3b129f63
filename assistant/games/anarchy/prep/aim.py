"""What kind of job a cell's goal is, and whom or what it is done to. In any doubt, the kind is "any"."""

import re
from typing import NamedTuple

import prompts
from assistant.gamekit import details, premise
from assistant.gamekit.phrasing import Phrasing, is_common, pattern, word_list
from assistant.language import english
from assistant.language.numbers import read_number
from assistant.language.words import keys

GETTING_OUT = ("rescue", "escort", "seek", "passage")  # by where the person is to begin with
_LONGEST_TARGET = 7  # words


class Aim(NamedTuple):
    kind: str  # a table in prep_sheet.toml
    target: str = ""


def of(goal: str, story: str = "", plan: str = "") -> Aim:
    """The plan is what the GM said to put the kind of job right, and so outranks the goal and the story."""
    story = story or goal
    if not plan:
        return _read(deed_in(goal), story, [story])
    if chosen := prompts.data("anarchy/aims")["choices"].get(plan):
        return _chosen(chosen, goal, story)
    deed = deed_in(_as_an_order(plan))
    found = _read(deed, f"{plan} {story}", [plan, story])
    by_the_goal = _read(deed_in(goal), story, [plan, story])
    if found.kind == "trace" and by_the_goal.kind in GETTING_OUT:
        return Aim("seek", by_the_goal.target)
    is_only_a_whereabouts = found.kind == "any" and _whereabouts([plan])
    return by_the_goal if is_only_a_whereabouts and by_the_goal.kind in (*GETTING_OUT, "trace") else found


def _chosen(kind: str, goal: str, story: str) -> Aim:
    """The GM has picked the kind, so only the target is read."""
    found = re.match(rf"(?i)\w+(?: up| down| out)? {prompts.data('anarchy/aims')['object']}", deed_in(goal))
    target, is_a_person = _target(found["object"], "", story) if found else ("", False)
    if kind == "stow" and far_side_in(goal):
        kind = "run"  # to move it that far is to smuggle it
    if kind == "passage":
        return Aim(_whereabouts([story]) or kind, target if is_a_person else the_first_stranger(story))
    return Aim(kind, target if is_a_person == (kind == "sway") and kind != "any" else "")


def far_side_in(goal: str) -> str:
    """Where it is bound, if that is given as "over the border", "into the camp" or "to Scotland"."""
    found = re.match(prompts.data("anarchy/aims")["crossing"], deed_in(goal), re.IGNORECASE)
    return (found["inside"] or f"the far side of {found['beyond']}") if found else _far_off(deed_in(goal))


def _far_off(deed: str) -> str:
    found = re.match(prompts.data("anarchy/aims")["bound away"], deed, re.IGNORECASE)
    place = (found["place"] or "the border") if found else ""
    return "" if place and keys(place)[0] in word_list("first names") | word_list("titles") else place


def is_friendly(line: str) -> bool:
    return _says("on their side", line)


def is_a_number(word: str) -> bool:
    return bool(word and read_number(keys(word), 0))


def deed_in(goal: str) -> str:
    """What is to be done, from its verb on. A story that only tells how things stand has none."""
    first = "".join(keys(goal)[:1])
    verb = english.verb(first)
    if (verb and verb.bare == first) or _says("orders", goal):
        return goal
    if _says("an unknown order", goal) and not (is_common(first) or first in word_list("first names")):
        return goal
    found = next(filter(None, map(pattern("goal").search, reversed(premise.sentences_of(goal)))), None)
    return (found["goal"] or found["duty"]) if found else ""


def _as_an_order(words: str) -> str:
    """ "Get Tom out", of "Getting Tom out"."""
    first, space, rest = words.partition(" ")
    verb = english.guess(first.lower())
    return verb.bare + space + rest if verb and verb.form == "ing" else words


def _read(deed: str, story: str, witnesses: list[str]) -> Aim:
    """The kinds are tried in order, so that a radio station that is seized to read out a list is about the list."""
    data = prompts.data("anarchy/aims")
    if _says("covering up", deed):
        return Aim("cover")
    if _says("alternatives", deed):
        return Aim("any")
    for kind, cue in data["by their words"].items():
        if found := re.search(cue, deed, re.IGNORECASE):
            return Aim(kind, found.groupdict().get("target") or data["targets"].get(kind, ""))
    if _says("who it is", deed) and _says("a culprit", story):
        return Aim("mole")
    for kind, verbs in data["verbs"].items():
        for found in re.finditer(rf"(?i)(?:^|\b(?:to|and|then) )(?P<verb>{verbs}) {data['object']}", deed):
            target, is_a_person = _target(found["object"], deed[: found.start()], story)
            if is_a_person:
                fitting = _of_a_person(kind, found, deed, witnesses)
            else:
                fitting = _of_a_thing(kind, found, target, story)
            if fitting:
                return Aim(fitting, target)
    return Aim("any")


def _of_a_person(kind: str, found: re.Match[str], deed: str, witnesses: list[str]) -> str:
    verb = found["verb"].lower()
    if kind == "rescue" and _says("shelters", verb) and not _says("moving them", deed):
        return "shelter"
    if kind == "rescue" and (_says("only rescues", verb) or _says("a journey", deed[found.end() :])):
        is_sought = _says("searching", deed[: found.start()])
        return "seek" if is_sought else _whereabouts(witnesses) or ("rescue" if _says("frees", verb) else "passage")
    if kind == "find" and _says("anybody", found["object"]):
        return ""
    if kind == "find":
        return "trace" if _says("searching", verb) and not _says("a culprit", found["object"]) else "find"
    if kind in ("stop", "sway"):
        return "sway"
    return "unmask" if kind == "tell" else kind if kind == "warn" else ""


def _whereabouts(witnesses: list[str]) -> str:
    """The kind of getting out, by the first of the texts that says where the person is."""
    for text in witnesses:
        told, text = details.read(text), re.sub(prompts.data("anarchy/aims")["denied"], "", text)
        if _says("at large", text):
            return "seek"
        if _says("with the cell", text) or (told.source and told.source == told.base):
            return "escort"
        if _says("in custody", text):
            return "rescue"
    return ""


def _of_a_thing(kind: str, found: re.Match[str], target: str, story: str) -> str:
    verb, rest, destination = found["verb"].lower(), found.string[found.end() :], details.read(story).destination
    if kind in ("warn", "rally", "find"):
        return kind if kind != "find" or not target or _says("news", target) else ""
    if target and _says("carries", verb) and _far_off(found.string) and not _says("outlet", destination):
        return "carry" if _says("from somewhere", rest) else "run"
    if target and kind == "rescue" and _says("stows", verb) and not _says("outlet", destination):
        is_kept = verb != "keep" or _says("unfound", rest)
        return "stow" if is_kept else ""
    if not target or kind in ("rescue", "sway"):
        return ""
    is_news = _says("news", target)
    if kind == "tell" and not (is_news or _says("only tells", verb)):
        return ""
    if kind == "take" and _says("vague", verb) and not _says("a journey", rest):
        return ""
    if kind in ("take", "tell") and _says("outlet", destination):
        return "leak"
    if kind == "take" and is_news and _says("made known", rest):
        return "tell"
    if kind == "wreck" and _says("records", target):
        return "erase"
    if kind == "take" and far_side_in(found.string) and not _says("from somewhere", rest):
        return "run"
    if kind == "take" and destination:
        is_theirs = _says("only moves", verb) and not (details.read(story).source or _says("from somewhere", rest))
        return "run" if is_theirs else "carry"
    if kind == "take" and _says("only moves", verb) and not _says("from somewhere", rest):
        return ""  # it may be theirs already
    is_on_wheels = any("vehicle" in english.classes_of(word) for word in keys(target))
    return "intercept" if kind == "stop" and is_on_wheels else kind


def _says(cue: str, text: str) -> bool:
    return bool(re.search(prompts.data("anarchy/aims")["cues"][cue], text, re.IGNORECASE))


def _target(words: str, lead_up: str, story: str) -> tuple[str, bool]:
    words = re.sub(r"^(?:the|an?|their) (?:[\w-]+ ){0,2}copy of (?=\w+ \w+ of )", "", words)
    line = Phrasing(words)
    if words in ("him", "her"):
        return _last_spoken_of(lead_up) or the_first_stranger(story), True
    if line.keys[:1] in (["it"], ["them"]) and (thing := premise.read(story).thing):
        return _target(thing, "", story)
    if not 0 < len(line.keys) <= _LONGEST_TARGET or line.keys[0] in prompts.data("anarchy/aims")["no target"]:
        return "", False
    if named := next((one.name for one in details.read(story).people if one.name and words.endswith(one.name)), ""):
        return named, True
    head = line.keys.index("of", 1) if "of" in line.keys[1:] else len(line.keys)
    is_a_name = words.istitle() and line.keys[0] not in word_list("articles") and words != premise.read(story).town
    is_a_person = line.is_a_person(range(head)) or is_a_name or line.keys[head - 1] in word_list("several people")
    is_definite = words[0].isupper() or line.keys[0] in ("the", "their", "his", "her", "every", "one")
    return words if is_definite or words[0].isdigit() else f"the {re.sub('^(an?|some) ', '', words)}", is_a_person


def _last_spoken_of(lead_up: str) -> str:
    """ "Tom", for the "him" in "find Tom and get him out"."""
    found = re.match(rf"(?i)\w+(?: down)? {prompts.data('anarchy/aims')['object']}", lead_up + ".")
    target, is_a_person = _target(found["object"], "", lead_up) if found else ("", False)
    return target if is_a_person else ""


def the_first_stranger(story: str) -> str:
    """Whoever "him" or "her" is likeliest to be, which is nobody whom the state has sent."""
    thing = premise.read(story).thing
    people = [thing] if thing and (line := Phrasing(thing)).is_a_person(range(len(line.keys))) else []
    people += [one.label for one in details.read(story).people]
    return next((one for one in people if word_list("hunters").isdisjoint(keys(one))), "")
