"""The next thing that a setup lacks, proposed so that the whole hangs together."""

from collections.abc import Callable, Sequence, Set
from typing import Any

import prompts
from assistant.gamekit import naming
from assistant.gamekit.game import Proposal
from assistant.gamekit.proposing import USUAL_TABLE, first_names, from_names, from_prose, pick, shuffled
from assistant.games.collision.prep import names
from assistant.games.collision.rulings.setup_wording import whose_shot
from assistant.games.collision.story import briefs
from assistant.language.names import is_a_name
from assistant.story.lines import Blanks, fill
from assistant.story.moments import Story
from rules.collision import plot
from rules.collision.cast import POINTS
from rules.collision.state import State

Scenario = Story[State]


# One failure buys the cheapest, and only a lethal one the dearest.
_LADDER = {
    "lieutenant": (10, 12),
    "middling": (6, 8),
    "dogsbody": (3, 4),
    "killer": (13, 15),
    "small_fry": (2, 5),
    "rival": (9, 11),
}
_BOSS = (17, 19)


def propose(story: Scenario, skipped: Set[str]) -> Proposal | None:
    state, done = story.state, plot.checklist(story.state)
    stages: dict[str, tuple[object, Callable[[Scenario], Proposal]]] = {
        "mains": (not done["main"], _mains),
        "downer": (not done["downer"], _downer),
        "antagonist": (not done["antagonist"], _antagonist),
        "secondaries": (not done["secondaries"] and len(state.secondaries) <= len(_LADDER), _secondary),
        "links": (not done["secondaries"] and len(state.secondaries) >= plot.LINKED_SECONDARIES, _links),
        "twist": (not done["twist"], _twist),
        "title": (not state.title, _title),
        "roll-call": (not state.begun and _without_a_shot(state), _roll_call),
    }
    wanted = (make for topic, (is_missing, make) in stages.items() if is_missing and topic not in skipped)
    return None if state.over else next((make(story) for make in wanted), None)


def caper(state: State) -> dict[str, Any]:
    """What goes with the downer, if it is one of ours."""
    return next((one for one in _stock()["caper"] if one["downer"] == state.downer), {})


def _stock() -> dict[str, Any]:
    return prompts.data("collision/prep")


def _mains(story: Scenario) -> Proposal:
    def crew(names: Sequence[str]) -> tuple[str, ...]:
        points = story.rng.sample(range(1, POINTS - 2), POINTS - 3) * len(names)
        return tuple(
            f"main {name} piss {piss} vinegar {POINTS - piss}" for name, piss in zip(names, points, strict=False)
        )

    names = first_names(story, prompts.data("collision/names")["first"], list(story.state.cast))
    intro = (
        "First the mains, one for each player. Piss is stupidity and vinegar is nerve.\n"
        "Give me names or a number, or take these:"
    )
    return Proposal("mains", intro, crew(names[:USUAL_TABLE]), from_names(crew, names))


def _downer(story: Scenario) -> Proposal:
    downer = pick(story, _stock()["caper"])["downer"]
    return Proposal(
        "downer", "What bad luck has just hit them all?", (f"downer: {downer}",), from_prose("downer"), True
    )


def _antagonist(story: Scenario) -> Proposal:
    stereotype = pick(story, _stock()["stereotypes"]["boss"])
    return _character(
        story, "antagonist", "Who should they never have crossed?", stereotype, _BOSS, ", untouchable", leads=True
    )


def _secondary(story: Scenario) -> Proposal:
    state = story.state
    tier = list(_LADDER)[sum(one.name != state.antagonist for one in state.secondaries) % len(_LADDER)]
    used = {one.stereotype for one in state.secondaries}
    stock = _stock()["stereotypes"][tier]
    stereotype = pick(story, [one for one in stock if one["name"] not in used] or stock)
    if tier == "middling" and (implied := caper(state).get("stereotype")) and implied not in used:
        stereotype = {"name": implied, "role": ""}
    lieutenants = [one.name for one in state.secondaries if one.works_for and one.works_for == state.antagonist]
    boss = {"lieutenant": state.antagonist, "dogsbody": next(iter(lieutenants), state.antagonist)}.get(tier)
    intro = f"Secondary {len(state.secondaries) + 1} of {len(_LADDER) + 1}."
    extra = f", works for {boss}" if boss else ""
    return _character(story, "secondaries", intro, stereotype, _LADDER[tier], extra, leads=tier == "rival")


