"""The state as it is shown."""

from assistant.language.words import series
from assistant.storage.records import Json
from rules.collision.state import Character, State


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
