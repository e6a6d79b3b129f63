"""The downer, the GM's secrets, and the checklist of a complete setup."""

from rules.collision import events, moves
from rules.collision.refusals import Why, secondary
from rules.collision.state import State
from rules.core import Event, require

LINKED_SECONDARIES = 6
MOST_NOTES = 200
MOST_COMPLICATIONS = 40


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


def set_idea(state: State, move: moves.SetIdea) -> list[Event]:
    return [events.IdeaSet(move.text)]


def set_fact(state: State, move: moves.SetFact) -> list[Event]:
    return [events.FactSet(move.about, move.text)]


def set_title(state: State, move: moves.SetTitle) -> list[Event]:
    return [events.Titled(move.text)]


def set_downer(state: State, move: moves.SetDowner) -> list[Event]:
    return [events.DownerSet(move.text)]


def set_thing(state: State, move: moves.SetThing) -> list[Event]:
    return [events.ThingSet(move.text)]


def set_town(state: State, move: moves.SetTown) -> list[Event]:
    return [events.TownSet(move.text)]


def set_opening(state: State, move: moves.SetOpening) -> list[Event]:
    return [events.OpeningSet(move.text)]


def set_complication(state: State, move: moves.SetComplication) -> list[Event]:
    following = len(state.complications) + 1
    number = following if move.number is None else move.number
    require(1 <= number <= following, Why.NO_COMPLICATION, number=number)
    require(number <= MOST_COMPLICATIONS, Why.TOO_MUCH_PREP, limit=MOST_COMPLICATIONS, things="complications")
    return [events.ComplicationSet(number, move.text)]


def drop_complication(state: State, move: moves.DropComplication) -> list[Event]:
    require(1 <= move.number <= len(state.complications), Why.NO_COMPLICATION, number=move.number)
    return [events.ComplicationDropped(move.number)]


def set_want(state: State, move: moves.SetWant) -> list[Event]:
    return [events.WantSet(secondary(state, move.name).name, move.text)]


def set_secret(state: State, move: moves.SetSecret) -> list[Event]:
    return [events.SecretSet(secondary(state, move.name).name, move.text)]


def reveal_secret(state: State, move: moves.RevealSecret) -> list[Event]:
    hidden = {name: secret.text for name, secret in state.secrets.items() if not secret.revealed}
    require(move.name in hidden, Why.NOTHING_TO_REVEAL)
    return [events.SecretRevealed(move.name, hidden[move.name])]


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
