"""Succeeding, failing and conflicts."""

from math import ceil

from rules.collision import events, moves
from rules.collision.chart import DEGREES, is_lethal
from rules.collision.refusals import Why, character, require_no_flashback, require_not_dead
from rules.collision.state import Character, State
from rules.core import Event, Incomplete, Refusal, require

VINEGAR_PER_PISS = 5


def fail(state: State, move: moves.Fail) -> list[Event]:
    require(move.degree in DEGREES, Why.OFF_THE_CHART, degree=move.degree)
    actor = _actor(state, move.who)
    return [*_action_starts(state, actor), *_failure(state, actor, move.degree, move.fight, None, move.doing)]


def succeed(state: State, move: moves.Succeed) -> list[Event]:
    actor = _actor(state, move.who)
    return [*_action_starts(state, actor), events.Succeeded(actor.name if actor else None, move.doing)]


def conflict(state: State, move: moves.Conflict) -> list[Event]:
    _refuse_the_gm_starting_it(state, move)
    actor = _actor(state, move.who)
    if actor is None:
        raise Incomplete(Why.WHOSE_MOVE, "who", possible_owners(state))
    opposing = _opposing_vinegar(state, actor, move.against)
    if move.choice == "fail":
        require(not move.piss, Why.PISS_ON_A_FAILURE, name=actor.name, against=move.against)
        outcome = _failure(state, actor, opposing, move.fight, move.against, move.doing)
    else:
        outcome = [_contest(state, actor, opposing, move)]
    return [*_action_starts(state, actor), *outcome]


def possible_owners(state: State) -> list[str]:
    """Who a move with no name might belong to."""
    played = state.scene.rigged or [main.name for main in state.mains]
    return [name for name in played if state.cast[name].status == "alive"]


def piss_to_reach(vinegar: int, target: int) -> int:
    return max(0, ceil((target - vinegar) / VINEGAR_PER_PISS))


def _actor(state: State, who: str | None) -> Character | None:
    if who is None:
        owners = possible_owners(state)
        return state.cast[owners[0]] if len(owners) == 1 else None
    actor = character(state, who)
    if not state.in_the_past:
        require_not_dead(actor)
        require(actor.status != "doomed", Why.IS_DOOMED, name=who)
    require(state.is_played(actor), Why.GM_NEVER_FAILS, name=who)
    return actor


def _action_starts(state: State, actor: Character | None) -> list[Event]:
    """Any action ends a freeze frame, and a main's sends the played secondaries back to the GM."""
    happened: list[Event] = []
    if actor and actor.is_main and state.scene.rigged:
        happened.append(events.HandedBack(state.scene.rigged))
    if state.scene.frozen:
        happened.append(events.Unfroze())
    return happened


def _refuse_the_gm_starting_it(state: State, move: moves.Conflict) -> None:
    if move.who is None or isinstance(move.against, int):
        return
    starter, victim = character(state, move.who), opponent(state, move.against)
    if starter.status != "dead" and not state.is_played(starter) and state.is_played(victim):
        raise Refusal(Why.GM_STARTS_IT, name=starter.name, victim=victim.name)


def opponent(state: State, name: str) -> Character:
    return state.leaders.get(name) or character(state, name)


def _opposing_vinegar(state: State, actor: Character, against: str | int) -> int:
    if isinstance(against, int):
        require(against in DEGREES, Why.BAD_VINEGAR, vinegar=against)
        return against
    foe = opponent(state, against)
    if not state.in_the_past:
        require_not_dead(foe)
    # A main's move has already handed the played secondaries back.
    played = foe.is_main if actor.is_main else state.is_played(foe)
    require(not played, Why.BOTH_PLAYED, name=actor.name, opponent=foe.name)
    return foe.vinegar


def _failure(
    state: State, actor: Character | None, degree: int, fight: bool, against: str | int | None, doing: str
) -> list[Event]:
    counts = state.scene.time != "flashback"
    failed = events.Failed(actor.name if actor else None, degree, fight, degree if counts else 0, against, doing)
    if not (counts and is_lethal(degree, fight) and actor and actor.status == "alive"):
        return [failed]
    return [failed, events.Doomed(actor.name, in_a_blast=not fight) if actor.is_main else events.Died(actor.name)]


def _contest(state: State, actor: Character, opposing: int, move: moves.Conflict) -> Event:
    vinegar = actor.vinegar + VINEGAR_PER_PISS * move.piss
    if move.piss:
        require_no_flashback(state)
        require(actor.is_main, Why.MAINS_ONLY, name=actor.name)
        require(0 < move.piss <= actor.piss, Why.NOT_ENOUGH_PISS, name=actor.name, cost=move.piss, piss=actor.piss)
        draw, win = piss_to_reach(actor.vinegar, opposing), piss_to_reach(actor.vinegar, opposing + 1)
        require(
            vinegar >= opposing,
            Why.PISS_FALLS_SHORT,
            name=actor.name,
            against=move.against,
            vinegar=vinegar,
            opposing=opposing,
            draw=draw,
            win=win,
            piss=actor.piss,
        )
    teller: events.Teller = "both" if vinegar == opposing else "gm"
    if vinegar > opposing or state.scene.time == "flashback":
        teller = "player"
    return events.Contested(actor.name, move.against, vinegar, opposing, move.piss, move.fight, teller, move.doing)
