"""What each side of a conflict rolls."""

from rules.anarchy.dice import Colour, Pool
from rules.anarchy.state import Attribute, Member, Side, State

SECRET_DICE = 3


def attribute_pool(someone: Member, attribute: Attribute) -> Pool:
    """The pool on the sheet, with any shift, and then any halving."""
    pool, shift = someone.attributes[attribute], someone.shifts.get(attribute, 0)
    if shift > 0:
        pool += Pool(anarchy=1)
    elif shift < 0:
        pool -= pool.take(1, first=Colour.ANARCHY)
    return pool.take(pool.size // 2) if someone.is_halved else pool


def side_pool(state: State, side: Side) -> Pool:
    if not (someone := state.members.get(side.name)):
        return _sheet_pool(state, side)
    is_among_friends = any(name in state.members and name != side.name for name in state.sides)
    additions = [
        *(Pool.of(someone.counts_as(trait)) for trait in side.traits),
        *(someone.relationships[name] for name in side.relationships),
        *side.helpers.values(),
        Pool.of(Colour.ORDER if is_among_friends else Colour.ANARCHY, SECRET_DICE if side.protects_secret else 0),
    ]
    return sum(additions, attribute_pool(someone, side.attribute))


def rating(state: State, side: Side) -> int:
    """The attribute as on the sheet, which breaks the last tie."""
    return _sheet_pool(state, side).size


def _sheet_pool(state: State, side: Side) -> Pool:
    return side.circumstance or (state.members.get(side.name) or state.npcs[side.name]).attributes[side.attribute]
