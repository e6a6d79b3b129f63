"""Making the cell, and those around it."""

from rules.anarchy import events, moves
from rules.anarchy.dice import Colour, Pool
from rules.anarchy.refusals import (
    Why,
    member,
    on_the_sheet,
    require_new_to,
    require_no_conflict,
    require_nothing_pending,
    require_usable,
)
from rules.anarchy.state import GM, OPPOSITION, Attribute, Member, State
from rules.core import Event, require
from rules.names import namesake

POINTS = 10
MEMBER_ATTRIBUTE, NPC_ATTRIBUTE = range(1, 6), range(1, 11)
STARTING_DICE = Pool(anarchy=2, order=3)  # for traits, and as many again for relationships
LARGEST_CAST = 200


def checklist(state: State) -> dict[str, bool]:
    kinds = {npc.kind for npc in state.npcs.values()}
    return {
        "members": bool(state.members),
        "limits": bool(state.members)
        and all({"limit", "secret"} <= one.answers.keys() for one in state.members.values()),
        "anarchist": "anarchist" in kinds,
        "official": "official" in kinds,
        "goal": bool(state.goal),
    }


def blank_traits(someone: Member) -> Pool:
    return STARTING_DICE - sum(map(Pool.of, someone.start.traits.values()), Pool())


def blank_relationships(someone: Member) -> Pool:
    return STARTING_DICE - sum(someone.start.relationships.values(), Pool())


def trust_to_spread(state: State) -> int:
    return len(state.members) + 1


def add_member(state: State, move: moves.AddMember) -> list[Event]:
    _require_room_for(state, move.name)
    return [events.MemberAdded(move.name, _member_attributes(move.name, move))]


def add_npc(state: State, move: moves.AddNpc) -> list[Event]:
    _require_room_for(state, move.name)
    colour = Colour.ANARCHY if move.kind == "anarchist" else Colour.ORDER
    return [events.NpcAdded(move.name, move.kind, _npc_attributes(move, colour))]


def edit(state: State, move: moves.Edit) -> list[Event]:
    require_no_conflict(state)
    if npc := state.npcs.get(move.who):
        return [
            events.Edited(npc.name, _npc_attributes(move, Colour.ANARCHY if npc.kind == "anarchist" else Colour.ORDER))
        ]
    require(not member(state, move.who).is_tested, Why.SHEET_IS_FIXED, name=move.who)
    attributes = _member_attributes(move.who, move)
    cap = min(pool.size for pool in attributes.values())
    for other in state.members.values():
        require(
            other.connections.get(move.who, 0) <= cap, Why.TRUST_OVER_THE_CAP, who=other.name, target=move.who, cap=cap
        )
    return [events.Edited(move.who, attributes)]


def answer(state: State, move: moves.Answer) -> list[Event]:
    return [events.Answered(member(state, move.who).name, move.topic, move.text)]


def trust(state: State, move: moves.Trust) -> list[Event]:
    require_no_conflict(state)
    giver, target = member(state, move.who), member(state, move.target)
    require(giver is not target, Why.SELF_TRUST)
    require(not (giver.is_tested and target.is_tested), Why.SHEET_IS_FIXED, name=giver.name)
    cap = target.lowest_attribute
    require(0 <= move.points <= cap, Why.TRUST_OVER_THE_CAP, who=giver.name, target=target.name, cap=cap)
    _require_within_budget(giver, {**giver.start.connections, target.name: move.points}, trust_to_spread(state))
    return [events.TrustChanged(giver.name, target.name, move.points, starting=True)]


def fill_trait(state: State, move: moves.FillTrait) -> list[Event]:
    require_no_conflict(state)
    someone = member(state, move.who)
    require(blank_traits(someone).count(move.colour), Why.NO_BLANK, who=move.who, colour=move.colour, thing="trait")
    require_new_to(someone, move.name)
    return [events.TraitGained(move.who, move.name, move.colour, starting=True)]


