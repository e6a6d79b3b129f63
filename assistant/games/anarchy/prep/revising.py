"""What plain talk about a cell comes to. `prompts/anarchy/prep_talk.toml` has the ways of putting each wish."""

import re
from dataclasses import replace
from itertools import chain

from assistant.gamekit import details, premise
from assistant.gamekit.phrasing import as_a_name
from assistant.gamekit.plain_talk import Said
from assistant.gamekit.premise import as_a_sentence
from assistant.gamekit.preparing import Desk, Proposal, Revision
from assistant.gamekit.proposing import rewritten
from assistant.games.anarchy.prep import agenda, names
from assistant.games.anarchy.prep.spelling import scores, sizes, spell
from rules.anarchy.cell import MEMBER_ATTRIBUTE, NPC_ATTRIBUTE
from rules.anarchy.state import Attribute, State

_NUDGES = {
    "tougher": (Attribute.BODY, 1),
    "weaker": (Attribute.BODY, -1),
    "cleverer": (Attribute.INTELLECT, 1),
    "dimmer": (Attribute.INTELLECT, -1),
    "sharper": (Attribute.WITS, 1),
}


def pointers(state: State) -> dict[str, str]:
    return {f"the {npc.kind}": npc.name for npc in reversed(list(state.npcs.values()))}


def revise(desk: Desk[State], said: Said) -> Revision | Proposal | None:
    state, name = desk.state, as_a_name(said.name)
    match said.intent:
        case "rename" if premise.names_in(f"call them {said.name}"):
            swaps = {said.who: name}
            return Revision((f"rename {said.who} to {name}", *rewritten(spell(state), swaps)), swaps)
        case "add_member":
            sentences = agenda.members(desk, premise.Premise((name,)) if name else premise.Premise(count=1))
            return Revision(sentences, joins_the_offer=bool(desk.offer and desk.offer.topic == agenda.PREMISE))
        case "add" if name:
            about = ", ".join(filter(None, [said.kin and f"{said.other or 'the cell'}'s {said.kin}", said.text]))
            sheet = agenda.npc(desk, names.kind_of(said.text), name).sentences
            return Revision((*sheet, *([f"note: {name}: {about}."] if about else [])))
        case "town" | "base" | "discovery" | "deadline" if fact := _fact(said):
            joins = bool(desk.offer and desk.offer.topic == agenda.PREMISE)
            return Revision((f"{said.intent}: {fact}",), joins_the_offer=joins)
        case "add" if not (desk.offer and desk.offer.has_own_words):
            return replace(agenda.npc(desk, names.kind_of(said.text)), wish=said.line)
        case "job" if said.who in state.members:
            return Revision(_new_job(desk, said))
        case "jobs":
            alike = [one for one in state.members if not said.who or one in (said.who, said.other)]
            jobs = (_new_job(desk, replace(said, who=one, text=agenda.one_of_the(said.text))) for one in alike)
            joins = bool(desk.offer and desk.offer.topic == agenda.PREMISE)
            return Revision(tuple(chain(*jobs)), joins_the_offer=joins) if alike else None
        case "swap_scores":
            return _with_scores_swapped(state, said)
    sentence = _sentence(state, said)
    is_trust_on_offer = bool(desk.offer and desk.offer.topic == agenda.TRUST) and said.intent in ("trust", "distrust")
    return Revision((sentence,), joins_the_offer=is_trust_on_offer) if sentence else None


def _fact(said: Said) -> str:
    match said.intent:
        case "town":
            return as_a_name(said.name) if premise.names_in(f"call them {said.name}") else ""
        case "base":
            return re.sub(r"(?i)^an? ", "the ", said.text)
        case "deadline":
            return details.deadline_in(said.text)
    return as_a_sentence(said.text)


def _with_scores_swapped(state: State, said: Said) -> Revision | None:
    pair = [state.members.get(name) for name in ([said.who, said.other] if said.who else state.members)]
    if len(pair) != 2 or not (pair[0] and pair[1]):
        return None
    swaps = ((pair[0], pair[1]), (pair[1], pair[0]))
    return Revision(tuple(f"change {one.name} {scores(sizes(other.attributes))}" for one, other in swaps))


def _sentence(state: State, said: Said) -> str | None:
    match said.intent:
        case "score":
            return _rescored(state, said.who, Attribute(said.text.lower()), to=said.number)
        case nudge if nudge in _NUDGES:
            return _rescored(state, said.who, *_NUDGES[nudge])
        case "remove":
            return f"remove {said.who}"
        case "title":
            return f"title: {said.text}"
        case "goal" | "note":
            return f"{said.intent}: {as_a_sentence(said.text)}"
        case "answer":
            return f"{said.who}'s {said.name.lower()}: {as_a_sentence(said.text)}"
        case "limit" if said.who in state.members:
            return f"{said.who}'s limit: Will never {said.text}."
        case "trust" if said.who in state.members:
            return f"{said.who} trusts {said.other} {state.members[said.who].connections.get(said.other, 0) + 1}"
        case "distrust":
            return f"{said.who} trusts {said.other} 0"
    return None


def _rescored(state: State, name: str, attribute: Attribute, by: int = 0, to: int | None = None) -> str:
    """A member's points must still come to ten, so the highest of the others gives way, or the lowest gains."""
    is_a_member = name in state.members
    points = sizes((state.members[name] if is_a_member else state.npcs[name]).attributes)
    allowed = MEMBER_ATTRIBUTE if is_a_member else NPC_ATTRIBUTE
    wanted = min(max(points[attribute] + by, allowed[0]), allowed[-1]) if to is None else to
    others = [other for other in Attribute if other is not attribute]
    step = 1 if wanted > points[attribute] else -1
    for _ in range(abs(wanted - points[attribute]) if is_a_member and wanted in allowed else 0):
        points[max(others, key=lambda other: step * points[other])] -= step
    return f"change {name} {scores(points | {attribute: wanted})}"


def _new_job(desk: Desk[State], said: Said) -> tuple[str, ...]:
    """The old job's traits go with it."""
    one = desk.state.members[said.who]
    old = [name for name, colour in one.start.traits.items() if colour is agenda.QUESTIONS["job"].colour]
    job = agenda.answered(
        desk, one, "job", said.text[:1].upper() + said.text[1:], room=agenda.blanks(one, "job") + len(old)
    )
    return (*(f"{one.name} erases {name}" for name in old), *job)
