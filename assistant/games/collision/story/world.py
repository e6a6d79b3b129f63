"""What an LLM is told of the cast and the map: those nearest to the moment, however large the game."""

from collections.abc import Sequence
from typing import Any

from assistant.games.collision.story.blanks import clause
from assistant.language.names import name_index
from assistant.story.brief import clipped
from assistant.story.moments import Story
from rules.collision.state import State

_MOST_CAST, _MOST_LINKS, _MOST_NOTES = 10, 6, 2
_LONGEST_LINK = 120


def context(
    story: Story[State], who: str | None, foe: str | None, named: Sequence[str] = (), target: str = ""
) -> dict[str, Any]:
    """For prompts/collision/world.jinja."""
    state = story.state
    central = [name for name in (who, foe, target, *named, *story.memory.scene.cast[::-1]) if name in state.cast]
    links = [link for link in state.links if link.source in central or link.target in central][-_MOST_LINKS:]
    near = [*central, state.antagonist, *(name for link in links for name in (link.source, link.target)), *state.cast]
    dead = the_dead(state, who)
    return {
        "who": who,
        "foe": foe,
        "target": target,
        "time": state.scene.time,
        "downer": clipped(state.downer),
        "twist": clipped(state.twist.text if state.twist else ""),
        "known": [clipped(note.text, _LONGEST_LINK) for note in state.notes[-_MOST_NOTES:]],
        "antagonist": state.antagonist,
        "cast": [state.cast[name] for name in dict.fromkeys(near) if name and name not in dead][:_MOST_CAST],
        "links": [clipped(clause(link), _LONGEST_LINK) for link in links],
        "dead": dead[-_MOST_CAST:],
    }


def the_dead(state: State, apart_from: str | None) -> tuple[str, ...]:
    """In the past, they are up and about."""
    return () if state.in_the_past else tuple(name for name in state.named("dead") if name != apart_from)


def mentioned(state: State, text: str) -> list[str]:
    return name_index(tuple(state.cast)).mentioned(text) if text else []
