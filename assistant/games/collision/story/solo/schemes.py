"""What a rigged scene can arrange, and which of those the GM offers."""

from random import Random

from assistant.games.collision.story.solo.plot import AT_THE_DOOR, Scheme, small_fry, weight
from assistant.games.collision.story.solo.take import Take
from rules.collision import RULES, moves

_MOST_IN_A_ROW, _MOST_OFFERED = 2, 3


def on_offer(take: Take) -> list[Scheme]:
    """One of each kind before a second of any, and only what the pile can pay for."""
    if is_the_mains_turn(take) or not take.is_alive(take.boss):
        return []
    schemes = [one for one in unused(take) if RULES.allows(take.state, moves.TakeOver(one.who))]
    best_of_its_kind = {scheme.kind: scheme for scheme in schemes}.values()
    return [*best_of_its_kind, *(one for one in schemes[::-1] if one not in best_of_its_kind)][:_MOST_OFFERED]


def is_the_mains_turn(take: Take) -> bool:
    """It is their film. But nobody is hurried into the finale with misfortune left to spend."""
    return take.plot.rigged_in_a_row >= _MOST_IN_A_ROW and take.plot.heat < AT_THE_DOOR


def unused(take: Take) -> list[Scheme]:
    """The cheapest first."""
    plot = take.plot
    free = [one for one in small_fry(take.state) if one.name not in (*plot.rigged, *plot.ambushers, plot.patsy)]
    return [scheme_for(take, one.name) for one in sorted(free, key=lambda one: one.vinegar)]


def for_the_scene(take: Take) -> Scheme:
    state = take.state
    bought = [name for name in state.scene.rigged if set(state.bosses(name)).isdisjoint(state.scene.rigged)]
    return scheme_for(take, bought[0])


def scheme_for(take: Take, name: str) -> Scheme:
    """The holder can let go of the thing, the hard can face the villain, and the rest can make trouble for a rival."""
    plot, state = take.plot, take.state
    if name == plot.holder and plot.holder_is_known:
        return Scheme(kind="delivery", who=name)
    mark = rival(take, name)
    is_hard = take.boss in state.cast and 2 * weight(state, name) >= state.cast[take.boss].vinegar
    if not mark or (is_hard and name not in plot.ambushers):
        return Scheme(kind="ambush", who=name)
    would_win = state.cast[name].vinegar >= state.cast[mark].vinegar
    return Scheme(kind="feud" if plot.patsy or would_win else "frame", who=name, target=mark)


def rival(take: Take, name: str) -> str:
    """Somebody whom their want or the map sets them against. Never one of their own, or one whom the crew needs."""
    plot, state = take.plot, take.state
    spared = {name, plot.patsy, *plot.ambushers}
    others = [one.name for one in small_fry(state) if one.name not in spared and name not in state.bosses(one.name)]
    tied = {end for link in state.links if name in (link.source, link.target) for end in (link.source, link.target)}
    likely = [one for one in others if one in tied or one in state.cast[name].want]
    return Random(f"{take.story.seed} rival {name}").choice(likely or others) if others else ""


def purpose(take: Take, scheme: Scheme) -> str:
    adds = weight(take.state, scheme.who)
    odds = " against ".join(
        str(take.state.cast[name].vinegar) for name in (scheme.who, scheme.target) if name in take.state.cast
    )
    return take.note(f"scheme_{scheme.kind}", who=scheme.who, target=scheme.target, adds=adds, odds=odds)


def arrange(take: Take, scheme: Scheme) -> None:
    plot = take.plot
    match scheme.kind:
        case "delivery":
            plot.holder = ""
        case "frame":
            plot.patsy, plot.heat = scheme.target, max(0, plot.heat - 1)
        case "ambush":
            join_the_ambush(take, scheme.who)
    take.state_that(take.words(f"upshots.arranged.{scheme.kind}", take.blanks(scheme.who, scheme.target)))


def join_the_ambush(take: Take, name: str) -> None:
    if name not in (*take.plot.ambushers, take.boss):
        take.plot.ambushers.append(name)
