"""What a cell lacks: an idea, its members, five questions and a Secret for each, and the world around them."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle, product

import prompts
from assistant.gamekit import details, naming, premise
from assistant.gamekit.game import Gimmick
from assistant.gamekit.phrasing import sex_of
from assistant.gamekit.preparing import IDEA, KEPT, NOTE, Agenda, Desk, Proposal
from assistant.gamekit.proposing import (
    CHOICES,
    USUAL_TABLE,
    as_told,
    crew,
    freshest,
    on_offer,
    one_of,
    pick,
    reseated,
    shuffled,
    with_a_remark,
    with_own_words,
)
from assistant.games.anarchy.prep import evening, hunter, kin, names, questions, setting
from assistant.games.anarchy.prep.goal import found_in
from assistant.games.anarchy.prep.questions import QUESTIONS, stock
from assistant.language.words import keys, series, stem
from rules.anarchy import cell
from rules.anarchy.state import Kind, Member, State

PREMISE, KIND, OFFICIAL, TRUST = "the cell", "the kind of job", "an official", "trust"
_SPLITS = [scores for scores in product(range(2, 6), repeat=3) if sum(scores) == cell.POINTS]


def agenda(desk: Desk[State]) -> Agenda:
    return {} if desk.state.over else dict(_lacks(desk))


def is_at_the_premise(desk: Desk[State]) -> bool:
    return bool(desk.offer and desk.offer.topic == PREMISE)


def take(desk: Desk[State], offer: Proposal, text: str) -> tuple[str, ...]:
    if offer.topic == PREMISE:
        return _own_premise(desk, offer, text)
    if offer.topic == KIND:
        return (f"{'plan' if text in offer.choices or desk.state.goal != desk.state.idea else 'goal'}: {text}",)
    if offer.takes == "names":
        named, old = premise.names_in(text), _name_on(offer)
        return offer.swapped({old: named.names[0]}).sentences if named and len(named.names) == 1 else ()
    for someone, question in product(desk.state.active, QUESTIONS):
        if offer.topic == f"{someone.name}'s {question}":
            answer = questions.as_a_job(text, someone.name) if question == "job" else text
            return questions.answered(desk, someone, question, answer, questions.blanks(someone, question))
    return with_own_words(offer, text) if offer.takes else ()


def members(desk: Desk[State], given: premise.Premise) -> tuple[str, ...]:
    taken = [*desk.state.members, *desk.state.npcs, *premise.people_in(desk.idea)]
    people = crew(desk, given, names.first_names(given.sex), taken)
    splits = cycle(shuffled(desk, _SPLITS))
    return tuple("member {} body {} intellect {} wits {}".format(name, *next(splits)) for name in people)


def npc(desk: Desk[State], kind: Kind, name: str = "", sex: str = "") -> Proposal:
    story, taken = desk.story, [*desk.state.members, *desk.state.npcs]
    invented = naming.invent(partial(names.invent, sex=sex), taken, kind, story.tone, story.rng, 1) or [
        names.invent(kind, story.rng)
    ]
    one = Gimmick(name, "") if name else invented[0]
    sketch = one.reason and f"{one.name} {one.reason}."
    scores = [score + (kind == "official") for score in pick(desk, _SPLITS)]
    question = {"official": "Who is hunting them?", "anarchist": "Who else is in the movement?"}.get(kind, "One more.")
    return Proposal(
        f"an {kind}",
        f"{question} {sketch}".strip(),
        ("{} {} body {} intellect {} wits {}".format(kind, one.name, *scores),),
        "names",
        blanks={"name": one.name, "sketch": sketch} if sketch else {},
    )


def _lacks(desk: Desk[State]) -> Iterator[tuple[str, Callable[[], Proposal]]]:
    state, done = desk.state, cell.checklist(desk.state)
    if not (desk.idea or state.goal):
        yield IDEA, partial(_ideas, desk)
    if not (done["members"] and done["goal"]):
        yield PREMISE, partial(_premise, desk)
    if state.idea and state.goal and not (state.title or "plan" in state.facts) and setting.job(state).kind == "any":
        yield KIND, partial(kind_of_job, desk)
    if not done["official"]:
        yield OFFICIAL, partial(_official, desk)
    relatives = {one.label: one for one in kin.of(state) if one.name not in state.npcs}
    for label, relative in relatives.items():
        yield f"a sheet for {label}", partial(_relative, desk, relative)
    for someone in state.active:
        yield from _unanswered(desk, someone)
    if not any(one.is_tested for one in state.members.values()) and any(_to_trust(state, one) for one in state.active):
        yield TRUST, partial(_connections, desk)
    if not done["anarchist"]:
        yield "an anarchist", partial(npc, desk, "anarchist")
    for name in (one for one in setting.strangers(state) if one not in relatives):
        yield f"a sheet for {name}", partial(_bystander, desk, name)
    if not state.title:
        yield "the title", partial(_title, desk)


def _unanswered(desk: Desk[State], someone: Member) -> Iterator[tuple[str, Callable[[], Proposal]]]:
    for question in QUESTIONS:
        if question not in someone.answers and questions.blanks(someone, question) and not desk.state.sides:
            yield f"{someone.name}'s {question}", partial(questions.about, desk, someone, question)
    for line in questions.LINES:
        if line not in someone.answers:
            yield f"{someone.name}'s {line}", partial(questions.line_of, desk, someone, line)


def _name_on(sheet: Proposal) -> str:
    return re.sub(r"^\w+ | body \d.*$", "", sheet.sentences[0])


def _names_of(seated: Sequence[str]) -> list[str]:
    return [sentence.removeprefix("member ").partition(" body ")[0] for sentence in seated]


def _ideas(desk: Desk[State]) -> Proposal:
    ideas = tuple(freshest(desk, stock()["goals"])[:CHOICES])
    intro = "What's the idea? Tell me who is in the cell, and what they are trying to do. Or take one of these:"
    return Proposal(IDEA, intro, (), "story", ideas, {f"goal {n}": idea for n, idea in enumerate(ideas, 1)})


def _premise(desk: Desk[State]) -> Proposal:
    given = premise.Premise(story=desk.idea) if desk.idea in stock()["goals"] else premise.read(desk.idea)
    cell_members = () if desk.state.members else members(desk, _whole_cell(given, desk.idea))
    said = set(map(stem, keys(desk.idea))) - {"the", "a", "and", "of"}
    nearest = max(freshest(desk, stock()["goals"]), key=lambda goal: len(said.intersection(map(stem, keys(goal)))))
    goal = () if desk.state.goal else (f"goal: {found_in(given.story) or nearest}",)
    kept = (KEPT + desk.idea,) if desk.idea and desk.idea not in stock()["goals"] and not desk.state.idea else ()
    asking = "" if given.names or not cell_members else " Give me names or a number, if these won't do."
    seated = _names_of(cell_members)
    intro = f"The cell: {series(seated or list(desk.state.members))}, in seating order.{asking}"
    return Proposal(
        PREMISE, intro, (*cell_members, *goal, *kept), "names", has_own_words=bool(given.names), is_read_back=bool(kept)
    )


def _whole_cell(given: premise.Premise, idea: str) -> premise.Premise:
    """With any who are given only by a trade, or by a relative."""
    count, more = given.count or len(setting.trades_in(idea)), kin.members_in(idea, given.names)
    if not more:
        return replace(given, count=0 if given.names and not given.count else count)
    return replace(given, names=(*more, *given.names), count=count or (0 if given.names else USUAL_TABLE))


def _own_premise(desk: Desk[State], offer: Proposal, text: str) -> tuple[str, ...]:
    """Names replace the members on offer, another idea replaces the goal, and a remark becomes a note."""
    seated = tuple(sentence for sentence in offer.sentences if sentence.startswith("member "))
    if named := premise.names_in(text):
        old = _names_of(seated)
        named = as_told(named, premise.read(desk.idea), old, [one for one in old if names.belies(one, named.sex)])
        people = crew(desk, named, names.first_names(named.sex), [*desk.state.members, *desk.state.npcs])
        kept, more = reseated(offer, old, people), people[len(old) :]
        return (*kept[: len(old)], *(members(desk, premise.Premise(tuple(more))) if more else ()), *kept[len(old) :])
    goal = on_offer(offer, "goal") or desk.state.goal
    so_far = f"{goal} {on_offer(offer, 'idea')}"
    if goal and not premise.starts_afresh(text, so_far, is_their_own=goal not in stock()["goals"]):
        return with_a_remark(offer, text)
    given = premise.read(text)
    cell_members = members(desk, given) if given.names[1:] and seated else seated
    return (*cell_members, f"goal: {found_in(given.story)}", KEPT + text) if given.story and given.thing else ()


def kind_of_job(desk: Desk[State]) -> Proposal:
    choices = tuple(prompts.data("anarchy/aims")["choices"])
    intro = 'The steps follow from the kind of job. Which is nearest? Or say "the goal is to ...".'
    return Proposal(KIND, intro, (f"plan: {choices[0]}",), "words", choices)


def _relative(desk: Desk[State], relative: kin.Relative) -> Proposal:
    sheet = npc(desk, "other", relative.name, sex_of(relative.tie))
    name = relative.name or sheet.sentences[0].split()[1]
    sentences = (
        re.sub(r"(?<=^other ).*(?= body \d)", name, sheet.sentences[0]),
        *questions.tied(desk, relative._replace(name=name)),
    )
    intro = f"{relative.part} will need a sheet too."
    return replace(sheet, topic=f"a sheet for {relative.label}", intro=intro, sentences=sentences, blanks={})


def _official(desk: Desk[State]) -> Proposal:
    """Whoever the idea sets on them, if anybody."""
    sent = setting.sent(desk.state)
    if not sent or sent.name in desk.state.npcs:
        return npc(desk, "official")
    offer = npc(desk, "official", sent.name, sent.sex)
    ours = _name_on(offer)
    name = sent.name or hunter.with_a_title(ours, sent.trade)
    told = [f"{NOTE}{name}: the {sent.trade}."] if sent.trade else []
    sentences = (*offer.swapped({ours: name}).sentences, *told)
    return replace(offer, intro=f"Who is hunting them? Your idea has {sent.label}.", sentences=sentences, blanks={})


def _bystander(desk: Desk[State], label: str) -> Proposal:
    """Somebody whom the idea knows only by their trade is given a name."""
    is_named = bool(details.somebody(label).name)
    is_saved = label == setting.job(desk.state).target
    is_the_only_one = is_saved or setting.strangers(desk.state) == [label]
    sex = sex_of(label) or (details.read(desk.state.idea).owners_sex if is_the_only_one else "")
    sheet = npc(desk, "other" if is_saved else names.kind_of(label), label if is_named else "", sex)
    name = _name_on(sheet)
    sentences = (*sheet.sentences, *([] if is_named else [f"{NOTE}{name}: {label}."]))
    intro = premise.as_a_sentence(f"{label} will need a sheet too")
    return replace(sheet, topic=f"a sheet for {label}", intro=intro, sentences=sentences, blanks={})


def _title(desk: Desk[State]) -> Proposal:
    titles = freshest(desk, evening.titles(desk.state), stock()["titles"])
    return one_of("the title", "What is it called?", "title", titles, is_a_story=False)


def _to_trust(state: State, someone: Member) -> list[Member]:
    """For a member who trusts nobody yet: all but those whom they have been said not to."""
    others = [one for one in state.active if one is not someone and one.name not in someone.connections]
    return [] if any(someone.connections.values()) else others


def _connections(desk: Desk[State]) -> Proposal:
    sentences = []
    for someone in desk.state.active:
        others = _to_trust(desk.state, someone)
        room = shuffled(desk, [one.name for one in others for _ in range(one.lowest_attribute)])
        points = room[: min(cell.trust_to_spread(desk.state), max(1, len(room) - 1))]
        sentences += [
            f"{someone.name} trusts {one.name} {points.count(one.name)}" for one in others if one.name in points
        ]
    intro = "Who trusts whom? A member gets as many dice of help as they have trust in the helper."
    return Proposal(TRUST, intro, tuple(sentences))
