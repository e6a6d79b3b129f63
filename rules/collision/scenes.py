"""Ending scenes, rigging them, coming back from the past, and the wrap-up."""

from collections.abc import Iterable

from rules.collision import events, moves
from rules.collision.death import the_doomed_die
from rules.collision.refusals import Why, character, require_no_flashback, require_not_dead, require_pile, secondary
from rules.collision.state import State
from rules.core import Event, require


def end_scene(state: State, move: moves.EndScene) -> list[Event]:
    return [events.Returned(1)] if state.in_the_past else _next_scene(state)


def flip_back(state: State, move: moves.FlipBack) -> list[Event]:
    require(state.in_the_past, Why.IN_THE_PRESENT)
    return [events.Returned(len(state.scenes) - 1)]


def take_over(state: State, move: moves.TakeOver) -> list[Event]:
    require_no_flashback(state)
    targets = (move.target,) if move.target else move.targets
    require(targets, Why.NOBODY_RIGGED)
    for name in targets:
        target = secondary(state, name)
        require(name != state.antagonist, Why.UNTOUCHABLE, name=name)
        if not state.in_the_past:
            require_not_dead(target)
    rigged = quote(state, targets)
    require_pile(state, rigged.price)
    return [rigged] if state.in_the_past else [*_next_scene(state), rigged]


def keep_them(state: State, move: moves.KeepThem) -> list[Event]:
    return take_over(state, moves.TakeOver(targets=state.scene.rigged))


def quote(state: State, targets: Iterable[str]) -> events.Rigged:
    """Who is paid for, who comes free, and the price."""
    wanted = dict.fromkeys(targets)
    paid = tuple(name for name in wanted if wanted.keys().isdisjoint(state.bosses(name)))
    free = tuple(
        associate.name
        for associate in state.secondaries
        if not wanted.keys().isdisjoint(state.bosses(associate.name))
        and associate.name != state.antagonist
        and (associate.status != "dead" or state.in_the_past)
    )
    return events.Rigged(paid, free, sum(state.cast[name].vinegar for name in paid))


def meet(state: State, move: moves.Meet) -> list[Event]:
    require(state.scene.rigged, Why.NOBODY_RIGGED)
    pair = character(state, move.who), character(state, move.target)
    require(any(one.is_main for one in pair) and any(one.name in state.scene.rigged for one in pair), Why.NO_MEETING)
    return [events.HandedBack(state.scene.rigged)]


def wrap_up(state: State, move: moves.WrapUp) -> list[Event]:
    require(not state.in_the_past, Why.IN_THE_PAST)
    return [*the_doomed_die(state), events.WrappedUp(happy=all(main.status == "alive" for main in state.mains))]


def _next_scene(state: State) -> list[Event]:
    return [*the_doomed_die(state), events.SceneEnded()]
