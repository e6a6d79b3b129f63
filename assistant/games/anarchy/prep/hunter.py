"""Whom an idea sets on the cell."""

import re

import prompts
from assistant.gamekit import details, premise
from assistant.gamekit.details import Person
from assistant.gamekit.phrasing import Phrasing, sex_of, word_list
from assistant.language import english
from assistant.language.words import keys


def in_the_idea(idea: str, spared: str = "") -> Person | None:
    """Whoever the state sends, or else somebody with a hunter's rank or trade. `spared` is whom the cell would save."""
    line, given = Phrasing(idea), premise.read(idea)
    known = [Person(given.owner, given.trade), *details.read(idea).people]
    sent = [line.words_of(one) for one in line.phrases() if line.comes_after(one, "sent by the state")]
    sent = [trade for trade in sent if _is_one_person(trade)]
    by_trade = [line.words_of(one) for one in line.phrases() if line.keys[one[-1]] in word_list("hunters")]
    ranks = prompts.data("anarchy/names")["ranks"]
    ranked = [name for name in premise.people_in(idea) if " " in name and name.split()[0] in ranks]
    names = {one.trade: one.name for one in known if one.name}
    found = [
        *(Person(names.get(trade, ""), trade, sex_of(trade)) for trade in sent),
        *(Person(name, "") for name in ranked),
        *(Person(names.get(trade, ""), trade, sex_of(trade)) for trade in by_trade),
    ]
    crew = {*given.names, *(english.singular(word) for word in keys(given.calling)[-1:])}
    others = (one for one in found if crew.isdisjoint({one.name, *keys(one.trade)[-1:]}))
    return next((one for one in others if keys(one.label)[-1:] != keys(spared)[-1:]), None)


def with_a_title(name: str, trade: str) -> str:
    """ "Auditor Begum", of one of our own names, so that the sheet says who is meant."""
    head = "".join(keys(trade)[-1:])
    title = head.title() if head in word_list("hunters") else "Mrs" if sex_of(trade) == "women" else "Mr"
    return re.sub(r"^\S+", title, name)


def _is_one_person(words: str) -> bool:
    line = Phrasing(words)
    is_a_person = line.is_a_person(range(len(line.keys))) or line.keys[-1] in word_list("hunters")
    return is_a_person and not english.is_plural(line.keys[-1])
