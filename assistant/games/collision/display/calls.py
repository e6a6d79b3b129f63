"""What the game is waiting for, from each player and from the GM."""

from assistant.games.collision.rulings import coach
from assistant.language.words import series
from assistant.storage.records import STORY
from assistant.story.moments import Moment
from rules.collision import events
from rules.collision.state import Character, State


def for_the_players(state: State) -> dict[str, str]:
    return {one.name: call for one in state.cast.values() if state.is_played(one) and (call := _call(state, one))}


def for_the_gm(now: Moment[State]) -> str:
    for event in () if STORY in now.narrations else now.events:
        if isinstance(event, events.Contested) and event.teller == "gm":
            return f"Yours to tell: how does it go for {event.who}?"
        if isinstance(event, events.Contested) and event.teller == "both":
            return f"A draw. Tell it together with {event.who}'s player."
    return ""


def _call(state: State, one: Character) -> str:
    if state.over:
        return "That's a wrap. The screenplay is under History."
    if one.status == "dead" and not state.in_the_past:
        return (
            f"{one.name} is dead, and you are still in the film. Spend the pile to take over a secondary, "
            f"play film tricks, or call a flashback, where {one.name} can act again."
        )
    if one.status == "doomed":
        savers = ["you" if name == one.name else name for name in coach.savers(state, one.name)]
        return f"You are doomed, and die when the scene ends. Only {series([*savers, 'the GM'], 'or')} can stop it."
    if saveable := [name for name in state.named("doomed") if one.name in coach.savers(state, name)]:
        return f"You could save {series(saveable, 'or')}, until the scene ends."
    if state.scene.rigged and one.is_main:
        return f"The table is playing {series(state.scene.rigged)}. A move of {one.name}'s would hand them back."
    return ""
