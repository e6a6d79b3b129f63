"""What each event does to the state."""

from dataclasses import replace
from typing import Any

from rules.anarchy import events
from rules.anarchy.sheets import on_a_sheet, renamed, with_member
from rules.anarchy.state import Member, Npc, Scene, Side, State
from rules.core import Event


class Unfolding:
    """Events, each decided on the state that the ones before it leave."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.events: list[Event] = []

    def add(self, *happened: Event) -> None:
        for event in happened:
            self.events.append(event)
            self.state = evolve(self.state, event)


def evolve(state: State, event: Event) -> State:
    return _in_a_conflict(state, event) or _in_the_world(state, event) or on_a_sheet(state, event)


def _in_a_conflict(state: State, event: Event) -> State | None:
    match event:
        case events.ConflictOpened(entered):
            sides = {one.name: Side(one.name, one.attribute, one.circumstance) for one in entered}
            return replace(_with_everyone(state, may_flip_back=False), sides=sides, is_locked=False, last_sides=())
        case events.StakesSet(who, text):
            return _with_side(state, who, stakes=text)
        case events.TraitUsed(who, name):
            return _with_side(state, who, traits=(*state.sides[who].traits, name))
        case events.RelationshipUsed(who, name):
            return _with_side(state, who, relationships=(*state.sides[who].relationships, name))
        case events.SecretProtected(who):
            return _with_side(state, who, protects_secret=True)
        case events.Helped(who, target, dice):
            return _with_side(state, target, helpers={**state.sides[target].helpers, who: dice})
        case events.LineCrossed(who):
            return _with_side(state, who, has_crossed=True)
        case events.BowedOut(who):
            sides = {name: side for name, side in state.sides.items() if name != who}
            return replace(with_member(state, who, may_flip_back=True), sides=sides)
        case events.ConflictDropped():
            return replace(state, sides={})
        case events.Rolled(who, faces):
            return replace(_with_side(state, who, faces=faces), is_locked=True)
        case events.DeadHeat():
            sides = {name: replace(side, faces=None) for name, side in state.sides.items()}
            return replace(state, sides=sides, last_sides=tuple(state.sides.values()))
        case events.Settled():
            return replace(
                _used_up(_with_everyone(state, is_tested=True)),
                sides={},
                is_locked=False,
                last_sides=tuple(state.sides.values()),
            )
    return None


def _in_the_world(state: State, event: Event) -> State | None:
    match event:
        case events.MemberAdded(name, attributes):
            return replace(state, members={**state.members, name: Member(name, attributes)})
        case events.NpcAdded(name, kind, attributes):
            return replace(state, npcs={**state.npcs, name: Npc(name, kind, attributes)})
        case events.Edited(who, attributes) if who in state.npcs:
            return replace(state, npcs={**state.npcs, who: replace(state.npcs[who], attributes=attributes)})
        case events.Renamed(who, new_name):
            notes = (new_name + one.removeprefix(who) if one.startswith(f"{who}: ") else one for one in state.notes)
            return renamed(replace(state, notes=tuple(notes)), who, new_name)
        case events.Removed(who):
            return renamed(state, who, None)
        case events.IdeaSet(text):
            return replace(state, idea=text)
        case events.FactSet(about, text):
            return replace(state, facts={**state.facts, about: text})
        case events.NoteAdded(text):
            return replace(state, notes=(*state.notes, text))
        case events.GoalSet(text):
            facts = {about: fact for about, fact in state.facts.items() if about != "plan"}  # it was for the old goal
            return replace(state, goal=text, facts=facts)
        case events.Titled(text):
            return replace(state, title=text)
        case events.SceneFramed():
            return _framed(state, event)
        case events.SessionBegan():
            state = _with_everyone(state, had_a_colour_scene=False)
            return replace(state, session=state.session + 1, turn=0, scene=Scene(state.scene.number))
        case events.Taken(who):
            state = with_member(state, who, is_out=True, choice=None, flips_owed=0, may_flip_back=False)
            return replace(state, farewells=(*state.farewells, who))
    return None


def _framed(state: State, framed: events.SceneFramed) -> State:
    state = _with_everyone(state, may_flip_back=False)
    if framed.colour and not framed.farewell and framed.framer in state.members:
        state = with_member(state, framed.framer, had_a_colour_scene=True)
    farewells = state.farewells[1:] if framed.farewell else state.farewells
    scene = Scene(state.scene.number + 1, framed.framer, framed.colour)
    return replace(state, scene=scene, turn=framed.turn, farewells=farewells, last_sides=())


def _used_up(state: State) -> State:
    """Shifts, conversions and halving last for one use, and helping is a use."""
    for side in state.sides.values():
        for someone in (state.members[name] for name in (side.name, *side.helpers) if name in state.members):
            state = with_member(
                state,
                someone.name,
                is_halved=False,
                shifts={attribute: by for attribute, by in someone.shifts.items() if attribute is not side.attribute},
                converted=someone.converted.difference(side.traits if someone.name == side.name else ()),
            )
    return state


def _with_side(state: State, name: str, **changes: Any) -> State:
    return replace(state, sides={**state.sides, name: replace(state.sides[name], **changes)})


def _with_everyone(state: State, **changes: Any) -> State:
    for someone in state.members.values():
        if any(getattr(someone, name) != value for name, value in changes.items()):
            state = with_member(state, someone.name, **changes)
    return state
