"""What the table can do now. The rules are asked; nothing here knows a price of its own."""

from dataclasses import replace

from assistant.games.collision.rulings.chart import words
from assistant.language.words import series
from rules.collision import RULES, chart, moves, problems, tricks
from rules.collision.death import PISS_TO_SAVE_ANOTHER, PISS_TO_SURVIVE
from rules.collision.state import Character, State
from rules.core import Move, Refusal

_MOST_LISTED = 12
TRICKS = [trick() for trick in moves.TrickMove.__subclasses__()]


def advise(state: State) -> str:
    if state.over:
        return 'The game is over. "undo" would reopen it.'
    now = _purchases(state)
    soon = [purchase for purchase in _purchases(replace(state, earned=state.earned + 2)) if purchase not in now]
    sections = {
        "Doomed": [_rescue(state, name) for name in state.named("doomed")],
        f"The pile of {state.pile} buys": now or ["nothing yet: fail at something"],
        "Two more would buy": soon or ["nothing new"],
        "Tricks that earn": _earners(state),
        "Losing a fight is fatal against": _killers(state) or ["nobody"],
    }
    lines = [f"{heading}: {_few(items)}." for heading, items in sections.items() if items]
    fighters = [state.cast[name] for name in problems.possible_owners(state)][:_MOST_LISTED]
    return "\n".join([*lines, *filter(None, (_prospects(state, fighter) for fighter in fighters))])


def savers(state: State, name: str) -> list[str]:
    """The mains who could save this one now, the one in danger included."""
    return [main.name for main in state.mains if RULES.allows(state, moves.Save(main.name, name))]


def trick_name(move: moves.TrickMove) -> str:
    return str(words().tricks[move.trick].name).lower()


def opponents(state: State) -> list[Character]:
    standing = (one for one in state.secondaries if one.status != "dead" or state.in_the_past)
    return sorted((one for one in standing if not state.is_played(one)), key=lambda one: one.vinegar)


def _pile_change(state: State, move: Move) -> int:
    """0 for a move that would be refused."""
    try:
        return RULES.play(state, move).pile - state.pile
    except Refusal:
        return 0


def _purchases(state: State) -> list[str]:
    offers: dict[Move, str] = {move: trick_name(move) for move in TRICKS}
    offers[moves.KeepThem()] = "keeping them"
    offers |= {moves.TakeOver(one.name): one.name for one in opponents(state) if one.vinegar <= state.pile}
    return [f"{label} ({-change})" for move, label in offers.items() if (change := _pile_change(state, move)) < 0]


def _earners(state: State) -> list[str]:
    earners = []
    for move in TRICKS:
        if (change := _pile_change(state, move)) > 0:
            left = f", {tricks.uses_left(state, move.trick)} left" if move.trick in tricks.USES_A_GAME else ""
            earners.append(f"{trick_name(move)} (+{change}{left})")
    return earners


def _killers(state: State) -> list[str]:
    if state.scene.time == "flashback":
        return []
    return [f"{one.name} ({one.vinegar})" for one in opponents(state) if chart.is_lethal(one.vinegar, fight=True)]


def _prospects(state: State, fighter: Character) -> str:
    if state.scene.time == "flashback" or not (foes := opponents(state)):
        return ""
    needs = {foe.name: problems.piss_to_reach(fighter.vinegar, foe.vinegar + 1) for foe in foes}
    beaten = [f"{name}{f' ({piss} piss)' if piss else ''}" for name, piss in needs.items() if piss <= fighter.piss]
    return f"{fighter.name} can beat {_few(beaten) or 'nobody'}."


def _rescue(state: State, name: str) -> str:
    ways = [
        f"{saver} for {PISS_TO_SURVIVE if saver == name else PISS_TO_SAVE_ANOTHER} piss"
        for saver in savers(state, name)
    ]
    return f"{name}, who can be saved by {series(ways, 'or') or 'the GM alone'}"


def _few(items: list[str]) -> str:
    rest = len(items) - _MOST_LISTED
    return series(items if rest <= 0 else [*items[:_MOST_LISTED], f"{rest} more"])
