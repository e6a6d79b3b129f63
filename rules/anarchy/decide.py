"""Which part of the rules decides each move."""

from collections.abc import Callable
from typing import Any

from rules.anarchy import cell, choices, conflicts, moves, rolling, scenes
from rules.anarchy.refusals import Why
from rules.anarchy.state import State
from rules.core import Event, Move, require

DECIDERS: dict[type[Move], Callable[[State, Any], list[Event]]] = {
    moves.AddMember: cell.add_member,
    moves.AddNpc: cell.add_npc,
    moves.Edit: cell.edit,
    moves.Answer: cell.answer,
    moves.Trust: cell.trust,
    moves.FillTrait: cell.fill_trait,
    moves.FillRelationship: cell.fill_relationship,
    moves.Erase: cell.erase,
    moves.Rename: cell.rename,
    moves.Remove: cell.remove,
    moves.SetIdea: cell.set_idea,
    moves.SetFact: cell.set_fact,
    moves.AddNote: cell.add_note,
    moves.SetGoal: cell.set_goal,
    moves.SetTitle: cell.set_title,
    moves.NextScene: scenes.next_scene,
    moves.Frame: scenes.frame,
    moves.NewSession: scenes.new_session,
    moves.Conflict: conflicts.open_conflict,
    moves.Stakes: conflicts.set_stakes,
    moves.Use: conflicts.use,
    moves.ProtectSecret: conflicts.protect_secret,
    moves.Help: conflicts.help_out,
    moves.CrossLine: conflicts.cross_line,
    moves.BowOut: conflicts.bow_out,
    moves.GiveFaces: rolling.give_faces,
    moves.Roll: rolling.roll,
    moves.GainTrait: choices.gain_trait,
    moves.GainRelationship: choices.gain_relationship,
    moves.Deepen: choices.deepen,
    moves.Shift: choices.shift,
    moves.Convert: choices.convert,
    moves.Flip: choices.flip,
}


def decide(state: State, move: Move) -> list[Event]:
    is_a_last_farewell = state.farewells and isinstance(move, moves.NextScene | moves.Frame)
    require(not state.over or is_a_last_farewell, Why.GAME_OVER)
    return DECIDERS[type(move)](state, move)
