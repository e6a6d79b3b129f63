"""The goal in an idea, wherever it stands, as an order that can be read alone. `goals.toml` has the patterns."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import prompts
from assistant.gamekit import premise
from assistant.gamekit.phrasing import Phrasing
from assistant.gamekit.premise import as_a_sentence
from assistant.games.anarchy.prep import aim, hunter
from assistant.language import english


@cache
def found_in(story: str) -> str:
    """What they mean to do, or else what their plight calls for. Failing both, it is the whole story."""
    deeds = list(_intentions(story))
    if deeds:
        return as_a_sentence(next((one for one in deeds if aim.of(one, story).kind != "any"), deeds[0]))
    if aim.deed_in(story) == story:
        return story
    if looking := hunter.in_the_idea(story):
        return str(prompts.data("anarchy/aims")["under investigation"].format(hunter=looking.label))
    for situation in _data()["situations"]:
        if found := _search(situation["told"], story):
            parts = {name: words.strip() for name, words in found.groupdict().items()}
            return as_a_sentence(situation["goal"].format(**parts | {"it": _definite(parts.get("it", ""))}))
    return story


def _intentions(story: str) -> Iterator[str]:
    """The cell's own, from the last sentence to the first."""
    data = _data()
    for sentence in reversed(premise.sentences_of(story)):
        at = 0
        while found := re.compile(data["intention"], re.IGNORECASE).search(sentence, at):
            at, lead_up = found.start(found.lastgroup or 0), sentence[: found.start()]
            deed, before = sentence[at:].rstrip(".!"), story.partition(sentence)[0] + sentence[:at]
            subject = re.sub(data["clause"], "", lead_up)
            subject = lead_up if lead_up.endswith("and is ") else subject
            if passive := _search(data["passive"], deed):
                verb = english.guess(passive["done"])
                if verb and verb.form == "past" and subject and "going" not in found[0][: at - found.start()]:
                    yield _trimmed(f"{verb.bare} {_definite(subject.strip())}{passive['rest']}")
            elif found["order"]:
                if not (_search(data["refused"], story) or _search(data["another's"], subject)):
                    yield _standing_alone(_trimmed(deed), before)
            elif not _is_anothers(subject + sentence[found.start() : at], lead_up, story.startswith(subject)):
                yield _standing_alone(_trimmed(deed), before)


def _is_anothers(clause: str, lead_up: str, opens_the_story: bool) -> bool:
    data = _data()
    subject = re.split(data["first verb"], clause)[0]
    is_an_outsiders = not opens_the_story and _search(data["an outsider's"], subject + " ")
    is_of_the_job = _search(data["of the job"], clause)
    is_anothers = _search(data["another's"], clause) or (is_an_outsiders and not is_of_the_job)
    return bool(is_anothers or _search(data["denied"], lead_up))


def _trimmed(deed: str) -> str:
    return re.sub(_data()["roundabout"], "", re.sub(_data()["after"], "", deed))


def _standing_alone(deed: str, before: str) -> str:
    """With what "him" or "it" stands for. "Her son" is "the son", since whose he is may yet be put right."""
    if (found := _search(_data()["a pronoun"], deed)) and (meant := _meant(found[2], before)):
        is_for_them = re.match(" an? ", deed[found.end() :]) and not found[1].lower().startswith("find")
        rest = deed[found.end() :]
        return f"{found[1]}{rest.strip()} for {meant}" if is_for_them else f"{found[1]}{meant}{rest}"
    if (copy := _search(_data()["a copy"], deed)) and (meant := _meant("it", before)):
        return f"{copy[0]} of {meant}{deed[copy.end() :]}"
    if found := _search(_data()["somebody's"], deed):
        return f"{found[1]}the {deed[found.end() :]}"
    return deed


def _meant(pronoun: str, before: str) -> str:
    patterns = _data()["meant"]["him" if pronoun == "her" else pronoun]
    found = next(filter(None, (_search(one, before) for one in patterns)), None)
    words = _definite(found["it"].strip()) if found else ""
    if pronoun in ("him", "her"):
        return next(iter(re.findall(r"(?<=[a-z] )[A-Z]\w+(?: [A-Z]\w+)?$", words)), words) or aim.the_first_stranger(
            before
        )
    if pronoun == "them" and not words:
        line = Phrasing(before)
        several = [f"the {line.words_of(one)}" for one in line.phrases() if english.is_plural(line.keys[one[-1]])]
        return "".join(several[-1:])
    return english.singular(words) if pronoun == "one" else words or premise.read(before).thing


def _definite(words: str) -> str:
    if several := re.match(r"(?i)one of (the \w+)$", words):
        return english.singular(several[1].lower())
    first = "".join(words.split()[:1])
    if first.lower() in ("the", "their", "one"):
        return words[:1].lower() + words[1:]
    is_a_name = first[:1].isupper() and (first.endswith("'s") or first in " ".join(premise.people_in(f"to {words}")))
    is_counted = first.lower() in ("a", "an", "some") or aim.is_a_number(first)
    return words if is_a_name and not is_counted else "the " + re.sub(r"(?i)^(?:an?|some|his|her) ", "", words)


def _search(expression: str, text: str) -> re.Match[str] | None:
    whole = re.sub(r"(?<!\?P)<(\w+)>", lambda name: f"(?:{_data()['parts'][name[1]]})", expression)
    return re.search(whole, text, re.IGNORECASE)


def _data() -> dict[str, Any]:
    return prompts.data("anarchy/goals")
