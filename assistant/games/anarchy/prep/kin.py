"""The members' relatives, as the idea and the notes tell of them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import prompts
from assistant.gamekit import premise
from assistant.gamekit.phrasing import Sex, sex_of, word_list
from assistant.games.anarchy.prep import names
from assistant.language.words import keys
from rules.anarchy.state import State


class Relative(NamedTuple):
    member: str
    tie: str  # as "teenage son"
    name: str = ""

    @property
    def part(self) -> str:
        return f"{self.member}'s {self.tie}"

    @property
    def label(self) -> str:
        return self.name or self.part


def of(state: State) -> list[Relative]:
    """A note outranks the idea, and a later note an earlier one."""
    noted = {one.name: one for one in _in_the_notes(state)}
    ties = {keys(one.tie)[-1] for one in noted.values()}
    told = (one for one in _in_the_idea(state) if one.name not in noted and keys(one.tie)[-1] not in ties)
    return [*{keys(one.tie)[-1]: one for one in reversed(list(told))}.values(), *noted.values()]


def meant_by(state: State, words: str) -> Relative | None:
    """ "The boy" and "a teenager" will do for a son, if there is only one whom they could be."""
    head, loosely = "".join(keys(words)[-1:]), prompts.data("anarchy/aims")["loosely"]
    alike = [one for one in of(state) if keys(one.tie)[-1] in (head, *loosely.get(head, "").split())]
    return alike[0] if len(alike) == 1 else None


def members_in(idea: str, named: Sequence[str]) -> list[str]:
    """Those who come into it as Dai does, in "Dai's uncle", unless the whole cell is named without them."""
    if named and not re.search(prompts.data("anarchy/aims")["and the others"], idea):
        return []
    owners = (found["owner"] for found in _mentions(idea) if found["owner"])
    return [
        one
        for one in dict.fromkeys(owners)
        if one in set(premise.people_in(idea)) - set(named) and not _is_labelled(one, idea)
    ]


def trades_in(idea: str) -> set[str]:
    """What else they are called, as "foreman" in "the foreman is Dai's uncle"."""
    before = (re.search(r"(\w+)(?: is|,) $", idea[: found.start()]) for found in _mentions(idea) if found["owner"])
    return {one[1].lower() for one in before if one}


def is_a_tie(words: str) -> bool:
    return "".join(keys(words)[-1:]) in word_list("kin") | word_list("dear")


def _in_the_notes(state: State) -> Iterator[Relative]:
    for note in state.notes:
        found = re.fullmatch(r"(.+?)(?::| is) (.+?)'s ([a-z -]+?)(?:, .*)?\.?", note)
        if found and found[1] in state.npcs and found[2] in state.members and is_a_tie(found[3]):
            yield Relative(found[2], found[3], found[1])


def _in_the_idea(state: State) -> Iterator[Relative]:
    for found in _mentions(text := f"{state.idea} {state.goal}"):
        name, member = found["name"] or found["first"] or "", _whose(state, found, text[: found.start()])
        is_a_member = any(name in (one, one.split()[0]) for one in state.members)
        if member and not is_a_member:
            yield Relative(member, found["tie"], name)


def _mentions(text: str) -> Iterator[re.Match[str]]:
    ties = "|".join(sorted(word_list("kin") | word_list("dear")))
    return re.finditer(prompts.data("anarchy/aims")["a relative"].replace("<ties>", ties), text.replace("\u2019", "'"))


def _is_labelled(name: str, idea: str) -> bool:
    """As an outsider is, by an article or a title."""
    return bool(re.search(rf"\b(?:[Tt]he|[Aa]n?|[A-Z]\w+) {re.escape(name)}\b", idea))


def _whose(state: State, found: re.Match[str], before: str) -> str:
    def member_in(words: str) -> str:
        return next((one for one in state.members if keys(one)[0] in keys(words.replace("'s", ""))), "")

    if found["owner"]:
        return member_in(found["owner"])
    sex = {"her": "women", "his": "men"}.get((found["pronoun"] or "").lower(), "")
    if not sex or re.search(prompts.data("anarchy/aims")["one of the cell"], before, re.IGNORECASE):
        return member_in(state.facts.get("discovery", "")) or _any_member(state, sex_of(sex))
    return member_in(" ".join(before.split()[-4:]))


def _any_member(state: State, sex: Sex) -> str:
    return min(state.members, key=lambda name: bool(sex) and name.split()[0] not in names.first_names(sex), default="")
