"""Proposing the mains and the secondaries, and the map that ties them together."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle

from assistant.gamekit import naming
from assistant.gamekit.details import Person
from assistant.gamekit.game import Gimmick
from assistant.gamekit.preparing import Proposal
from assistant.gamekit.proposing import freshest, pick, shuffled, was_turned_down
from assistant.games.collision.prep import names
from assistant.games.collision.prep.caper import Caper
from assistant.games.collision.prep.worlds import PRICES, Part, Role, for_its_kind, stock
from assistant.games.collision.story.blanks import first_names
from assistant.games.collision.story.solo.plot import named_holder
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
# A world's motive that speaks of the thing, or of a time, may be at odds with the GM's own plot.
_PRESUMES = re.compile(r"\{thing\}|(?:[MTWFS][a-z]+day|midnight|tonight|tomorrow)\b")


def mains(caper: Caper, people: Sequence[str]) -> tuple[str, ...]:
    splits = zip(people, cycle(shuffled(caper.desk, _PISS)), strict=False)
    return tuple(f"main {name} piss {piss} vinegar {POINTS - piss}" for name, piss in splits)


def topic(role: Role) -> str:
    return "the antagonist" if role == "boss" else f"the {role}"


def secondary(caper: Caper, role: Role, trade: str = "", name: str = "") -> Proposal:
    """The world's own for that part, until it is turned down. What the GM has given is kept."""
    part, gang = _part(caper, role, trade), _gang(caper, role, trade)
    sex = caper.villain.sex if role == "boss" else ""
    gimmick = Gimmick(name, "") if name else _gimmick(caper, part, gang[:1], sex)
    boss = {"muscle": caper.parts.get("boss"), "dogsbody": caper.parts.get("muscle")}.get(role)
    standing = ", untouchable" if role == "boss" else f", works for {boss}" if boss else ""
    place = list(PRICES).index(role) + 1 + len(caper.bystanders)
    count = "" if role == "boss" else f"Secondary {place} of {max(caper.cast_size, place)}. "
    scores = f"vinegar {caper.desk.story.rng.choice(PRICES[role])}{standing}"
    proposal = _proposal(topic(role), f"{count}{_QUESTIONS[role]}", gimmick, part, scores, gang)
    return proposal if trade else replace(proposal, blanks={"trade": part.trade, **proposal.blanks})


def bystander(caper: Caper, person: Person) -> Proposal:
    """Somebody whom the GM's idea brings with it."""
    lines, person = stock().bystanders[_kind_of(person)], caper.with_a_sex(person)
    part = Part(
        person.trade or "interested party", "", "", _unused(caper, lines["wants"]), _unused(caper, lines["secrets"])
    )
    gimmick = (
        Gimmick(person.name, "") if person.name else new_name(caper, part.trade.rpartition("'s ")[2], sex=person.sex)
    )
    vinegar = caper.desk.story.rng.choice(PRICES["expert" if person.has_it else "dogsbody"])
    return _proposal(person.label, f"Your idea has {person.label} in it.", gimmick, part, f"vinegar {vinegar}")


def _kind_of(person: Person) -> str:
    return "holder" if person.has_it else "other"


def _proposal(
    topic: str, question: str, gimmick: Gimmick, part: Part, scores: str, gang: Sequence[str] = ()
) -> Proposal:
    name, secret = gimmick.name, f"{gimmick.name} {part.secret}."
    reason = gimmick.reason and f"{name} {gimmick.reason}."
    sentences = (
        f"secondary {name}, {part.trade}, {scores}",
        *([f"{name} runs {gang[0]}, {gang[1]}"] if gang else []),
        f"{name} wants: {part.want}",
        f"secret {name}: {secret}",
    )
    blanks = {**({"name": name, "reason for the name": reason} if reason else {}), "wants": part.want, "secret": secret}
    return Proposal(topic, f"{question} {reason}".strip(), sentences, "names", blanks=blanks)


def motives(caper: Caper, name: str) -> Proposal:
    """For a secondary who was added without them."""
    role, one = caper.role_of(name), caper.state.cast[name]
    part = _part(caper, role, one.stereotype)
    secret = f"{name} {part.secret}."
    lacking = {
        "wants": ("" if one.want else part.want, f"{name} wants: {part.want}"),
        "secret": ("" if name in caper.state.secrets else secret, f"secret {name}: {secret}"),
    }
    blanks = {label: words for label, (words, _) in lacking.items() if words}
    sentences = tuple(lacking[label][1] for label in blanks)
    return Proposal(f"what drives {name}", f"What drives {name}?", sentences, blanks=blanks)


def another_motive(caper: Caper, name: str, is_a_secret: bool) -> str:
    part = _part(caper, caper.role_of(name), "anybody")
    if name == named_holder(caper.state):
        lines = stock().bystanders["holder"]
        part = part._replace(want=_unused(caper, lines["wants"]), secret=_unused(caper, lines["secrets"]))
    return f"secret {name}: {name} {part.secret}." if is_a_secret else f"{name} wants: {part.want}"


