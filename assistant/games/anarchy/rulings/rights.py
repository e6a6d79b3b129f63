"""Who may make each move."""

from assistant.gamekit.commands import ANYONE, THE_GM, player_of
from assistant.storage.records import Right
from rules.anarchy import moves
from rules.anarchy.state import State
from rules.core import Move

_THE_PLAYERS = (
    *(moves.AddMember, moves.FillTrait, moves.FillRelationship, moves.NextScene, moves.Conflict, moves.Roll),
    *(moves.Use, moves.ProtectSecret, moves.Help, moves.CrossLine, moves.BowOut, moves.Flip),
)
_A_MEMBERS_SHEET = (moves.Edit, moves.Answer, moves.Trust, moves.Erase, moves.Rename)
_FOR_A_SIDE = (moves.Frame, moves.Stakes, moves.GiveFaces)
_CONSEQUENCES = (moves.GainTrait, moves.GainRelationship, moves.Deepen, moves.Shift, moves.Convert)


def right(move: Move, state: State) -> Right:
    """A move that is not named here is the GM's, and so is any that is made for one of the GM's characters."""
    if isinstance(move, _A_MEMBERS_SHEET) and move.who in state.members:
        return player_of(move.who)
    if isinstance(move, _FOR_A_SIDE) and move.who in state.members:
        return ANYONE
    if isinstance(move, _CONSEQUENCES):
        return _to_choose_for(move.who, state)
    return ANYONE if isinstance(move, _THE_PLAYERS) else THE_GM


def _to_choose_for(name: str, state: State) -> Right:
    """The winner picks the loser's setback."""
    choice = state.members[name].choice if name in state.members else None
    if not choice or choice.won:
        return ANYONE
    return player_of(choice.winner) if choice.winner in state.members else THE_GM
