"""A way to run the evening, out of the goal and the members' own sheets. The same cell always gives the same."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from random import Random

import prompts
from assistant.gamekit import details, naming
from assistant.gamekit.preparing import swap
from assistant.gamekit.proposing import best_fitting
from assistant.games.anarchy.prep import aim, kin, names, setting, troubles
from assistant.story.lines import Blanks, fill
from assistant.story.tone import Tone
from rules.anarchy.state import Kind, State

_COMPLICATIONS, _FEWEST_FROM_STOCK = 4, 2
_LONGEST_DEED = 30  # words
# How to play whoever the goal is about.
_TARGETS = dict.fromkeys((*aim.GETTING_OUT, "shelter"), "saved") | {
    "seek": "sought",
    "trace": "sought",
    "unmask": "unmask",
    "sway": "swayed",
}
_PARTICULAR = details.BLANKS | {"work", "discovery"}
_PLAIN = Tone("clean", "mild", ())


@dataclass(frozen=True)
class _Job:
    summary: str
    titles: tuple[str, ...]
    openings: tuple[str, ...]
    steps: tuple[tuple[str, ...], ...]
    ending: str


@dataclass(frozen=True)
class _Stock:
    stakes: tuple[str, ...]
    hunters: tuple[str, ...]
    allies: tuple[str, ...]
    others: dict[str, tuple[str, ...]]  # by their kind
    complications: tuple[str, ...]
    limits: tuple[str, ...]
    secrets: tuple[str, ...]
    jobs: dict[str, _Job]


def titles(state: State) -> tuple[str, ...]:
    return _stock().jobs[setting.job(state).kind].titles


def kind_of_job(state: State) -> str:
    kind, target = setting.job(state)
    return _filled(_stock().jobs[kind].summary, setting.of(state) | ({"target": target} if target else {}))


def sections(state: State) -> dict[str, list[str]]:
    hunter, ally = _first(state, "official"), _first(state, "anarchist")
    if not (state.goal and state.active and hunter and ally):
        return {}
    stock, rng, (kind, target) = _stock(), Random(state.goal), setting.job(state)
    told, target = target, setting.player_of(state, target) or target
    named = {"hunter": hunter, "ally": ally, "target": target, "contact": _walk_on(state, rng)}
    named["deed"] = swap(_deed(state), {told: target}) if kin.meant_by(state, told) else _deed(state)
    values = {blank: words for blank, words in named.items() if words} | setting.of(state)
    if deadline := values.get("deadline"):
        is_its_hour = deadline == values.get("occasion") and " during " in state.goal
        values["when"] = f", {'at' if is_its_hour else 'by'} {deadline}"
    members = cycle(rng.sample(state.active, len(state.active)))

    def some(lines: Sequence[str], count: int = 1) -> list[str]:
        fitting = best_fitting(rng.sample(lines, len(lines)), {*values, "who"}, particular=_PARTICULAR)
        return [_filled(line, values | {"who": next(members).name}) for line in fitting[:count]]

    parts = {kind: cycle(lines) for kind, lines in stock.others.items()}
    others = [npc for npc in state.npcs.values() if npc.name not in (hunter, ally)]
    destination = values.get("destination", "")
    roles = {setting.player_of(state, destination) or destination: "friend", target: _TARGETS.get(kind)}
    labels = setting.labels(state)
    sketches = [
        _filled(next(parts[roles.get(npc.name) or npc.kind]), values | {"other": labels.get(npc.name, npc.name)})
        for npc in others
    ]
    job = stock.jobs[kind]
    own = [_filled(line, values | {"who": next(members).name} | more) for line, more in troubles.of(state, target)]
    return {
        "How to play them": [
            *(one.replace(hunter, labels.get(hunter, hunter), 1) for one in some(stock.hunters)),
            *some(stock.allies),
            *sketches,
        ],
        "An opening scene": some(job.openings),
        "Steps to the goal": [f"{number}. {some(step)[0]}" for number, step in enumerate(job.steps, 1)],
        "Complications": [*own, *some(stock.complications, max(_COMPLICATIONS - len(own), _FEWEST_FROM_STOCK))],
        "Where to press": list(_pressure(state, values, rng)),
        "The ending": [_filled(best_fitting(stock.stakes, set(values), set())[0], values), *some([job.ending])],
    }


def _stock() -> _Stock:
    return prompts.load("anarchy/prep_sheet", _Stock)


def _deed(state: State) -> str:
    """The GM's own words, to follow "to". What is too long to sit inside a sentence is left to the stand-in."""
    work = setting.of(state).get("work")
    deed = aim.deed_in(state.goal).rstrip(".") or (f"go on {work}" if work else "")
    return deed[:1].lower() + deed[1:] if "." not in deed and len(deed.split()) <= _LONGEST_DEED else ""


def _walk_on(state: State, rng: Random) -> str:
    taken = [*state.members, *state.npcs, *(name for one in state.active for name in one.relationships)]
    return (naming.invent(names.invent, taken, "other", _PLAIN, rng, 1) or [names.invent("other", rng)])[0].name


def _pressure(state: State, values: dict[str, str], rng: Random) -> Iterator[str]:
    """A hard choice for each member's Limit, and another for their Secret."""
    limits, secrets = (cycle(rng.sample(lines, len(lines))) for lines in (_stock().limits, _stock().secrets))
    for one in state.active:
        dear = max(one.relationships, key=lambda name: one.relationships[name].order, default=None)
        if dear and (limit := one.answers.get("limit")):
            yield _filled(next(limits), values | {"who": one.name, "dear": dear, "limit": f'"{limit}"'})
        if one.connections and "secret" in one.answers:
            friend = max(one.connections, key=one.connections.__getitem__)
            yield _filled(next(secrets), values | {"who": one.name, "friend": friend})


def _filled(line: str, values: dict[str, str]) -> str:
    return fill(line, Blanks(values), _PLAIN)


def _first(state: State, kind: Kind) -> str:
    return next((npc.name for npc in state.npcs.values() if npc.kind == kind), "")
