"""The next thing that a cell lacks: its members, five questions and a Secret for each, and the world around them."""

import re
from collections.abc import Callable, Iterator, Set
from functools import partial
from itertools import cycle, islice, product
from typing import Any

import prompts
from assistant.gamekit import naming
from assistant.gamekit.game import Proposal
from assistant.gamekit.proposing import USUAL_TABLE, first_names, from_names, from_prose, is_a_question, pick, shuffled
from assistant.games.anarchy.prep import names
from assistant.language.names import is_a_name
from assistant.language.words import PLAIN_WORDS, keys, listed, stem
from assistant.story.lines import Blanks, Line, fill
from assistant.story.moments import Story
from rules.anarchy import cell
from rules.anarchy.dice import Colour
from rules.anarchy.state import Kind, Member, State, Topic
from rules.names import namesake

Scenario = Story[State]

_CAPITALISED = re.compile(r"(?<![Aa]t )(?<![Ii]n )\b[A-Z][a-z]\w*(?: [A-Z][a-z]\w*)*")
_FAMILY = listed(
    "wife husband partner kids children son daughter mum mother dad father sister brother friend neighbour"
)
_SPLITS = [scores for scores in product(range(2, 6), repeat=3) if sum(scores) == cell.POINTS]

# Each question, and the part of the sheet that it feeds.
_QUESTIONS: dict[Topic, tuple[str, Colour, str]] = {
    "job": ("What is {}'s day job?", Colour.ORDER, "trait"),
    "people": ("Who matters to {}?", Colour.ORDER, "relationship"),
    "recruitment": ("How did the movement recruit {}?", Colour.ANARCHY, "relationship"),
    "method": ("How does {} fight the state?", Colour.ANARCHY, "trait"),
}


def propose(story: Scenario, skipped: Set[str]) -> Proposal | None:
    return (
        None if story.state.over else next((make(topic) for topic, make in _lacks(story) if topic not in skipped), None)
    )


def _lacks(story: Scenario) -> Iterator[tuple[str, Callable[[str], Proposal]]]:
    state, done = story.state, cell.checklist(story.state)
    if not done["members"]:
        yield "members", partial(_members, story)
    for someone in state.active:
        for question in _QUESTIONS:
            if question not in someone.answers and _blanks(someone, question) and not state.sides:
                yield f"{someone.name} {question}", partial(_question, story, someone, question)
        for line in ("limit", "secret"):
            if line not in someone.answers:
                yield f"{someone.name} {line}", partial(_line, story, someone, line)
    if state.active[1:] and not any(one.connections or one.is_tested for one in state.members.values()):
        yield "connections", partial(_connections, story)
    for kind in ("official", "anarchist"):
        if not done[kind]:
            yield kind, partial(_npc, story, kind)
    if not done["goal"]:
        yield "goal", partial(_pick_one, story, "What is the cell trying to do?")
    if not state.title:
        yield "title", partial(_pick_one, story, "What is the story called?")


def _stock() -> dict[str, Any]:
    return prompts.data("anarchy/prep")


def _members(story: Scenario, topic: str) -> Proposal:
    def sentences(people: list[str]) -> tuple[str, ...]:
        splits = cycle(shuffled(story, _SPLITS))
        return tuple("member {} body {} intellect {} wits {}".format(name, *next(splits)) for name in people)

    offered = first_names(story, prompts.data("anarchy/names")["first"], list(story.state.npcs))
    intro = "First the cell: one member for each player, in seating order. Give me names or a number, or take these:"
    return Proposal(topic, intro, sentences(offered[:USUAL_TABLE]), from_names(sentences, offered))


def _blanks(someone: Member, question: Topic) -> int:
    _, colour, part = _QUESTIONS[question]
    return (cell.blank_traits if part == "trait" else cell.blank_relationships)(someone).count(colour)


