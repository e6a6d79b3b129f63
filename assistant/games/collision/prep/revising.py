"""What plain talk about a caper comes to. `prompts/collision/prep_talk.toml` has the ways of putting each wish."""

import re
from dataclasses import replace

from assistant.gamekit import premise
from assistant.gamekit.phrasing import as_a_name
from assistant.gamekit.plain_talk import Said
from assistant.gamekit.premise import as_a_sentence
from assistant.gamekit.preparing import IDEA, Desk, Proposal, Revision
from assistant.gamekit.proposing import crew, rewritten
from assistant.games.collision.prep import agenda, casting
from assistant.games.collision.prep.caper import Caper
from assistant.games.collision.prep.spelling import spell
from assistant.games.collision.prep.worlds import PRICES, Role, stock
from assistant.games.collision.story.blanks import first_names
from assistant.language.names import name_index
from assistant.language.words import keys
from rules.collision.cast import POINTS
from rules.collision.chart import DEGREES
from rules.collision.state import Character, State

_NUDGES = {"tougher": 2, "cleverer": 2, "weaker": -2, "dimmer": -2}  # of vinegar
_LONGEST_TRADE = 7  # words
_PLACES = ("first", "second", "third", "fourth", "fifth")


def pointers(state: State) -> dict[str, str]:
    trades = {f"the {one.stereotype}": one.name for one in state.secondaries}
    titles = ("the boss", "the antagonist", "the villain")
    return trades | (dict.fromkeys(titles, state.antagonist) if state.antagonist else {})


def revise(desk: Desk[State], said: Said) -> Revision | Proposal | None:
    for about in (_about_somebody, _about_two_mains, _about_the_map, _about_the_plot):
        if sentences := about(desk.state, said):
            return Revision(sentences)
    return _with_new_words(desk, said) or _somebody_new(desk, said)


def _about_somebody(state: State, said: Said) -> tuple[str, ...]:
    if not (one := state.cast.get(said.who)):
        return ()
    name = one.name
    match said.intent:
        case "tougher" | "weaker" | "cleverer" | "dimmer" if one.is_main or said.intent in ("tougher", "weaker"):
            return (f"change {name} vinegar {_nudged(one, _NUDGES[said.intent])}",)
        case "piss" | "vinegar":
            return (f"change {name} {said.intent} {said.number}",)
        case "trade" if not one.is_main and len(keys(said.text)) <= _LONGEST_TRADE:
            return (f"change {name} stereotype {said.text}",)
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
        return ()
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


def _with_new_words(desk: Desk[State], said: Said) -> Revision | None:
    """A new name, town or thing is also put into whatever has been written about the old one."""
    state, newest = desk.state, next(reversed(list(desk.state.cast)), "")
    match said.intent:
        case "rename" if named := premise.names_in(f"call them {said.name}"):
            return _renamed(state, said.who, named.names[0]) if len(named.names) == 1 else None
        case "become" if said.text or said.name != said.who:
            return _recast(state, state.cast[said.who], said)
        case "villain" if not (desk.offer and desk.offer.topic == IDEA):
            return _as_the_villain(desk, said)
        case "new_name" if one := state.cast.get(said.who or said.other or newest):
            return _renamed(state, one.name, casting.new_name(Caper(desk), one.stereotype).name)
        case "new_secret" | "new_want" if (one := state.cast.get(said.who or said.other or newest)) and not one.is_main:
            return Revision((casting.another_motive(Caper(desk), one.name, said.intent == "new_secret"),))
        case "town" if premise.names_in(f"call them {said.name}"):
            return _replaced(state, "town", state.town, as_a_name(said.name))
        case "thing":
            return _replaced(state, "thing", state.thing, f"the {re.sub(r'(?i)^(an?|the|some) ', '', said.text)}")
        case "about" if not (desk.offer and desk.offer.topic == IDEA):
            caper = Caper(replace(desk.at(replace(state, thing="", downer="")), idea=said.text))
            swaps = {state.thing: caper.thing}
            kept = [one for one in rewritten(spell(state), swaps) if not one.startswith(("thing: ", "downer: "))]
            return Revision((*agenda.plot_of(caper), *kept), swaps)
    return None


def _renamed(state: State, old: str, new: str) -> Revision:
    return Revision((f"rename {old} to {new}", *rewritten(spell(state), {old: new})), {old: new})


