"""What the GM puts pressure on, and with whom."""

from assistant.games.anarchy.display.documents import scores
from rules.anarchy.state import State


def crib(state: State) -> list[str]:
    lines = {"The goal": state.goal}
    for one in state.active:
        lines[f"{one.name}'s Limit"] = one.answers.get("limit", "")
        lines[f"{one.name}'s Secret"] = one.answers.get("secret", "")
    lines |= {npc.name: f"{npc.kind}; {scores(npc.attributes)}" for npc in state.npcs.values()}
    return [f"{label}: {text}" for label, text in lines.items() if text]
