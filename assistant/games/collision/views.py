"""The state as it is shown."""

from dataclasses import replace

from assistant.language.words import series
from assistant.table.records import Json
from rules.collision.state import Character, Note, State


def public(state: State) -> State:
    """An allow-list: a field added to the state stays out of every feed, export and prompt until it is named here."""
    shown = (
        *("title", "cast", "antagonist", "links", "downer", "roll_call_pays", "begun", "over", "earned", "spent"),
        *("scene_number", "scenes", "tricks_used", "gm_outlined", "in_the_blast"),
    )
    twist = state.twist and (state.twist if state.twist.revealed else Note(""))  # that there is one is no secret
    notes = tuple(note for note in state.notes if note.revealed)
    return replace(State(**{name: getattr(state, name) for name in shown}), twist=twist, notes=notes)


def summary(state: State) -> Json:
    return {
        "pile": state.pile,
        "scene": state.scene_number,
        "time": state.scene.time,
        "frozen": state.scene.frozen,
        "silent": state.scene.silent,
        "rigged": list(state.scene.rigged),
        "over": state.over,
        "cast": {name: _scores(character) for name, character in state.cast.items()},
    }


def title(state: State) -> str:
    return state.title or "An untitled caper"


def banner(state: State) -> str:
    depth = len(state.scenes) - 1
    parts = [
        f"pile {state.pile}",
        f"scene {state.scene_number}",
        state.in_the_past and state.scene.time.upper() + (f" ({depth} deep)" if depth > 1 else ""),
        state.scene.frozen and "FROZEN",
        state.scene.silent and "black and white",
        state.scene.rigged and f"rigged: {series(state.scene.rigged)}",
        state.named("doomed") and f"DOOMED: {series(state.named('doomed'))}",
        state.over and "THE END",
    ]
    return " · ".join(str(part) for part in parts if part)


def opponent(against: str | int) -> str:
    return against if isinstance(against, str) else f"vinegar {against}"


def _scores(character: Character) -> Json:
    piss = {"piss": character.piss} if character.is_main else {}
    return {"status": character.status, "vinegar": character.vinegar, **piss}


def secrets(state: State) -> list[str]:
    labelled = {"Twist": state.twist, **{f"Note {number}": note for number, note in enumerate(state.notes, 1)}}
    return [f"{label}{' (revealed)' if note.revealed else ''}: {note.text}" for label, note in labelled.items() if note]
