"""Making and changing the cast and its map."""

from rules.collision import events, moves
from rules.collision.chart import DEGREES
from rules.collision.refusals import Why, character, secondary
from rules.collision.state import Link, State
from rules.core import Event, require
from rules.names import LONGEST_NAME, is_usable, namesake

POINTS = 10
LARGEST_CAST = 500
MOST_LINKS = 2000


def add_main(state: State, move: moves.AddMain) -> list[Event]:
    _require_room_for(state, move.name)
    _require_split(move.name, move.piss, move.vinegar)
    return [events.MainAdded(move.name, move.piss, move.vinegar)]


def add_secondary(state: State, move: moves.AddSecondary) -> list[Event]:
    _require_room_for(state, move.name)
    require(move.vinegar in DEGREES, Why.BAD_VINEGAR, vinegar=move.vinegar)
    happened: list[Event] = [events.SecondaryAdded(move.name, move.stereotype, move.vinegar)]
    if move.untouchable:
        require(state.antagonist is None, Why.SECOND_ANTAGONIST, name=move.name, antagonist=state.antagonist)
        happened.append(events.MadeUntouchable(move.name))
    if move.works_for:
        happened.append(events.Employed(move.name, secondary(state, move.works_for).name))
    return happened


def employ(state: State, move: moves.Employ) -> list[Event]:
    require(secondary(state, move.name).works_for != move.works_for, Why.ALREADY_SO)
    if move.works_for:
        boss = secondary(state, move.works_for).name
        require(move.name not in (boss, *state.bosses(boss)), Why.BOSS_LOOP, name=move.name, boss=boss)
    return [events.Employed(move.name, move.works_for)]


def make_untouchable(state: State, move: moves.MakeUntouchable) -> list[Event]:
    require(secondary(state, move.name).name != state.antagonist, Why.ALREADY_SO)
    require(all(move.name not in scene.rigged for scene in state.scenes), Why.IS_PLAYED, name=move.name)
    return [events.MadeUntouchable(move.name)]


def found(state: State, move: moves.Found) -> list[Event]:
    replaced = secondary(state, move.name).organization
    _require_free(state, move.organization, apart_from=replaced.name if replaced else None)
    return [events.Founded(move.name, move.organization, move.size)]


def link(state: State, move: moves.AddLink) -> list[Event]:
    require(character(state, move.source) != character(state, move.target), Why.SELF_LINK)
    require(Link(move.source, move.target, move.label) not in state.links, Why.ALREADY_SO)
    require(len(state.links) < MOST_LINKS, Why.TOO_MUCH_PREP, limit=MOST_LINKS, things="links")
    return [events.Linked(move.source, move.target, move.label)]


def unlink(state: State, move: moves.Unlink) -> list[Event]:
    linked = any({link.source, link.target} == {move.source, move.target} for link in state.links)
    require(linked, Why.NO_LINK, source=move.source, target=move.target)
    return [events.Unlinked(move.source, move.target)]


def rename(state: State, move: moves.Rename) -> list[Event]:
    require(character(state, move.name).name != move.new_name, Why.ALREADY_SO)
    _require_free(state, move.new_name, apart_from=move.name)
    return [events.Renamed(move.name, move.new_name, in_shots=True)]


def edit(state: State, move: moves.Edit) -> list[Event]:
    old = character(state, move.name)
    if old.is_main:
        require(move.stereotype is None, Why.SECONDARIES_ONLY, name=old.name)
        require(not state.begun, Why.SPLIT_IS_FIXED, name=old.name)
        piss = POINTS - (move.vinegar or 0) if move.piss is None else move.piss
        vinegar = POINTS - piss if move.vinegar is None else move.vinegar
        _require_split(old.name, piss, vinegar)
        return [events.Edited(old.name, piss, vinegar, "")]
    require(move.piss is None, Why.MAINS_ONLY, name=old.name)
    vinegar = old.vinegar if move.vinegar is None else move.vinegar
    require(vinegar in DEGREES, Why.BAD_VINEGAR, vinegar=vinegar)
    return [events.Edited(old.name, 0, vinegar, move.stereotype or old.stereotype)]


def remove(state: State, move: moves.Remove) -> list[Event]:
    return [events.Removed(character(state, move.name).name)]


def _require_room_for(state: State, name: str) -> None:
    require(len(state.cast) < LARGEST_CAST, Why.CAST_FULL, limit=LARGEST_CAST)
    _require_free(state, name)


def _require_free(state: State, name: str, apart_from: str | None = None) -> None:
    require(is_usable(name), Why.BAD_NAME, limit=LONGEST_NAME)
    taken = namesake(name, (other for other in (*state.cast, *state.leaders) if other != apart_from))
    require(taken is None, Why.NAME_TAKEN, name=taken)


def _require_split(name: str, piss: int, vinegar: int) -> None:
    require(min(piss, vinegar) >= 0 and piss + vinegar == POINTS, Why.BAD_SPLIT, name=name, piss=piss, vinegar=vinegar)
