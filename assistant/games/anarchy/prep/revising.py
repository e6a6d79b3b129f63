"""What plain talk about a cell comes to. `prompts/anarchy/prep_talk.toml` has the ways of putting each wish."""

import re
from dataclasses import replace
from itertools import chain

import prompts
from assistant.gamekit import details, premise
from assistant.gamekit.phrasing import as_a_name, sex_of
from assistant.gamekit.plain_talk import Said, as_a_trade
from assistant.gamekit.premise import as_a_sentence
from assistant.gamekit.preparing import IDEA, Desk, Proposal, Revision, swap
from assistant.gamekit.proposing import crew, noted, rewritten
from assistant.games.anarchy.prep import agenda, aim, casting, evening, kin, names, questions, relatives, setting
from assistant.games.anarchy.prep.spelling import scores, sizes
from assistant.language.words import keys
from rules.anarchy.cell import MEMBER_ATTRIBUTE, NPC_ATTRIBUTE
from rules.anarchy.state import Attribute, Kind, State

_EMPHATIC = re.compile(r" rather than |\bthe (?:\w+ one|brains|muscle)\b")
_NUDGES = {
    "tougher": (Attribute.BODY, 1),
    "weaker": (Attribute.BODY, -1),
    "cleverer": (Attribute.INTELLECT, 1),
    "dimmer": (Attribute.INTELLECT, -1),
    "sharper": (Attribute.WITS, 1),
}


def pointers(state: State) -> dict[str, str]:
    kinds = {f"the {npc.kind}": npc.name for npc in reversed(list(state.npcs.values()))}
    parts = {part: name for part, name in setting.parts(state).items() if part.startswith("the ")}
    words = (*prompts.data("anarchy/aims")["loosely"], *(keys(one.tie)[-1] for one in kin.of(state)))
    kinds |= {
        f"the {word}": one.name for word in words if (one := kin.meant_by(state, word)) and one.name in state.npcs
    }
    return kinds | parts | {f"the {part.split()[-1]}": name for part, name in parts.items()}


def revise(desk: Desk[State], said: Said) -> Revision | Proposal | None:
    if said.intent == "wrong_steps" and desk.state.goal:
        return replace(agenda.kind_of_job(desk), wish=said.line)
    return relatives.revise(desk, said) or casting.recast(desk, said) or _revised(desk, said)


def _revised(desk: Desk[State], said: Said) -> Revision | Proposal | None:
    state, name = desk.state, as_a_name(said.name)
    match said.intent:
        case "rename" if premise.names_in(f"call them {said.name}"):
            return casting.renamed(state, said.who, name)
        case "surname" if said.name not in said.who and any(one.endswith(f" {name}") for one in state.members):
            return casting.renamed(state, said.who, f"{said.who} {name}")
        case "sex" if names.belies(said.who, sex := sex_of(said.text)) and said.who not in desk.idea:
            first = crew(desk, premise.Premise(count=1), names.first_names(sex), [*state.members, *state.npcs])[0]
            return casting.renamed(state, said.who, " ".join([first, *said.who.split()[1:]]))
        case "hunter" | "naming" | "in_their_place" if not (desk.offer and desk.offer.topic == IDEA):
            return casting.cast(desk, said)
        case "plan" | "whereabouts" | "doing" | "intention":
            return _with_a_plan(desk, said)
        case "kin":
            return Revision((noted(f"{said.who} is {said.other}'s {said.text}"),))
        case "instead" if (goal := swap(state.goal, {said.name: said.text})) != state.goal:
            return Revision((f"goal: {goal}",))
        case "add_member":
            sentences = agenda.members(desk, premise.Premise((name,)) if name else premise.Premise(count=1))
            return Revision(sentences, joins_the_offer=agenda.is_at_the_premise(desk))
        case "add" if name:
            about = ", ".join(filter(None, [said.kin and f"{said.other or 'the cell'}'s {said.kin}", said.text]))
            sheet = agenda.npc(desk, _side_of(said), name).sentences
            return Revision((*sheet, *([f"note: {name}: {about}."] if about else [])))
        case "town" | "base" | "discovery" | "deadline" if fact := _fact(said):
            return Revision(
                (f"{said.intent}: {fact}", *_goal_with(state, said.intent, fact)),
                joins_the_offer=agenda.is_at_the_premise(desk),
            )
        case "add" if not (desk.offer and desk.offer.has_own_words):
            return replace(agenda.npc(desk, _side_of(said)), wish=said.line)
        case "job" | "jobs" | "somebodys_job":
            return _with_jobs(desk, said)
        case "swap_scores":
            return _with_scores_swapped(state, said)
    sentence = _sentence(state, said)
    is_trust_on_offer = bool(desk.offer and desk.offer.topic == agenda.TRUST) and said.intent in ("trust", "distrust")
    return Revision((sentence,), joins_the_offer=is_trust_on_offer) if sentence else None


