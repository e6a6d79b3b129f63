"""A refusal in words: the rule, and what to say instead."""

import prompts
from assistant.games.anarchy.rulings import coach
from assistant.language.words import series
from rules.anarchy.dice import Faces, Pool
from rules.anarchy.state import State
from rules.core import Refusal


def explain(refusal: Refusal, state: State) -> str:
    details = {**refusal.details, "next": coach.next_step(state)}
    if "names" in details:
        details["names"] = series(details["names"]) or "nothing"
    if "colour" in details:
        details["colour"] = details["colour"].title()
    if given := details.get("given"):
        details |= {"faces": _rightly_said(given, details["pool"]), "given": given.pool}
    return str(prompts.data("anarchy/refusals")[refusal.why.name.lower()]).format_map(details).strip()


def _rightly_said(given: Faces, pool: Pool) -> str:
    """With the table's own faces, if it was only their colours that were wrong."""
    faces = [*given.anarchy, *given.order] if given.pool.size == pool.size else [6] * pool.size
    return " ".join(map(str, [*faces[: pool.anarchy], *(["order"] if pool.order else []), *faces[pool.anarchy :]]))
