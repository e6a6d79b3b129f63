"""The mains' own move in the finale, before what was arranged plays out: one secondary can still be won round.

Nerve and piss can do it face to face, and the pile can do it by taking somebody over.
"""

from assistant.games.collision.story.solo.plot import (
    Beat,
    LastAim,
    ambush_needs,
    ambush_strength,
    cheapest_first,
    weight,
)
from assistant.games.collision.story.solo.take import Take
from rules.collision import RULES, events, moves, problems

_MOST_OFFERED = 2


def aim(take: Take) -> LastAim | None:
    """What would still better the ending, if anybody is left who could do it."""
    plot, weights = take.plot, [weight(take.state, name) for name in undecided(take)]
    if plot.had_last_word or not weights or not take.is_alive(take.boss):
        return None
    if shortfall(take) <= 0:
        return "escape"
    if not take.is_alive(plot.patsy):
        return "turn" if max(weights) >= shortfall(take) else "blame"
    return "turn" if sum(weights) >= shortfall(take) else None if plot.crew_has_it else "fetch"


def undecided(take: Take) -> list[str]:
    """The weakest first."""
    return [name for name in cheapest_first(take.state) if name not in (*take.plot.ambushers, take.plot.patsy)]


def shortfall(take: Take) -> int:
    return ambush_needs(take.plot, take.state, take.boss) - ambush_strength(take.plot, take.state)


def pose(take: Take) -> Beat | None:
    """It falls to whoever has most to bring to it, and is against the hardest of those who are left."""
    mains = [take.state.cast[name] for name in problems.possible_owners(take.state)]
    if not (mains and (wanted := aim(take))):
        return None
    who = max(mains, key=lambda one: one.vinegar + problems.VINEGAR_PER_PISS * one.piss).name
    foe = undecided(take)[-1]
    take.tell("standoff", take.words(f"last_word.pose.{wanted}", take.blanks(who, foe)), who=who, foe=foe)
    return Beat(kind="last_word", who=who, foe=foe)


def stakes(take: Take, beat: Beat) -> str:
    wanted = aim(take)
    if not wanted:
        return ""
    prize = take.note(f"prize_{wanted}", foe=beat.foe, adds=weight(take.state, beat.foe), short=shortfall(take))
    return take.note(f"stakes_{beat.kind}", prize=prize, pile=take.state.pile)


def for_sale(take: Take) -> list[str]:
    """Those who could do it and whom the pile can pay for, the cheapest first unless weight is what counts."""
    wanted, names = aim(take), undecided(take)
    names = [name for name in names if wanted and RULES.allows(take.state, moves.TakeOver(name))]
    if wanted == "turn":
        enough = [name for name in names if weight(take.state, name) >= shortfall(take)]
        names = enough or names[::-1]
    return [name for name in names if wanted != "blame" or name != undecided(take)[-1]][:_MOST_OFFERED]


def offer(take: Take, name: str) -> str:
    values = {"who": name, "target": undecided(take)[-1], "adds": weight(take.state, name)}
    return f"costs {take.state.cast[name].vinegar}. {take.note(f'bought_{aim(take)}', **values)}"


def after_facing(take: Take, beat: Beat, action: events.Failed | events.Succeeded | events.Contested) -> None:
    """A loss uses up their nerve, and leaves only the pile."""
    against = getattr(action, "against", None)
    foe = against if isinstance(against, str) and against in undecided(take) else beat.foe
    if isinstance(action, events.Contested) and action.teller != "gm":
        win_round(take, beat.who, foe)
    else:
        take.state_that(take.words("last_word.lost.any", take.blanks(beat.who, foe)))
        take.plot.lost_nerve = True
    take.plot.agenda.insert(0, "last_word")


def last_chance(take: Take, who: str) -> Beat | None:
    return Beat(kind="last_chance", who=who, foe=undecided(take)[-1]) if for_sale(take) else None


def win_round(take: Take, who: str, name: str) -> None:
    """An ambush that is still short may be added to again."""
    plot, wanted = take.plot, aim(take)
    if wanted == "turn":
        plot.ambushers += [name] if name not in plot.ambushers else []
        plot.won_round.append(name)
    elif wanted == "blame":
        plot.patsy = name
    elif wanted:
        plot.holder, plot.has_a_way_out = "", wanted == "escape"
        plot.waits_outside = name if plot.has_a_way_out else ""
    plot.had_last_word = wanted != "turn" or shortfall(take) <= 0
    if wanted:
        take.state_that(take.words(f"last_word.won.{wanted}", take.blanks(who, name)))
