"""The assistant's own dice. They go into the move, so that the rules stay pure and the faces are stored."""

from random import Random

from rules.anarchy import moves, rolling
from rules.anarchy.dice import FACES
from rules.anarchy.state import State
from rules.core import Move


def roll(move: Move, state: State, rng: Random) -> Move:
    if not isinstance(move, moves.Roll):
        return move
    return moves.Roll(tuple(rng.choices(FACES, k=sum(pool.size for pool in rolling.unrolled(state).values()))))
