"""What static/board.js draws, beyond the summary."""

import prompts
from assistant.table.game import Story
from assistant.table.records import Json
from rules.collision.state import State


def board(story: Story[State]) -> Json:
    state, latest_first = story.state, [entry.step.facts for entry in reversed(story.entries)]
    failure = next((facts for facts in latest_first if "band" in facts), {})
    words = prompts.data("collision/chart")["fight" if failure.get("fight") else "trouble"]
    return {
        "chart": [
            {"band": band, "name": cell["name"], "lit": band == failure.get("band")} for band, cell in words.items()
        ],
        "fight": bool(failure.get("fight")),
        "star": next((facts["who"] for facts in latest_first if facts.get("who")), None),
        "downer": state.downer,
        "cards": [
            {
                "name": one.name,
                "stereotype": one.stereotype,
                "untouchable": one.name == state.antagonist,
            }
            for one in (*state.mains, *state.secondaries)
        ],
    }
