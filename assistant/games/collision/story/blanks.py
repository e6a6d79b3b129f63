"""What the game can put into a phrasebook line."""

import re
from collections.abc import Iterable
from functools import cache

import prompts
from assistant.language import english
from assistant.language.names import name_index
from assistant.language.words import keys, series
from assistant.story.moments import Story
from rules.collision.state import Character, Link, State

_DANGLING = re.compile(
    r"(\b(to|by|for|with|from|of|at|on|off|about|against|towards|under|inside|as)|\w{3}ed|^\w+s)$"
)  # wants an object
_OWES = re.compile(r"\b(owes|in debt to|borrowed)\b")
_IS_OWED = re.compile(r"\b(is owed|lent)\b")


NOBODY = "Muggins"  # whoever it was, when the table has not said
A_STRANGER = "the bruiser"
_DANGEROUS = 6  # vinegar
LONGEST_PLACE, _LONGEST_DOWNER = 40, 160


def for_a_line(story: Story[State], who: str | None, apart_from: Iterable[str | None] = ()) -> dict[str, str]:
    """Only the living and the free walk into a line, and nobody plays two parts in it."""
    state, memory, rng = story.state, story.memory, story.rng
    busy = {who, *apart_from, *(one.thread.whose for one in memory.threads if one.thread.kind == "held")}
    free = {name: one for name, one in state.cast.items() if one.status == "alive" and name not in busy}
    values = {"who": who, "who again": short(state, who)} if who else {"who": NOBODY}
    if state.antagonist in free:
        values |= {"boss": state.antagonist or "", "boss again": short(state, state.antagonist or "")}
    others = [one for one in free.values() if not (state.is_played(one) or one.name == state.antagonist)]
    to_hand = [one for one in others if one.name in memory.scene.cast]
    crossed = {one.thread.what for one in memory.threads}
    to_hand = to_hand or [one for one in others if one.name in crossed]
    if others:
        other = rng.choice(to_hand or [one for one in others if one.vinegar >= _DANGEROUS] or others)
        values |= {"other": other.name, "other again": short(state, other.name), "role": trade(other)}
    mates = [name for name, one in free.items() if one.is_main and who and state.cast[who].is_main]
    links = [
        link for link in state.links if who in (link.source, link.target) and free.keys() & {link.source, link.target}
    ]
    choices = {
        "mate": [name for name in mates if name in memory.scene.cast],
        "gang": [gang for gang, leader in state.leaders.items() if leader.name in free],
        "creditor": [creditor for link in links if (creditor := _creditor(link)) in free],
        "link": [clause(link) for link in links if _DANGLING.search(link.label)],
        "downer": [_mid_sentence(state.downer)] if 0 < len(state.downer) <= _LONGEST_DOWNER else [],
        "place": [as_a_noun(memory.scene.place)] if 0 < len(memory.scene.place) <= LONGEST_PLACE else [],
    }
    values |= {"town": state.town} if state.town else {}
    return values | {name: rng.choice(options) for name, options in choices.items() if options}


def opponent(state: State, against: str | int | None) -> str | None:
    if not isinstance(against, str):
        return None
    return f"the heavy from {against}" if against in state.leaders else against


def of_the_opponent(state: State, against: str | int | None) -> dict[str, str]:
    if against in state.cast:
        return {"foe": str(against), "foe again": short(state, str(against)), "trade": trade(state.cast[str(against)])}
    return (
        {"foe": opponent(state, against) or "", "foe again": "the heavy", "trade": "heavy"}
        if isinstance(against, str)
        else {}
    )


def trade(character: Character) -> str:
    return re.sub(r"^(an?|the) ", "", character.stereotype)


def crew(state: State) -> str:
    return series([main.name for main in state.mains if main.status != "dead"][:6]) or "the crew"


def short(state: State, name: str) -> str:
    """The ordinary first name inside a gimmick name, if it is known and nobody shares it."""
    if " " not in name:
        return name
    index = name_index(tuple(state.cast))
    if name not in state.cast:
        return name
    ordinary = [word for word in name.split() if word in first_names()]
    return ordinary[0] if ordinary and index.find(keys(ordinary[0])) == (name,) else name


def clause(link: Link) -> str:
    """A link as a sentence, where its label can be read as one."""
    label = link.label.rstrip(".")
    return (
        f"{link.source} {label} {link.target}"
        if _DANGLING.search(label)
        else f"{link.source} to {link.target}: {label}"
    )


def shot(character: Character) -> str:
    """A roll-call shot as a sentence that says whose it is."""
    text = (character.shot or "").rstrip(".")
    return f"{text}." if character.name in text else f"{character.name}, {text}."


@cache
def first_names(sex: str = "") -> tuple[str, ...]:
    by_sex = prompts.data("collision/names")["first"]
    return tuple(by_sex[sex] if sex else sorted(name for names in by_sex.values() for name in names))


def head_of(thing: str) -> str:
    """ "crate", of "the last crate of whisky"."""
    words = keys(thing.partition(" full of ")[0].partition(" of ")[0])
    return words[-1] if words else ""


def is_plural(thing: str) -> bool:
    return english.is_plural(head_of(thing))


def as_a_noun(place: str) -> str:
    """ "The pie shop" for "in a pie shop"."""
    place = re.sub(r"^(at|in|inside|outside|on|back at|back in|int\.?|ext\.?) ", "", place, flags=re.IGNORECASE)
    place = re.sub(r"^(an?|the) ", "the ", place, flags=re.IGNORECASE)
    return place if place.startswith("the ") or place[:1].isupper() else f"the {place}"


def _mid_sentence(text: str) -> str:
    first, space, rest = text.rstrip(".!").partition(" ")
    return (first.lower() if first in ("A", "An", "The", "Their", "They") else first) + space + rest


def _creditor(link: Link) -> str:
    return link.source if _IS_OWED.search(link.label) else link.target if _OWES.search(link.label) else ""
