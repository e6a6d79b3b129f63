"""A way to run the evening, out of the downer and the cast. The same setup always gives the same."""

from dataclasses import dataclass
from random import Random

import prompts
from assistant.games.collision.story import situation
from assistant.games.collision.story.blanks import is_plural
from assistant.games.collision.story.solo import plot
from assistant.story.lines import Blanks, fill
from assistant.story.tone import Tone
from rules.collision.state import State

_FEWEST_SMALL_FRY = 3


@dataclass(frozen=True)
class _Stock:
    whereabouts: dict[str, str]  # by the thing's fate
    first: dict[str, tuple[str, ...]]  # likewise
    middles: tuple[str, ...]
    finales: tuple[str, ...]
    venues: tuple[str, ...]


def outline(state: State) -> list[str]:
    """Where the thing is, and three acts."""
    fry = sorted(plot.small_fry(state), key=lambda one: one.vinegar)
    if not (state.thing and state.antagonist and len(fry) >= _FEWEST_SMALL_FRY):
        return []
    stock, told, rng = prompts.load("collision/prep_sheet", _Stock), situation.of(state), Random(state.downer)
    holder = plot.named_holder(state)
    values = told.blanks | {"thing": state.thing, "boss": state.antagonist, "holder": holder or fry[1].name}
    values["venue"] = told.occasion or told.place or told.base or rng.choice(stock.venues)
    others = [one.name for one in fry if one.name != values["holder"]]
    values |= {"cheap": others[0], "hard": others[-1], "second": others[-2]}
    acts = [
        rng.choice(lines)
        for lines in (
            stock.first["gone" if holder and told.fate != "ruined" else told.fate],
            stock.middles,
            stock.finales,
        )
    ]
    whereabouts = stock.whereabouts["named" if holder else told.fate]
    lines = [whereabouts, *(f"Act {number}. {act}" for number, act in enumerate(acts, 1))]
    return [fill(line, Blanks(values, is_plural(state.thing)), Tone()) for line in lines]
