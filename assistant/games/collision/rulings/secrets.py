"""What the GM keeps from the players."""

from dataclasses import replace

from assistant.story.moments import Secrecy
from rules.collision import events
from rules.collision.state import Note, State


def public(state: State) -> State:
    """An allow-list: a field added to the state stays out of every feed, export and prompt until it is named here."""
    shown = (
        *("title", "cast", "antagonist", "links", "downer", "roll_call_pays", "begun", "over", "earned", "spent"),
        *("scene_number", "scenes", "tricks_used", "gm_outlined", "in_the_blast"),
    )
    twist = state.twist and (state.twist if state.twist.revealed else Note(""))  # that there is one is no secret
    notes = tuple(note for note in state.notes if note.revealed)
    return replace(State(**{name: getattr(state, name) for name in shown}), twist=twist, notes=notes)


def listed(state: State) -> list[str]:
    labelled = {"Twist": state.twist, **{f"Note {number}": note for number, note in enumerate(state.notes, 1)}}
    return [f"{label}{' (revealed)' if note.revealed else ''}: {note.text}" for label, note in labelled.items() if note]


def unrevealed(state: State) -> list[str]:
    return [note.text for note in (state.twist, *state.notes) if note and not note.revealed]


SECRECY = Secrecy(public, lambda event: isinstance(event, events.SECRETS), listed, unrevealed)
