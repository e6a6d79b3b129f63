"""A way to run the evening, out of the downer and the cast. The same setup always gives the same."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from random import Random

import prompts
from assistant.gamekit import details
from assistant.gamekit.phrasing import word_list
from assistant.gamekit.premise import as_a_sentence
from assistant.games.collision.prep import worlds
from assistant.games.collision.story import situation
from assistant.games.collision.story.blanks import first_names, is_plural
from assistant.games.collision.story.solo import plot
from assistant.language.words import keys
from assistant.story.lines import Blanks, Line, fill
from assistant.story.tone import Tone
from rules.collision.state import Character, State

_FEWEST_SMALL_FRY, _MOST_EXTRAS = 3, 6


@dataclass(frozen=True)
class _Stock:
    whereabouts: dict[str, str]  # by the crew's plight
    first: dict[str, tuple[str, ...]]  # likewise
    middles: tuple[str, ...]
    quiet: tuple[str, ...]
    finales: dict[str, tuple[str, ...]]
    twist: tuple[str, str]
    calling: tuple[str, str]
    contents: tuple[str, str, str]
    harm: str
    occasion: str
    extras: tuple[str, ...]
    endings: tuple[str, ...]
    stranger: str
    venues: tuple[str, ...]


def holder(state: State) -> str:
    """Who has the thing, or what is left of it: whoever the GM said, or else a cheap secondary."""
    told = situation.of(state)
    if said := plot.keeper(state) or next((one.label for one in told.people if one.has_it), ""):
        return said
    by_fate = {"held": "the crew", "spoilt": "the crew", "wanted": state.antagonist or "", "owed": "", "unknown": ""}
    return by_fate.get(told.fate, plot.go_between(state) if state.thing else "")


def outline(state: State) -> list[str]:
    """Where the thing is, and three acts."""
    if not (state.thing and state.antagonist and state.mains and len(plot.small_fry(state)) >= _FEWEST_SMALL_FRY):
        return []
    stock, told, rng = prompts.load("collision/prep_sheet", _Stock), situation.of(state), Random(state.downer)
    plight, is_named = situation.plight(told), any(one.has_it for one in told.people)
    if is_named and told.fate != "ruined":
        plight = "wanted" if holder(state) == state.antagonist else "gone"
    values = _values(state, holder(state) if is_named and plight != "wanted" else plot.go_between(state), rng)
    values.setdefault("venue", rng.choice(stock.venues))
    standing = ("placed" if told.kept_at else "named") if is_named and plight == "gone" else plight
    aim = plight if plight in ("ruined", "spoilt", "owed") else told.purpose or plight
    middles = stock.quiet if aim in ("wanted", "spoilt", "deliver", "expose") else stock.middles
    finale = rng.choice(stock.finales.get(aim, stock.finales["any"]))
    acts = [
        (
            [
                rng.choice(stock.first[standing]),
                *[stock.harm] * (plight == "gone"),
                stock.contents[0],
                stock.calling[0],
            ],
            values["holder"],
        ),
        ([rng.choice(middles), stock.contents[1], stock.occasion, stock.twist[0]], values["second"]),
        ([finale, stock.contents[2], stock.calling[1], *stock.twist[1:] * bool(state.twist)], values["hard"]),
    ]

    def told_with(lines: Sequence[str], **more: str) -> list[str]:
        blanks = Blanks(values | more, is_plural(state.thing))
        return [fill(line, blanks, Tone()) for line in lines if Line(line).needs <= blanks.values.keys()]

    texts = [told_with(lines) for lines, _ in acts]
    for turn, one in enumerate(_left_out(state, " ".join(chain(*texts)))):
        is_at_the_end = _belongs_at_the_occasion(one, state)
        line = stock.extras[-1] if is_at_the_end else stock.extras[turn % (len(stock.extras) - 1)]
        texts[-1 if is_at_the_end else turn % len(texts)] += told_with([line], extra=one.name, trade=one.stereotype)
    levers = (_levers(state, key) for _, key in acts)
    return [
        *told_with([stock.whereabouts[standing]]),
        *(" ".join([f"Act {n}.", *text, *next(levers)]) for n, text in enumerate(texts, 1)),
        *told_with(stock.endings)[:1],
        *(line for one in _in_the_twist(state, rng) for line in told_with([stock.stranger], **one)),
    ]


def _values(state: State, keeper: str, rng: Random) -> dict[str, str]:
    """The GM's own people are not made to sell anybody out, while there are others to do it."""
    told, fry = situation.of(state), [name for name in plot.cheapest_first(state) if name != keeper]
    their_own = plot.from_the_downer(state)
    ours = [name for name in fry if name not in their_own]
    others = ours if len(ours) >= _FEWEST_SMALL_FRY else fry
    rivals = [name for name in others[1:-1] if not state.cast[name].works_for]
    parts = {"boss": state.antagonist or "", "holder": keeper, "cheap": others[0], "hard": others[-1]}
    spots = rng.sample([*dict.fromkeys([*prompts.data("towns").get(state.town, ()), *worlds.stock().spots])][:5], 2)
    values = told.blanks | parts | {"second": (rivals or others[:-1])[-1]}
    values |= {"thing": situation.name_of_the_thing(state) or state.thing}
    values |= {"hideout": told.kept_at or told.source or spots[0], "spot": spots[1]}
    values |= {"main": state.mains[0].name, "other": state.mains[-1].name}
    known = {"venue": told.venue, "twist": as_a_sentence(state.twist.text) if state.twist else ""}
    return values | {blank: words for blank, words in known.items() if words}


def _left_out(state: State, acts: str) -> list[Character]:
    """The latest to be added come first, since in a big cast there is not room for all."""
    used, fry = " ".join([acts, *state.complications]), reversed(plot.small_fry(state))
    return [one for one in fry if one.name not in used or _belongs_at_the_occasion(one, state)][:_MOST_EXTRAS]


def _belongs_at_the_occasion(one: Character, state: State) -> bool:
    """As a show judge does at a show."""
    return not set(keys(one.stereotype)).isdisjoint(keys(situation.of(state).occasion)[-1:])


def _in_the_twist(state: State, rng: Random) -> Iterator[dict[str, str]]:
    """Whoever the twist brings. They are named on the sheet alone, since the cast is no secret."""
    twist = state.twist.text if state.twist else ""
    cast = {word for one in state.cast.values() for word in keys(f"{one.name} {one.stereotype}")}
    cast |= set(keys(state.thing))
    for one in details.read(twist).people:
        if not one.name and (head := keys(one.trade)[-1]) not in cast and head in word_list("kin"):
            name = rng.choice([name for name in first_names(one.sex) if name.lower() not in cast])
            yield {"label": one.label, "name": name, "vinegar": str(rng.choice(worlds.PRICES["expert"]))}


def _levers(state: State, name: str) -> list[str]:
    """How the crew could get round the secondary on whom an act turns."""
    want, secret = name in state.cast and state.cast[name].want.rstrip("."), state.secrets.get(name)
    return [
        *([f"To win over: {name} wants {want}."] if want else []),
        *([f"To lean on: {secret.text}"] if secret else []),
    ]
