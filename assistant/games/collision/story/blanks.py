"""What the game can put into a phrasebook line."""

import re
from collections.abc import Iterable
from random import Random

import prompts
from assistant.language.names import name_index
from assistant.language.words import keys, series, stem
from rules.collision.state import Character, Link, State

_DANGLING = re.compile(r"(\b(to|by|for|with|from|of|at|on|off|about|against)|\w{3}ed|^\w+s)$")  # wants an object
_OWES = re.compile(r"\b(owes|in debt to|borrowed)\b")
_IS_OWED = re.compile(r"\b(is owed|lent)\b")


def fills_for(state: State, who: str | None, rng: Random, apart_from: Iterable[str | None] = ()) -> dict[str, str]:
    """Only the living walk into a line, and nobody plays two parts in it."""
    free = [one for one in state.cast.values() if one.status == "alive" and one.name not in (who, *apart_from)]
    names = {one.name for one in free}
    fills = {"who": who, "who again": short(state, who)} if who else {"who": "our hero"}
    if state.antagonist in names:
        fills["boss"] = state.antagonist or ""
    if others := [one for one in free if not one.is_main and one.name != state.antagonist]:
        other = rng.choice(others)
        fills |= {"other": other.name, "role": re.sub(r"^(an?|the) ", "", other.stereotype)}
    links = [link for link in state.links if who in (link.source, link.target) and names & {link.source, link.target}]
    choices = {
        "mate": [one.name for one in free if one.is_main and who and state.cast[who].is_main],
        "gang": [gang for gang, leader in state.leaders.items() if leader.name in names],
        "creditor": [creditor for link in links if (creditor := _creditor(link)) in names],
        "link": [clause(link) for link in links if _DANGLING.search(link.label)],
        "downer": [_mid_sentence(state.downer)] if 0 < len(state.downer) <= 160 else [],
    }
    return fills | {name: rng.choice(values) for name, values in choices.items() if values}


def crew(state: State) -> str:
    return series([main.name for main in state.mains if main.status != "dead"][:6]) or "the crew"


def short(state: State, name: str) -> str:
    """The ordinary first name inside a gimmick name, if it is known and nobody shares it."""
    index = name_index(tuple(state.cast))
    ordinary = [word for word in name.split() if word in prompts.data("collision/names")["first"]]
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


def topic(doing: str) -> str | None:
    """The kind of thing that was being tried. In "stealing the car" the last word decides."""
    topics = {stem(word): name for name, words in prompts.data("collision/topics").items() for word in words}
    return next((topics[word] for word in map(stem, reversed(keys(doing))) if word in topics), None)


def _mid_sentence(text: str) -> str:
    first, space, rest = text.rstrip(".!").partition(" ")
    return (first.lower() if first in ("A", "An", "The", "Their", "They") else first) + space + rest


def _creditor(link: Link) -> str:
    return link.source if _IS_OWED.search(link.label) else link.target if _OWES.search(link.label) else ""
