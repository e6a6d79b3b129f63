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
        *("thing", "town", "facts", "opening", "complications"),  # the solo GM tells these, and no player sees them
    )
    twist = state.twist and _veiled(state.twist)
    secrets = {name: _veiled(secret) for name, secret in state.secrets.items()}
    notes = tuple(note for note in state.notes if note.revealed)
    return replace(State(**{name: getattr(state, name) for name in shown}), twist=twist, secrets=secrets, notes=notes)


def _veiled(note: Note) -> Note:
    """That there is one is no secret."""
    return note if note.revealed else Note("")


def listed(state: State) -> list[str]:
    labelled = {
        "Twist": state.twist,
        **{f"{name}'s secret": secret for name, secret in state.secrets.items()},
        "Opening": Note(state.opening) if state.opening else None,
        **{f"Complication {number}": Note(text) for number, text in enumerate(state.complications, 1)},
        **{f"Note {number}": note for number, note in enumerate(state.notes, 1)},
    }
    return [f"{label}{' (revealed)' if note.revealed else ''}: {note.text}" for label, note in labelled.items() if note]


def unrevealed(state: State) -> list[str]:
    return [note.text for note in (state.twist, *state.notes, *state.secrets.values()) if note and not note.revealed]


SECRECY = Secrecy(public, lambda event: isinstance(event, events.SECRETS), listed, unrevealed)
