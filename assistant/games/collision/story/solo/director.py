"""The GM's turns: starting, answering a move, and going on. The GM's own moves go through the rules like any other."""

from itertools import islice
from random import Random

from assistant.gamekit.directing import Direction, Director, Fork
from assistant.games.collision.story.solo import advice, beats, finale, oracle, outlines, reactions, scenes, upshots
from assistant.games.collision.story.solo import plot as plots
from assistant.games.collision.story.solo.take import Take
from assistant.story.moments import Story
from rules.collision import RULES, events, moves, problems
from rules.collision.state import State
from rules.core import Event, Move

_TWIST_AT = (2, 3)  # heat; each film has one of these


def is_ready(state: State) -> bool:
    return bool(state.mains and state.secondaries)


def on_the_spot(story: Story[State]) -> str | None:
    state = story.state
    if state.named("doomed") and not state.in_the_past:
        return state.named("doomed")[0]
    beat = Take(story).plot.beat
    return beat.who if beat and beat.who in problems.possible_owners(state) else None


def begin(story: Story[State]) -> Direction:
    take = Take(story)
    if take.plot.scene_number != story.state.scene_number:
        _play_on(take)
    hint = advice.advise(take).text
    return take.direction(hint, answer="" if take.briefs else hint)


def after_a_move(story: Story[State]) -> Direction:
    take = Take(story, plots.stored(islice(story.now.and_earlier(), 1, None)))
    posed = take.plot.beat
    for event in story.now.events:
        _take_in(take, event)
    is_open = bool(posed and take.plot.beat is posed and not posed.victims and posed.kind != "curtain")
    is_left = is_open and not story.state.in_the_past and take.plot.scene_number != story.state.scene_number
    if story.state.over:
        if is_open and posed and posed.kind == "grab":  # nobody went for it
            take.plot.holder = take.boss
        return take.direction(finale.epilogue(take))
    if not story.state.in_the_past:
        _play_on(take)
    hint = advice.advise(take).text
    is_an_action = any(isinstance(event, upshots.Action | events.Saved | events.Returned) for event in story.now.events)
    if is_an_action and is_open and posed and posed.kind in upshots.TO_BE_FACED and not story.state.in_the_past:
        hint = f"{take.note('still_to_face', foe=posed.foe)}\n{hint}"
    notice = take.note("left_open") if is_left and not take.plot.has_met_the_villain else ""
    return take.direction(hint, answer=hint if is_an_action and not take.briefs else notice)


def gm_moves(story: Story[State]) -> list[Move]:
    take = Take(story)
    state, plot, beat = take.state, take.plot, take.plot.beat
    if state.over or state.in_the_past:
        return [] if state.over else [moves.EndScene()]
    if all(main.status != "alive" for main in state.mains) or (beat and beat.kind == "curtain"):
        return [*_allowed(state, [moves.RevealTwist()]), moves.WrapUp()]
    if doomed := state.named("doomed"):
        return [moves.Kill(name) for name in doomed]
    if beat and (beat.victims or beat.kind == "showdown"):  # there is no walking away from either
        victims = filter(take.is_alive, beat.victims or [beat.who])
        return [moves.Doom(name) if state.cast[name].is_main else moves.Kill(name) for name in victims]
    if beat and beat.kind in ("last_word", "last_chance"):
        return [moves.EndScene()]
    if plot.is_the_finale:
        return [*_allowed(state, [moves.RevealTwist()]), moves.WrapUp()]
    news: list[Move] = [moves.RevealSecret(name) for name in plot.cracked if name in state.cast]
    is_the_last = scenes.is_time_for_the_finale(take)
    is_due = plot.turns > 1 and plot.heat >= Random(f"{story.seed} twist").choice(_TWIST_AT)
    twist: list[Move] = [moves.RevealTwist()] if is_due or is_the_last else []  # which opens the scene that it brings
    return [*_allowed(state, news), moves.EndScene(), *_allowed(state, twist)]


def forks(story: Story[State]) -> list[Fork]:
    take = Take(story)
    plot = take.plot
    if not plot.is_closed or plot.next_scene or story.state.over or scenes.is_time_for_the_finale(take):
        return []
    found = []
    for scene in outlines.candidates(take):
        plot.next_scene = scene
        pitch = take.note(f"fork_{scene.kind}", foe=scene.foe or "a stranger", place=scene.place)
        found.append(Fork(pitch, take.plotted()))
    return found


def _allowed(state: State, wanted: list[Move]) -> list[Move]:
    return [move for move in wanted if RULES.allows(state, move)]


def _take_in(take: Take, event: Event) -> None:
    plot = take.plot
    match event:
        case events.Renamed(old, new):
            plot.rename(old, new)
        case events.Failed() | events.Succeeded() | events.Contested() if not take.state.in_the_past:
            upshots.settle(take, event)
        case events.HandedBack() if not take.state.in_the_past:
            scenes.close_scene(take)
        case events.Doomed(name) if plot.beat and plot.beat.kind in ("showdown", "last_stand"):
            plot.beat, plot.agenda, plot.holder = None, [], take.boss
            take.state_that(take.words("clashes.doom.any", take.blanks(name)))
        case events.TrickPlayed("flip" | "flashback"):
            who = scenes.lead(take)
            foe = take.rng.choice(take.state.secondaries).name
            take.tell("scene", take.words("scenes.past.any", take.blanks(who, foe)), "gm", who, foe)


def _play_on(take: Take) -> None:
    plot, state, beat = take.plot, take.state, take.plot.beat
    if beat and beat.victims and not any(map(take.is_alive, beat.victims)):
        plot.beat = None
        if beat.kind in ("ambush", "patsy"):
            finale.tell_the_shots(take, beat)
        take.state_that(take.words(f"killings.after.{beat.kind}", take.blanks(scenes.lead(take), beat.victims[0])))
    elif beat and any(name and not take.is_alive(name) for name in (beat.who, beat.foe)):
        plot.beat = None
    upshots.pass_the_thing_on(take)
    if state.named("doomed"):
        return
    if all(main.status == "dead" for main in state.mains):
        take.state_that(take.words("endings.curtain.wiped", take.blanks()), "gm")
        return
    if plot.scene_number != state.scene_number:
        scenes.open_scene(take)
    beats.carry_on(take)


DIRECTOR = Director(
    is_ready,
    on_the_spot,
    begin,
    after_a_move,
    gm_moves,
    lambda story: advice.advise(Take(story)),
    reactions.react,
    oracle.answer,
    forks,
)
