"""The downer, the GM's secrets, and the checklist of a complete setup."""

from rules.collision import events, moves
from rules.collision.refusals import Why
from rules.collision.state import State
from rules.core import Event, require

LINKED_SECONDARIES = 6
MOST_NOTES = 200


def checklist(state: State) -> dict[str, bool]:
    return {
        "main": bool(state.mains),
        "downer": bool(state.downer),
        "secondaries": len(linked_secondaries(state)) >= LINKED_SECONDARIES,
        "antagonist": state.antagonist is not None,
        "twist": state.twist is not None,
    }


def linked_secondaries(state: State) -> list[str]:
    on_the_map = {name for link in state.links for name in (link.source, link.target)}
    return [secondary.name for secondary in state.secondaries if secondary.name in on_the_map]


def set_title(state: State, move: moves.SetTitle) -> list[Event]:
    return [events.Titled(move.text)]


def set_downer(state: State, move: moves.SetDowner) -> list[Event]:
    return [events.DownerSet(move.text)]


def set_twist(state: State, move: moves.SetTwist) -> list[Event]:
    return [events.TwistSet(move.text)]


def add_note(state: State, move: moves.AddNote) -> list[Event]:
    require(len(state.notes) < MOST_NOTES, Why.TOO_MUCH_PREP, limit=MOST_NOTES, things="notes")
    return [events.NoteAdded(move.text)]


def reveal_twist(state: State, move: moves.RevealTwist) -> list[Event]:
    hidden = [state.twist.text] if state.twist and not state.twist.revealed else []
    require(hidden, Why.NOTHING_TO_REVEAL)
    return [events.TwistRevealed(text) for text in hidden]


def reveal_note(state: State, move: moves.RevealNote) -> list[Event]:
    hidden = {number: note.text for number, note in enumerate(state.notes, 1) if not note.revealed}
    require(move.number in hidden, Why.NOTHING_TO_REVEAL)
    return [events.NoteRevealed(move.number, hidden[move.number])]
