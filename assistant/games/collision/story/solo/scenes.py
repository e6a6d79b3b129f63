"""Choosing the next scene, opening it, and closing it."""

import re
from dataclasses import replace

from assistant.games.collision.story import blanks, world
from assistant.games.collision.story.solo import finale, schemes
from assistant.games.collision.story.solo.plot import AT_THE_DOOR, BeatKind, Outline, SceneKind, small_fry
from assistant.games.collision.story.solo.take import Take, places
from assistant.storage.records import Placed
from rules.collision import problems
from rules.collision.state import Character

_AGENDAS: dict[SceneKind, list[BeatKind]] = {
    "lead": ["place", "standoff"],
    "job": ["place", "theft"],
    "squeeze": ["fight", "place"],
}
_WHERE_IT_OPENS = re.compile(r"((?:[\w'\u2019-]+ ){0,5}[\w'\u2019-]+)[,.:]")
_THREAD_RETURNS = 0.6  # how often a scene has one, when one is open
_RIGGED_PROBLEM = 0.5  # how often a rigged scene has a problem before its scheme


def candidates(take: Take) -> list[Outline]:
    """The scenes that the mains could have next, the likeliest first."""
    plot = take.plot
    fry = [one for one in small_fry(take.state) if one.name != plot.patsy]
    strangers = [one for one in fry if one.name not in plot.met] or fry
    heavies = [one for one in fry if take.boss in take.state.bosses(one.name) and one.name not in plot.ambushers]
    hunters = [one for one in heavies if one in strangers] or [
        one for one in strangers if one.name not in plot.ambushers
    ]
    contacts = [one for one in strangers if one not in heavies and one.name != plot.holder] or strangers
    wanted: dict[SceneKind, str] = {"lead": _the_nearest(take, contacts), "squeeze": _any(take, hunters)}
    order: list[SceneKind] = ["lead", "squeeze"]
    if plot.holder_is_known and take.is_alive(plot.holder):
        wanted["job"], order = plot.holder, ["job", "squeeze", "lead"]
    elif plot.crew_has_it:
        order.reverse()
    if plot.turns and plot.scene and (plot.scene.kind == order[0] or take.rng.random() < 0.3):
        order[:2] = order[1::-1]
    spots = _new_places(take, len(order))
    return [Outline(kind=kind, place=place, foe=wanted[kind]) for kind, place in zip(order, spots, strict=True)]


def open_scene(take: Take) -> None:
    plot, state = take.plot, take.state
    close_scene(take, in_passing=True)
    scene = _outline(take)
    own_place = next((one.place for one in take.story.now.passages if isinstance(one, Placed)), "")
    scene.place = blanks.as_a_noun(own_place) if own_place else scene.place
    plot.scene, plot.scene_number, plot.beat = scene, state.scene_number, None
    plot.is_closed = plot.was_loud = False
    plot.places.append(scene.place)
    plot.rigged_in_a_row = plot.rigged_in_a_row + 1 if scene.kind == "rigged" else 0
    plot.agenda = _agenda(take, scene)
    if scene.kind != "rigged":
        plot.next_scene = None
        plot.turns += 1
        plot.met += [scene.foe] if scene.foe else []
    _establish(take, scene, has_its_own_place=bool(own_place))


def close_scene(take: Take, in_passing: bool = False) -> None:
    """Each scene of the mains' brings the villain a step nearer, however well it went."""
    plot = take.plot
    plot.agenda, plot.beat = [], None
    if plot.is_closed or not plot.scene:
        return
    plot.is_closed = True
    if plot.scene.kind not in ("rigged", "finale") and take.is_alive(take.boss):
        plot.heat = min(AT_THE_DOOR, plot.heat + 1 + plot.was_loud)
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
    return take.plot.heat >= AT_THE_DOOR or not take.is_alive(take.boss) or bool(is_asked_for)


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
    plot, (place,) = take.plot, _new_places(take, 1)
    if take.state.scene.rigged:
        plot.scheme = schemes.for_the_scene(take)
        plot.rigged.append(plot.scheme.who)
        return Outline(kind="rigged", place=place, foe=plot.scheme.target)
    plot.scheme, chosen = None, plot.next_scene
    if is_time_for_the_finale(take):
        return Outline(kind="finale", place=chosen.place if chosen else place, foe=take.boss)
    if opens_as_prepared(take):
        return _the_prepared_opening(take)
    is_stale = chosen and chosen.kind == "job" and chosen.foe != plot.holder
    return chosen if chosen and not is_stale and (take.is_alive(chosen.foe) or not chosen.foe) else candidates(take)[0]


def _agenda(take: Take, scene: Outline) -> list[BeatKind]:
    if scene.kind == "finale":
        return finale.agenda(take)
    if scene.kind == "rigged":
        return ["place", "scheme"] if take.rng.random() < _RIGGED_PROBLEM else ["scheme"]
    agenda = list(_AGENDAS[scene.kind])
    if take.plot.is_tailed or take.rng.random() < _THREAD_RETURNS:
        agenda.insert(1, "tail" if take.plot.is_tailed else "thread")
    return agenda


def _establish(take: Take, scene: Outline, has_its_own_place: bool) -> None:
    who, scheme = lead(take), take.plot.scheme
    values = take.blanks(who, scene.foe)
    if opens_as_prepared(take):
        take.state_that(take.state.opening, "scene")
    else:
        topic = scheme.kind if scheme else "any" if take.is_alive(take.boss) else "too_late"
        take.tell("scene", take.words(f"scenes.{scene.kind}.{topic}", values), "scene", who, scene.foe)
    if take.briefs and take.briefs[-1].part == "scene" and not has_its_own_place:
        take.briefs[-1] = replace(take.briefs[-1], heading=scene.place)


def opens_as_prepared(take: Take) -> bool:
    state = take.state
    return bool(state.opening) and state.scene_number == 1 and not take.story.tone.forbids(state.opening)


def _the_prepared_opening(take: Take) -> Outline:
    """It is set where its first words say, with the first secondary whom it names."""
    scene, opening = candidates(take)[0], take.state.opening
    fry = {one.name for one in small_fry(take.state)}
    named = sorted((name for name in world.mentioned(take.state, opening) if name in fry), key=opening.find)
    place = _WHERE_IT_OPENS.match(opening)
    return Outline(
        kind="lead", place=blanks.as_a_noun(place[1]) if place else scene.place, foe=next(iter(named), scene.foe)
    )


def _new_places(take: Take, count: int) -> list[str]:
    allowed = [name for name in places() if not take.story.tone.forbids(name)]
    unseen = [name for name in allowed if name not in take.plot.places]
    return take.rng.sample(unseen if len(unseen) >= count else allowed, count)


def _the_nearest(take: Take, people: list[Character]) -> str:
    """Somebody with a line on the map to a main, if there is one."""
    mains = {main.name for main in take.state.mains}
    tied = {
        end for link in take.state.links if mains & {link.source, link.target} for end in (link.source, link.target)
    }
    return _any(take, [one for one in people if one.name in tied] or people)


def _any(take: Take, people: list[Character]) -> str:
    return take.rng.choice(people).name if people else ""
