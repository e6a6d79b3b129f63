"""The dice are read, and somebody wins."""

from itertools import islice

from rules.anarchy import aftermath, events, moves
from rules.anarchy.conflicts import side_of
from rules.anarchy.dice import FACES, Colour, Faces, Pool
from rules.anarchy.evolve import Unfolding
from rules.anarchy.pools import rating, side_pool
from rules.anarchy.refusals import Why
from rules.anarchy.state import State
from rules.core import Event, require


def unrolled(state: State) -> dict[str, Pool]:
    pools = {name: side_pool(state, side) for name, side in state.sides.items() if side.faces is None}
    return {name: pool for name, pool in pools.items() if pool.size}


def give_faces(state: State, move: moves.GiveFaces) -> list[Event]:
    require(side_of(state, move.who).faces is None, Why.HAS_ROLLED, name=move.who)
    require(move.who in unrolled(state), Why.HAS_NO_DICE, name=move.who)
    return _read(state, {move.who: Faces(move.anarchy, move.order)})


def roll(state: State, move: moves.Roll) -> list[Event]:
    require(state.sides, Why.NO_CONFLICT)
    supply = iter(move.faces)
    dealt = {
        name: Faces(tuple(islice(supply, pool.anarchy)), tuple(islice(supply, pool.order)))
        for name, pool in unrolled(state).items()
    }
    return _read(state, dealt)


def _read(state: State, given: dict[str, Faces]) -> list[Event]:
    story, pools = Unfolding(state), unrolled(state)
    for name, faces in given.items():
        require(all(face in FACES for face in faces.highest_first), Why.BAD_FACE)
        require(faces.pool == pools[name], Why.FACES_DO_NOT_MATCH, name=name, pool=pools[name], given=faces)
        story.add(events.Rolled(name, faces))
    if not unrolled(story.state):
        if settled := _result(story.state):
            aftermath.follow(story, settled)
        else:
            story.add(events.DeadHeat())
    return story.events


def _result(state: State) -> events.Settled | None:
    faces = {name: side.faces or Faces() for name, side in state.sides.items()}
    successes = sum((rolled.successes for rolled in faces.values()), Pool())
    flavour = Colour.ANARCHY if successes.anarchy > successes.order else Colour.ORDER
    measures: dict[events.Margin, dict[str, tuple[int, ...]]] = {
        "successes": {name: (rolled.successes.size,) for name, rolled in faces.items()},
        "dice": {name: rolled.highest_first for name, rolled in faces.items()},  # as tuples, any die beats no die
        "attribute": {name: (rating(state, side),) for name, side in state.sides.items()},
    }
    tied = list(faces)
    for margin, scores in measures.items():
        best = max(scores[name] for name in tied)
        tied = [name for name in tied if scores[name] == best]
        if len(tied) == 1:
            return events.Settled(tied[0], flavour, margin)
    return None if faces[tied[0]].pool.size else events.Settled(tied[0], flavour, "named first")
