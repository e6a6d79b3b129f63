"""Doom, death, and the piss that gets you out of them."""

from rules.collision import events, moves
from rules.collision.refusals import Why, character, require_not_dead, secondary
from rules.collision.state import State
from rules.core import Event, Incomplete, Refusal, require

PISS_TO_SURVIVE = 1
PISS_TO_SAVE_ANOTHER = 2


def save(state: State, move: moves.Save) -> list[Event]:
    saver = character(state, move.who or _unnamed_saver(state, move.target))
    saved = character(state, move.target or saver.name)
    require(saver.is_main, Why.MAINS_ONLY, name=saver.name)
    require(saved.is_main, Why.NOBODY_SAVES_A_SECONDARY, name=saved.name)
    require_not_dead(saver)
    require_not_dead(saved)
    cost = PISS_TO_SURVIVE if saver is saved else PISS_TO_SAVE_ANOTHER
    require(saver.piss >= cost, Why.NOT_ENOUGH_PISS, name=saver.name, cost=cost, piss=saver.piss)
    return [events.Saved(saver.name, saved.name, cost, move.doing)]


def doom(state: State, move: moves.Doom) -> list[Event]:
    victim = character(state, move.who)
    require_not_dead(victim)
    require(victim.is_main, Why.ONLY_MAINS_ARE_DOOMED, name=victim.name)
    require(victim.status == "alive", Why.ALREADY_DOOMED, name=victim.name)
    return [events.Doomed(victim.name)]


def spare(state: State, move: moves.Spare) -> list[Event]:
    victim = character(state, move.who)
    require_not_dead(victim)
    require(victim.status == "doomed", Why.NOT_DOOMED, name=victim.name)
    return [events.Spared(victim.name)]


def kill(state: State, move: moves.Kill) -> list[Event]:
    require_not_dead(character(state, move.who))
    return [events.Died(move.who)]


def die_instead(state: State, move: moves.DieInstead) -> list[Event]:
    if state.in_the_blast is None:
        raise Refusal(Why.NO_BLAST, name=move.who)
    require_not_dead(secondary(state, move.who))
    return [events.Died(move.who), events.Spared(state.in_the_blast)]


def the_doomed_die(state: State) -> list[Event]:
    return [events.Died(name, of_doom=True) for name in state.named("doomed")]


def _unnamed_saver(state: State, target: str | None) -> str:
    candidates = [main.name for main in state.mains if main.status != "dead" and main.name != target]
    if target is None:
        candidates = state.named("doomed") or candidates
    if len(candidates) != 1:
        raise Incomplete(Why.WHOSE_MOVE, "who", candidates)
    return candidates[0]
