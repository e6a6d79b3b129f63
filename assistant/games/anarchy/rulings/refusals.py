"""A refusal in words: the rule, and what to say instead."""

import prompts
from assistant.games.anarchy.rulings import coach
from assistant.language.words import series
from rules.anarchy.state import State
from rules.core import Refusal


def explain(refusal: Refusal, state: State) -> str:
    details = {**refusal.details, "next": coach.next_step(state)}
    if "names" in details:
        details["names"] = series(details["names"]) or "nothing"
    if "colour" in details:
        details["colour"] = details["colour"].title()
    if pool := details.get("pool"):
        details["faces"] = " ".join(["6"] * pool.anarchy + (["order"] if pool.order else []) + ["6"] * pool.order)
    return str(prompts.data("anarchy/refusals")[refusal.why.name.lower()]).format_map(details).strip()