def fill_relationship(state: State, move: moves.FillRelationship) -> list[Event]:
    require_no_conflict(state)
    someone = member(state, move.who)
    blanks = blank_relationships(someone).count(move.colour)
    require(blanks, Why.NO_BLANK, who=move.who, colour=move.colour, thing="relationship die")
    if not (known := namesake(move.name, someone.relationships)):
        require_new_to(someone, move.name)
    return [events.RelationshipGrew(move.who, known or move.name, move.colour, starting=True)]


def erase(state: State, move: moves.Erase) -> list[Event]:
    require_no_conflict(state)
    someone = member(state, move.who)
    require(not someone.is_tested, Why.SHEET_IS_FIXED, name=move.who)
    return [events.Erased(move.who, on_the_sheet(someone, move.name))]


def rename(state: State, move: moves.Rename) -> list[Event]:
    _require_free_to_recast(state, move.who)
    _require_free(state, move.new_name, apart_from=move.who)
    return [events.Renamed(move.who, move.new_name)]


def remove(state: State, move: moves.Remove) -> list[Event]:
    _require_free_to_recast(state, move.who)
    for other in state.members.values() if move.who in state.members else ():
        if other.name != move.who:
            _require_within_budget(other, {**other.start.connections, move.who: 0}, trust_to_spread(state) - 1)
    return [events.Removed(move.who)]


def set_goal(state: State, move: moves.SetGoal) -> list[Event]:
    return [events.GoalSet(move.text)]


def set_idea(state: State, move: moves.SetIdea) -> list[Event]:
    return [events.IdeaSet(move.text)]


def set_fact(state: State, move: moves.SetFact) -> list[Event]:
    return [events.FactSet(move.about, move.text)]


def add_note(state: State, move: moves.AddNote) -> list[Event]:
    return [events.NoteAdded(move.text)]


def set_title(state: State, move: moves.SetTitle) -> list[Event]:
    return [events.Titled(move.text)]


def _member_attributes(name: str, move: moves.AddMember | moves.Edit) -> dict[Attribute, Pool]:
    scores = move.body, move.intellect, move.wits
    require(sum(scores) == POINTS and all(score in MEMBER_ATTRIBUTE for score in scores), Why.BAD_SPLIT, name=name)
    return {attribute: Pool(anarchy=score) for attribute, score in zip(Attribute, scores, strict=True)}


def _npc_attributes(move: moves.AddNpc | moves.Edit, colour: Colour) -> dict[Attribute, Pool]:
    pools = [
        given if isinstance(given, Pool) else Pool.of(colour, given) for given in (move.body, move.intellect, move.wits)
    ]
    require(
        all(pool.size in NPC_ATTRIBUTE and min(pool.anarchy, pool.order) >= 0 for pool in pools), Why.BAD_NPC_ATTRIBUTE
    )
    return dict(zip(Attribute, pools, strict=True))


def _require_within_budget(giver: Member, connections: dict[str, int], budget: int) -> None:
    spent = sum(connections.values())
    require(spent <= budget, Why.TRUST_OVERSPENT, who=giver.name, spent=spent, budget=budget)


def _require_room_for(state: State, name: str) -> None:
    require(len(state.members) + len(state.npcs) < LARGEST_CAST, Why.CAST_FULL, limit=LARGEST_CAST)
    _require_free(state, name)


def _require_free(state: State, name: str, apart_from: str | None = None) -> None:
    require_usable(name)
    taken = namesake(name, (other for other in (*state.members, *state.npcs, GM, OPPOSITION) if other != apart_from))
    require(taken is None, Why.NAME_TAKEN, name=taken)


def _require_free_to_recast(state: State, name: str) -> None:
    require(name in state.members or name in state.npcs, Why.NO_SUCH_CHARACTER, name=name)
    require_nothing_pending(state)
    require(not state.farewells, Why.FAREWELL_IS_DUE, names=state.farewells)
