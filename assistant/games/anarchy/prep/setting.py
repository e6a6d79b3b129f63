"""Where a cell is, what it knows and how long it has: what the idea says, unless the GM has put it right."""

import re

from assistant.gamekit import details, premise
from assistant.gamekit.phrasing import Phrasing, pattern
from assistant.gamekit.premise import as_a_sentence
from assistant.language import english
from assistant.language.words import keys
from rules.anarchy.state import State

_HIM_ALONE = re.compile(r"\b(?:him|her)(?= (?:to|out|across|past|over|onto|aboard|away|through)\b)")


def story(state: State) -> str:
    """The goal leads, so that its deadline outranks the idea's."""
    return f"{as_a_sentence(state.goal)} {state.idea}".strip()


def of(state: State) -> dict[str, str]:
    """Blanks for the stock lines."""
    told = story(state)
    found = pattern("discovery").search(state.idea or state.goal)
    read = {"town": premise.read(told).town, "discovery": as_a_sentence(found["what"]) if found else ""}
    return {blank: words for blank, words in read.items() if words} | details.read(told).blanks | dict(state.facts)


def parts(state: State) -> dict[str, str]:
    """Who is who, from notes such as "Tam Reid: the union leader."."""
    told = (note.rstrip(".").partition(": ") for note in state.notes)
    return {part: name for name, _, part in told if name in state.npcs and part}


def player_of(state: State, words: str) -> str:
    return next((name for part, name in parts(state).items() if keys(part)[-1:] == keys(words)[-1:]), "")


def goal_in(story: str) -> str:
    """What they mean to do, if the story says so in words that can stand alone. Otherwise, the whole of it."""
    found = next(filter(None, map(pattern("goal").search, reversed(premise.sentences_of(story)))), None)
    goal = (found["goal"] or found["duty"]) if found else ""
    if (whom := _the_one_person(story)) and keys(goal)[1:2] in (("him",), ("her",)) and _HIM_ALONE.search(goal):
        goal = _HIM_ALONE.sub(lambda _: whom, goal, count=1)
    return as_a_sentence(goal) if goal and {"it", "them", "him", "her"}.isdisjoint(keys(goal)[:3]) else story


def _the_one_person(story: str) -> str:
    """Whom "him" or "her" means, if the story is about a person."""
    thing = premise.read(story).thing
    return thing if thing and is_somebody(thing) else ""


def strangers(state: State) -> list[str]:
    """Those whom the idea brings, and who have no sheet. Somebody with no name is given by their trade."""
    told = state.idea or state.goal
    given, cast = premise.read(told), {*keys(" ".join([*state.members, *state.npcs]))} - {"the"}
    jobs = keys(" ".join(one.answers.get("job", "") for one in state.members.values()))
    people = [details.Person(given.owner, given.trade), *details.read(told).people, *details.read(state.goal).people]
    thing = given.thing.removeprefix("the ")
    people += [details.Person("", thing)] if thing and not any(one.name for one in people) else []
    nameless = (one for one in people if one.trade and not one.name and keys(one.trade)[-1] not in jobs)
    labels = [
        *(one.name for one in people if one.name),
        *(one.label for one in nameless if is_somebody(one.trade) and not player_of(state, one.trade)),
    ]
    return [label for label in dict.fromkeys(labels) if cast.isdisjoint(keys(label))]


def is_somebody(trade: str) -> bool:
    """One person, and not several."""
    line = Phrasing(trade)
    return line.is_a_person(range(len(line.keys))) and not english.is_plural(line.keys[-1])
