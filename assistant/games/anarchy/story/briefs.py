"""Which moments of the game can be told, and what a narrator is asked for at each."""

from dataclasses import replace
from random import Random
from typing import Any

import prompts
from assistant.games.anarchy.story import stakes
from assistant.language import attempts
from assistant.storage.records import OPENING, Placed, Prose
from assistant.story import threads
from assistant.story.brief import Brief, Choices, Demands, Task, clipped, page
from assistant.story.lines import Blanks, lines
from assistant.story.memory import OpenThread
from assistant.story.moments import Story
from rules.anarchy import events
from rules.anarchy.choices import colour_of
from rules.anarchy.state import Side, State
from rules.core import Event

CALLBACKS, CONFLICTS = "anarchy/phrasebook/callbacks", "anarchy/phrasebook/conflicts"
MOMENTS, STAKES = "anarchy/phrasebook/moments", "anarchy/phrasebook/stakes"
_MOST_PEOPLE = 8
_LONGEST_GOAL = 160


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
        f"trait_{colour_of(choice) if choice else 'anarchy'}",
        story,
        who,
        choice.attribute if choice else None,
    )


def _brief(event: Event, story: Story[State]) -> Brief | None:
    match event:
        case events.Settled():
            return _conflict(event, replace(story, memory=story.now.memory_before))
        case events.BowedOut(who):
            return _moment(MOMENTS, "bowing_out", story, who)
        case events.SceneFramed(framer, farewell=True):
            return replace(_moment(MOMENTS, "farewell", story, framer), unasked=True)
        case events.SceneFramed(framer, colour):
            return _opening(story, framer if framer in story.state.members else _anyone(story), colour)
    return None


def _opening(story: Story[State], star: str | None, is_colour: bool) -> Brief:
    """Only an offer: if the table sets the scene somewhere else, it is dropped."""
    given = next((one.place for one in story.now.passages if isinstance(one, Placed)), "")
    places = [line.source for line in lines(STAKES, "place") if not story.tone.forbids(line.source)] or [
        "the safe house"
    ]
    place = given or Random(story.seed).sample(places, len(places))[story.state.scene.number % len(places)]
    memory = replace(story.memory, scene=replace(story.memory.scene, place="" if is_colour else place, lines=()))
    told = _moment(MOMENTS, "colour" if is_colour else "opening", replace(story, memory=memory), star)
    has_its_own = any(isinstance(one, Prose) for one in story.now.passages) or bool(given and is_colour)
    hint = 'Take it, or say "another", or set your own: "scene: ...".'
    told = replace(told, part=OPENING, unasked=not has_its_own, hint=hint)
    if is_colour:
        return told
    at_the_place = page(STAKES, "opening_at", {**told.choices[0].blanks.values, "place": place})
    return replace(told, choices=at_the_place, heading=None if given else place)


def _conflict(settled: events.Settled, story: Story[State]) -> Brief:
    state = story.state
    ours, theirs = stakes.opposed(state, settled.winner)
    won = ours.name == settled.winner
    kind = f"{'rift' if theirs.name in state.members else 'won' if won else 'lost'}_{settled.flavour}"
    told = _moment(CONFLICTS, kind, story, ours.name, ours.attribute, ours, stakes.called(theirs))
    aim = stakes.aim(ours, state) if ours.stakes else _aim_in_the_prose(story, ours.name)
    values = {**told.choices[0].blanks.values, **({"do": aim.do, "doing": aim.doing} if aim else {})}
    told = replace(told, doing=aim.doing if aim else "", unasked=True, demands=replace(told.demands, failure=not won))
    if falls := [event.who for event in story.now.events if isinstance(event, events.Taken)]:
        return replace(
            told,
            task=_task("taken_won" if won else "taken_lost"),
            lead_in=page(STAKES, "taken_won" if won else "taken_lost", values),
            choices=page(STAKES, "taken", values | {"taken": falls[0]}),
            demands=replace(told.demands, subject_dies=None, is_taken=True, dead=_the_taken(state, *falls)),
        )
    as_typed = page(CONFLICTS, "stakes_won" if won else "stakes_lost", values | {"stakes": stakes.quoted(ours)})
    callback = threads.to_bring_back(story.memory, ours.name, story.now.id, story.rng)
    return replace(
        told,
        lead_in=[] if won else _the_winners_stakes(theirs, state),
        choices=[*page(STAKES, kind, values), *told.choices],
        coda=as_typed if ours.stakes and not aim else _epilogue(callback, values),
        callback=callback,
        may_leave_a_thread=True,
    )


