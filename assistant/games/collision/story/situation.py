"""How things stand as the film opens: what the downer says, unless the GM has put it right."""

import re
from dataclasses import replace

from assistant.gamekit import details, premise, whereabouts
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
    owed = details.somebody(facts["villain"]) if "villain" in facts else Person("", "")
    people = [
        one for one in told.people if not any(_is_the_same(one.label, words) for words in (owed.name, owed.trade))
    ]
    if fate == "wanted" and (keeper := _owner_besides(owed, story)):
        people, fate = [keeper, *people], "unknown"
    elif fate == "wanted" and "fate" not in facts and premise.read(story).debt:
        fate = "unknown"  # whoever is owed money is not the one to be robbed
    holder, place = whereabouts.holder_and_place(facts.get("holder", ""))
    kept_at = place if "holder" in facts or is_another_thing or fate != "gone" else told.kept_at
    if place and not holder:
        people = [one._replace(has_it=False) for one in people]
    if holder:
        others = (one._replace(has_it=False) for one in people if not _is_the_same(one.label, holder))
        people = [details.somebody(holder)._replace(has_it=True), *others]
    if facts.get("fate") and fate in details.IN_HAND:
        people, kept_at = [one._replace(has_it=False) for one in people], ""
    if is_another_thing:
        told = replace(told, harm="", contents="")
    fate = "spoilt" if fate == "held" and told.harm else fate  # having it does not mend it
    people = details.with_a_keeper(people, kept_at)
    return replace(told, fate=fate, people=tuple(people), kept_at=kept_at, day=facts.get("deadline", told.day))


def name_of_the_thing(state: State) -> str:
    """From a note such as "The poodle is called Duchess"."""
    named = (re.fullmatch(r"(.+) is called (.+?)\.?", note.text) for note in reversed(state.notes))
    return next((one[2] for one in named if one and _is_the_same(one[1], state.thing)), "")


def plight(told: Details) -> str:
    """The thing's fate. If the crew has it for a purpose, that says more."""
    return told.purpose if told.purpose and told.fate == "held" else told.fate


def villain(state: State, story: str) -> Person:
    """With neither a name nor a trade, if nobody is owed."""
    if said := state.facts.get("villain"):
        named = details.somebody(said)
        trades = (one.trade for one in details.read(story).people if one.name and one.name == named.name)
        return named._replace(trade=named.trade or next(trades, ""))
    given = premise.read(story)
    return Person(given.owner, given.trade, details.read(story).owners_sex)


def _owner_besides(owed: Person, story: str) -> Person | None:
    """Making somebody else the villain does not hand them the thing that the story gives to its owner."""
    given = premise.read(story)
    owner = Person(given.owner, given.trade, has_it=True)
    is_another = (
        owed.trade and not _is_the_same(owed.trade, owner.trade) and (not owner.name or owed.name != owner.name)
    )
    return owner if is_another and (owner.name or owner.trade) else None


def _is_the_same(one: str, other: str) -> bool:
    return keys(one)[-1:] == keys(other)[-1:]
