"""Opening a conflict, and building its pools."""

from rules.anarchy import events, moves
from rules.anarchy.dice import Colour, Pool
from rules.anarchy.evolve import evolve
from rules.anarchy.pools import attribute_pool, side_pool
from rules.anarchy.refusals import Why, member, on_the_sheet, require_nothing_pending
from rules.anarchy.state import OPPOSITION, Attribute, Member, Side, State
from rules.core import Event, Incomplete, require

MOST_SIDES = 12
LARGEST_POOL = 100
CROSSINGS_TO_LOSE_THE_LIMIT = 3


def open_conflict(state: State, move: moves.Conflict) -> list[Event]:
    require_nothing_pending(state)
    require(not state.farewells, Why.FAREWELL_IS_DUE, names=state.farewells)
    require(not state.scene.is_colour, Why.IN_A_COLOUR_SCENE)
    require(len(move.sides) <= MOST_SIDES, Why.TOO_MANY_SIDES, limit=MOST_SIDES)
    names = [_entrant_name(state, entrant) for entrant in move.sides]
    require(len(set(names)) == len(names) >= 2 and state.members.keys() & names, Why.BAD_SIDES)
    usual = next((entrant.attribute for entrant in move.sides if entrant.attribute), move.attribute)
    if usual is None:
        raise Incomplete(Why.WHICH_ATTRIBUTE, "attribute", Attribute)
    sides = (
        events.Entered(name, entrant.attribute or usual, entrant.who if isinstance(entrant.who, Pool) else None)
        for name, entrant in zip(names, move.sides, strict=True)
    )
    return [events.ConflictOpened(tuple(sides))]


def set_stakes(state: State, move: moves.Stakes) -> list[Event]:
    side_of(state, move.who)
    if not move.text:
        raise Incomplete(Why.NEEDS_STAKES, "text")
    return [events.StakesSet(move.who, move.text)]


def use(state: State, move: moves.Use) -> list[Event]:
    someone, side = _builder(state, move.who)
    name = on_the_sheet(someone, move.name)
    require(name not in side.traits + side.relationships, Why.ONCE_EACH, who=move.who, name=name)
    if name in someone.relationships:
        return _within_limits(state, events.RelationshipUsed(move.who, name))
    limited = [
        trait for trait in (*side.traits, name) if someone.traits[trait] is someone.counts_as(trait) is Colour.ANARCHY
    ]
    require(len(limited) <= 1, Why.ONE_ANARCHY_TRAIT, who=move.who, names=limited[:1])
    return _within_limits(state, events.TraitUsed(move.who, name))


def protect_secret(state: State, move: moves.ProtectSecret) -> list[Event]:
    require(not _builder(state, move.who)[1].protects_secret, Why.ONCE_EACH, who=move.who, name="the Secret")
    return _within_limits(state, events.SecretProtected(move.who))


def help_out(state: State, move: moves.Help) -> list[Event]:
    (helped, side), helper = _builder(state, move.target), member(state, move.who)
    is_involved = move.who in state.sides or any(move.who in other.helpers for other in state.sides.values())
    require(not is_involved, Why.ALREADY_INVOLVED, name=move.who)
    connection = helped.connections.get(move.who, 0)
    require(connection, Why.NO_TRUST, who=move.who, target=move.target)
    own = attribute_pool(helper, side.attribute)
    usual = own.take(connection)
    dice = move.dice or usual
    is_theirs_to_give = all(0 <= dice.count(colour) <= own.count(colour) for colour in Colour)
    require(
        is_theirs_to_give and dice.size == usual.size,
        Why.WRONG_HELP,
        who=move.who,
        target=move.target,
        dice=usual.size,
        own=own,
    )
    return _within_limits(state, events.Helped(move.who, move.target, dice))


def cross_line(state: State, move: moves.CrossLine) -> list[Event]:
    _require_a_limit_to_face(state, move.who)
    return [events.LineCrossed(move.who)]


def bow_out(state: State, move: moves.BowOut) -> list[Event]:
    _require_a_limit_to_face(state, move.who)
    left = state.sides.keys() - {move.who}
    goes_on = len(left) > 1 and left & state.members.keys()
    return [events.BowedOut(move.who)] if goes_on else [events.BowedOut(move.who), events.ConflictDropped()]


def side_of(state: State, name: str) -> Side:
    require(state.sides, Why.NO_CONFLICT)
    require(name in state.sides, Why.NOT_A_SIDE, name=name, names=list(state.sides))
    return state.sides[name]


def _entrant_name(state: State, entrant: moves.Entrant) -> str:
    if isinstance(entrant.who, str):
        return entrant.who if entrant.who in state.npcs else member(state, entrant.who).name
    require(entrant.who.size >= 1 and min(entrant.who.anarchy, entrant.who.order) >= 0, Why.BAD_SIDES)
    require(entrant.who.size <= LARGEST_POOL, Why.TOO_MANY_DICE, limit=LARGEST_POOL)
    return OPPOSITION


def _builder(state: State, name: str) -> tuple[Member, Side]:
    side, someone = side_of(state, name), member(state, name)
    require(not state.is_locked, Why.POOLS_ARE_LOCKED)
    return someone, side


def _within_limits(state: State, event: Event) -> list[Event]:
    after = evolve(state, event)
    require(
        all(side_pool(after, side).size <= LARGEST_POOL for side in after.sides.values()),
        Why.TOO_MANY_DICE,
        limit=LARGEST_POOL,
    )
    return [event]


def _require_a_limit_to_face(state: State, name: str) -> None:
    someone, side = _builder(state, name)
    require(someone.crossings < CROSSINGS_TO_LOSE_THE_LIMIT, Why.LIMIT_IS_GONE, name=name)
    require(not side.has_crossed, Why.HAS_CROSSED, name=name)