def _the_winners_stakes(winner: Side, state: State) -> list[Choices]:
    aim, foe = stakes.aim(winner, state), stakes.called(winner)
    if aim:
        return page(STAKES, "foe_won", {"foe": foe, "do": aim.do, "doing": aim.doing})
    return page(CONFLICTS, "stakes_won", {"who": foe, "stakes": stakes.quoted(winner)}) if winner.stakes else []


def _epilogue(callback: OpenThread | None, values: dict[str, str]) -> list[Choices]:
    if not callback:
        return []
    return [
        Choices(lines(CALLBACKS, callback.thread.kind), Blanks(values | threads.blanks_of(callback.thread)), callback)
    ]


def _aim_in_the_prose(story: Story[State], who: str) -> attempts.Attempt | None:
    intent = story.memory.scene.intent_of(who)
    return attempts.read(intent.doing, who, (*story.state.members, *story.state.npcs)) if intent else None


def _anyone(story: Story[State]) -> str | None:
    return story.rng.choice(story.state.active).name if story.state.active else None


def _task(kind: str) -> Task:
    return prompts.load("anarchy/tasks", dict[str, Task])[kind]


def _the_taken(state: State, *apart_from: str | None) -> tuple[str, ...]:
    return tuple(one.name for one in state.members.values() if one.is_out and one.name not in apart_from)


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
        "who": [who or "one of the cell"],
        "foe": [foe] if foe else [],
        "helper": list(side.helpers) if side else [],
        "official": [npc.name for npc in npcs if npc.kind == "official"],
        "comrade": [npc.name for npc in npcs if npc.kind == "anarchist"],
        "loved": [name for name in someone.relationships if name != foe] if someone else [],
        "goal": [state.goal.rstrip(".")] if 0 < len(state.goal) <= _LONGEST_GOAL else [],
    }
    values = {name: story.rng.choice(options) for name, options in candidates.items() if options}
    gone = () if state.scene.is_colour else _the_taken(state, who)
    demands = Demands(who, (*state.members, *state.npcs), False if who and kind != "farewell" else None, dead=gone)
    choices = page(book, kind, values, topic)
    return Brief(
        "anarchy", _task(kind), lambda: _world(story, who, side, foe), choices, story.memory, who, demands=demands
    )


def _world(story: Story[State], who: str | None, side: Side | None, foe: str) -> dict[str, Any]:
    """For prompts/anarchy/world.jinja."""
    state, someone = story.state, story.state.members.get(who or "")
    told_of = ("job", "method", "limit", "secret" if side and side.protects_secret else None)
    falls = [event.who for event in story.now.events if isinstance(event, events.Taken)] if side else []
    cell = [f"{one.name}, of the cell" for one in state.active][:_MOST_PEOPLE]
    return {
        "foe": foe,
        "goal": clipped(state.goal),
        "about": {key: clipped(text) for key, text in someone.answers.items() if key in told_of} if someone else {},
        "people": cell + [f"{npc.name}, {npc.kind}" for npc in state.npcs.values()][:_MOST_PEOPLE],
        "taken": _the_taken(state, who, *falls)[:_MOST_PEOPLE],
        "attribute": side and side.attribute,
        "stakes": {stakes.called(one): clipped(one.stakes) for one in state.last_sides[:3] if side and one.stakes},
        "used": [*side.traits, *side.relationships, *side.helpers][:_MOST_PEOPLE] if side else [],
        "crossed": bool(side and side.has_crossed),
        "falls": falls,
    }
