"""Who may make each move, and whose an unnamed one is."""

from dataclasses import replace

from assistant.gamekit.commands import ANYONE, THE_GM, player_of
from assistant.storage.records import Right
from rules.collision import moves
from rules.collision.state import State
from rules.core import Move

_THE_PLAYERS = (
    *(moves.Fail, moves.Succeed, moves.Conflict, moves.Save, moves.DieInstead),
    *(moves.TakeOver, moves.KeepThem, moves.Meet, moves.EndScene, moves.FlipBack, moves.Unfreeze),
    *(moves.AddMain, moves.RollCall, moves.ComesTrue),
)


def right(move: Move, state: State) -> Right:
    """A move that is not named here is the GM's."""
    match move:
        case moves.TrickMove(gm=False):
            return ANYONE
        case moves.Rename(name) | moves.Edit(name) if name in state.cast and state.cast[name].is_main:
            return player_of(name)
    return ANYONE if isinstance(move, _THE_PLAYERS) else THE_GM


def claim(move: Move, character: str, state: State) -> Move:
    """While the players run secondaries, an unnamed move is theirs: giving it to a main would hand them back."""
    if not isinstance(move, moves.Fail | moves.Succeed | moves.Conflict | moves.Save) or move.who:
        return move
    is_off_stage = state.scene.rigged and character not in state.scene.rigged and not isinstance(move, moves.Save)
    return move if is_off_stage else replace(move, who=character)
