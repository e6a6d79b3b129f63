"""What events do to a member's sheet."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeVar

from rules.anarchy import events
from rules.anarchy.dice import Pool
from rules.anarchy.state import Choice, Member, Start, State
from rules.core import Event

V = TypeVar("V")
Sheet = TypeVar("Sheet", Member, Start)


def on_a_sheet(state: State, event: Event) -> State:
    someone = state.members[vars(event)["who"]]
    changed = _written(someone, event) if isinstance(event, _WRITTEN) else _changed(someone, event)
    if isinstance(event, events.Erased) or vars(event).get("starting"):
        changed = replace(changed, start=_written(someone.start, event))
    return replace(state, members={**state.members, someone.name: changed})


def with_member(state: State, name: str, **changes: Any) -> State:
    return replace(state, members={**state.members, name: replace(state.members[name], **changes)})


def renamed(state: State, old: str, new: str | None) -> State:
    """With no new name, they are gone."""

    def keyed(things: Mapping[str, V]) -> dict[str, V]:
        return {new if name == old and new else name: thing for name, thing in things.items() if name != old or new}

    members = {
        name: replace(
            one,
            name=name,
            connections=keyed(one.connections),
            start=replace(one.start, connections=keyed(one.start.connections)),
        )
        for name, one in keyed(state.members).items()
    }
    npcs = {name: replace(npc, name=name) for name, npc in keyed(state.npcs).items()}
    seat_is_gone = new is None and old in list(state.members)[: max(state.turn - 1, 0)]
    scene = replace(state.scene, framer=new) if state.scene.framer == old else state.scene
    return replace(state, members=members, npcs=npcs, scene=scene, turn=state.turn - seat_is_gone, last_sides=())


_WRITTEN = (events.TraitGained, events.RelationshipGrew, events.TrustChanged, events.Erased)


def _written(sheet: Sheet, event: Event) -> Sheet:
    match event:
        case events.TraitGained(_, name, colour):
            return replace(sheet, traits={**sheet.traits, name: colour})
        case events.RelationshipGrew(_, name, colour):
            grown = sheet.relationships.get(name, Pool()) + Pool.of(colour)
            return replace(sheet, relationships={**sheet.relationships, name: grown})
        case events.TrustChanged(_, target, points):
            return replace(sheet, connections={**sheet.connections, target: points})
        case events.Erased(_, name):
            return replace(
                sheet, traits=_without(sheet.traits, name), relationships=_without(sheet.relationships, name)
            )
    return sheet


def _changed(someone: Member, event: Event) -> Member:
    match event:
        case events.Edited(_, attributes):
            return replace(someone, attributes=attributes)
        case events.Answered(_, topic, text):
            return replace(someone, answers={**someone.answers, topic: text})
        case events.CrossingCounted():
            return replace(someone, crossings=someone.crossings + 1, is_halved=True)
        case events.DieTurned(_, attribute, to, cause):
            turned = someone.attributes[attribute] + Pool.of(to) - Pool.of(to.other)
            return replace(
                someone,
                attributes={**someone.attributes, attribute: turned},
                flips_owed=someone.flips_owed - (cause in ("choice", "only choice")),
                may_flip_back=someone.may_flip_back and cause != "bowing out",
            )
        case events.FlipOwed():
            return replace(someone, flips_owed=someone.flips_owed + 1)
        case events.ChoiceOwed(_, won, winner, attribute, traits_used):
            return replace(someone, choice=Choice(won, winner, attribute, traits_used))
        case events.ChoiceMade():
            return replace(someone, choice=None)
        case events.Shifted(_, attribute, by):
            return replace(someone, shifts={**someone.shifts, attribute: by})
        case events.Converted(_, name):
            return replace(someone, converted=someone.converted | {name})
    return someone


def _without(things: Mapping[str, V], name: str) -> dict[str, V]:
    return {other: thing for other, thing in things.items() if other != name}
