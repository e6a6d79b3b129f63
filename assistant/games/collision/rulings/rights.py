"""Who may make each move, and whose an unnamed one is."""

from collections.abc import Callable
from dataclasses import replace

from assistant.gamekit.commands import ANYONE, THE_GM, player_of
from assistant.language.words import keys
from assistant.storage.records import Intent, Right
from rules.collision import RULES, events, moves, problems
from rules.collision.state import State
from rules.core import Move

_THE_PLAYERS = (
    *(moves.Fail, moves.Succeed, moves.Conflict, moves.Save, moves.DieInstead),
    *(moves.TakeOver, moves.KeepThem, moves.Meet, moves.EndScene, moves.FlipBack, moves.Unfreeze),
    *(moves.AddMain, moves.RollCall, moves.ComesTrue),
)
_DEATHS = (events.Doomed, events.Died)


def right(move: Move, state: State) -> Right:
    """A move that is not named here is the GM's."""
    match move:
        case moves.TrickMove(gm=False):
            return ANYONE
        case moves.Rename(name) | moves.Edit(name) if name in state.cast and state.cast[name].is_main:
            return player_of(name)
    return ANYONE if isinstance(move, _THE_PLAYERS) else THE_GM


def as_intended(move: Move, intent_of: Callable[[str | None], Intent | None], state: State) -> Move:
    """A move with no description takes its attempt from the story, and its owner too unless that would doom them."""
    if not isinstance(move, moves.Fail | moves.Succeed | moves.Conflict) or move.doing:
        return move
    intent = intent_of(move.who)
    if not intent or (intent.who and not move.who and intent.who not in problems.possible_owners(state)):
        return move
    is_about_something_else = isinstance(move, moves.Conflict) and set(keys(intent.doing)).isdisjoint(
        keys(str(move.against))
    )
    meant = replace(move, who=move.who or intent.who, doing="" if is_about_something_else else intent.doing)
    kills = RULES.allows(state, meant) and any(isinstance(one, _DEATHS) for one in RULES.decide(state, meant))
    return replace(meant, who=move.who) if kills else meant


def claim(move: Move, character: str, state: State) -> Move:
    """While the players run secondaries, an unnamed move is theirs: giving it to a main would hand them back."""
    if not isinstance(move, moves.Fail | moves.Succeed | moves.Conflict | moves.Save) or move.who:
        return move
    is_off_stage = state.scene.rigged and character not in state.scene.rigged and not isinstance(move, moves.Save)
    return move if is_off_stage else replace(move, who=character)
