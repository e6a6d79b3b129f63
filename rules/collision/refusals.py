"""Why a move can be refused, and the checks that several parts of the rules share."""

from enum import Enum, auto

from rules.collision.state import Character, State
from rules.core import require


class Why(Enum):
    GAME_OVER = auto()
    NO_SUCH_CHARACTER = auto()
    PILE_TOO_SMALL = auto()
    NOT_IN_A_FLASHBACK = auto()

    BAD_NAME = auto()
    NAME_TAKEN = auto()
    CAST_FULL = auto()
    TOO_MUCH_PREP = auto()
    BAD_SPLIT = auto()
    SPLIT_IS_FIXED = auto()
    BAD_VINEGAR = auto()
    SECOND_ANTAGONIST = auto()
    SECONDARIES_ONLY = auto()
    BOSS_LOOP = auto()
    SELF_LINK = auto()
    NO_LINK = auto()
    ALREADY_SO = auto()
    NOTHING_TO_REVEAL = auto()
    NO_COMPLICATION = auto()

    OFF_THE_CHART = auto()
    GM_NEVER_FAILS = auto()
    GM_STARTS_IT = auto()
    BOTH_PLAYED = auto()
    WHOSE_MOVE = auto()
    IS_DOOMED = auto()
    IS_DEAD = auto()

    MAINS_ONLY = auto()
    NOT_ENOUGH_PISS = auto()
    PISS_FALLS_SHORT = auto()
    PISS_ON_A_FAILURE = auto()
    NOBODY_SAVES_A_SECONDARY = auto()
    ONLY_MAINS_ARE_DOOMED = auto()
    ALREADY_DOOMED = auto()
    NOT_DOOMED = auto()
    NO_BLAST = auto()

    UNTOUCHABLE = auto()
    IS_PLAYED = auto()
    NOBODY_RIGGED = auto()
    NO_MEETING = auto()
    IN_THE_PRESENT = auto()
    IN_THE_PAST = auto()
    TOO_DEEP = auto()

    NOT_FROZEN = auto()
    NEEDS_A_FREEZE_FRAME = auto()
    TRICK_USED_UP = auto()
    GM_OUTLINE_USED = auto()
    NO_ANTAGONIST = auto()
    ROLL_CALL_OVER = auto()
    ONE_SHOT_EACH = auto()
    NO_SHOT = auto()
    SHOT_PAID = auto()


def character(state: State, name: str) -> Character:
    require(name in state.cast, Why.NO_SUCH_CHARACTER, name=name)
    return state.cast[name]


def secondary(state: State, name: str) -> Character:
    found = character(state, name)
    require(not found.is_main, Why.SECONDARIES_ONLY, name=name)
    return found


def require_not_dead(someone: Character) -> None:
    require(someone.status != "dead", Why.IS_DEAD, name=someone.name)


def require_pile(state: State, price: int) -> None:
    require(state.pile >= price, Why.PILE_TOO_SMALL, price=price, pile=state.pile, short=price - state.pile)


def require_no_flashback(state: State) -> None:
    require(state.scene.time != "flashback", Why.NOT_IN_A_FLASHBACK)
