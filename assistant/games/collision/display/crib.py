"""What the GM plays the secondaries from."""

from rules.collision.state import State


def crib(state: State) -> list[str]:
    lines = {"Everybody is after": state.thing, "The town": state.town}
    lines |= {f"{one.name} wants": one.want for one in state.secondaries if one.status != "dead"}
    return [f"{label}: {text}" for label, text in lines.items() if text]
