"""Which part of the rules decides each move."""

from collections.abc import Callable
from typing import Any

from rules.collision import cast, death, events, moves, plot, problems, scenes, tricks
from rules.collision.refusals import Why, require_no_flashback
from rules.collision.state import State
from rules.core import Event, Move, require

DECIDERS: dict[type[Move], Callable[[State, Any], list[Event]]] = {
    moves.AddMain: cast.add_main,
    moves.AddSecondary: cast.add_secondary,
    moves.Employ: cast.employ,
    moves.MakeUntouchable: cast.make_untouchable,
    moves.Found: cast.found,
    moves.AddLink: cast.link,
    moves.Unlink: cast.unlink,
    moves.Rename: cast.rename,
    moves.Edit: cast.edit,
    moves.Remove: cast.remove,
    moves.SetTitle: plot.set_title,
    moves.SetIdea: plot.set_idea,
    moves.SetFact: plot.set_fact,
    moves.SetDowner: plot.set_downer,
    moves.SetThing: plot.set_thing,
    moves.SetTown: plot.set_town,
    moves.SetOpening: plot.set_opening,
    moves.SetComplication: plot.set_complication,
    moves.DropComplication: plot.drop_complication,
    moves.SetWant: plot.set_want,
    moves.SetSecret: plot.set_secret,
    moves.RevealSecret: plot.reveal_secret,
    moves.SetTwist: plot.set_twist,
    moves.AddNote: plot.add_note,
    moves.RevealTwist: plot.reveal_twist,
    moves.RevealNote: plot.reveal_note,
    moves.Fail: problems.fail,
    moves.Succeed: problems.succeed,
    moves.Conflict: problems.conflict,
    moves.Save: death.save,
    moves.Doom: death.doom,
    moves.Spare: death.spare,
    moves.Kill: death.kill,
    moves.DieInstead: death.die_instead,
    moves.TakeOver: scenes.take_over,
    moves.KeepThem: scenes.keep_them,
    moves.Meet: scenes.meet,
    moves.EndScene: scenes.end_scene,
    moves.FlipBack: scenes.flip_back,
    moves.WrapUp: scenes.wrap_up,
    moves.Unfreeze: tricks.unfreeze,
    moves.RollCall: tricks.roll_call,
    moves.RollCallBonus: tricks.switch_bonus,
    moves.ComesTrue: tricks.comes_true,
    **dict.fromkeys(moves.TrickMove.__subclasses__(), tricks.play_trick),
}


def decide(state: State, move: Move) -> list[Event]:
    require(not state.over, Why.GAME_OVER)
    if isinstance(move, moves.DeathMove):
        require_no_flashback(state)
    happened = DECIDERS[type(move)](state, move)
    if state.begun or isinstance(move, moves.SetupMove):
        return happened
    return [events.PlayBegan(), *happened]
