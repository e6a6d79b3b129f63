"""Proposing the mains and the secondaries, and the map that ties them together."""

from collections.abc import Sequence
from itertools import cycle

import prompts
from assistant.gamekit import naming
from assistant.gamekit.game import Gimmick
from assistant.gamekit.preparing import Proposal
from assistant.gamekit.proposing import freshest, pick, shuffled, was_turned_down
from assistant.games.collision.prep import names
from assistant.games.collision.prep.caper import Caper
from assistant.games.collision.prep.worlds import PRICES, Part, Role, for_its_kind, stock
from assistant.language.words import keys
from rules.collision.cast import POINTS

_QUESTIONS: dict[Role, str] = {
    "boss": "Who should they never have crossed?",
    "muscle": "Who gets sent round?",
    "expert": "Who knows the business?",
    "runner": "Who can be bought cheaply?",
    "rival": "Who else wants it?",
    "killer": "Who is called in when it gets serious?",
    "dogsbody": "Who carries the bags?",
}
_PISS = range(1, POINTS - 2)


def mains(caper: Caper, people: Sequence[str]) -> tuple[str, ...]:
    splits = zip(people, cycle(shuffled(caper.desk, _PISS)), strict=False)
    return tuple(f"main {name} piss {piss} vinegar {POINTS - piss}" for name, piss in splits)


def topic(role: Role) -> str:
    return "the antagonist" if role == "boss" else f"the {role}"


def secondary(caper: Caper, role: Role, trade: str = "", name: str = "") -> Proposal:
    """The world's own for that part, until it is turned down. What the GM has given is kept."""
    part, desk = _part(caper, role, trade), caper.desk
    gang = _gang(caper, role)
    gimmick = Gimmick(name, "") if name else _gimmick(caper, part, gang[:1])
    name, boss = gimmick.name, {"muscle": caper.parts.get("boss"), "dogsbody": caper.parts.get("muscle")}.get(role)
    standing = ", untouchable" if role == "boss" else f", works for {boss}" if boss else ""
    sentences = (
        f"secondary {name}, {part.trade}, vinegar {desk.story.rng.choice(PRICES[role])}{standing}",
        *([f"{name} runs {gang[0]}, {gang[1]}"] if gang else []),
        f"{name} wants: {part.want}",
        f"secret {name}: {name} {part.secret}.",
    )
    count = "" if role == "boss" else f"Secondary {list(PRICES).index(role) + 1} of {len(PRICES)}. "
    intro = f"{count}{_QUESTIONS[role]} {gimmick.reason and f'{name} {gimmick.reason}.'}".strip()
    blanks = {
        **({} if trade else {"trade": part.trade}),
        **({"name": name, "reason for the name": gimmick.reason} if gimmick.reason else {}),
        "wants": part.want,
        "secret": part.secret,
    }
    return Proposal(topic(role), intro, sentences, "names", blanks=blanks)


def motives(caper: Caper, name: str) -> Proposal:
    """For a secondary who was added without them."""
    role, one = caper.role_of(name), caper.state.cast[name]
    part = _part(caper, role, one.stereotype)
    lacking = {
        "wants": ("" if one.want else part.want, f"{name} wants: {part.want}"),
        "secret": ("" if name in caper.state.secrets else part.secret, f"secret {name}: {name} {part.secret}."),
    }
    blanks = {label: words for label, (words, _) in lacking.items() if words}
    sentences = tuple(lacking[label][1] for label in blanks)
    return Proposal(f"what drives {name}", f"What drives {name}?", sentences, blanks=blanks)


def another_motive(caper: Caper, name: str, is_a_secret: bool) -> str:
    part = _part(caper, caper.role_of(name), "anybody")
    return f"secret {name}: {name} {part.secret}." if is_a_secret else f"{name} wants: {part.want}"


def new_name(caper: Caper, trade: str, taken: Sequence[str] = ()) -> Gimmick:
    story, others = caper.desk.story, [*caper.state.cast, *caper.state.leaders, *taken]
    offered = naming.invent(names.invent, others, trade, story.tone, story.rng, 1)
    return offered[0] if offered else names.invent(trade, story.rng)


