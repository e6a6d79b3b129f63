"""The last scene, which plays out what was arranged, and the ending that follows from it."""

from typing import Literal

from assistant.gamekit.phrasing import word_list
from assistant.games.collision.story import situation
from assistant.games.collision.story.solo import last_word, quarry
from assistant.games.collision.story.solo.plot import Beat, BeatKind, ambush_needs, ambush_strength, small_fry
from assistant.games.collision.story.solo.take import Take
from assistant.language.words import keys, series
from assistant.storage.records import CAUSE, STORY
from assistant.story import threads
from rules.collision import events

Ending = Literal["clean", "empty", "square", "owned", "nicked", "exile", "funeral", "wiped", "unfinished"]

_MOST_THREADS_TOLD, _MOST_FATES_TOLD = 5, 2


def agenda(take: Take) -> list[BeatKind]:
    """Whoever is at the meeting brings the thing, so that it is there to be fought over."""
    take.plot.holder_is_known = True
    return ["last_word", "patsy", "ambush", "showdown", "grab"]


def pose(take: Take, kind: BeatKind, who: str) -> Beat | None:
    plot = take.plot
    if not take.is_alive(take.boss):
        return None
    if kind == "last_word":
        return last_word.last_chance(take, who) if plot.lost_nerve else last_word.pose(take)
    if kind == "patsy" and take.is_alive(plot.patsy) and plot.patsy not in plot.ambushers:
        plot.patsy_paid = True
        take.state_that(take.words("killings.patsy.any", take.blanks(who, plot.patsy)), "gm")
        return Beat(kind="patsy", victims=[plot.patsy])
    if kind == "ambush":
        return _ambush(take, who)
    if kind != "showdown":
        return None
    if plot.patsy_paid:
        plot.agenda = []
        return None
    topic = "with_it" if plot.crew_has_it else "without_it"
    words = take.words(f"clashes.showdown.{topic}", take.blanks(who, take.boss))
    take.tell("fight", words, who=who, foe=take.boss)
    return Beat(kind="showdown", who=who, foe=take.boss)


def _ambush(take: Take, who: str) -> Beat | None:
    """If they outweigh the villain, nobody on either side walks out. If not, only the villain does."""
    state = take.state
    gang = [name for name in take.plot.ambushers if take.is_alive(name)]
    if not gang:
        return None
    take.plot.patsy_paid |= take.plot.patsy in gang  # who goes down fighting, and still takes the blame
    is_enough = ambush_strength(take.plot, state) >= ambush_needs(take.plot, state, take.boss)
    loyal = [
        one.name
        for one in small_fry(state)
        if one.works_for == take.boss and one.name not in (*gang, take.plot.waits_outside)
    ]
    values = take.blanks(who, gang[0], gang=series(gang), guard=series(loyal))
    latecomers = [name for name in gang if name not in take.plot.won_round]
    entrances = [take.words("killings.entrance.any", take.blanks(who, name)) for name in latecomers[:3]]
    guard = take.words("killings.guard.any", values) if loyal and is_enough else ""
    climax = take.words(f"killings.ambush.{'enough' if is_enough else 'short'}", values)
    take.state_that(" ".join(filter(None, [*entrances, guard, climax])), "gm")
    return Beat(kind="ambush", victims=[*gang, *loyal, take.boss] if is_enough else gang)


def tell_the_shots(take: Take, ambush: Beat) -> None:
    if ambush.kind == "patsy":
        take.state_that(take.words("killings.shots.patsy", take.blanks(foe=ambush.victims[0])), CAUSE)
        return
    gang = [name for name in ambush.victims if name in take.plot.ambushers] or ambush.victims
    guard = [name for name in ambush.victims if name not in (*gang, take.boss)]
    values = take.blanks(foe=gang[0], gang=series(gang), guard=series(guard))
    shots = [*(["guard"] if guard else []), "enough" if take.boss in ambush.victims else "short"]
    take.state_that(" ".join(take.words(f"killings.shots.{one}", values) for one in shots), CAUSE)


