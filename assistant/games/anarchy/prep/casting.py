"""Saying who is who around a cell: a new name, a part in the idea, or the hunter."""

import re
from dataclasses import replace

from assistant.gamekit.plain_talk import Said
from assistant.gamekit.premise import as_a_sentence
from assistant.gamekit.preparing import Desk, Revision
from assistant.gamekit.proposing import rewritten
from assistant.games.anarchy.prep import agenda, kin, names, setting
from assistant.games.anarchy.prep.spelling import scores, sizes, spell
from assistant.language.names import name_index
from assistant.language.words import keys
from rules.anarchy.dice import Colour
from rules.anarchy.state import State

_ANYBODY = (("girl",), ("boy",), ("child",), ("kid",), ("man",), ("woman",))


def renamed(state: State, old: str, new: str) -> Revision:
    sentences = [f"rename {old} to {new}", *rewritten(spell(state), {old: new})]
    for one in (one for one in kin.of(state) if one.name in state.npcs):
        someone = state.members[one.member]
        if one.member == old:
            sentences.append(f"note: {one.name}: {new}'s {one.tie}.")
        elif one.name == old and (dice := someone.start.relationships.get(old)) and not someone.is_tested:
            fills = (f"{one.member} fills {c} relationship {new}" for c in Colour for _ in range(dice.count(c)))
            sentences += [f"{one.member} erases {old}", *fills]
    return Revision(tuple(sentences), {old: new})


def recast(desk: Desk[State], said: Said) -> Revision | None:
    """Gives somebody outside the cell a new name and part at once, or brings them over to its side."""
    state, name = desk.state, said.name
    if said.intent == "become" and said.who in state.npcs:
        renaming = renamed(state, said.who, name) if name != said.who else Revision(())
        return replace(renaming, sentences=(*renaming.sentences, f"note: {name}: the {said.text}."))
    if said.intent == "ally" and said.who in state.npcs and state.npcs[said.who].kind == "other":
        sheet = agenda.npc(desk, "anarchist", said.who).sentences
        return Revision((f"remove {said.who}", *sheet), summary=f"{said.who} is an anarchist now.")
    return None


def cast(desk: Desk[State], said: Said) -> Revision | None:
    """Gives a name to the hunter, or to somebody whom the idea knows only by what they are."""
    if said.intent == "in_their_place" and not _is_of_the_hunter(desk, said):
        return None
    state, part, sent = (
        desk.state,
        re.sub(r"(?i)^(?:the|their|his|her|an?) ", "the ", said.text),
        setting.sent(desk.state),
    )
    is_sent = bool(sent and sent.trade) and keys(part)[-1:] == keys(sent.trade if sent else "")[-1:]
    is_the_hunter = said.intent != "naming" or (is_sent and not setting.official(state))
    named = said.who or next(iter(name_index((*state.members, *state.npcs)).find(keys(said.name))), "")
    if not (is_the_hunter or setting.is_somebody(part)) or named in state.members:
        return None
    is_vague, target = keys(part)[-1:] in _ANYBODY, setting.job(state).target
    alike = (
        one for one in setting.strangers(state) if keys(one)[-1:] == keys(part)[-1:] or (is_vague and one == target)
    )
    part = next(alike, part)
    player = setting.player_of(state, part) if part else ""
    if is_the_hunter and (promoted := named or player) and promoted != setting.official(state):
        change = _promoted(desk, promoted)
        renaming = renamed(state, promoted, said.name) if said.name and not named else Revision(())
        return replace(change, sentences=(*change.sentences, *renaming.sentences))
    was_cast, player = bool(player), setting.official(state) if is_the_hunter else player
    name = said.name or player or as_a_sentence(part)[:-1]
    told = [f"note: {name}: {part}."] if part and (said.name or player) and not was_cast else []
    if player:
        renaming = renamed(state, player, name) if name != player and named != player else Revision(())
        sentences = (*renaming.sentences, *told) or (f"change {player} {scores(sizes(state.npcs[player].attributes))}",)
        return replace(renaming, sentences=sentences, summary=f"{name} is {part or 'the hunter'}.")
    if is_sent and not said.name and is_the_hunter:
        return Revision(
            agenda.agenda(desk)[agenda.OFFICIAL]().sentences, joins_the_offer=agenda.is_at_the_premise(desk)
        )
    if is_the_hunter and not part and sent and sent.trade:
        told = [f"note: {name}: the {sent.trade}."]
    sheet = agenda.npc(desk, "official" if is_the_hunter else names.kind_of(part), name).sentences
    return Revision((*sheet, *told), joins_the_offer=agenda.is_at_the_premise(desk))


def _is_of_the_hunter(desk: Desk[State], said: Said) -> bool:
    """Whether "that should be ..." can mean only them."""
    is_on_offer = desk.offer and desk.offer.topic == agenda.OFFICIAL
    player = setting.player_of(desk.state, said.text)
    return bool(is_on_offer or (said.name and player and player == setting.official(desk.state)))


def _promoted(desk: Desk[State], name: str) -> Revision:
    """Makes the hunter of somebody with a sheet. The old one stays on under them, if the GM gave them a part."""
    state, old = desk.state, setting.official(desk.state)
    summary = f"{name} is the hunter now."
    if old and old not in setting.parts(state).values():
        renaming = renamed(state, old, name)
        sentences = (f"remove {name}", *renaming.sentences)
        return replace(renaming, sentences=sentences, summary=f"{summary} {old} is out of the cast.")
    rest = [one for one in state.npcs.values() if one.kind == "official" and one.name != name]
    sheets = (f"official {one.name} {scores(sizes(one.attributes))}" for one in rest)
    cuts = (f"remove {one}" for one in (name, *(one.name for one in rest)))
    sheet = agenda.npc(desk, "official", name).sentences[0]
    return Revision((*cuts, sheet, *sheets), summary=summary)
