"""What static/board.js draws, beyond the summary."""

from dataclasses import dataclass

from assistant.games.anarchy.display import calls, documents, summary
from assistant.games.anarchy.rulings import answers, coach
from assistant.story.moments import Story
from rules.anarchy.dice import Faces
from rules.anarchy.pools import side_pool
from rules.anarchy.state import Side, State, Topic
from rules.core import Refusal


@dataclass(frozen=True)
class SideDice:
    """A die that has not been rolled has the face 0."""

    name: str
    stakes: str
    why_changed: str
    anarchy: tuple[int, ...]
    order: tuple[int, ...]


@dataclass(frozen=True)
class Chances:
    win: tuple[float, ...]
    order_flavour: float


@dataclass(frozen=True)
class Result:
    winner: str
    flavour: str


@dataclass(frozen=True)
class Board:
    goal: str
    colour_scene: bool
    pending: dict[str, list[str]]
    choosers: dict[str, str]  # for each member who owes a choice, who makes it
    sides: list[SideDice]
    settled: Result | None
    odds: Chances | None
    answers: dict[str, dict[Topic, str]]  # the players know each other's Secrets, though their characters do not
    calls: dict[str, str]
    gm_call: str


def board(story: Story[State]) -> Board:
    state = story.state
    results = (Result(one.facts["winner"], one.facts["flavour"]) for one in story.recent if "winner" in one.facts)
    return Board(
        goal=state.goal,
        colour_scene=state.scene.is_colour,
        pending={name: documents.pending(someone) for name, someone in state.members.items()},
        choosers={name: coach.chooser(state.members[name]) for name in state.owed},
        sides=[_dice(state, side) for side in state.sides.values() or state.last_sides],
        settled=None if state.sides else next(results, None),
        odds=_chances(state),
        answers={name: dict(someone.answers) for name, someone in state.members.items()},
        calls=calls.for_the_players(state),
        gm_call=calls.for_the_gm(story.now),
    )


def _chances(state: State) -> Chances | None:
    """They are the odds of whole pools, and mean nothing once a side's dice have been read."""
    if not state.sides or any(side.faces for side in state.sides.values()):
        return None
    try:
        odds = answers.chances(state)
    except Refusal:  # too big to work out
        return None
    return Chances(tuple(odds.win), odds.order_flavour)


def _dice(state: State, side: Side) -> SideDice:
    pool = side_pool(state, side) if state.sides else Faces().pool
    faces = side.faces or Faces((0,) * pool.anarchy, (0,) * pool.order)
    return SideDice(side.name, side.stakes, summary.why_changed(state, side.name), faces.anarchy, faces.order)
