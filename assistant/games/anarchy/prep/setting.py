"""Where a cell is, what it knows and how long it has: what the idea says, unless the GM has put it right."""

import re

import prompts
from assistant.gamekit import details, premise
from assistant.gamekit.phrasing import Phrasing, pattern, word_list
from assistant.gamekit.premise import as_a_sentence
from assistant.games.anarchy.prep import aim, hunter, kin
from assistant.language import english
from assistant.language.words import keys
from rules.anarchy.state import State


def story(state: State) -> str:
    """The goal leads, so that its deadline outranks the idea's."""
    return f"{as_a_sentence(state.goal)} {state.idea}".strip()


def of(state: State) -> dict[str, str]:
    """Blanks for the stock lines."""
    told = story(state)
    found = pattern("discovery").search(state.idea or state.goal)
    read = {
        "town": premise.read(state.idea).town or premise.read(told).town,
        "discovery": as_a_sentence(found["what"]) if found else "",
    }
    read["base"] = _workplace(premise.read(state.idea).calling)
    read["work"] = work["work"] if (work := pattern("work").search(state.idea)) else ""
    read["source"] = held["where"] if (held := pattern("held at").search(state.idea)) else ""
    read["destination"] = aim.far_side_in(state.goal)
    going_by = re.search(prompts.data("anarchy/aims")["conveyance"], state.goal)
    read["vehicle"] = f"the {going_by['vehicle']}" if going_by and read["destination"] else ""
    known = {blank: words for blank, words in read.items() if words} | details.read(told).blanks
    if state.idea:
        known = {blank: words for blank, words in known.items() if blank != "calling"} | _of_the_cell(state.idea)
    known |= state.facts
    if known.get("site", "") in known.get("destination", ""):
        known.pop("site", "")
    if keys(known.get("site", ""))[-1:] == keys(known.get("base", ""))[-1:]:
        known.pop("site", "")  # it is their own place, by another name
    return known


def trades_in(idea: str) -> list[str]:
    """Each member's, if the idea opens with a list of them."""
    found = re.match(prompts.data("anarchy/aims")["a list of trades"], idea)
    return re.split(r",? (?:and )?an? ", found["trades"].partition(" ")[2]) if found else []


def _of_the_cell(idea: str) -> dict[str, str]:
    """What they are and where they work, which only the idea's own opening can tell."""
    told = details.read(idea)
    is_their_place = told.calling and re.search(
        rf"(?i){re.escape(told.calling)} (?:at|in) {re.escape(told.place)}", idea
    )
    known = {"calling": told.calling, "base": told.base or (told.place if is_their_place else "")}
    return {blank: words for blank, words in known.items() if words}


def _workplace(calling: str) -> str:
    """ "The lighthouse", of "lighthouse keepers"."""
    by_trade = prompts.data("premise")["workplaces"]
    places = (f"the {word}" if word in word_list("places") else by_trade.get(word, "") for word in keys(calling))
    return next(filter(None, places), "")


def job(state: State) -> aim.Aim:
    return aim.of(state.goal, story(state), state.facts.get("plan", ""))


def sent(state: State) -> details.Person | None:
    """Whom the idea sets on the cell."""
    kind, target = job(state)
    spared = target if kind in (*aim.GETTING_OUT, "shelter", "trace", "warn", "sway") else ""
    found = hunter.in_the_idea(state.idea or state.goal, spared)
    return None if found and found.name in state.members else found


def official(state: State) -> str:
    """The first is the hunter, and any other serves under them."""
    return next((npc.name for npc in state.npcs.values() if npc.kind == "official"), "")


def parts(state: State) -> dict[str, str]:
    """Who is who, from notes such as "Tam Reid: the union leader."."""
    told = (note.rstrip(".").partition(": ") for note in state.notes)
    return {part: name for name, _, part in told if name in state.npcs and part}


def labels(state: State) -> dict[str, str]:
    """Each of those names with its part, to stand in a sentence: "Tam Reid, the union leader,"."""
    return {name: f"{name}, {part}," for part, name in parts(state).items()}


def player_of(state: State, words: str) -> str:
    known = {one.part: one.name for one in kin.of(state) if one.name in state.npcs} | parts(state)
    return next((name for part, name in known.items() if keys(part)[-1:] == keys(words)[-1:]), "")


def strangers(state: State) -> list[str]:
    """Those whom the idea brings, and who have no sheet. Somebody with no name is given by their trade."""
    told = state.idea or state.goal
    given, cast = premise.read(told), {*keys(" ".join([*state.members, *state.npcs]))} - {"the"}
    jobs = keys(" ".join(one.answers.get("job", "") for one in state.members.values()))
    is_a_person = given.trade or not (word_list("first names") | word_list("titles")).isdisjoint(keys(given.owner))
    people = [
        details.Person(given.owner if is_a_person else "", given.trade),
        *details.read(told).people,
        *details.read(_after_the_verb(state.goal)).people,
    ]
    thing = given.thing.removeprefix("the ")
    people += [details.Person("", thing)] if thing and not any(one.name for one in people) else []
    kind, target = job(state)
    if target and kind in (*aim.GETTING_OUT, "shelter", "trace", "unmask", "sway"):
        people = [details.somebody(target), *people]
    if hunting := sent(state):
        people = [one for one in people if (one.name or one.trade) and keys(one.label)[-1] != keys(hunting.label)[-1]]
    relatives = [one for one in kin.of(state) if one.name not in state.npcs]
    spoken_for = {*jobs, *(keys(one.tie)[-1] for one in relatives), *word_list("nobody to cast"), *word_list("groups")}
    spoken_for |= {*kin.trades_in(told), *(keys(one)[-1] for one in trades_in(told))}
    people = [one for one in people if not one.trade.istitle() or one.label == target]  # as "the Leader", far above
    nameless = (one for one in people if one.trade and not one.name and keys(one.trade)[-1] not in spoken_for)
    called = [
        *(one.name for one in people if one.name),
        *(one.label for one in nameless if is_somebody(one.trade) and not player_of(state, one.trade)),
    ]
    uncast = (label for label in called if cast.isdisjoint(keys(label)) and not player_of(state, label))
    return list(dict.fromkeys([*(one.label for one in relatives), *uncast]))


def _after_the_verb(goal: str) -> str:
    """Its capital would make the verb part of a name, in "Find Tom Hale"."""
    return f"They must {goal[:1].lower()}{goal[1:]}" if aim.deed_in(goal) == goal else goal


def is_somebody(trade: str) -> bool:
    """One person, and not several."""
    line = Phrasing(trade)
    return line.is_a_person(range(len(line.keys))) and not english.is_plural(line.keys[-1])
