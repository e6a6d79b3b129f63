"""The place where an idea says that its thing now is, and who has the keys to such a place."""

import re

import prompts
from assistant.gamekit.phrasing import Phrasing, word_list
from assistant.language.words import keys

_AT = ", at "  # between a holder and their place


def place_in(story: str, thing: str) -> str:
    """With its article. Where it is still to be taken is no such place, and nor is anywhere of the crew's own."""
    if not thing:
        return ""
    line, names = Phrasing(story), "|".join(map(re.escape, [*keys(thing.partition(" of ")[0])[-1:], *keys(thing)[-1:]]))
    cues = prompts.data("whereabouts")["cues"]

    def follows(phrase: range, cue: str) -> bool:
        lead_up = story[: line.words[phrase.start].start]
        return bool(re.search(cues[cue].replace("<thing>", f"(?:{names}|it|them)") + cues["article"], lead_up, re.I))

    for phrase in reversed([one for one in line.phrases() if not (line.owns(one[-1]) or line.is_a_person(one))]):
        is_there = is_a_place(line.words_of(phrase)) and any(follows(phrase, cue) for cue in ("put", "lies"))
        if (is_there or follows(phrase, "shut in")) and not follows(phrase, "still to go"):
            return _with_its_owner(line, phrase)
    return ""


def is_a_place(words: str) -> bool:
    head = "".join(keys(words)[-1:])
    return head in word_list("places") or head in prompts.data("whereabouts")["staff"]


def staff_of(place: str) -> list[str]:
    """The trades that would have its keys, the likeliest first. A school hall is the school's."""
    data = prompts.data("whereabouts")
    known = [data["staff"][word] for word in keys(place) if word in data["staff"]]
    return list(known[0] if known else data["anywhere"])


def holder_and_place(fact: str) -> tuple[str, str]:
    """Of "Mavis", "the school" or "Mavis, at the school"."""
    holder, _, place = fact.partition(_AT)
    return ("", fact) if not place and fact[:1].islower() and is_a_place(fact) else (holder, place)


def as_a_fact(holder: str, place: str) -> str:
    return place if not holder and is_a_place(place) else _AT.join(filter(None, [holder or _keeper(place), place]))


def _keeper(place: str) -> str:
    return f"the {staff_of(place)[0]}"


def _with_its_owner(line: Phrasing, phrase: range) -> str:
    before = phrase.start - 1
    if not line.owns(before):
        return f"the {line.words_of(phrase)}"
    name = next((run for run in line.runs if run[-1] == before), None)
    owner = name or next((one for one in line.phrases() if one[-1] == before), range(before, phrase.start))
    return ("" if name else "the ") + line.words_of(range(owner.start, phrase.stop))
