"""What a cell lacks: an idea, its members, five questions and a Secret for each, and the world around them."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle, islice, product
from typing import Any, NamedTuple

import prompts
from assistant.gamekit import details, naming, premise
from assistant.gamekit.game import Gimmick
from assistant.gamekit.phrasing import sex_of
from assistant.gamekit.preparing import IDEA, KEPT, NOTE, Agenda, Desk, Proposal
from assistant.gamekit.proposing import (
    CHOICES,
    LARGEST_TABLE,
    as_told,
    crew,
    freshest,
    on_offer,
    one_of,
    pick,
    reseated,
    shuffled,
    was_turned_down,
    with_a_remark,
    with_own_words,
)
from assistant.games.anarchy.prep import evening, hunter, names, setting
from assistant.language import english
from assistant.language.words import keys, listed, series, stem
from assistant.story.lines import Blanks, Line
from rules.anarchy import cell
from rules.anarchy.dice import Colour
from rules.anarchy.state import Kind, Member, State, Topic
from rules.names import namesake


class Asking(NamedTuple):
    question: str
    colour: Colour
    feeds: str  # which part of the sheet


PREMISE, OFFICIAL, TRUST = "the cell", "an official", "trust"
QUESTIONS: dict[Topic, Asking] = {
    "job": Asking("What is {}'s day job?", Colour.ORDER, "trait"),
    "people": Asking("Who matters to {}?", Colour.ORDER, "relationship"),
    "recruitment": Asking("How did the movement recruit {}?", Colour.ANARCHY, "relationship"),
    "method": Asking("How does {} fight the state?", Colour.ANARCHY, "trait"),
}
_LINES: dict[Topic, str] = {
    "limit": "What will {} never do, even for the cause?",
    "secret": "What is {} keeping from the others?",
}
_FAMILY = listed(
    "wife husband partner kids children son daughter mum mother dad father sister brother friend neighbour"
)
_LONGEST_TRAIT = 3  # words
_SPLITS = [scores for scores in product(range(2, 6), repeat=3) if sum(scores) == cell.POINTS]


def agenda(desk: Desk[State]) -> Agenda:
    return {} if desk.state.over else dict(_lacks(desk))


def is_at_the_premise(desk: Desk[State]) -> bool:
    return bool(desk.offer and desk.offer.topic == PREMISE)


def take(desk: Desk[State], offer: Proposal, text: str) -> tuple[str, ...]:
    if offer.topic == PREMISE:
        return _own_premise(desk, offer, text)
    if offer.takes == "names":
        named, old = premise.names_in(text), re.sub(r"^\w+ | body \d.*$", "", offer.sentences[0])
        return offer.swapped({old: named.names[0]}).sentences if named and len(named.names) == 1 else ()
    for someone, question in product(desk.state.active, QUESTIONS):
        if offer.topic == f"{someone.name}'s {question}":
            answer = _as_a_job(text, someone.name) if question == "job" else text
            return answered(desk, someone, question, answer, blanks(someone, question))
    return with_own_words(offer, text) if offer.takes else ()


def members(desk: Desk[State], given: premise.Premise) -> tuple[str, ...]:
    people = crew(desk, given, names.first_names(given.sex), [*desk.state.members, *desk.state.npcs])
    splits = cycle(shuffled(desk, _SPLITS))
    return tuple("member {} body {} intellect {} wits {}".format(name, *next(splits)) for name in people)


def blanks(someone: Member, question: Topic) -> int:
    _, colour, feeds = QUESTIONS[question]
    return (cell.blank_traits if feeds == "trait" else cell.blank_relationships)(someone).count(colour)


def answered(desk: Desk[State], someone: Member, question: Topic, answer: str, room: int) -> tuple[str, ...]:
    """The answer, and the traits or relationships that follow from it."""
    _, colour, feeds = QUESTIONS[question]
    things = _implied(answer, question)
    if feeds == "trait":
        things = [*things, *shuffled(desk, _stock()["general_traits" if question == "job" else "general_methods"])]
        in_use = {trait for one in desk.state.members.values() for trait in one.traits}
        things = [things[0], *sorted(things[1:], key=in_use.__contains__)]  # colleagues are alike in one trait only
    taken = (*someone.traits, *someone.relationships) if feeds == "trait" else (*someone.traits, someone.name)
    free = [thing for thing in dict.fromkeys(things) if not namesake(thing, taken)]
    fills = (f"{someone.name} fills {colour} {feeds} {thing}" for thing in islice(cycle(free), room))
    return (f"{someone.name}'s {question}: {answer}", *fills)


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
    if not done["official"]:
        yield OFFICIAL, partial(_official, desk)
    for someone in state.active:
        for question in QUESTIONS:
            if question not in someone.answers and blanks(someone, question) and not state.sides:
                yield f"{someone.name}'s {question}", partial(_question, desk, someone, question)
        for line in _LINES:
            if line not in someone.answers:
                yield f"{someone.name}'s {line}", partial(_line, desk, someone, line)
    if not any(one.is_tested for one in state.members.values()) and any(_to_trust(state, one) for one in state.active):
        yield TRUST, partial(_connections, desk)
    if not done["anarchist"]:
        yield "an anarchist", partial(npc, desk, "anarchist")
    for name in setting.strangers(state):
        yield f"a sheet for {name}", partial(_bystander, desk, name)
    if not state.title:
        yield "the title", partial(_title, desk)


def _stock() -> dict[str, Any]:
    return prompts.data("anarchy/prep")


def _ideas(desk: Desk[State]) -> Proposal:
    ideas = tuple(freshest(desk, _stock()["goals"])[:CHOICES])
    intro = "What's the idea? Tell me who is in the cell, and what they are trying to do. Or take one of these:"
    return Proposal(IDEA, intro, (), "story", ideas, {f"goal {n}": idea for n, idea in enumerate(ideas, 1)})


def _premise(desk: Desk[State]) -> Proposal:
    given = premise.Premise(story=desk.idea) if desk.idea in _stock()["goals"] else premise.read(desk.idea)
    cell_members = () if desk.state.members else members(desk, given)
    said = set(map(stem, keys(desk.idea))) - {"the", "a", "and", "of"}
    nearest = max(freshest(desk, _stock()["goals"]), key=lambda goal: len(said.intersection(map(stem, keys(goal)))))
    goal = () if desk.state.goal else (f"goal: {setting.goal_in(given.story) or nearest}",)
    kept = (KEPT + desk.idea,) if desk.idea and desk.idea not in _stock()["goals"] and not desk.state.idea else ()
    asking = "" if given.names or not cell_members else " Give me names or a number, if these won't do."
    seated = [sentence.removeprefix("member ").partition(" body ")[0] for sentence in cell_members]
    intro = f"The cell: {series(seated or list(desk.state.members))}, in seating order.{asking}"
    return Proposal(
        PREMISE, intro, (*cell_members, *goal, *kept), "names", has_own_words=bool(given.names), is_read_back=bool(kept)
    )


def _own_premise(desk: Desk[State], offer: Proposal, text: str) -> tuple[str, ...]:
    """Names replace the members on offer, another idea replaces the goal, and a remark becomes a note."""
    seated = tuple(sentence for sentence in offer.sentences if sentence.startswith("member "))
    if named := premise.names_in(text):
        old = [sentence.removeprefix("member ").partition(" body ")[0] for sentence in seated]
        named = as_told(named, premise.read(desk.idea), old, [one for one in old if names.belies(one, named.sex)])
        people = crew(desk, named, names.first_names(named.sex), [*desk.state.members, *desk.state.npcs])
        kept, more = reseated(offer, old, people), people[len(old) :]
        return (*kept[: len(old)], *(members(desk, premise.Premise(tuple(more))) if more else ()), *kept[len(old) :])
    goal = on_offer(offer, "goal") or desk.state.goal
    so_far = f"{goal} {on_offer(offer, 'idea')}"
    if goal and not premise.starts_afresh(text, so_far, is_their_own=goal not in _stock()["goals"]):
        return with_a_remark(offer, text)
    given = premise.read(text)
    cell_members = members(desk, given) if given.names[1:] and seated else seated
    return (*cell_members, f"goal: {setting.goal_in(given.story)}", KEPT + text) if given.story and given.thing else ()


def _official(desk: Desk[State]) -> Proposal:
    """Whoever the idea sets on them, if anybody."""
    sent = setting.sent(desk.state)
    if not sent or sent.name in desk.state.npcs:
        return npc(desk, "official")
    offer = npc(desk, "official", sent.name, sent.sex)
    ours = re.sub(r"^\w+ | body \d.*$", "", offer.sentences[0])
    name = sent.name or hunter.with_a_title(ours, sent.trade)
    told = [f"{NOTE}{name}: the {sent.trade}."] if sent.trade else []
    sentences = (*offer.swapped({ours: name}).sentences, *told)
    return replace(offer, intro=f"Who is hunting them? Your idea has {sent.label}.", sentences=sentences, blanks={})


def _bystander(desk: Desk[State], label: str) -> Proposal:
    """Somebody whom the idea knows only by their trade is given a name."""
    is_named = bool(details.somebody(label).name)
    is_saved = label == setting.job(desk.state).target
    sheet = npc(desk, "other" if is_saved else names.kind_of(label), label if is_named else "", sex_of(label))
    name = re.sub(r"^\w+ | body \d.*$", "", sheet.sentences[0])
    sentences = (*sheet.sentences, *([] if is_named else [f"{NOTE}{name}: {label}."]))
    intro = premise.as_a_sentence(f"{label} will need a sheet too")
    return replace(sheet, topic=f"a sheet for {label}", intro=intro, sentences=sentences, blanks={})


def _title(desk: Desk[State]) -> Proposal:
    titles = freshest(desk, evening.titles(desk.state), _stock()["titles"])
    return one_of("the title", "What is it called?", "title", titles, is_a_story=False)


def _question(desk: Desk[State], someone: Member, question: Topic) -> Proposal:
    given = {one.answers.get(question) for one in desk.state.members.values()}
    cast = set(keys(" ".join([*desk.state.members, *desk.state.npcs, desk.state.goal])))
    answers = [one["answer"] for one in _stock()[question] if cast.isdisjoint(keys(" ".join(one.get("names", ()))))]
    answers = answers or [one["answer"] for one in _stock()[question]]
    told = _job_in_the_idea(desk, someone.name) if question == "job" else None
    answer = told or freshest(desk, [one for one in answers if one not in given], answers)[0]
    sentences = answered(desk, someone, question, answer, blanks(someone, question))
    things = dict.fromkeys(sentence.split(f" {QUESTIONS[question].feeds} ", 1)[1] for sentence in sentences[1:])
    label = "trait" if QUESTIONS[question].feeds == "trait" else "person"
    parts = {"answer": answer, **{f"{label} {number}": thing for number, thing in enumerate(things, 1)}}
    asking = QUESTIONS[question].question.format(someone.name)
    return Proposal(f"{someone.name}'s {question}", asking, sentences, "story", blanks={} if told else parts)


def _job_in_the_idea(desk: Desk[State], name: str) -> str | None:
    """As in "Ada, a nurse", "Tom (bus driver)", "a porter called Lol" or "three librarians"."""
    who = re.escape(name)
    after = re.search(rf"\b{who}(?:,? (?:an?|the) | \((?:an? )?)([a-z -]+?)(?:[,.;)]| and |$)", desk.idea)
    found = after or re.search(rf"\b[Aa]n? ((?:[a-z-]+ ){{1,3}})(?:called|named) {who}\b", desk.idea)
    job = found[1].strip().capitalize() if found else _post(desk, name)
    return job if job and not was_turned_down(desk, f"job: {job}") else None


def _post(desk: Desk[State], name: str) -> str:
    """Where the idea gives them all one trade or one place of work, each has a different standing in it."""
    given, base = premise.read(desk.idea), setting.of(desk.state).get("base")
    seat, posts = list(desk.state.members).index(name), _stock()["posts"]
    if given.calling and seat < (given.count or len(given.names) or LARGEST_TABLE):
        return f"{one_of_the(given.calling)}, {posts['in a trade'][seat % len(posts['in a trade'])]}"
    return f"{posts['in a place'][seat % len(posts['in a place'])]} at {base}" if base else ""


def one_of_the(calling: str) -> str:
    """ "Lollipop lady", of "lollipop ladies"."""
    kind, space, head = calling.rpartition(" ")
    job = kind + space + english.singular(head)
    return job[:1].upper() + job[1:]


def _as_a_job(answer: str, name: str) -> str:
    """ "Head archivist", of "she's the head archivist"."""
    subject = rf"(?:(?:s?he|they|i|{re.escape(name)})(?:['\u2019](?:s|re|m)| is| are| am| works? as) )"
    job = re.sub(rf"^{subject}?(?:an?|the) ", "", answer, flags=re.IGNORECASE)
    return job[:1].upper() + job[1:]


def _implied(answer: str, question: Topic) -> Sequence[str]:
    """The traits that go with an answer, or the people whom it names."""
    entries = _stock()[question]
    if ours := next((one for one in entries if one["answer"] == answer), None):
        return list(ours.get("traits") or ours["names"])
    if QUESTIONS[question].feeds == "trait":
        said = set(map(stem, keys(answer)))
        alike: list[str] = next((one["traits"] for one in entries if said.intersection(map(stem, one["words"]))), [])
        trade = answer.partition(",")[0]
        is_a_trade = question == "job" and len(trade.split()) <= _LONGEST_TRAIT and trade.replace(" ", "").isalpha()
        return alike or ([trade.title()] if is_a_trade else [])
    return premise.people_in(answer) or [word.title() for word in keys(answer) if word in _FAMILY]


def _line(desk: Desk[State], someone: Member, line: Topic) -> Proposal:
    state, story = desk.state, desk.story
    people = {
        "other": [one.name for one in state.active if one is not someone],
        "official": [one.name for one in state.npcs.values() if one.kind == "official"][:1],
    }
    fills = {blank: story.rng.choice(options) for blank, options in people.items() if options}
    possible = [one for one in map(Line, _stock()[f"{line}s"]) if one.needs <= fills.keys()]
    given = {one.answers[line] for one in state.members.values() if line in one.answers}
    unused = [one for one in possible if not any(map(one.could_give, given))]
    tiers = ([one.text(Blanks(fills), story.tone) for one in tier] for tier in (unused, possible))
    topic, ranked = f"{someone.name}'s {line}", freshest(desk, *tiers)
    return replace(one_of(topic, _LINES[line].format(someone.name), topic, ranked), blanks={line: ranked[0]})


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