def _character(
    story: Scenario, topic: str, intro: str, stereotype: dict[str, str], price: tuple[int, int], extra: str, leads: bool
) -> Proposal:
    taken = [*story.state.cast, *story.state.leaders]
    gang = pick(
        story, [one for one in _stock()["organizations"] if one["name"] not in taken] or _stock()["organizations"]
    )
    offered = naming.invent(names.invent, [*taken, gang["name"]], stereotype["role"], story.tone, story.rng, 1)
    gimmick = offered[0] if offered else names.invent(stereotype["role"], story.rng)
    vinegar = story.rng.randint(*price)

    def sentences(name: str) -> tuple[str, ...]:
        character = f"secondary {name}, {stereotype['name']}, vinegar {vinegar}{extra}"
        return (character, f"{name} runs {gang['name']}, {gang['size']}") if leads else (character,)

    intro = f"{intro} {gimmick.name} {gimmick.reason}."
    return Proposal(topic, intro, sentences(gimmick.name), lambda text: sentences(text) if is_a_name(text) else ())


def _links(story: Scenario) -> Proposal:
    """A ring through the secondaries, with spokes to the boss and the mains, so that any thread pulls on the rest."""
    state, rng = story.state, story.rng
    ring = [one.name for one in state.secondaries if one.name != state.antagonist]
    rng.shuffle(ring)
    implied = [one.name for one in state.secondaries if one.stereotype == caper(state).get("stereotype")]
    outsiders = [name for name in ring if not state.cast[name].works_for]
    contacts = list(dict.fromkeys([*implied, *ring])) * len(state.mains)
    pairs = {
        "main_to_secondary": list(zip((main.name for main in state.mains), contacts, strict=False)),
        "secondary_to_secondary": list(zip(ring, [*ring[1:], ring[0]], strict=True)),
        "secondary_to_boss": [(name, state.antagonist) for name in (outsiders or ring)[:2] if state.antagonist],
    }
    linked = [{link.source, link.target} for link in state.links]
    sentences = []
    for kind, ends in pairs.items():
        labels = shuffled(story, _stock()["links"][kind])
        if kind == "main_to_secondary" and implied:
            labels.insert(0, caper(state)["tie"])
        tangle = zip(ends, labels * len(ends), strict=False)
        sentences += [f"link {one} to {other}: {label}" for (one, other), label in tangle if {one, other} not in linked]
    return Proposal("links", "Now to tangle them up:", tuple(sentences))


def _twist(story: Scenario) -> Proposal:
    state = story.state
    fills = {
        "boss": state.antagonist or "somebody dangerous",
        "downer": state.downer.rstrip(".!") or "It has all gone wrong",
    }
    twist = fill(pick(story, caper(state).get("twists") or _stock()["twists"]), Blanks(fills), story.tone)
    return Proposal(
        "twist",
        "For the GM's eyes only: why is it worse than they think?",
        (f"twist: {twist}",),
        from_prose("twist"),
        True,
    )


def _title(story: Scenario) -> Proposal:
    ours = caper(story.state).get("title")
    title = ours if ours and story.rng.random() < 0.8 else pick(story, _stock()["titles"])
    return Proposal("title", "What is the film called?", (f"title: {title}",), from_prose("title"), True)


def _without_a_shot(state: State) -> list[str]:
    stars = [state.antagonist, *(main.name for main in state.mains)]
    return [name for name in stars if name and state.cast[name].shot is None]


def _roll_call(story: Scenario) -> Proposal:
    name = _without_a_shot(story.state)[0]
    lines, blanks, _ = briefs.moment("roll_call", story, name).choices[0]
    shots = [line.text(blanks, story.tone) for line in lines]
    endings = {one.shot[-25:] for one in story.state.cast.values() if one.shot}
    shot = pick(story, [shot for shot in shots if shot[-25:] not in endings] or shots)
    intro = f"The opening titles. This shot is for {whose_shot(story.state)}, and pays 3 if it later comes true:"
    return Proposal("roll-call", intro, (f"roll call {name}: {shot}",), from_prose(f"roll call {name}"), True)
