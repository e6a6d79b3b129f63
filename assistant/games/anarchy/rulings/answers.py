"""Answers to the table's questions."""

from contextlib import suppress

from assistant.gamekit.checklist import word_checklist
from assistant.gamekit.commands import Checklist, Coach, Query, ShowCast
from assistant.gamekit.game import Wording
from assistant.games.anarchy.display import documents, summary
from assistant.games.anarchy.language.commands import Odds, ShowSheet
from assistant.games.anarchy.rulings import coach
from assistant.language.words import series
from rules.anarchy import cell, odds
from rules.anarchy.dice import Pool
from rules.anarchy.pools import rating, side_pool
from rules.anarchy.refusals import Why
from rules.anarchy.state import State
from rules.core import Refusal, require

_MOST_WHAT_IFS = 4
_CHECKLIST = {
    "members": ("the members", "member Ruth body 2 intellect 4 wits 4"),
    "limits": ("a Limit and a Secret for each", "Ruth's limit: ..."),
    "anarchist": ("a fellow Anarchist", "anarchist Old Pike body 2 intellect 4 wits 3"),
    "official": ("an Official", "official Inspector Gaunt body 3 intellect 4 wits 4"),
    "goal": ("a goal", "goal: ..."),
}


def answer(query: Query, state: State) -> Wording:
    match query:
        case ShowCast():
            return Wording(
                documents.sheet(state).as_text() or 'Nobody yet. Say "prep" to make a cell, or see "help setup".'
            )
        case ShowSheet(who):
            return Wording("\n  ".join([who, *documents.member_lines(state.members[who])]))
        case Checklist():
            return word_checklist(cell.checklist(state), _CHECKLIST, _trust_to_give(state))
        case Odds():
            return _odds(state)
        case Coach() if state.sides and not state.is_locked:
            lines = [f"{summary.pools(state)}. These could be added:", *coach.what_can_be_added(state)]
            return Wording("\n".join([*lines, 'Or a side can cross the line or bow out. Then "odds", or "roll".']))
    lines = [f"{one.name}: {'TAKEN' if one.is_out else documents.standing(one)}" for one in state.members.values()]
    lines += [f"In conflict: {summary.pools(state)}." if state.sides else "", coach.next_step(state)]
    if isinstance(query, Coach) and state.active and not (state.sides or state.owed or state.farewells):
        lines.append(
            f'Say "next scene", or open a conflict, as in "{state.active[0].name} with wits against 3 order dice".'
        )
    return Wording("\n".join(filter(None, lines)))


def _trust_to_give(state: State) -> str:
    """The rules do not ask for it, but nobody can be helped without it."""
    wary = [one.name for one in state.active if not (one.is_tested or any(one.connections.values()))]
    others = [one.name for one in state.active if one.name not in wary[:1]]
    if not (wary and others):
        return ""
    return f'No trust has been given by {series(wary)}, so nobody can help them. Say "{wary[0]} trusts {others[0]} 2".'


def chances(state: State, boosted: str | None = None) -> odds.Odds:
    """With `boosted`, as if that side had one more Order die."""
    pools = [side_pool(state, side) + Pool(order=int(name == boosted)) for name, side in state.sides.items()]
    return odds.odds(tuple(pools), tuple(rating(state, side) for side in state.sides.values()))


def _odds(state: State) -> Wording:
    require(state.sides, Why.NO_CONFLICT)
    now = chances(state)
    wins = dict(zip(state.sides, now.win, strict=True))
    before = " (before any dice were read)" if any(side.faces for side in state.sides.values()) else ""
    lines = [f"To win{before}: {', '.join(f'{name} {chance:.1%}' for name, chance in wins.items())}."]
    lines.append(f"Order flavour: {now.order_flavour:.1%}.")
    builders = [name for name in state.sides if name in state.members and not state.is_locked]
    with suppress(Refusal):  # one more die may be too many to work out
        for name in builders[:_MOST_WHAT_IFS]:
            more = chances(state, boosted=name)
            win = more.win[list(state.sides).index(name)]
            lines.append(f"With one more Order trait, {name} wins {win:.1%}; Order flavour {more.order_flavour:.1%}.")
    return Wording("\n".join(lines), {"win": wins, "order_flavour": now.order_flavour})