def _side_of(newcomer: Said) -> Kind:
    return "anarchist" if aim.is_friendly(newcomer.line) else names.kind_of(newcomer.text)


def _with_a_part(desk: Desk[State], name: str, part: str) -> Revision:
    is_on_offer = name not in desk.accepted.npcs
    return Revision((f"note: {name}: {part}.",), joins_the_offer=is_on_offer, summary=f"{name} is {part}.")


def _with_jobs(desk: Desk[State], said: Said) -> Revision | None:
    """For one member, for several, or for "one of them", who is the last without a job."""
    members, trade = desk.state.members, said.text or said.name
    if said.intent == "job" and said.who in desk.state.npcs and trade.islower():
        return _with_a_part(desk, said.who, f"the {as_a_trade(trade)}")
    if said.intent == "jobs":
        alike = [one for one in members if not said.who or one in (said.who, said.other)]
        jobs = (_new_job(desk, replace(said, who=one, text=questions.one_of_the(said.text))) for one in alike)
        return Revision(tuple(chain(*jobs)), joins_the_offer=agenda.is_at_the_premise(desk)) if alike else None
    who = said.who or next((name for name in reversed(list(members)) if "job" not in members[name].answers), "")
    return Revision(_new_job(desk, replace(said, who=who))) if who in members else None


def _with_a_plan(desk: Desk[State], said: Said) -> Revision | None:
    """Puts the kind of job right, and keeps the goal. Only an intention about something else is a new goal."""
    state, plan = desk.state, as_a_sentence(said.text)
    if not state.goal:
        return Revision((f"goal: {plan}",)) if said.intent in ("plan", "intention") else None
    after = replace(state, facts={**state.facts, "plan": plan})
    old, new = setting.job(state), setting.job(after)
    if said.intent == "intention" and not (new.target and new.target == old.target and new.target in state.goal):
        caveat = f'That takes the place of the goal "{state.goal}"' if aim.deed_in(state.goal) == state.goal else ""
        return Revision((f"goal: {plan}",), caveat=caveat)
    if said.intent in ("doing", "whereabouts") and new.kind == "any":
        return None
    summary = f"The kind of job: {evening.kind_of_job(after)}. The goal stays as it was."
    return Revision((f"plan: {plan}",), joins_the_offer=agenda.is_at_the_premise(desk), summary=summary)


def _goal_with(state: State, slot: str, fact: str) -> tuple[str, ...]:
    """The goal, if a new town or deadline changes its words."""
    told = details.read(setting.story(state))
    told = replace(told, day=state.facts.get("deadline", told.day))
    swaps = {"town": {setting.of(state).get("town", ""): fact}, "deadline": details.moved_deadline(told, fact)}
    goal = rewritten([f"goal: {state.goal}"], swaps.get(slot, {}))
    return (*goal, f"plan: {state.facts['plan']}") if goal and "plan" in state.facts else goal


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
        case "exchange":
            points = sizes((state.members.get(said.who) or state.npcs[said.who]).attributes)
            one, other = Attribute(said.text.lower()), Attribute(said.name.lower())
            return f"change {said.who} {scores(points | {one: points[other], other: points[one]})}"
        case nudge if nudge in _NUDGES:
            attribute, by = _NUDGES[nudge]
            return _rescored(state, said.who, attribute, by * (2 if _EMPHATIC.search(said.line) else 1))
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
    old = [name for name, colour in one.start.traits.items() if colour is questions.QUESTIONS["job"].colour]
    trade = as_a_trade(re.sub(r",? (?:and |but )?(?:not|rather than|instead of) .*", "", said.text or said.name))
    if old and keys(trade) == keys(one.answers.get("job", "")):
        return (f"{one.name}'s job: {one.answers['job']}",)
    jobless = replace(one, traits={name: colour for name, colour in one.traits.items() if name not in old})
    room = questions.blanks(one, "job") + len(old)
    job = questions.answered(desk, jobless, "job", trade[:1].upper() + trade[1:], room)
    return (*(f"{one.name} erases {name}" for name in old), *job)
