"""What the game is waiting for, from each player and from the GM."""

from collections.abc import Sequence
from dataclasses import dataclass

from assistant.games.collision.rulings import coach
from assistant.language.words import series
from assistant.storage.records import STORY
from assistant.story.moments import Moment
from rules.collision import events
from rules.collision.state import Character, State

_NARRATED, _ONLY_TOLD = ("voice_over", "outline"), ("slow_mo", "montage", "black_and_white")  # tricks
_A_WRAP = "That's a wrap. The screenplay is under History, in the menu."


@dataclass(frozen=True)
class Untold:
    """A move that has no story yet, and who may give it one."""

    step: int
    tellers: list[str]
    gm: bool
    can_be_narrated: bool


def for_the_players(state: State) -> dict[str, str]:
    return {one.name: call for one in state.cast.values() if state.is_played(one) and (call := _call(state, one))}


def for_the_gm(now: Moment[State]) -> str:
    if now.after.over:
        return _A_WRAP
    if contest := _the_gms_to_tell(now):
        if contest.teller == "both":
            return f"A draw. Tell it together with {contest.who}'s player."
        return f"Yours to tell: how does it go for {contest.who}?"
    if now.after.mains and not (now.after.begun or now.memory.scene.heading or now.memory.scene.lines):
        return "Open the film: say where we are, and what is in the crew's way. Secrets has your prep."
    return ""


def untold(moments: Sequence[Moment[State]]) -> list[Untold]:
    everyone = (
        Untold(one.id, _tellers(one), _the_gms_to_tell(one) is not None, _has_a_narrator(one)) for one in moments
    )
    return [one for one in everyone if one.tellers or one.gm]


def _tellers(now: Moment[State]) -> list[str]:
    """The characters whose players may tell the move, if nobody has."""
    if STORY in now.narrations or now.facts.get("narrator") == "gm":
        return []
    if any(one.trick in _NARRATED + _ONLY_TOLD and not one.gm for one in _tricks(now)):
        return [one.name for one in now.after.cast.values() if now.after.is_played(one)]
    return [now.facts["who"]] if now.facts.get("who") else []


def _has_a_narrator(now: Moment[State]) -> bool:
    return not any(one.trick in _ONLY_TOLD for one in _tricks(now))


def _tricks(now: Moment[State]) -> list[events.TrickPlayed]:
    return [event for event in now.events if isinstance(event, events.TrickPlayed)]


def _the_gms_to_tell(now: Moment[State]) -> events.Contested | None:
    contests = (event for event in now.events if isinstance(event, events.Contested) and event.teller != "player")
    return None if STORY in now.narrations else next(contests, None)


def _call(state: State, one: Character) -> str:
    if state.over:
        return _A_WRAP
    if one.status == "dead" and not state.in_the_past:
        if state.scene.rigged:
            return f"{one.name} is dead, but you can play whoever the table has taken over."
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
    if not state.begun:
        return "Say what you try, and choose how it goes. Failing earns the misfortune that buys the rest."
    return ""
