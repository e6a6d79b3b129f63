"""What static/board.js draws, beyond the summary."""

from contextlib import suppress

from assistant.games.anarchy import answers, papers
from assistant.table.game import Story
from assistant.table.records import Json
from rules.anarchy.dice import Faces
from rules.anarchy.pools import side_pool
from rules.anarchy.state import Side, State
from rules.core import Refusal


def board(story: Story[State]) -> Json:
    state = story.state
    settled = next((entry.step.facts for entry in reversed(story.entries) if "winner" in entry.step.facts), {})
    shown: Json = {
        "goal": state.goal,
        "colour_scene": state.scene.is_colour,
        "pending": {name: papers.pending(someone) for name, someone in state.members.items()},
        "sides": [_side(state, side) for side in state.sides.values() or state.last_sides],
        "settled": settled if state.last_sides and not state.sides else None,
    }
    with suppress(Refusal):  # too big to work out
        shown["odds"] = answers.chances(state)._asdict() if state.sides else None
    return shown


def _side(state: State, side: Side) -> Json:
    """A die that has not been rolled has the face 0."""
    pool = side_pool(state, side) if state.sides else Faces().pool
    faces = side.faces or Faces((0,) * pool.anarchy, (0,) * pool.order)
    return {"name": side.name, "stakes": side.stakes, "anarchy": faces.anarchy, "order": faces.order}