def links(caper: Caper) -> Proposal:
    """The mains' trouble, the world's feuds, and then enough more that any thread pulls on the rest."""
    state, parts = caper.state, caper.parts
    labels = {kind: cycle(freshest(caper.desk, lines)) for kind, lines in stock().links.items()}
    ties: dict[frozenset[str], str] = {frozenset((link.source, link.target)): "" for link in state.links}

    def tie(source: str | None, target: str | None, kind: str, label: str = "") -> None:
        if source and target and source != target and frozenset((source, target)) not in ties:
            is_fresh = label and not was_turned_down(caper.desk, label) and not caper.desk.story.tone.forbids(label)
            ties[frozenset((source, target))] = (
                f"link {source} to {target}: {label if is_fresh else next(labels[kind])}"
            )

    crew = cycle([one.name for one in state.mains] or [None])
    tie(next(crew), state.antagonist, "main_to_boss", caper.premise.debt and f"owes {caper.premise.debt} to")
    contacts: list[Role] = ["expert", "runner", "muscle", "rival", "dogsbody", "killer", "boss"]
    for role in contacts[: max(len(state.mains), 3)]:
        tie(
            next(crew),
            parts.get(role),
            "main_to_secondary",
            caper.world.cast[role].tie if role in caper.world.cast else "",
        )
    for source, label, target in caper.world.feuds:
        tie(parts.get(source), parts.get(target), "secondary_to_secondary", label)
    tie(parts.get("rival"), state.antagonist, "secondary_to_boss")
    for one in (one for one in state.secondaries if one.name != state.antagonist):
        if len(reached := _reached(one.name, list(ties))) < len(state.cast):
            strangers = [other.name for other in state.secondaries if other.name not in reached]
            tie(one.name, pick(caper.desk, strangers) if strangers else None, "secondary_to_secondary")
    return Proposal("the map", "Now to tangle them up:", tuple(filter(None, ties.values())))


def _reached(name: str, pairs: list[frozenset[str]]) -> set[str]:
    reached = {name}
    while more := {end for pair in pairs if reached & pair for end in pair} - reached:
        reached |= more
    return reached


def _part(caper: Caper, role: Role, trade: str) -> Part:
    desk, state, ours = caper.desk, caper.state, caper.world.cast.get(role)
    in_use = " ".join([*(one.want for one in state.secondaries), *(one.text for one in state.secrets.values())])

    def unused(lines: Sequence[str]) -> str:
        ranked = freshest(desk, caper.clauses(lines))
        return next((line for line in ranked if line not in in_use), ranked[0])

    if ours and (role == "boss" or trade in ("", ours.trade)) and not desk.story.tone.forbids(str(ours)):
        want, secret = caper.clauses([ours.want, ours.secret])
        if want not in in_use and secret not in in_use and not was_turned_down(desk, want):
            return ours._replace(trade=trade or ours.trade, want=want, secret=secret)
    experts = for_its_kind(caper.thing, stock().experts) if role == "expert" else []
    trade = trade or freshest(desk, experts, stock().trades[role])[0]
    return Part(trade, "", "", unused(stock().wants[role]), unused(stock().secrets[role]))


def _gimmick(caper: Caper, part: Part, taken: Sequence[str]) -> Gimmick:
    others = [*caper.state.cast, *caper.state.leaders]
    firsts = shuffled(caper.desk, prompts.data("collision/names")["first"])
    initial = keys(part.name.format(""))[-1][0] if part.name else ""
    alliterative = [first for first in firsts if first[0].lower() == initial][:1]
    candidates = (Gimmick(part.name.format(first), part.reason) for first in (*alliterative, *firsts) if part.name)
    usable = naming.distinct(candidates, others, caper.desk.story.tone, 1)
    return usable[0] if usable else new_name(caper, part.trade, taken)


def _gang(caper: Caper, role: Role) -> tuple[str, ...]:
    if role not in ("boss", "rival"):
        return ()
    ours = [caper.world.gang] if role == "boss" and caper.world.gang else []
    return next((one for one in (*ours, *shuffled(caper.desk, stock().gangs)) if one[0] not in caper.state.leaders), ())