def _question(story: Scenario, someone: Member, question: Topic, topic: str) -> Proposal:
    asking, colour, part = _QUESTIONS[question]
    given = {one.answers.get(question) for one in story.state.members.values()}
    stock = pick(story, [one for one in _stock()[question] if one["answer"] not in given] or _stock()[question])
    general = shuffled(story, _stock()["general_traits" if question == "job" else "general_methods"])

    def sentences(answer: str, things: list[str]) -> tuple[str, ...]:
        taken = (*someone.traits, *someone.relationships) if part == "trait" else someone.traits
        free = [thing for thing in (things + general if part == "trait" else things) if not namesake(thing, taken)]
        fills = (
            f"{someone.name} fills {colour} {part} {thing}" for thing in islice(cycle(free), _blanks(someone, question))
        )
        return (f"{someone.name}'s {question}: {answer}", *fills)

    def own(answer: str) -> tuple[str, ...]:
        return () if is_a_question(answer) else sentences(answer, _implied(answer, question))

    return Proposal(
        topic, asking.format(someone.name), sentences(stock["answer"], stock.get("traits") or stock["names"]), own, True
    )


def _implied(answer: str, question: Topic) -> list[str]:
    """The traits that go with a player's own answer, or the people whom it names."""
    if _QUESTIONS[question][2] == "trait":
        said = set(map(stem, keys(answer)))
        return next((one["traits"] for one in _stock()[question] if said.intersection(map(stem, one["words"]))), [])
    runs = (
        " ".join(word for word in run.split() if word.lower() not in PLAIN_WORDS)
        for run in _CAPITALISED.findall(answer)
    )
    return [run for run in runs if run] or [word.title() for word in keys(answer) if word in _FAMILY]


def _line(story: Scenario, someone: Member, line: str, topic: str) -> Proposal:
    state = story.state
    people = {
        "other": [one.name for one in state.active if one is not someone],
        "official": [npc.name for npc in state.npcs.values() if npc.kind == "official"],
    }
    fills = {blank: story.rng.choice(options) for blank, options in people.items() if options}
    lines = [fill(one, Blanks(fills), story.tone) for one in _stock()[f"{line}s"] if Line(one).needs <= fills.keys()]
    given = {text for one in state.members.values() for text in one.answers.values()}
    asking = {"limit": "What will {} never do, even for the cause?", "secret": "What is {} keeping from the others?"}[
        line
    ]
    opening = f"{someone.name}'s {line}"
    offered = pick(story, [one for one in lines if one not in given] or lines)
    return Proposal(topic, asking.format(someone.name), (f"{opening}: {offered}",), from_prose(opening), True)


def _connections(story: Scenario, topic: str) -> Proposal:
    sentences = []
    for someone in story.state.active:
        others = [one for one in story.state.active if one is not someone]
        room = shuffled(story, [one.name for one in others for _ in range(one.lowest_attribute)])
        points = room[: min(cell.trust_to_spread(story.state), max(1, len(room) - 1))]
        sentences += [
            f"{someone.name} trusts {one.name} {points.count(one.name)}" for one in others if one.name in points
        ]
    return Proposal(
        topic, "Who trusts whom? A member gets as many dice of help as they have trust in the helper.", tuple(sentences)
    )


def _npc(story: Scenario, kind: Kind, topic: str) -> Proposal:
    taken = [*story.state.members, *story.state.npcs]
    offered = next(
        iter(naming.invent(names.invent, taken, kind, story.tone, story.rng, 1)), names.invent(kind, story.rng)
    )
    scores = [score + (kind == "official") for score in pick(story, _SPLITS)]

    def sentences(name: str) -> tuple[str, ...]:
        return ("{} {} body {} intellect {} wits {}".format(kind, name, *scores),) if is_a_name(name) else ()

    intro = "Who is hunting them?" if kind == "official" else "Who else is in the movement?"
    return Proposal(topic, f"{intro} {offered.name} {offered.reason}.", sentences(offered.name), sentences)


def _pick_one(story: Scenario, intro: str, topic: str) -> Proposal:
    return Proposal(topic, intro, (f"{topic}: {pick(story, _stock()[f'{topic}s'])}",), from_prose(topic), True)
