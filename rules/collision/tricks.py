"""The film tricks, and the roll-call."""

from rules.collision import events, moves
from rules.collision.refusals import Why, character, require_no_flashback, require_pile
from rules.collision.state import State, Trick
from rules.core import Event, require

PILE_CHANGE: dict[Trick, int] = {
    "freeze_frame": -1,
    "voice_over": +3,
    "flip": -2,
    "flashback": +2,
    "slow_mo": +2,
    "outline": +5,
    "montage": -1,
    "black_and_white": +2,
}
USES_A_GAME: dict[Trick, int] = {"slow_mo": 2, "outline": 1, "black_and_white": 1}
OPENED_BY_A_FREEZE_FRAME: frozenset[Trick] = frozenset({"voice_over", "flip"})
GM_OUTLINE_TAKES = 3
ROLL_CALL_BONUS = 3
DEEPEST_PAST = 50


def play_trick(state: State, move: moves.TrickMove) -> list[Event]:
    if move.trick in ("flip", "flashback", "black_and_white"):
        require_no_flashback(state)
    if move.trick in ("flip", "flashback"):
        require(len(state.scenes) <= DEEPEST_PAST, Why.TOO_DEEP, limit=DEEPEST_PAST)
    change = _gm_change if move.gm else _players_change
    happened: list[Event] = [events.TrickPlayed(move.trick, move.gm, change(state, move.trick), move.doing)]
    if isinstance(move, moves.Outline) and move.slow_mo:
        happened.append(events.TrickPlayed("slow_mo", move.gm, change(state, "slow_mo")))
    if move.trick == "montage" and not move.gm and state.scene.frozen:
        happened.append(events.Unfroze())
    return happened


def uses_left(state: State, trick: Trick) -> int:
    return USES_A_GAME[trick] - state.tricks_used.get(trick, 0)


def unfreeze(state: State, move: moves.Unfreeze) -> list[Event]:
    require(state.scene.frozen, Why.NOT_FROZEN)
    return [events.Unfroze()]


def roll_call(state: State, move: moves.RollCall) -> list[Event]:
    require(not state.begun, Why.ROLL_CALL_OVER)
    require(character(state, move.who).shot is None, Why.ONE_SHOT_EACH, name=move.who)
    return [events.ShotTaken(move.who, move.shot)]


def switch_bonus(state: State, move: moves.RollCallBonus) -> list[Event]:
    require(move.on != state.roll_call_pays, Why.ALREADY_SO)
    return [events.BonusSwitched(move.on)]


def comes_true(state: State, move: moves.ComesTrue) -> list[Event]:
    subject = character(state, move.who)
    require(subject.shot is not None, Why.NO_SHOT, name=move.who)
    require(not subject.shot_came_true, Why.SHOT_PAID, name=move.who)
    return [events.ShotCameTrue(move.who, ROLL_CALL_BONUS if state.roll_call_pays else 0)]


def _players_change(state: State, trick: Trick) -> int:
    if trick in OPENED_BY_A_FREEZE_FRAME:
        require(trick in state.scene.opened, Why.NEEDS_A_FREEZE_FRAME, trick=trick)
    if trick in USES_A_GAME:
        require(uses_left(state, trick) > 0, Why.TRICK_USED_UP, trick=trick, limit=USES_A_GAME[trick])
    require_pile(state, -PILE_CHANGE[trick])
    return PILE_CHANGE[trick]


def _gm_change(state: State, trick: Trick) -> int:
    if trick != "outline":
        return 0
    require(state.antagonist, Why.NO_ANTAGONIST)
    require(not state.gm_outlined, Why.GM_OUTLINE_USED)
    return -min(GM_OUTLINE_TAKES, state.pile)
