"""Saying whose relative somebody is, or what they are called. However it is put, they stay one person."""

from assistant.gamekit.phrasing import as_a_name
from assistant.gamekit.plain_talk import Said
from assistant.gamekit.preparing import Desk, Revision
from assistant.games.anarchy.prep import agenda, casting, kin, names, questions
from assistant.games.anarchy.prep.kin import Relative
from assistant.language import english
from assistant.language.words import keys
from rules.anarchy.state import State


def revise(desk: Desk[State], said: Said) -> Revision | None:
    state = desk.state
    if said.intent not in ("relative", "kin", "add", "naming") or not (told := _told(state, said)):
        return None
    known = _known(state, told, said.text if said.intent in ("relative", "naming") else "")
    old = known.name if known and known.name in state.npcs and told.name not in state.npcs else ""
    tie = known.tie if known and known.tie.endswith(told.tie) else told.tie
    relative = Relative(told.member, tie, told.name or old)
    if not relative.name:
        return None
    if old and old != relative.name:
        sheet = casting.renamed(state, old, relative.name)
    else:
        sheet = Revision(() if relative.name in state.npcs else agenda.npc(desk, "other", relative.name).sentences)
    if old and known and known.member == relative.member:
        sentences = (*sheet.sentences, f"note: {relative.name}: {relative.part}.")
    else:
        sentences = (*_untied(desk, known, relative, sheet.sentences), *questions.tied(desk, relative))
    return Revision(
        sentences, sheet.swaps, agenda.is_at_the_premise(desk), summary=f"{relative.name} is {relative.part}."
    )


def _told(state: State, said: Said) -> Relative | None:
    """Whom the line names, or ties to a member."""
    name, tie = said.who or as_a_name(said.name), said.kin or said.text
    if name in state.members:
        return None
    if said.other in state.members and kin.is_a_tie(tie):
        return Relative(said.other, tie, name) if name or said.intent == "relative" else None
    known = kin.meant_by(state, tie) if name and not said.other else None
    return known._replace(name=name) if known else None


def _known(state: State, told: Relative, pointer: str) -> Relative | None:
    """The same person, as prep had them. One whom the GM has named otherwise is another, unless pointed at."""
    same = (one for one in kin.of(state) if one.name == told.name)
    known = next(same, None) or kin.meant_by(state, pointer) or kin.meant_by(state, told.tie)
    if not known or pointer or known.name in ("", told.name):
        return known
    is_from_the_idea = keys(known.tie)[-1] in map(english.singular, keys(state.idea))
    return known if is_from_the_idea and known.name in names.first_names() and known.name not in state.idea else None


def _untied(desk: Desk[State], known: Relative | None, now: Relative, sentences: tuple[str, ...]) -> tuple[str, ...]:
    """The sentences, with other people for the member whose relative they were taken to be."""
    was = desk.state.members[known.member] if known and known.member != now.member else None
    if not (was and known and known.name in was.relationships) or was.is_tested:
        return sentences
    return (*(one for one in sentences if not one.startswith(was.name)), *questions.with_other_people(desk, was))
