"""What belongs to the GM's seat, and what to a player's."""

from dataclasses import replace

from assistant.games.collision.commands import Secrets
from rules.collision import moves
from rules.collision.state import State
from rules.core import Command, Move

_THE_GMS = (
    *(moves.Doom, moves.Spare, moves.Kill, moves.MakeUntouchable, moves.Remove),
    *(moves.SetTwist, moves.AddNote, moves.RevealTwist, moves.RevealNote, Secrets),
)


def is_for_the_gm(command: Command) -> bool:
    return isinstance(command, _THE_GMS) or (isinstance(command, moves.TrickMove) and command.gm)


def claim(move: Move, character: str, state: State) -> Move:
    """While the players run secondaries, an unnamed move is theirs: giving it to a main would hand them back."""
    if not isinstance(move, moves.Fail | moves.Succeed | moves.Conflict | moves.Save) or move.who:
        return move
    is_off_stage = state.scene.rigged and character not in state.scene.rigged and not isinstance(move, moves.Save)
    return move if is_off_stage else replace(move, who=character)
