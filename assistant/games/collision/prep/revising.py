"""What plain talk about a caper comes to. `prompts/collision/prep_talk.toml` has the ways of putting each wish."""

import re
from dataclasses import replace

from assistant.gamekit import details, premise
from assistant.gamekit.phrasing import Phrasing, as_a_name, sex_of
from assistant.gamekit.plain_talk import Said, as_a_trade
from assistant.gamekit.premise import as_a_sentence
from assistant.gamekit.preparing import IDEA, Desk, Proposal, Revision, swap
from assistant.gamekit.proposing import crew, noted, rewritten
from assistant.games.collision.prep import agenda, casting, holding, names, recasting, regrowing
from assistant.games.collision.prep.caper import Caper
from assistant.games.collision.prep.spelling import spell
from assistant.games.collision.story.blanks import first_names
from assistant.language import english
from assistant.language.names import name_index
from assistant.language.words import keys
from rules.collision.cast import POINTS
from rules.collision.chart import DEGREES
from rules.collision.state import Character, State

_NUDGES = {"tougher": 2, "cleverer": 2, "weaker": -2, "dimmer": -2}  # of vinegar
_SHORTEST_NICKNAME = 3  # letters
_THE_BOSS = ("the boss", "the antagonist", "the villain")
_CONTAINERS = {"urn": "ashes", "coffin": "body"}
_PLACES = ("first", "second", "third", "fourth", "fifth")


def pointers(state: State) -> dict[str, str]:
    trades = {f"the {one.stereotype}": one.name for one in state.secondaries}
    return trades | (dict.fromkeys(_THE_BOSS, state.antagonist) if state.antagonist else {})


def revise(desk: Desk[State], said: Said) -> Revision | Proposal | None:
    if change := _of_the_premise(desk, said):
        return change
    for about in (_about_somebody, _about_two_mains, _about_the_map, _about_the_plot):
        if sentences := about(desk.state, said):
            return Revision((*sentences, *(recasting.with_the_trade(desk, said.who) if said.intent == "trade" else ())))
    return _with_new_words(desk, said) or recasting.somebody_new(desk, said)


def _of_the_premise(desk: Desk[State], said: Said) -> Revision | None:
    """A correction to how the idea was read."""
    state, changes, renames = desk.state, {}, {}
    if desk.offer and desk.offer.topic == IDEA and said.intent not in ("town", "thing", "deadline"):
        return None
    match said.intent:
        case "town" if premise.names_in(f"call them {said.name}"):
            changes = {"town": as_a_name(said.name)}
        case "thing":
            changes = {"thing": f"the {_bare(said.text)}"}
        case "instead":
            facts = {"town": state.town, "thing": state.thing, "deadline": Caper(desk).details.deadline or "Friday"}
            put_right = {slot: swap(old, {_bare(said.name): _bare(said.text)}) for slot, old in facts.items()}
            changes = {slot: new for slot, new in put_right.items() if new != facts[slot]}
            is_renamed = "thing" in changes and keys(said.text)[-1] not in keys(state.downer)
            renames = {_bare(said.name): _bare(said.text)} if is_renamed else {}
        case "debt" if Caper(desk).plight == "owed":
            changes, renames = {"thing": f"the {said.text}"}, {_bare(state.thing): said.text}
        case "deadline":
            changes = {"deadline": details.deadline_in(said.text)}
        case "fate" if _is_the_thing(desk, said.name) and (fate := details.fate_in(said.text)) != "unknown":
            changes = {"fate": fate}
        case "holder" if _is_the_thing(desk, said.text) and said.who not in [one.name for one in state.mains]:
            changes = holding.with_a_holder(state, said.who or said.name)
        case "place" if _is_the_thing(desk, said.text) and holding.is_somewhere(said):
            changes = holding.with_a_place(state, said.name)
        case "naming" if _is_the_thing(desk, said.text):
            name = f"{state.thing} is called {said.name}"
            return Revision((noted(name),), joins_the_offer=not desk.accepted.thing, summary=as_a_sentence(name))
        case "demand" if not state.antagonist:
            changes = {} if _is_the_thing(desk, said.name) else {"thing": f"the {said.name}"}
            changes |= _deadline_in(said.text)
        case "want" if said.who == state.antagonist and (demands := _demands_in(desk, said.text)):
            change = regrowing.changed(desk, demands)
            want = f"{said.who} wants: {said.text}"
            others = (one for one in change.sentences if not one.startswith(f"{said.who} wants: "))
            return replace(change, sentences=(want, *others), summary=f"{said.who} wants {said.text}. {change.summary}")
    return regrowing.changed(desk, changes, renames) if changes else None


def _bare(words: str) -> str:
    return re.sub(r"(?i)^(an?|the|some|their|his|her) ", "", words)


def _is_a_trade(words: str) -> bool:
    line = Phrasing(words)
    return line.is_a_person(range(len(line.keys)))


def _demands_in(desk: Desk[State], want: str) -> dict[str, str]:
    """What the antagonist wants back is what the plot is about."""
    found = re.match(r"(?:his|her|their|the) ([\w -]+?) back\b", want)
    return _deadline_in(want) | ({"thing": f"the {found[1]}"} if found and not _is_the_thing(desk, found[1]) else {})