def after_the_showdown(take: Take, beat: Beat, action: events.Failed | events.Succeeded | events.Contested) -> None:
    """Beating the villain in person leaves the crew's prints on everything. Losing is death, and fleeing is not."""
    plot, values = take.plot, take.blanks(beat.who, take.boss)
    plot.agenda = []
    teller = action.teller if isinstance(action, events.Contested) else "gm"
    if teller == "player" and getattr(action, "against", None) == take.boss:
        plot.went_in_person, plot.beat = True, Beat(kind="loser", victims=[take.boss])
        take.state_that(take.words("killings.villain.any", values))
        return
    plot.holder = take.boss
    if isinstance(action, events.Succeeded):
        take.state_that(take.note("fled", who=beat.who))
    elif teller == "gm" and take.is_alive(beat.who):
        plot.beat = Beat(kind="last_stand", victims=[beat.who])
        take.state_that(take.words("killings.main.any", values))


def curtain(take: Take) -> Beat:
    outcome = "won" if not take.is_alive(take.boss) else "spared" if take.plot.patsy_paid else "lost"
    if outcome == "spared":
        handing = "with_it" if take.plot.crew_has_it else "without_it"
        take.state_that(take.words(f"endings.handover.{handing}", take.blanks()), "gm")
    if take.plot.has_a_way_out:
        take.state_that(take.words("endings.handover.way_out", take.blanks()), "gm")
    take.state_that(take.words(f"endings.curtain.{outcome}", take.blanks()), "gm")
    return Beat(kind="curtain")


def ending(take: Take) -> Ending:
    plot, dead = take.plot, [main for main in take.state.mains if main.status == "dead"]
    if len(dead) == len(take.state.mains):
        return "wiped"
    if not take.is_alive(take.boss):
        return "nicked" if plot.went_in_person else "clean" if plot.crew_has_it else "empty"
    if not plot.is_the_finale:
        return "unfinished"
    if plot.patsy_paid:
        return "square" if plot.crew_has_it else "owned"
    return "funeral" if dead else "exile"


def _of_the_idea(take: Take, owner: str) -> list[str]:
    """What became of the thing, of what was in it or done to it, and of the occasion."""
    told, whose = situation.of(take.state), "boss" if owner == "boss" else "other"
    harm = "mended" if take.plot.is_mended else "still"
    is_theirs_to_spend = owner == "crew" and not word_list("money").isdisjoint(keys(take.thing)[-1:])
    if quarry.needs_a_stand_in(take.state):
        return [f"stand_in.{whose}", *([f"occasion.{whose}"] if told.occasion else [])]
    particular = {f"contents.{whose}": told.contents, f"harm.{harm}": told.harm, f"occasion.{whose}": told.occasion}
    return [
        *(name for name, is_told in particular.items() if is_told),
        f"thing.{'cash' if is_theirs_to_spend else owner}",
    ]


def epilogue(take: Take) -> str:
    """Tells how it ends, and what became of the thing, the twist, the people and each thread. Gives its name."""
    plot, state, how = take.plot, take.state, ending(take)
    lost = series([main.name for main in state.mains if main.status == "dead"])
    values = take.blanks(lost=lost, patsy=plot.patsy, prop=plot.props[-1] if plot.props else "")
    take.state_that(take.words(f"endings.ending.{how}", values), STORY)
    owner = "crew" if how == "clean" else "police" if how == "nicked" else "nobody"
    owner = "boss" if how in ("square", "exile", "funeral") else owner
    truth = "any" if not plot.has_proof else "held_over" if take.is_alive(take.boss) else "proved"
    codas = [*_of_the_idea(take, owner), *([f"twist.{truth}"] if state.twist and state.twist.revealed else [])]
    codas += ["mourning.any"] if lost and how not in ("funeral", "wiped") else []
    codas += ["prop.any"] if plot.props and how != "wiped" else []
    take.state_that(" ".join(take.words(f"endings.{name}", values) for name in codas), "epilogue")
    for name in (main.name for main in state.mains if main.status == "alive" and how != "nicked"):
        take.state_that(take.words("endings.main.any", take.blanks(name)), "fates")
    survivors = [one.name for one in small_fry(state) if one.want and one.name in (*plot.met, *plot.rigged)]
    for name in survivors[:_MOST_FATES_TOLD]:
        take.state_that(take.words("endings.survivor.any", take.blanks(foe=name)), "fates")
    hanging = [one.thread for one in take.story.memory.threads]
    for thread in hanging[:_MOST_THREADS_TOLD]:
        take.state_that(take.words(f"endings.thread.{thread.kind}", values | threads.blanks_of(thread)), "threads")
    if rest := hanging[_MOST_THREADS_TOLD:]:
        take.state_that(take.note("still_hanging", threads=" ".join(map(threads.describe, rest))), "threads")
    return take.note(f"ending_{how}")
