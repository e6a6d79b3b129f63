"""What a narrator is told about a moment of the game."""

from dataclasses import replace

import prompts
from assistant.story.brief import Brief, Demands, Page, Task, clipped
from assistant.story.moments import Story
from rules.anarchy import choices, events
from rules.anarchy.state import OPPOSITION, Side, State
from rules.core import Event

CONFLICTS, MOMENTS = "anarchy/phrasebook/conflicts", "anarchy/phrasebook/moments"
_MOST_PEOPLE = 8


def brief(story: Story[State]) -> Brief | None:
    return next(filter(None, (_brief(event, story) for event in story.now.events)), None)


def complication(story: Story[State]) -> Brief:
    return _moment(MOMENTS, "complication", story, _anyone(story))


def suggestion(kind: str, story: Story[State], who: str | None) -> Brief:
    state = story.state
    if kind != "trait":
        return _moment(
            MOMENTS, kind, story, who or next(iter(state.farewells if kind == "farewell" else ()), _anyone(story))
        )
    who = who or next(iter(state.owed), _anyone(story))
    choice = state.members[who].choice if who else None
    return _moment(
        MOMENTS,
        f"trait_{choices.colour_of(choice) if choice else 'anarchy'}",
        story,
        who,
        choice.attribute if choice else None,
    )


def _brief(event: Event, story: Story[State]) -> Brief | None:
    match event:
        case events.Settled():
            return _conflict(event, story)
        case events.BowedOut(who):
            return _moment(MOMENTS, "bowing_out", story, who)
        case events.SceneFramed(framer, farewell=True):
            return replace(_moment(MOMENTS, "farewell", story, framer), unasked=True)
        case events.SceneFramed(framer, colour):
            star = framer if framer in story.state.members else _anyone(story)
            return _moment(MOMENTS, "colour" if colour else "opening", story, star)
    return None


def _conflict(settled: events.Settled, story: Story[State]) -> Brief:
    """Told from the side of the member who won, or else of the first who lost."""
    state = story.state
    winner_first = sorted(state.last_sides, key=lambda side: side.name != settled.winner)
    ours = next(side for side in winner_first if side.name in state.members)
    theirs = next(side for side in winner_first if side is not ours)
    won = ours.name == settled.winner
    kind = f"{'rift' if theirs.name in state.members else 'won' if won else 'lost'}_{settled.flavour}"
    told = _moment(
        CONFLICTS,
        kind,
        story,
        ours.name,
        ours.attribute,
        ours,
        "the state" if theirs.name == OPPOSITION else theirs.name,
    )
    stakes = Page(
        CONFLICTS, "stakes_won" if won else "stakes_lost", {"who": ours.name, "stakes": ours.stakes.rstrip(".")}
    )
    return replace(
        told, unasked=True, coda=stakes if ours.stakes else None, demands=replace(told.demands, failure=not won)
    )


def _anyone(story: Story[State]) -> str | None:
    return story.rng.choice(story.state.active).name if story.state.active else None


def _moment(
    book: str,
    kind: str,
    story: Story[State],
    who: str | None,
    topic: str | None = None,
    side: Side | None = None,
    foe: str = "",
) -> Brief:
    state, someone = story.state, story.state.members.get(who or "")
    npcs = [npc for npc in state.npcs.values() if npc.name != foe]
    candidates = {
        "who": [who or "our comrade"],
        "foe": [foe] if foe else [],
        "helper": list(side.helpers) if side else [],
        "official": [npc.name for npc in npcs if npc.kind == "official"],
        "comrade": [npc.name for npc in npcs if npc.kind == "anarchist"],
        "loved": [name for name in someone.relationships if name != foe] if someone else [],
        "goal": [state.goal.rstrip(".")] if 0 < len(state.goal) <= 160 else [],
    }
    fills = {name: story.rng.choice(options) for name, options in candidates.items() if options}
    told_of = ("job", "method", "limit", "secret" if side and side.protects_secret else None)
    context = {
        "task": prompts.load("anarchy/tasks", dict[str, Task])[kind],
        "who": who,
        "foe": foe,
        "goal": clipped(state.goal),
        "about": {key: clipped(text) for key, text in someone.answers.items() if key in told_of} if someone else {},
        "people": [f"{npc.name}, {npc.kind}" for npc in npcs[:_MOST_PEOPLE]],
        "taken": [one.name for one in state.members.values() if one.is_out and one.name != who][:_MOST_PEOPLE],
        "attribute": topic,
        "stakes": clipped(side.stakes) if side else "",
        "used": [*side.traits, *side.relationships, *side.helpers][:_MOST_PEOPLE] if side else [],
        "crossed": bool(side and side.has_crossed),
        "so_far": story.so_far(),
    }
    demands = Demands(subject=who, subject_dies=False if who and kind != "farewell" else None)
    return Brief("anarchy", context, Page(book, kind, fills, topic), demands)
