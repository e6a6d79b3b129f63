"""How things stand as the film opens: what the downer says, unless the GM has put it right."""

from dataclasses import replace

from assistant.gamekit import details, premise
from assistant.gamekit.details import Details, Person
from assistant.language.words import keys
from rules.collision.state import State


def of(state: State, story: str | None = None) -> Details:
    """What a story says has become of one thing is not true of another."""
    story = state.downer if story is None else story
    told, facts = details.read(story), state.facts
    is_another_thing = state.thing and not _is_the_same(state.thing, premise.read(story).thing)
    fate = details.fate_of(state.thing, story) if is_another_thing else told.fate
    fate = details.fate_in(facts["fate"]) if "fate" in facts else fate
    people = [one for one in told.people if not _is_the_same(one.label, facts.get("villain", ""))]
    if holder := facts.get("holder"):
        others = (one._replace(has_it=False) for one in people if not _is_the_same(one.label, holder))
        people = [details.somebody(holder)._replace(has_it=True), *others]
    if facts.get("fate") and fate == "held":
        people = [one._replace(has_it=False) for one in people]
    return replace(told, fate=fate, people=tuple(people), day=facts.get("deadline", told.day))


def villain(state: State, story: str) -> Person:
    """With neither a name nor a trade, if nobody is owed."""
    if said := state.facts.get("villain"):
        return details.somebody(said)
    given = premise.read(story)
    return Person(given.owner, given.trade, details.read(story).owners_sex)


def _is_the_same(one: str, other: str) -> bool:
    return keys(one)[-1:] == keys(other)[-1:]
