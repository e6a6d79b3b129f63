"""When the town, the thing, its fate or the deadline changes, what prep wrote from the old one is written afresh.

A text is prep's own if it is one of the stock lines. Any other is the GM's, and is left alone.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache

import prompts
from assistant.gamekit import details
from assistant.gamekit.preparing import Desk, Revision, Swaps, swap
from assistant.gamekit.proposing import rewritten
from assistant.games.collision.prep import agenda, casting
from assistant.games.collision.prep.caper import Caper
from assistant.games.collision.prep.spelling import fate_in_words, spell
from assistant.games.collision.prep.worlds import every_world, stock
from assistant.games.collision.story import situation
from assistant.games.collision.story.blanks import head_of
from assistant.games.collision.story.solo.plot import named_holder
from assistant.language.words import series
from assistant.story.lines import Line
from rules.collision.state import State

_PARTS = {"downer": "the downer", "twist": "the twist", "opening": "the opening", "title": "the title"}


def changed(desk: Desk[State], changes: Mapping[str, str], renames: Swaps | None = None) -> Revision:
    """The changes are by slot: "town", "thing", or one of the facts. A thing that is only renamed keeps its fate."""
    old, renames = desk.state, renames or {}
    new = replace(_with(old, changes), downer=swap(old.downer, renames))
    if "thing" in changes and "fate" in old.facts and "fate" not in changes and not renames:
        return changed(desk, {**changes, "fate": details.fate_of(new.thing, old.downer)})
    swaps = {old.town: new.town}
    swaps |= details.moved_deadline(situation.of(old), changes["deadline"]) if "deadline" in changes else {}
    swaps = {before: after for before, after in swaps.items() if before != after}
    ours = [one for one in spell(old) if _is_ours(one)]
    is_deep = not {"thing", "fate"}.isdisjoint(changes)
    stale = [one for one in ours if _is_stale(one, old, is_deep) or (old.town != new.town and _has_a_sight(one, old))]
    holder = named_holder(new) if "holder" in changes else ""
    stale += [one for one in ours if _is_after_it(one, holder, old) and one not in stale]
    if situation.of(new).kept_at and not situation.of(old).kept_at:
        stale += [one for one in ours if one.startswith("opening: ") and one not in stale]
    afresh = [
        *_afresh(desk, new, stale, {old.thing: new.thing}),
        *rewritten((one for one in ours if one not in stale), swaps),
        *_own_downer(old, {**swaps, **renames}),
    ]
    said = [_in_words(slot, text, new) for slot, text in changes.items()]
    parts = list(dict.fromkeys(map(_part, afresh)))
    if parts:
        said.append(f"I have rewritten {series(parts)} to suit.")
    sentences = (*(f"{slot}: {text}" for slot, text in changes.items()), *afresh)
    joins = bool(desk.offer and desk.offer.topic == agenda.PREMISE)
    return Revision(sentences, swaps, joins, "outdates" if is_deep else "", " ".join(said))


def _in_words(slot: str, text: str, new: State) -> str:
    if slot == "holder" and (place := situation.of(new).kept_at):
        return f"Where it is: {place}."
    return f"What has become of it: {fate_in_words(new)}." if slot == "fate" else f"The {slot}: {text}."


def with_a_new_trade(desk: Desk[State], name: str) -> tuple[str, ...]:
    """A want or a secret that belonged to the old trade goes with it."""
    state, caper = desk.state, Caper(desk)
    ours = caper.world.cast.get(caper.role_of(name))
    want, secret = caper.clauses([ours.want, ours.secret]) if ours else ("", "")
    told = state.secrets[name].text if name in state.secrets else ""
    stale = {False: want and want == state.cast[name].want, True: secret and secret in told}
    return tuple(casting.another_motive(caper, name, is_a_secret) for is_a_secret in stale if stale[is_a_secret])


def _own_downer(old: State, swaps: Swaps) -> tuple[str, ...]:
    """The players hear it, so it takes a new town, day or name for the thing. The idea keeps the GM's first words."""
    downer = f"downer: {old.downer}"
    return () if _is_ours(downer) else rewritten([downer], swaps)


def _with(state: State, changes: Mapping[str, str]) -> State:
    facts = {slot: text for slot, text in changes.items() if slot not in ("town", "thing")}
    town, thing = changes.get("town", state.town), changes.get("thing", state.thing)
    return replace(state, town=town, thing=thing, facts={**state.facts, **facts})


def _is_stale(sentence: str, old: State, is_deep: bool) -> bool:
    is_of_the_thing = bool(old.thing) and head_of(old.thing).lower() in sentence.lower()
    return is_deep and (is_of_the_thing or sentence.startswith(("twist:", "opening:", "complication ", "downer:")))


def _is_after_it(sentence: str, holder: str, old: State) -> bool:
    """Whoever is given the thing keeps their motives, bar a want that was about getting it."""
    return sentence.startswith(f"{holder} wants: ") and head_of(old.thing).lower() in sentence.lower()


def _has_a_sight(sentence: str, old: State) -> bool:
    return any(sight in sentence for sight in prompts.data("towns").get(old.town, ()))


def _afresh(desk: Desk[State], new: State, stale: list[str], swaps: Swaps) -> Iterator[str]:
    """A downer of ours keeps its story, since the GM chose it."""
    caper = Caper(desk.at(new))
    troubles = iter(agenda.complications(caper, len(stale)).blanks.values())
    writers = {"twist": agenda.twists, "opening": agenda.openings, "title": agenda.titles}
    for slot, _, text in (one.partition(": ") for one in stale):
        if slot in writers:
            yield f"{slot}: {writers[slot](caper)[0]}"
        elif slot == "downer":
            yield f"downer: {swap(text, swaps)}"
        elif slot.startswith("complication "):
            yield f"{slot}: {next(troubles, swap(text, swaps))}"
        else:
            name = slot.removeprefix("secret ").removesuffix(" wants")
            yield casting.another_motive(caper, name, is_a_secret=slot.startswith("secret "))


def _part(sentence: str) -> str:
    slot = sentence.partition(": ")[0]
    return _PARTS.get(slot) or ("the complications" if slot.startswith("complication ") else "some motives")


def _is_ours(sentence: str) -> bool:
    slot, _, text = sentence.partition(": ")
    if not re.fullmatch(r"downer|twist|opening|title|complication \d+|secret .+|.+ wants", slot):
        return False
    if slot.startswith("secret "):
        text = text.removeprefix(slot.removeprefix("secret ")).strip(" .")
    return any(line.could_give(text) for line in _stock_lines())


@cache
def _stock_lines() -> list[Line]:
    """Bar those, such as "{boss}'s chair", with too few words of their own to be known by."""
    lines = map(Line, _texts([vars(stock()), *map(vars, every_world().values())]))
    return [line for line in lines if not line.needs or len(re.sub(r"\{.*?\}", "", line.source).split()) > 1]


def _texts(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list | tuple):
        for one in data.values() if isinstance(data, dict) else data:
            yield from _texts(one)