def _recast(state: State, one: Character, said: Said) -> Revision:
    """With a new name, and the new trade if one was given."""
    renaming = Revision(()) if said.name == one.name else _renamed(state, one.name, said.name)
    trade = [f"change {said.name} stereotype {said.text}"] if said.text and not one.is_main else []
    return replace(renaming, sentences=(*renaming.sentences, *trade))


def _as_the_villain(desk: Desk[State], said: Said) -> Revision | None:
    state = desk.state
    if known := name_index(tuple(state.cast)).find(keys(said.name)):
        trade = [f"change {known[0]} stereotype {said.text}"] if said.text else []
        standing = [] if known[0] == state.antagonist else [f"{known[0]} is untouchable"]
        return Revision((*standing, *trade)) if standing or trade else None
    if state.antagonist:
        return _recast(state, state.cast[state.antagonist], said)
    return Revision(casting.secondary(Caper(desk), "boss", said.text, said.name).sentences, joins_the_offer=True)


def _replaced(state: State, slot: str, old: str, new: str) -> Revision:
    """A downer that already tells of the new one was only misread, and stays as it is."""
    bare = new.removeprefix("the ")
    swaps = {old: new, old.removeprefix("the "): bare}
    stale = [one for one in spell(state) if not (one.startswith("downer: ") and bare in one)]
    return Revision(tuple(dict.fromkeys((f"{slot}: {new}", *rewritten(stale, swaps)))), swaps)


def _somebody_new(desk: Desk[State], said: Said) -> Revision | Proposal | None:
    caper, offer = Caper(desk), desk.offer
    name = as_a_name(said.name)
    match said.intent:
        case "add_main":
            spare = crew(desk, premise.Premise(count=1), first_names(), list(desk.state.cast))
            sentences = casting.mains(caper, [name] if name else spare)
            return Revision(sentences, joins_the_offer=bool(offer and offer.topic == agenda.PREMISE))
        case "recast" if (role := _part_on_offer(desk)) and len(keys(said.text)) <= _LONGEST_TRADE:
            proposal = casting.secondary(Caper(desk.at(desk.accepted)), role, said.text, name)
            return replace(proposal, has_own_words=True)
        case "add" if name and (namesake := _on_offer_as(desk, said.text)):
            return _renamed(desk.state, namesake, name)
        case "add" if name:
            return Revision(casting.secondary(caper, _role_for(caper, said.text), said.text, name).sentences)
        case "more" if offer and (offer.topic == IDEA or offer.takes == "names"):
            return replace(offer, intro="There will be seven in all. First, this:", blanks={})
        case "add" | "more" if offer and offer.has_own_words:
            return Revision(_extra(desk, said).sentences)
        case "add" | "more":
            return _extra(desk, said)
        case "more_trouble" if not (offer and offer.topic == "the complications"):
            return replace(agenda.complications(caper, 1), wish=said.line)
    return None


def _part_on_offer(desk: Desk[State]) -> Role | None:
    topic = desk.offer.topic if desk.offer and not desk.offer.wish else ""
    return next((role for role in PRICES if casting.topic(role) == topic), None)


def _extra(desk: Desk[State], said: Said) -> Proposal:
    """It takes the place of what is on offer, so it must not lean on anybody who is only there."""
    caper = Caper(desk.at(desk.accepted))
    proposal = casting.secondary(caper, _role_for(caper, said.text), said.text)
    return replace(proposal, intro=re.sub(r"^.*?\? ", "One more. ", proposal.intro), wish=said.line)


def _on_offer_as(desk: Desk[State], trade: str) -> str | None:
    offered = (one for one in desk.state.secondaries if one.name not in desk.accepted.cast)
    return next((one.name for one in offered if keys(one.stereotype) == keys(trade)), None)


def _role_for(caper: Caper, trade: str) -> Role:
    """The boss, if it is whom the premise owes. Otherwise by the trade, or the first part that is going spare."""
    if (
        trade
        and not caper.state.antagonist
        and keys(trade) in (keys(caper.premise.trade), ("boss",), ("crime", "boss"))
    ):
        return "boss"
    roles: list[Role] = [role for role in PRICES if role != "boss"]
    by_trade = [role for role in roles if trade.lower() in stock().trades[role]]
    spare = [] if trade else [role for role in roles if role not in caper.parts]
    return (by_trade or spare or ["expert"])[0]
