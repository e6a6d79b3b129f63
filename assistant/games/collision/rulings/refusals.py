"""A refusal in words: the rule, and what to say instead."""

import prompts
from assistant.games.collision.display.summary import opponent
from assistant.games.collision.rulings.chart import words
from rules.collision.state import State
from rules.core import Refusal


def explain(refusal: Refusal, state: State) -> str:
    details = dict(refusal.details)
    if "against" in details:
        details["against"] = opponent(details["against"])
    if "trick" in details:
        details["trick"] = words().tricks[details["trick"]].name.lower()
    if "short" in details:
        details["degree"] = min(details["short"], 12)  # the most that never kills
    return str(prompts.data("collision/refusals")[refusal.why.name.lower()]).format_map(details)
