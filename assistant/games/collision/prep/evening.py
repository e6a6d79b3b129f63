"""A way to run the evening, out of the downer and the cast. The same setup always gives the same."""

from dataclasses import dataclass
from random import Random

import prompts
from assistant.games.collision.prep import worlds
from assistant.games.collision.story import situation
from assistant.games.collision.story.blanks import is_plural
from assistant.games.collision.story.solo import plot
from assistant.story.lines import Blanks, fill
from assistant.story.tone import Tone
from rules.collision.state import Character, State

_FEWEST_SMALL_FRY = 3


@dataclass(frozen=True)
class _Stock:
    whereabouts: dict[str, str]  # by the thing's fate
    first: dict[str, tuple[str, ...]]  # likewise
    middles: tuple[str, ...]
    finales: tuple[str, ...]
    venues: tuple[str, ...]


def holder(state: State) -> str:
    """Who has the thing, or what is left of it: whoever the GM said, or else a cheap secondary."""
    told, fry = situation.of(state), _small_fry(state)
    said = plot.named_holder(state) or next((one.label for one in told.people if one.has_it), "")
    return said or ("the crew" if told.fate == "held" else fry[1].name if fry[1:] and state.thing else "")


def outline(state: State) -> list[str]:
    """Where the thing is, and three acts."""
    fry = _small_fry(state)
    if not (state.thing and state.antagonist and state.mains and len(fry) >= _FEWEST_SMALL_FRY):
        return []
    stock, told, rng = prompts.load("collision/prep_sheet", _Stock), situation.of(state), Random(state.downer)
    is_named = any(one.has_it for one in told.people)
    keeper = fry[1].name if told.fate == "held" and not is_named else holder(state)
    others = [one.name for one in fry if one.name != keeper]
    parts = {"boss": state.antagonist, "holder": keeper, "cheap": others[0], "hard": others[-1], "second": others[-2]}
    spots = rng.sample([*dict.fromkeys([*prompts.data("towns").get(state.town, ()), *worlds.stock().spots])][:5], 2)
    values = told.blanks | parts | {"thing": state.thing, "hideout": spots[0], "spot": spots[1]}
    values |= {"main": state.mains[0].name, "other": state.mains[-1].name}
    values["venue"] = told.occasion or told.place or told.base or rng.choice(stock.venues)
    blanks = Blanks(values, is_plural(state.thing))
    fate = "gone" if is_named and told.fate != "ruined" else told.fate
    acts = [
        (rng.choice(stock.first[fate]), *_levers(state, keeper)),
        (rng.choice(stock.middles), *_levers(state, parts["second"])),
        (rng.choice(stock.finales), *_levers(state, parts["hard"])),
    ]
    return [
        fill(stock.whereabouts["named" if is_named else told.fate], blanks, Tone()),
        *(" ".join([f"Act {n}. {fill(act, blanks, Tone())}", *levers]) for n, (act, *levers) in enumerate(acts, 1)),
    ]


def _small_fry(state: State) -> list[Character]:
    return sorted(plot.small_fry(state), key=lambda one: one.vinegar)


def _levers(state: State, name: str) -> list[str]:
    """How the crew could get round the secondary on whom an act turns."""
    want, secret = name in state.cast and state.cast[name].want.rstrip("."), state.secrets.get(name)
    return [
        *([f"To win over: {name} wants {want}."] if want else []),
        *([f"To lean on: {secret.text}"] if secret else []),
    ]
