"""Opening a scene, giving it its beats, and closing it."""

import re
from dataclasses import replace

from assistant.games.collision.story import blanks, situation, world
from assistant.games.collision.story.solo import finale, last_word, outlines, quarry, schemes
from assistant.games.collision.story.solo.plot import AT_THE_DOOR, BeatKind, Outline, SceneKind, Scheme
from assistant.games.collision.story.solo.take import Take, page
from assistant.storage.records import Placed
from assistant.story.lines import Line
from rules.collision import problems

_SHAPES: dict[SceneKind, list[list[BeatKind]]] = {
    "lead": [["place", "standoff"], ["clue"]],
    "favour": [["favour"]],
    "job": [["place", "theft"], ["theft", "getaway"]],
    "sale": [["sale"]],
    "repair": [["repair"]],
    "squeeze": [["fight"], ["getaway", "fight"]],
    "trouble": [["trouble"]],
    "audience": [["audience"]],
    "turn": [["proof"]],
    "rigged": [["scheme"]],
}
_LEANT_ON: list[list[BeatKind]] = [["standoff"], ["excuse"]]  # for an opening that the villain's people walk into
_ROOM_FOR_A_THREAD = ("lead", "favour", "sale", "job")
_WHERE_IT_OPENS = re.compile(r"((?:[\w'\u2019-]+ ){0,8}[\w'\u2019-]+)[,.:]")
_THREAD_RETURNS = 0.6  # how often a scene has one, when one is open


def open_scene(take: Take) -> None:
    plot, state = take.plot, take.state
    close_scene(take, in_passing=True)
    scene = _outline(take)
    own_place = next((one.place for one in take.story.now.passages if isinstance(one, Placed)), "")
    scene.place = blanks.as_a_noun(own_place) if own_place else scene.place
    plot.scene, plot.scene_number, plot.beat = scene, state.scene_number, None
    plot.is_closed = plot.was_loud = plot.bought_time = False
    plot.places.append(scene.place)
    plot.rigged_in_a_row = plot.rigged_in_a_row + 1 if scene.kind == "rigged" else 0
    plot.agenda = _agenda(take, scene)
    if scene.kind != "rigged":
        plot.next_scene = None
        plot.turns += 1
        plot.kinds.append(scene.kind)
        plot.met += [scene.foe] if scene.foe else []
    _establish(take, scene, has_its_own_place=bool(own_place))


def close_scene(take: Take, in_passing: bool = False) -> None:
    """Each scene of the mains' brings the villain a step nearer, unless it bought them time."""
    plot = take.plot
    plot.agenda, plot.beat = [], None
    if plot.is_closed or not plot.scene:
        return
    plot.is_closed = True
    steps = (not plot.bought_time) + plot.was_loud
    if steps and plot.scene.kind not in ("rigged", "finale") and take.is_alive(take.boss):
        plot.heat = min(AT_THE_DOOR, plot.heat + steps)
        if not in_passing:
            take.state_that(take.words(f"villain.closing.{plot.heat}", take.blanks(lead(take))), "omen")


def lead(take: Take, turn: int = 0) -> str:
    """Whose problem it is. The mains take turns, and nobody is fetched from a cell while another is free."""
    plot = take.plot
    owners = problems.possible_owners(take.state)
    if take.state.scene.rigged:
        return plot.scheme.who if plot.scheme and plot.scheme.who in owners else next(iter(owners), "")
    free = [name for name in owners if not take.story.memory.holding(name)] or owners
    return free[(plot.turns - 1 + turn) % len(free)] if free else ""


def is_time_for_the_finale(take: Take) -> bool:
    is_asked_for = take.plot.next_scene and take.plot.next_scene.kind == "finale"
    is_due = take.plot.heat >= AT_THE_DOOR or take.plot.has_met_the_villain
    return is_due or not take.is_alive(take.boss) or bool(is_asked_for)


def present(take: Take, only_spoken_of: str = "") -> set[str]:
    """Whoever has been brought on in this scene. The mains are in every scene but a rigged one."""
    state, scene, so_far = take.state, take.plot.scene, take.story.memory.scene
    at_the_start = world.mentioned(state, state.opening) if opens_as_prepared(take) else []
    players = state.scene.rigged or [main.name for main in state.mains]
    return {
        *at_the_start,
        *(set(so_far.cast) - {only_spoken_of}),
        *players,
        *([scene.foe] if scene and scene.foe else []),
    }


