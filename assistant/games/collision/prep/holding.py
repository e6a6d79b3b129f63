"""Corrections to who has the thing, and where. Each gives the facts that change."""

import re

from assistant.gamekit import details, whereabouts
from assistant.gamekit.plain_talk import Said
from assistant.games.collision.story import situation
from assistant.games.collision.story.solo.plot import named_holder
from assistant.language.words import keys
from rules.collision.state import State


def with_a_holder(state: State, holder: str) -> dict[str, str]:
    """A place has no hands, so "the school has it" says where it is."""
    if keys(holder) == ("the", "crew"):
        return {"fate": "held"}
    if holder not in state.cast and whereabouts.is_a_place(holder):
        return with_a_place(state, holder)
    place = situation.of(state).kept_at
    is_staff = place and holder in state.cast and state.cast[holder].stereotype in whereabouts.staff_of(place)
    fate = {"fate": "gone"} if state.facts.get("fate") in details.IN_HAND else {}
    return {"holder": whereabouts.as_a_fact(holder, place if is_staff else ""), **fate}


def with_a_place(state: State, place: str) -> dict[str, str]:
    """Whoever has it still does, unless they had it only as the staff of somewhere else."""
    told, place = situation.of(state), re.sub(r"(?i)^(?:an?|the) ", "the ", place)
    has_moved = told.kept_at and whereabouts.staff_of(told.kept_at) != whereabouts.staff_of(place)
    holder = "" if has_moved else named_holder(state) or next((one.label for one in told.people if one.has_it), "")
    fate = {} if told.fate in ("gone", "ruined") else {"fate": "gone"}
    return {"holder": whereabouts.as_a_fact(holder, place), **fate}


def is_somewhere(said: Said) -> bool:
    """ "It is in a mess" names no place."""
    return whereabouts.is_a_place(said.name) or not {"locked", "trapped", "shut"}.isdisjoint(keys(said.line))


def kept_by(state: State, name: str) -> tuple[str, ...]:
    """A holder who is known only by their trade would lose the thing with it, so they are named."""
    fact = whereabouts.as_a_fact(name, situation.of(state).kept_at)
    return (f"holder: {fact}",) if name == named_holder(state) and fact != state.facts.get("holder") else ()
