"""Which scenes the mains could have next: what each is for, whom it is with, and where."""

from collections.abc import Sequence

import prompts
from assistant.games.collision.story import blanks, situation, world
from assistant.games.collision.story.solo.plot import Outline, SceneKind, place_of_the_thing, small_fry, thing
from assistant.games.collision.story.solo.take import Take, places
from assistant.language.words import keys
from assistant.story.lines import Line

_PRESSES_ON = 0.7  # how often a scene is about the thing, and not about what is closing in
_SUMMONED_AT = 2  # heat
_HARD = 9  # vinegar, for somebody whom the villain would hire
_MOST_CANDIDATES = 3
_ANYWHERE = "the high street"


def candidates(take: Take) -> list[Outline]:
    """The likeliest first. The twist is followed up at once, and no kind of scene comes twice while another waits."""
    plot, twist = take.plot, take.state.twist
    if twist and twist.revealed and "turn" not in plot.kinds and (foe := _in_the_know(take, twist.text)):
        return [Outline(kind="turn", place=haunt(take, foe), foe=foe)]
    pursuits, pressures = _pursuits(take), _pressures(take)
    for scenes in (pursuits, pressures):
        take.rng.shuffle(scenes)
    is_urgent = any(scene.kind == "repair" for scene in pursuits)
    ordered = [*pursuits, *pressures] if take.rng.random() < _PRESSES_ON or is_urgent else [*pressures, *pursuits]
    return sorted(ordered, key=lambda scene: plot.kinds.count(scene.kind))[:_MOST_CANDIDATES]


def haunt(take: Take, name: str) -> str:
    """Where somebody of that trade would be found, or else somewhere new. The holder stays with the thing."""
    if name == take.plot.holder and (kept_at := place_of_the_thing(take.plot, take.state)):
        return kept_at
    trade = set(keys(take.state.cast[name].stereotype)) if name in take.state.cast else set()
    allowed = [place for place in places() if not take.story.tone.forbids(place)]
    unseen = [place for place in allowed if place not in take.plot.places] or allowed
    return take.rng.choice([place for place in unseen if trade & set(places()[place].trades.split())] or unseen)


def last_place(take: Take) -> str:
    """For the finale: where the prep sheet ends, or a sight of the town."""
    return situation.of(take.state).venue or _out_in_town(take)


def heavies(take: Take) -> list[str]:
    return [one.name for one in small_fry(take.state) if take.boss in take.state.bosses(one.name)]


def named_in(take: Take, text: str) -> str:
    """The first living secondary, bar the villain. Part of a name counts only if nobody is named in full."""
    fry = [one.name for one in small_fry(take.state)]
    in_part = (name for name in world.mentioned(take.state, text) if name in fry)
    return min((name for name in fry if name in text), key=text.find, default=next(in_part, ""))


def _pursuits(take: Take) -> list[Outline]:
    """Finding the thing, getting it, putting it right, or keeping it safe."""
    plot = take.plot
    kinds: tuple[SceneKind, ...] = ("sale",) if plot.crew_has_it else ("lead", "favour")
    if plot.crew_has_it and situation.of(take.state).harm and not plot.is_mended:
        kinds = ("repair",)
    foe = _contact(take)
    if plot.holder_is_known and take.is_alive(plot.holder):
        kinds, foe = ("job", "favour"), plot.holder
    has_a_want = foe and take.state.cast[foe].want
    return [Outline(kind=kind, place=haunt(take, foe), foe=foe) for kind in kinds if kind != "favour" or has_a_want]


def _pressures(take: Take) -> list[Outline]:
    plot, base = take.plot, situation.of(take.state).base
    loyal = [one.name for one in small_fry(take.state) if one.name not in (*plot.rigged, *plot.ambushers, plot.patsy)]
    hard = [name for name in loyal if name != plot.holder and take.state.cast[name].vinegar >= _HARD]
    hunter = _freshest(take, [name for name in loyal if name in heavies(take) or name in hard])
    at_home = base if base and base not in plot.places else _out_in_town(take)
    scenes = [Outline(kind="squeeze", place=at_home, foe=hunter)] if hunter else []
    if plot.heat >= _SUMMONED_AT and "audience" not in plot.kinds:
        scenes.append(Outline(kind="audience", place=haunt(take, take.boss), foe=take.boss))
    return [*scenes, *_trouble(take)]


def _trouble(take: Take) -> list[Outline]:
    """One of the prep's complications, if it can still happen and there is somebody to take it up with."""
    plot, state = take.plot, take.state
    for number in take.rng.sample(range(len(state.complications)), len(state.complications)):
        text = state.complications[number]
        foe, is_cast = named_in(take, text), all(map(take.is_alive, world.mentioned(state, text)))
        is_stale = Line(text).key in plot.heard or (plot.crew_has_it and blanks.head_of(thing(state)) in keys(text))
        if foe and is_cast and foe not in plot.rigged and not (is_stale or take.story.tone.forbids(text)):
            told = situation.of(state)
            known = filter(None, (told.base, told.place, *_sights(take)))
            place = next((one for one in known if one.lower() in text.lower()), _ANYWHERE)
            return [Outline(kind="trouble", place=place, foe=foe, complication=number)]
    return []


def _in_the_know(take: Take, twist: str) -> str:
    """Whoever the twist is about, or else somebody near the villain."""
    others = [one.name for one in small_fry(take.state) if one.name != take.plot.holder]
    return named_in(take, twist) or _freshest(take, [name for name in others if name not in heavies(take)] or others)


def _contact(take: Take) -> str:
    """Somebody who is not the villain's, with a line on the map to a main if there is one."""
    plot, mains = take.plot, {main.name for main in take.state.mains}
    fry = [one.name for one in small_fry(take.state) if one.name != plot.patsy]
    neutral = [name for name in fry if name not in (*heavies(take), plot.holder, *plot.met)]
    ends = [{link.source, link.target} for link in take.state.links]
    tied = [name for name in neutral if any(name in pair and pair & mains for pair in ends)]
    return _freshest(take, tied or neutral or fry)


def _freshest(take: Take, names: Sequence[str]) -> str:
    strangers = [name for name in names if name not in take.plot.met] or names
    return take.rng.choice(strangers) if strangers else ""


def _sights(take: Take) -> list[str]:
    return [one for one in prompts.data("towns").get(take.state.town, ()) if not take.story.tone.forbids(one)]


def _out_in_town(take: Take) -> str:
    return take.rng.choice([*(one for one in _sights(take) if one not in take.plot.places), haunt(take, "")])