def _outline(take: Take) -> Outline:
    plot = take.plot
    if plot.has_met_the_villain and plot.scene:
        return _more_of_the_finale(take, plot.scene.place)
    if take.state.scene.rigged:
        plot.scheme = schemes.for_the_scene(take)
        plot.rigged.append(plot.scheme.who)
        place = outlines.haunt(take, plot.scheme.target or plot.scheme.who)
        return Outline(kind="rigged", place=place, foe=plot.scheme.target)
    plot.scheme, chosen = None, plot.next_scene
    if is_time_for_the_finale(take):
        return Outline(kind="finale", place=chosen.place if chosen else outlines.last_place(take), foe=take.boss)
    if opens_as_prepared(take):
        return _the_prepared_opening(take)
    return chosen if chosen and _still_stands(take, chosen) else outlines.candidates(take)[0]


def _more_of_the_finale(take: Take, place: str) -> Outline:
    """Taking somebody over cuts away from it. To go on without doing so is to leave things as they are."""
    plot = take.plot
    if not take.state.scene.rigged:
        plot.had_last_word |= plot.is_the_finale
        plot.scheme = None
        return Outline(kind="finale", place=place, foe=take.boss)
    who = schemes.for_the_scene(take).who
    marks = [name for name in last_word.undecided(take) if name != who] if last_word.aim(take) == "blame" else []
    plot.scheme = Scheme(kind="frame" if marks else "ambush", who=who, target="".join(marks[-1:]))
    plot.rigged.append(who)
    return Outline(kind="rigged", place=place, foe=plot.scheme.target)


def _still_stands(take: Take, scene: Outline) -> bool:
    """A rigged scene may have come between choosing it and playing it."""
    return (take.is_alive(scene.foe) or not scene.foe) and (scene.kind != "job" or scene.foe == take.plot.holder)


def _agenda(take: Take, scene: Outline) -> list[BeatKind]:
    if scene.kind == "finale":
        return finale.agenda(take)
    if opens_as_prepared(take):
        return list(take.rng.choice(_LEANT_ON)) if scene.foe in outlines.heavies(take) else ["place", "standoff"]
    shape = take.rng.choice(_SHAPES[scene.kind])
    if take.plot.is_tailed and scene.kind != "rigged":
        return ["tail", *shape]
    has_a_thread = scene.kind in _ROOM_FOR_A_THREAD and take.rng.random() < _THREAD_RETURNS
    return ["thread", *shape] if has_a_thread else list(shape)


def _establish(take: Take, scene: Outline, has_its_own_place: bool) -> None:
    plot, who = take.plot, lead(take)
    if scene.kind == "turn":
        plot.proof = take.words("scenes.turn.proofs", take.blanks())
    if plot.kinds.count("finale") > (scene.kind == "finale"):
        again = "resumed" if scene.kind == "finale" else "cutaway"
        take.state_that(take.words(f"last_word.{again}.any", take.blanks(who)), "scene")
    elif opens_as_prepared(take):
        take.state_that(take.state.opening, "scene")
    elif scene.complication is not None and (planned := take.state.complications[scene.complication :]):
        plot.heard.append(Line(planned[0]).key)
        take.tell("scene", planned[0], "scene", who, scene.foe)
    else:
        words = take.words(f"scenes.{scene.kind}.{_topic(take, scene)}", take.blanks(who, scene.foe))
        is_due = (
            page(f"scenes.contents.{scene.kind}") and situation.of(take.state).contents and take.is_alive(take.boss)
        )
        reminder = take.words(f"scenes.contents.{scene.kind}", take.blanks(who, scene.foe)) if is_due else ""
        take.tell("scene", f"{words} {reminder}", "scene", who, scene.foe)
    if take.briefs and take.briefs[-1].part == "scene" and not has_its_own_place:
        take.briefs[-1] = replace(take.briefs[-1], heading=scene.place)
    if len(plot.places) == 1 and quarry.needs_a_stand_in(take.state):
        take.state_that(take.note("needs_a_stand_in", original=quarry.name(take.state, plot)), "aim")


def _topic(take: Take, scene: Outline) -> str:
    plot = take.plot
    if plot.scheme:
        return plot.scheme.kind
    if not take.is_alive(take.boss):
        return "too_late"
    fitting = {
        "occasion": scene.place == situation.of(take.state).occasion,
        "proof": plot.has_proof,
        "holder": scene.foe == plot.holder and plot.holder_is_known,
    }
    return next((topic for topic, fits in fitting.items() if fits and page(f"scenes.{scene.kind}.{topic}")), "any")


def opens_as_prepared(take: Take) -> bool:
    state = take.state
    return bool(state.opening) and state.scene_number == 1 and not take.story.tone.forbids(state.opening)


def _the_prepared_opening(take: Take) -> Outline:
    """It is set where its first words say, with the first secondary whom it names."""
    opening, likeliest = take.state.opening, outlines.candidates(take)[0]
    place = _WHERE_IT_OPENS.match(opening)
    foe = outlines.named_in(take, opening) or likeliest.foe
    return Outline(kind="lead", place=blanks.as_a_noun(place[1]) if place else likeliest.place, foe=foe)
