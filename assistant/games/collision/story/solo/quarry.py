"""What a solo film calls the thing. If that is dead or ruined, the crew is after a stand-in for it."""

import prompts
from assistant.gamekit.phrasing import word_list
from assistant.games.collision.story import blanks, situation
from assistant.games.collision.story.solo import plot as plots
from assistant.games.collision.story.solo.plot import Plot
from rules.collision.state import State

_OF_THE_HUNT = ("lead", "favour", "job", "sale")  # scenes


def needs_a_stand_in(state: State) -> bool:
    return situation.of(state).fate == "ruined"


def name(state: State, plot: Plot) -> str:
    """In full for the first scene, and short after that."""
    return situation.name_of_the_thing(state) or (_short(state) if plot.turns > 1 else plots.thing(state))


def sought(state: State, plot: Plot) -> str:
    if not needs_a_stand_in(state):
        return name(state, plot)
    return str(prompts.data("collision/solo/notes")["stand_in"]).format(noun=_short(state).removeprefix("the "))


def as_spoken_of(state: State, plot: Plot, foe: str) -> str:
    """The villain's side knows of no stand-in, so it is called one only where the crew is getting or keeping it."""
    villain = plots.villain(state)
    boss = villain.name if villain else ""
    is_theirs = foe in state.cast and foe != plot.holder and (foe == boss or boss in state.bosses(foe))
    is_a_delivery = plot.scheme and plot.scheme.kind == "delivery"
    is_a_hunt = is_a_delivery or (foe and plot.scene and plot.scene.kind in _OF_THE_HUNT)
    is_no_secret = not plots.is_alive(state, boss) or (is_a_hunt and not is_theirs)
    return sought(state, plot) if is_no_secret else name(state, plot)


def _short(state: State) -> str:
    """ "The pigeon", of "the champion racing pigeon". A sum or a proper name stays whole."""
    thing = plots.thing(state)
    head = blanks.head_of(thing)
    is_a_noun = head.isalpha() and head in thing.split() and head not in word_list("not things") | word_list("money")
    return f"the {head}" if is_a_noun and thing.startswith("the ") else thing