def new_name(caper: Caper, trade: str, taken: Sequence[str] = (), sex: str = "") -> Gimmick:
    story, others = caper.desk.story, [*caper.state.cast, *caper.state.leaders, *taken]
    offered = naming.invent(partial(names.invent, sex=sex), others, trade, story.tone, story.rng, 1)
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
    for person, name in caper.bystanders.items():
        whose, _, kin = person.trade.partition("'s ")
        tie(name, whose if whose in state.cast else kin and state.antagonist, "secondary_to_boss", f"is the {kin} of")
        tie(
            next(crew),
            name,
            "main_to_secondary",
            freshest(caper.desk, caper.clauses(stock().bystanders[_kind_of(person)]["ties"]))[0],
        )
    trades = {role: state.cast[name].stereotype for role, name in parts.items()}
    in_trade = {role for role, ours in caper.world.cast.items() if trades.get(role) == ours.trade}
    contacts: list[Role] = ["expert", "runner", "muscle", "rival", "dogsbody", "killer", "boss"]
    for role in contacts[: max(len(state.mains), 3)]:
        tie(next(crew), parts.get(role), "main_to_secondary", caper.world.cast[role].tie if role in in_trade else "")
    for source, label, target in caper.world.feuds:
        is_apt = {source, target} <= in_trade or not caper.is_their_plot
        tie(parts.get(source), parts.get(target), "secondary_to_secondary", label if is_apt else "")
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
    """A world's boss can take the GM's trade only over that world's thing, and keeps the GM's deadline."""
    desk, ours = caper.desk, caper.world.cast.get(role)
    is_its_boss = role == "boss" and caper.world.is_about(caper.thing)
    is_another_trade = bool(ours) and trade not in ("", ours and ours.trade)
    in_use = [one.stereotype for one in caper.state.secondaries]
    is_a_clone = bool(ours and not trade and ours.trade in in_use)
    if (
        ours
        and (is_its_boss or trade in ("", ours.trade))
        and not is_a_clone
        and not desk.story.tone.forbids(str(ours))
    ):
        want, secret = caper.clauses([ours.want, ours.secret])
        if not (_is_in_use(caper, want) or _is_in_use(caper, secret) or was_turned_down(desk, want)):
            is_at_odds = caper.is_their_plot and (role == "boss" or _PRESUMES.search(ours.want))
            if is_at_odds or (role == "boss" and caper.own_words and (caper.details.deadline or not is_its_boss)):
                want = _unused(caper, _wants(caper, role))
            if caper.is_their_plot and (is_another_trade or _PRESUMES.search(ours.secret)):
                secret = _unused(caper, _secrets(caper, role))
            return ours._replace(trade=trade or ours.trade, want=want, secret=secret)
    experts = for_its_kind(caper.thing, stock().experts) if role == "expert" else []
    trade = trade or min(freshest(desk, experts, stock().trades[role]), key=in_use.__contains__)
    return Part(trade, "", "", _unused(caper, _wants(caper, role)), _unused(caper, _secrets(caper, role)))


def _wants(caper: Caper, role: Role) -> Sequence[str]:
    fate = (
        caper.details.purpose
        if caper.details.purpose and caper.details.fate not in ("ruined", "spoilt")
        else caper.plight
    )
    fate = "wanted" if caper.plight == "wanted" else fate
    if role == "boss" and fate in stock().demands and (caper.is_their_plot or fate == "wanted"):
        return stock().demands[fate]
    return _safe(caper, stock().wants[role])


def _secrets(caper: Caper, role: Role) -> Sequence[str]:
    """The thing's past is the GM's to tell, in a plot of their own."""
    return [line for line in stock().secrets[role] if not (caper.is_their_plot and "{thing}" in line)]


def _safe(caper: Caper, lines: Sequence[str]) -> Sequence[str]:
    """Nobody has designs on a thing that may no longer exist."""
    is_in_doubt = caper.is_their_plot and caper.plight not in ("gone", "held")
    return [line for line in lines if not (is_in_doubt and "{thing}" in line)]


def _unused(caper: Caper, lines: Sequence[str]) -> str:
    ranked = freshest(caper.desk, caper.clauses(lines))
    return next((line for line in ranked if not _is_in_use(caper, line)), ranked[0])


def _is_in_use(caper: Caper, motive: str) -> bool:
    state = caper.state
    return any(
        motive in text
        for text in (*(one.want for one in state.secondaries), *(one.text for one in state.secrets.values()))
    )


def _gimmick(caper: Caper, part: Part, taken: Sequence[str], sex: str) -> Gimmick:
    others = [*caper.state.cast, *caper.state.leaders]
    firsts = shuffled(caper.desk, first_names(sex))
    initial = keys(part.name.format(""))[-1][0] if part.name else ""
    alliterative = [first for first in firsts if first[0].lower() == initial][:1]
    candidates = (Gimmick(part.name.format(first), part.reason) for first in (*alliterative, *firsts) if part.name)
    usable = naming.distinct(candidates, others, caper.desk.story.tone, 1)
    return usable[0] if usable else new_name(caper, part.trade, taken, sex)


def _gang(caper: Caper, role: Role, trade: str) -> tuple[str, ...]:
    if role not in ("boss", "rival"):
        return ()
    world = caper.world
    is_in_trade = not caper.is_their_plot or ("boss" in world.cast and trade in ("", world.cast["boss"].trade))
    ours = [world.gang] if role == "boss" and world.gang and world.is_about(caper.thing) and is_in_trade else []
    return next((one for one in (*ours, *shuffled(caper.desk, stock().gangs)) if one[0] not in caper.state.leaders), ())
