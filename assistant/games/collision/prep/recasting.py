"""Changes to who is in a caper: somebody new, somebody in another's place, or a new name."""

import re
from dataclasses import replace

from assistant.gamekit import details, plain_talk, premise
from assistant.gamekit.phrasing import as_a_name
from assistant.gamekit.plain_talk import Said
from assistant.gamekit.preparing import IDEA, Desk, Proposal, Revision
from assistant.gamekit.proposing import crew, freshest, rewritten
from assistant.games.collision.prep import agenda, casting, holding, regrowing
from assistant.games.collision.prep.caper import Caper
from assistant.games.collision.prep.spelling import spell
from assistant.games.collision.prep.worlds import PRICES, Role, stock
from assistant.games.collision.story.blanks import first_names
from assistant.language.names import name_index
from assistant.language.words import keys
from rules.collision.state import State

LONGEST_TRADE = 7  # words


def renamed(state: State, old: str, new: str) -> Revision:
    sentences = (f"rename {old} to {new}", *rewritten(spell(state), {old: new}))
    return Revision(sentences, {old: new}, summary=f"{old} now answers to {new}.")


def ties(state: State, name: str, said: Said) -> tuple[str, ...]:
    """With nobody else named, they are kin to the mains that the line names, or to them all."""
    mains = [one.name for one in state.mains if one.name != name]
    others = [said.other] if said.other else name_index(tuple(mains)).mentioned(said.line) or mains
    return tuple(f"link {name} to {other}: is the {said.kin} of" for other in others if said.kin)


def in_another_trade(desk: Desk[State], name: str) -> Revision | Proposal:
    """Somebody who is only on offer gives way to somebody else."""
    on_offer = None if name in desk.accepted.cast else part_on_offer(desk)
    in_use = [one.stereotype for one in desk.state.secondaries]
    trade = min(freshest(desk, stock().trades[on_offer or Caper(desk).role_of(name)]), key=in_use.__contains__)
    if on_offer:
        return casting.secondary(Caper(desk.at(desk.accepted)), on_offer, trade)
    return Revision((f"change {name} stereotype {trade}", *with_the_trade(desk, name)))


def with_the_trade(desk: Desk[State], name: str) -> tuple[str, ...]:
    return (*regrowing.with_a_new_trade(desk, name), *holding.kept_by(desk.state, name))


def somebody_new(desk: Desk[State], said: Said) -> Revision | Proposal | None:
    caper, offer = Caper(desk), desk.offer
    name = as_a_name(said.name)
    is_a_swap = said.intent == "add" and plain_talk.is_instead(said.line) and part_on_offer(desk)
    match "recast" if is_a_swap else said.intent:
        case "add_main":
            spare = crew(desk, premise.Premise(count=1), first_names(), list(desk.state.cast))
            sentences = casting.mains(caper, [name] if name else spare)
            return Revision(sentences, joins_the_offer=bool(offer and offer.topic == agenda.PREMISE))
        case "recast" if (role := part_on_offer(desk)) and len(keys(said.text)) <= LONGEST_TRADE:
            proposal = casting.secondary(Caper(desk.at(desk.accepted)), role, said.text, name)
            return replace(proposal, has_own_words=True)
        case "add" if name and (namesake := _on_offer_as(desk, said.text)):
            return renamed(desk.state, namesake, name)
        case "add" if name and (person := _in_the_idea(caper, said.text)):
            return Revision(casting.bystander(caper, person._replace(name=name)).sentences, bearing="keeps")
        case "add" if name:
            role = _role_for(caper, said.text or said.kin)
            sentences = (
                *casting.secondary(caper, role, said.text or said.kin, name).sentences,
                *ties(desk.state, name, said),
            )
            return Revision(sentences, bearing="" if role == "boss" else "keeps")
        case "more" if offer and (offer.topic == IDEA or offer.takes == "names"):
            return replace(offer, intro="There will be seven in all. First, this:", blanks={})
        case "add" | "more" if offer and offer.has_own_words:
            return Revision(_extra(desk, said).sentences)
        case "add" | "more":
            return _extra(desk, said)
        case "more_trouble" if not (offer and offer.topic == "the complications"):
            return replace(agenda.complications(caper, 1), wish=said.line)
    return None


def part_on_offer(desk: Desk[State]) -> Role | None:
    topic = desk.offer.topic if desk.offer and not desk.offer.wish else ""
    return next((role for role in PRICES if casting.topic(role) == topic), None)


def _extra(desk: Desk[State], said: Said) -> Proposal:
    """It takes the place of what is on offer, so it must not lean on anybody who is only there."""
    caper = Caper(desk.at(desk.accepted))
    proposal = casting.secondary(caper, _role_for(caper, said.text), said.text)
    return replace(proposal, intro=re.sub(r"^.*?\? ", "One more. ", proposal.intro), wish=said.line)


def _on_offer_as(desk: Desk[State], trade: str) -> str | None:
    """Somebody of that trade who is on offer, or who plays that part from the idea."""
    players = Caper(desk).bystanders.values()
    offered = (one for one in desk.state.secondaries if one.name not in desk.accepted.cast or one.name in players)
    return next((one.name for one in offered if keys(one.stereotype) == keys(trade)), None)


def _in_the_idea(caper: Caper, trade: str) -> details.Person | None:
    return next(
        (one for one, player in caper.bystanders.items() if one.trade == trade and not (player or one.name)), None
    )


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
