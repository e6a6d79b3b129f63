"""The state as it is shown."""

from assistant.language.words import series
from assistant.storage.records import Json
from rules.anarchy.pools import side_pool
from rules.anarchy.state import Member, State


def summary(state: State) -> Json:
    return {
        "owed": state.owed,
        "sides": {name: str(side_pool(state, side)) for name, side in state.sides.items()},
        "scene": state.scene.number,
        "over": state.over,
        "cast": {name: _sheet(someone, state) for name, someone in state.members.items()},
    }


def title(state: State) -> str:
    return state.title or "An unnamed cell"


def banner(state: State) -> str:
    parts = [
        f"{'colour ' if state.scene.is_colour else ''}scene {state.scene.number}"
        if state.scene.framer
        else f"session {state.session}",
        state.members and f"Anarchy left: {anarchy_left(state)}",
        state.sides and pools(state),
        state.owed and f"OWED: {series(state.owed)}",
        state.over and "THE END",
    ]
    return " · ".join(str(part) for part in parts if part)


def anarchy_left(state: State) -> str:
    return ", ".join(f"{one.name} {'TAKEN' if one.is_out else one.anarchy_left}" for one in state.members.values())


def pools(state: State) -> str:
    return " against ".join(f"{name} {side_pool(state, side)}" for name, side in state.sides.items())


def _sheet(someone: Member, state: State) -> Json:
    return {
        "status": "out" if someone.is_out else "active",
        **{attribute.value: str(pool) for attribute, pool in someone.attributes.items()},
        "crossings": someone.crossings,
        "traits": {name: colour.value for name, colour in someone.traits.items()},
        "relationships": {name: str(pool) for name, pool in someone.relationships.items()},
        "connections": {name: someone.connections.get(name, 0) for name in state.members if name != someone.name},
    }


def why_changed(state: State, name: str) -> str:
    """Why a side of the open conflict did not start with the pool on its sheet, if it did not."""
    someone, side = state.members.get(name), state.sides.get(name)
    if not (someone and side):
        return ""
    shift = someone.shifts.get(side.attribute, 0)
    shifted = ["a die up from a win" if shift > 0 else "a die down from a setback"] if shift else []
    return ", and ".join([*shifted, *(["halved for crossing the line"] if someone.is_halved else [])])
