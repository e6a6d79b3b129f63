"""Why a move can be refused, and the checks that several parts of the rules share."""

from enum import Enum, auto

from rules.anarchy.state import Member, State
from rules.core import Incomplete, require
from rules.names import LONGEST_NAME, is_usable, namesake


class Why(Enum):
    GAME_OVER = auto()
    NO_SUCH_CHARACTER = auto()
    MEMBERS_ONLY = auto()
    IS_OUT = auto()
    CONFLICT_IS_OPEN = auto()
    CHOICE_IS_OWED = auto()
    FAREWELL_IS_DUE = auto()

    NEEDS_A_NAME = auto()
    BAD_NAME = auto()
    NAME_TAKEN = auto()
    CAST_FULL = auto()
    BAD_SPLIT = auto()
    BAD_NPC_ATTRIBUTE = auto()
    SHEET_IS_FIXED = auto()
    NO_BLANK = auto()
    ON_THE_SHEET = auto()
    NOT_ON_THE_SHEET = auto()
    SELF_TRUST = auto()
    TRUST_OVER_THE_CAP = auto()
    TRUST_OVERSPENT = auto()

    COLOUR_SCENE_USED = auto()
    IN_A_COLOUR_SCENE = auto()
    BAD_SIDES = auto()
    TOO_MANY_SIDES = auto()
    WHICH_ATTRIBUTE = auto()
    TOO_MANY_DICE = auto()
    NO_CONFLICT = auto()
    NOT_A_SIDE = auto()
    NEEDS_STAKES = auto()
    POOLS_ARE_LOCKED = auto()
    ONCE_EACH = auto()
    ONE_ANARCHY_TRAIT = auto()
    ALREADY_INVOLVED = auto()
    NO_TRUST = auto()
    WRONG_HELP = auto()
    LIMIT_IS_GONE = auto()
    HAS_CROSSED = auto()

    BAD_FACE = auto()
    FACES_DO_NOT_MATCH = auto()
    HAS_ROLLED = auto()
    HAS_NO_DICE = auto()
    ODDS_TOO_BIG = auto()

    NO_CHOICE = auto()
    CANNOT_DEEPEN = auto()
    CANNOT_CONVERT = auto()
    NO_FLIP = auto()
    NO_ANARCHY_DIE = auto()
    LAST_ORDER_DIE = auto()


def member(state: State, name: str) -> Member:
    """A member who is still in the game."""
    require(name in state.members, Why.MEMBERS_ONLY, name=name)
    require(not state.members[name].is_out, Why.IS_OUT, name=name)
    return state.members[name]


def require_no_conflict(state: State) -> None:
    require(not state.sides, Why.CONFLICT_IS_OPEN)


def require_nothing_pending(state: State) -> None:
    require_no_conflict(state)
    require(not state.owed, Why.CHOICE_IS_OWED, names=state.owed)


def require_usable(name: str) -> None:
    if not name:
        raise Incomplete(Why.NEEDS_A_NAME, "name")
    require(is_usable(name), Why.BAD_NAME, limit=LONGEST_NAME)


def require_new_to(someone: Member, name: str) -> None:
    require_usable(name)
    known = namesake(name, (*someone.traits, *someone.relationships))
    require(known is None, Why.ON_THE_SHEET, who=someone.name, name=known)


def on_the_sheet(someone: Member, name: str) -> str:
    """A trait or relationship, as this member's sheet spells it."""
    sheet = (*someone.traits, *someone.relationships)
    known = namesake(name, sheet)
    require(known, Why.NOT_ON_THE_SHEET, who=someone.name, name=name, names=sheet)
    return known or name