def _deadline_in(text: str) -> dict[str, str]:
    return {"deadline": day} if (day := details.read(text).day) else {}


def _is_the_thing(desk: Desk[State], words: str) -> bool:
    """ "The dog" will do for a greyhound, and "the sax" for a saxophone."""
    head, things = "".join(keys(words)[-1:]), keys(desk.state.thing)
    is_alike = "animal" in english.classes_of(head) & english.classes_of("".join(things[-1:]))
    return (
        head in ("", "it", "them", *things)
        or is_alike
        or (len(head) >= _SHORTEST_NICKNAME and any(word.startswith(head) for word in things[-1:]))
        or _CONTAINERS.get(head) in things
        or (head in ("he", "she", "they") and not desk.state.secondaries)
    )


def _about_somebody(state: State, said: Said) -> tuple[str, ...]:
    if not (one := state.cast.get(said.who)):
        return ()
    name = one.name
    match said.intent:
        case "tougher" | "weaker" | "cleverer" | "dimmer" if one.is_main or said.intent in ("tougher", "weaker"):
            return (f"change {name} vinegar {_nudged(one, _NUDGES[said.intent])}",)
        case "piss" | "vinegar":
            return (f"change {name} {said.intent} {said.number}",)
        case "trade" if not one.is_main and len(keys(said.text)) <= recasting.LONGEST_TRADE:
            return (f"change {name} stereotype {as_a_trade(said.text)}",)
        case "boss":
            return (f"{name} is untouchable",)
        case "gang":
            return (f"{name} runs {said.name}{said.text and f', {said.text}'}",)
        case "remove":
            return (f"remove {name}",)
        case "want":
            return (f"{name} wants: {said.text}",)
        case "secret":
            return (f"secret {name}: {as_a_sentence(said.text)}",)
        case "secretly":
            return (f"secret {name}: {name} {said.text}.",)
        case "is_secretly":
            return (f"secret {name}: {name} is {said.text}.",)
    return ()


def _about_two_mains(state: State, said: Said) -> tuple[str, ...]:
    pair = [one for one in state.mains if not said.who or one.name in (said.who, said.other)]
    if said.intent != "swap_scores" or len(pair) != 2:
        return ()
    return tuple(f"change {one.name} vinegar {other.vinegar}" for one, other in (pair, pair[::-1]))


def _nudged(one: Character, by: int) -> int:
    lowest, highest = (0, POINTS) if one.is_main else (min(DEGREES), max(DEGREES))
    return min(max(one.vinegar + by, lowest), highest)


def _about_the_map(state: State, said: Said) -> tuple[str, ...]:
    if not (said.who and said.other):
        return recasting.ties(state, said.who, said) if said.intent == "kin" else ()
    labels = {
        "owes": f"owes {said.text or 'money'} to",
        "kin": f"is the {said.text} of",
        "pair": re.sub(r"^are\b", "is", re.sub(r"^were\b", "was", said.text))
        + (" to" if said.text.endswith(("married", "engaged", "related")) else " with"),
        "link": re.sub(r"^'s\b", "is", said.text),
        "deed": f"{said.text} the {said.name} of",
    }
    match said.intent:
        case "employ" if not (state.cast[said.who].is_main or state.cast[said.other].is_main):
            return (f"{said.who} works for {said.other}",)
        case "employ":
            return (f"link {said.who} to {said.other}: works for",)
        case "unlink":
            return (f"unlink {said.who} from {said.other}",)
    return (f"link {said.who} to {said.other}: {labels[said.intent]}",) if said.intent in labels else ()


def _about_the_plot(state: State, said: Said) -> tuple[str, ...]:
    if said.intent == "reword":
        places = {place: n for n, place in enumerate(_PLACES, 1)} | {"last": len(state.complications)}
        return (f"complication {places.get(said.name.lower(), said.number)}: {as_a_sentence(said.text)}",)
    if said.intent == "title":
        return ("title: " + said.text.strip('"'),)
    is_prose = said.intent in ("downer", "twist", "opening", "complication", "note")
    return (f"{said.intent}: {as_a_sentence(said.text)}",) if is_prose else ()


