"""What each member is asked, and the traits and relationships that follow from the answers."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice
from typing import Any, NamedTuple

import prompts
from assistant.gamekit import premise
from assistant.gamekit.preparing import NOTE, Desk, Proposal
from assistant.gamekit.proposing import (
    LARGEST_TABLE,
    freshest,
    one_of,
    pick,
    shuffled,
    was_turned_down,
)
from assistant.games.anarchy.prep import kin, setting
from assistant.language import english
from assistant.language.words import keys, listed, stem
from assistant.story.lines import Blanks, Line
from rules.anarchy import cell
from rules.anarchy.dice import Colour
from rules.anarchy.state import Member, State, Topic
from rules.names import namesake


class Asking(NamedTuple):
    question: str
    colour: Colour
    feeds: str  # which part of the sheet


QUESTIONS: dict[Topic, Asking] = {
    "job": Asking("What is {}'s day job?", Colour.ORDER, "trait"),
    "people": Asking("Who matters to {}?", Colour.ORDER, "relationship"),
    "recruitment": Asking("How did the movement recruit {}?", Colour.ANARCHY, "relationship"),
    "method": Asking("How does {} fight the state?", Colour.ANARCHY, "trait"),
}
LINES: dict[Topic, str] = {
    "limit": "What will {} never do, even for the cause?",
    "secret": "What is {} keeping from the others?",
}
_FAMILY = listed(
    "wife husband partner kids children son daughter mum mother dad father sister brother friend neighbour"
)
_LONGEST_TRAIT = 3  # words


def blanks(someone: Member, question: Topic) -> int:
    _, colour, feeds = QUESTIONS[question]
    return (cell.blank_traits if feeds == "trait" else cell.blank_relationships)(someone).count(colour)


def answered(desk: Desk[State], someone: Member, question: Topic, answer: str, room: int) -> tuple[str, ...]:
    """The answer, and the traits or relationships that follow from it."""
    _, colour, feeds = QUESTIONS[question]
    things = _implied(answer, question)
    if feeds == "trait":
        things = [*things, *shuffled(desk, stock()["general_traits" if question == "job" else "general_methods"])]
        in_use = {trait for one in desk.state.members.values() for trait in one.traits}
        things = [things[0], *sorted(things[1:], key=in_use.__contains__)]  # colleagues are alike in one trait only
    taken = (*someone.traits, *someone.relationships) if feeds == "trait" else (*someone.traits, someone.name)
    free = [thing for thing in dict.fromkeys(things) if not namesake(thing, taken)]
    fills = (f"{someone.name} fills {colour} {feeds} {thing}" for thing in islice(cycle(free), room))
    return (f"{someone.name}'s {question}: {answer}", *fills)


def stock() -> dict[str, Any]:
    return prompts.data("anarchy/prep")


def tied(desk: Desk[State], relative: kin.Relative) -> tuple[str, ...]:
    """A note of whose they are, and their place among that member's people."""
    someone, note = desk.state.members[relative.member], f"{NOTE}{relative.name}: {relative.part}."
    if someone.is_tested or relative.name in someone.relationships:
        return (note,)
    is_ours = someone.answers.get("people") in (None, *(one["answer"] for one in stock()["people"]))
    if is_ours:
        return (note, *with_other_people(desk, someone, f"My {relative.tie} {relative.name}."))
    return (note, *with_other_people(desk, someone, f"{someone.answers['people']} My {relative.tie} {relative.name}."))


def with_other_people(desk: Desk[State], someone: Member, answer: str = "") -> tuple[str, ...]:
    """A new answer to who matters, or else one of ours. The old answer's relationships go with it."""
    old = {name: pool for name, pool in someone.start.relationships.items() if not pool.anarchy}
    given = {one.answers.get("people") for one in desk.state.members.values()}
    answer = answer or pick(desk, [one["answer"] for one in stock()["people"] if one["answer"] not in given])
    room = blanks(someone, "people") + sum(pool.size for pool in old.values())
    return (*(f"{someone.name} erases {name}" for name in old), *answered(desk, someone, "people", answer, room))


def about(desk: Desk[State], someone: Member, question: Topic) -> Proposal:
    given = {one.answers.get(question) for one in desk.state.members.values()}
    cast = set(keys(" ".join([*desk.state.members, *desk.state.npcs, desk.state.goal])))
    answers = [one["answer"] for one in stock()[question] if cast.isdisjoint(keys(" ".join(one.get("names", ()))))]
    answers = answers or [one["answer"] for one in stock()[question]]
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
    seat, posts = list(desk.state.members).index(name), stock()["posts"]
    if trades := setting.trades_in(desk.idea)[seat:]:
        return trades[0].capitalize()
    if given.calling and seat < (given.count or len(given.names) or LARGEST_TABLE):
        return f"{one_of_the(given.calling)}, {posts['in a trade'][seat % len(posts['in a trade'])]}"
    return f"{posts['in a place'][seat % len(posts['in a place'])]} at {base}" if base else ""


def one_of_the(calling: str) -> str:
    """ "Lollipop lady", of "lollipop ladies"."""
    kind, space, head = calling.rpartition(" ")
    job = kind + space + english.singular(head)
    return job[:1].upper() + job[1:]


def as_a_job(answer: str, name: str) -> str:
    """ "Head archivist", of "she's the head archivist"."""
    subject = rf"(?:(?:s?he|they|i|{re.escape(name)})(?:['\u2019](?:s|re|m)| is| are| am| works? as) )"
    job = re.sub(rf"^{subject}?(?:an?|the) ", "", answer, flags=re.IGNORECASE)
    return job[:1].upper() + job[1:]


def _implied(answer: str, question: Topic) -> Sequence[str]:
    """The traits that go with an answer, or the people whom it names."""
    entries = stock()[question]
    if ours := next((one for one in entries if one["answer"] == answer), None):
        return list(ours.get("traits") or ours["names"])
    if QUESTIONS[question].feeds == "trait":
        said = set(map(stem, keys(answer)))
        alike: list[str] = next((one["traits"] for one in entries if said.intersection(map(stem, one["words"]))), [])
        trade = answer.partition(",")[0]
        is_a_trade = question == "job" and len(trade.split()) <= _LONGEST_TRAIT and trade.replace(" ", "").isalpha()
        return alike or ([trade.title()] if is_a_trade else [])
    return premise.people_in(answer) or [word.title() for word in keys(answer) if word in _FAMILY]


def line_of(desk: Desk[State], someone: Member, line: Topic) -> Proposal:
    state, story = desk.state, desk.story
    people = {
        "other": [one.name for one in state.active if one is not someone],
        "official": [one.name for one in state.npcs.values() if one.kind == "official"][:1],
    }
    fills = {blank: story.rng.choice(options) for blank, options in people.items() if options}
    possible = [one for one in map(Line, stock()[f"{line}s"]) if one.needs <= fills.keys()]
    given = {one.answers[line] for one in state.members.values() if line in one.answers}
    unused = [one for one in possible if not any(map(one.could_give, given))]
    tiers = ([one.text(Blanks(fills), story.tone) for one in tier] for tier in (unused, possible))
    topic, ranked = f"{someone.name}'s {line}", freshest(desk, *tiers)
    return replace(one_of(topic, LINES[line].format(someone.name), topic, ranked), blanks={line: ranked[0]})
