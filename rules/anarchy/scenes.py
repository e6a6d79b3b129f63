"""Whose turn it is to frame a scene."""

from rules.anarchy import events, moves
from rules.anarchy.refusals import Why, member, require_nothing_pending
from rules.anarchy.state import GM, State
from rules.core import Event, require


def next_framer(state: State) -> str:
    return state.farewells[0] if state.farewells else _seats(state)[_turn(state)]


def next_scene(state: State, move: moves.NextScene) -> list[Event]:
    return frame(state, moves.Frame(next_framer(state)))


def frame(state: State, move: moves.Frame) -> list[Event]:
    require_nothing_pending(state)
    if state.farewells:
        require(move.who == state.farewells[0], Why.FAREWELL_IS_DUE, names=state.farewells)
        return [events.SceneFramed(move.who, colour=True, farewell=True, turn=state.turn)]
    if move.who != GM:
        framer = member(state, move.who)
        require(not (move.colour and framer.had_a_colour_scene), Why.COLOUR_SCENE_USED, name=move.who)
    turn = (_turn(state) + 1) % len(_seats(state)) if move.who == next_framer(state) else state.turn
    return [events.SceneFramed(move.who, move.colour, farewell=False, turn=turn)]


def new_session(state: State, move: moves.NewSession) -> list[Event]:
    require_nothing_pending(state)
    return [events.SessionBegan()]


def _seats(state: State) -> list[str]:
    return [GM, *state.members]


def _turn(state: State) -> int:
    """The turn skips those who are out."""
    waiting = list(enumerate(_seats(state)))[state.turn :]
    return next((seat for seat, name in waiting if name == GM or not state.members[name].is_out), 0)