def _with_new_words(desk: Desk[State], said: Said) -> Revision | Proposal | None:
    """A new name is also put into whatever has been written about the old one."""
    state, newest = desk.state, next(reversed(list(desk.state.cast)), "")
    match said.intent:
        case "rename" if named := premise.names_in(f"call them {said.name}"):
            return recasting.renamed(state, said.who, named.names[0]) if len(named.names) == 1 else None
        case "crew_names" if not (desk.offer and desk.offer.topic in (IDEA, agenda.PREMISE)):
            return _crew_renamed(state, premise.names_in(said.line))
        case "not_a" if keys(said.text)[-1] in keys(state.cast[said.who].stereotype):
            return recasting.in_another_trade(desk, said.who)
        case "surname" if said.name not in said.who:
            is_a_family = any(name.endswith(f" {said.name}") for name in state.cast) or "name is" in said.line
            return recasting.renamed(state, said.who, f"{said.who} {said.name}") if is_a_family else None
        case "sex" if names.belies(said.who, sex := sex_of(said.text)) and said.who not in desk.idea:
            first = crew(desk, premise.Premise(count=1), first_names(sex), list(state.cast))[0]
            words = (first if names.belies(word, sex) else word for word in said.who.split())
            return recasting.renamed(state, said.who, " ".join(words))
        case "become" if said.text or said.name != said.who:
            return _recast(state, state.cast[said.who], said)
        case "villain" if not (desk.offer and desk.offer.topic == IDEA):
            return _as_the_villain(desk, said)
        case "their_name" if not state.antagonist and (trade := _nameless_villain(Caper(desk), said.line)):
            return _as_the_villain(desk, replace(said, text=trade))
        case "naming":
            is_owed = keys(said.text)[-1:] == keys(Caper(desk).villain.trade)[-1:] or said.text.lower() in _THE_BOSS
            trade = "" if said.text.lower() in _THE_BOSS else _bare(said.text)
            if is_owed:
                return _as_the_villain(desk, replace(said, text=Caper(desk).villain.trade or trade))
            known = (one.trade for one in Caper(desk).bystanders if keys(one.trade)[-1:] == keys(trade)[-1:])
            trade = next(known, trade)
            return recasting.somebody_new(desk, replace(said, intent="add", text=trade)) if _is_a_trade(trade) else None
        case "new_name" if one := state.cast.get(said.who or said.other or newest):
            gimmick = casting.new_name(Caper(desk), one.stereotype, sex=names.sex_of(one.name))
            return recasting.renamed(state, one.name, gimmick.name)
        case "new_secret" | "new_want" if (one := state.cast.get(said.who or said.other or newest)) and not one.is_main:
            return Revision((casting.another_motive(Caper(desk), one.name, said.intent == "new_secret"),))
        case "about" if not (desk.offer and desk.offer.topic == IDEA):
            caper = Caper(replace(desk.at(replace(state, thing="", downer="")), idea=said.text))
            swaps = {state.thing: caper.thing}
            kept = [one for one in rewritten(spell(state), swaps) if not one.startswith(("thing: ", "downer: "))]
            return Revision((*agenda.plot_of(caper), *kept), swaps)
    return None


def _nameless_villain(caper: Caper, line: str) -> str:
    """Their trade, if nobody else could be meant."""
    boss, is_alone = caper.villain, all(one.name for one in caper.bystanders)
    sex = "women" if {"her", "she", "shes"}.intersection(keys(line)) else "men"
    return boss.trade if not boss.name and (is_alone or boss.sex == sex) else ""


def _crew_renamed(state: State, named: premise.Premise | None) -> Revision | None:
    if not named or len(named.names) != len(state.mains):
        return None
    old = [one.name for one in state.mains if one.name not in named.names]
    swaps = dict(zip(old, (name for name in named.names if name not in state.cast), strict=False))
    renames = (f"rename {before} to {after}" for before, after in swaps.items())
    return Revision((*renames, *rewritten(spell(state), swaps)), swaps) if swaps else None


def _recast(state: State, one: Character, said: Said) -> Revision:
    """With a new name, and the new trade if one was given."""
    renaming = Revision(()) if said.name == one.name else recasting.renamed(state, one.name, said.name)
    trade = [f"change {said.name} stereotype {said.text}"] if said.text and not one.is_main else []
    trade += [swap(fact, {one.name: said.name}) for fact in holding.kept_by(state, one.name) if trade]
    return replace(renaming, sentences=(*renaming.sentences, *trade), summary="" if trade else renaming.summary)


def _as_the_villain(desk: Desk[State], said: Said) -> Revision | Proposal | None:
    state, trade = desk.state, _bare(said.text)
    by_trade = [one.name for one in state.secondaries if keys(one.stereotype) == keys(trade) and not said.name]
    if known := name_index(tuple(state.cast)).find(keys(said.name)) or by_trade:
        retrained = [f"change {known[0]} stereotype {trade}"] if trade else []
        standing = [] if known[0] == state.antagonist else [f"{known[0]} is untouchable"]
        return Revision((*standing, *retrained)) if standing or retrained else None
    if not (state.antagonist or trade or Caper(desk).villain.name or said.name in desk.idea):
        trade = Caper(desk).villain.trade
    fact = ", ".join(filter(None, [said.name, trade and f"the {trade}"]))
    if not state.antagonist:
        return regrowing.changed(desk, {"villain": fact})
    if recasting.part_on_offer(desk) == "boss" and not said.name:
        caper = Caper(desk.at(replace(desk.accepted, facts={**state.facts, "villain": fact})))
        proposal = casting.secondary(caper, "boss", caper.villain.trade)
        return replace(proposal, sentences=(*proposal.sentences, f"villain: {fact}"), has_own_words=True)
    return _recast(state, state.cast[state.antagonist], replace(said, name=said.name or state.antagonist, text=trade))
