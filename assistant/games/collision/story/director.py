"""The assistant as the GM of Collision: three acts, with three beats to a scene.

It keeps no memory of its own. Everything follows from the story, so undo takes the GM back too.
"""

from dataclasses import replace
from random import Random

import prompts
from assistant.gamekit.game import Director
from assistant.games.collision.rulings import coach
from assistant.games.collision.rulings.chart import words
from assistant.games.collision.story import blanks, world
from assistant.story.brief import Brief, Demands, page
from assistant.story.moments import Story
from rules.collision import RULES, chart, events, moves, problems
from rules.collision.state import Character, State
from rules.core import Event, Move

BOOK = "collision/phrasebook/solo"
SECOND_ACT, LAST_ACT = 3, 6  # the scenes that open them
BEATS = 3

_ACTIONS = (events.Failed, events.Succeeded, events.Contested)
_CUTS = (events.SceneEnded, events.Returned, events.Rigged)
_CUES = (*_ACTIONS, *_CUTS, events.Saved, events.Spared, events.Died, events.HandedBack, events.Doomed)


def is_ready(state: State) -> bool:
    return bool(state.mains and state.secondaries) and not state.over


def on_the_spot(story: Story[State]) -> str | None:
    doomed = [] if story.state.in_the_past else story.state.named("doomed")
    return doomed[0] if doomed else _on_the_spot(story, _beats_played(story))


def beats(story: Story[State]) -> list[Brief]:
    state, played = story.state, _beats_played(story)
    if state.named("doomed") and not state.in_the_past:
        return [_say("doom", story, state.named("doomed")[0], hint='Save them, or say "go on" and let it happen.')]
    who, foe = _on_the_spot(story, played), _foe(story)
    if _is_finished(story):
        hint = 'Say "go on" to see how it ends.'
        return [_say("curtain" if _ending(story) == [moves.WrapUp()] else "reckoning", story, who, hint=hint)]
    if not (who and foe) or played >= (1 if state.in_the_past else BEATS):
        return [_say("lull", story, who, hint=f'{_bargain(state)}Say "go on" for the next scene.')]
    framing = (
        [] if played else [replace(_say(_kind_of_scene(state), story, who, foe), part="scene", heading=_place(story))]
    )
    return [*framing, _conflict(story, who, foe) if played == BEATS - 1 else _problem(story, who, foe, played)]


def after_a_move(story: Story[State]) -> list[Brief]:
    """The GM lets tricks and setup pass without a word."""
    return beats(story) if _moves_the_story(story.now.events) else []


def gm_moves(story: Story[State]) -> list[Move]:
    state = story.state
    if state.over:
        return []
    if _is_finished(story):
        return _ending(story)
    if _kind_of_scene(state) == "showdown" and not state.named("doomed"):
        return []  # there is no walking away from it
    made: list[Move] = [moves.EndScene()]
    if not state.in_the_past and state.scene_number + 1 >= SECOND_ACT:
        villain_lives = state.antagonist and state.cast[state.antagonist].status != "dead"
        reveals = [moves.RevealTwist(), *([moves.Outline(gm=True)] if villain_lives else [])]
        made += [move for move in reveals if RULES.allows(state, move)]
    return made


def complication(story: Story[State]) -> Brief:
    owners = problems.possible_owners(story.state)
    return _say("complication", story, story.rng.choice(owners) if owners else None)


def _ending(story: Story[State]) -> list[Move]:
    """The showdown is for keeps: whoever has just lost it pays."""
    latest = next((moment.events for moment in story.recent if _moves_the_story(moment.events)), [])
    for event in latest:
        if isinstance(event, events.Contested) and event.against == story.state.antagonist and event.teller != "both":
            return [moves.Doom(event.who)] if event.teller == "gm" else [moves.Kill(str(event.against)), moves.WrapUp()]
    return [moves.WrapUp()]


def _moves_the_story(happened: list[Event]) -> bool:
    return any(isinstance(event, _CUES) or _goes_back(event) for event in happened)


def _goes_back(event: Event) -> bool:
    return isinstance(event, events.TrickPlayed) and event.trick in ("flip", "flashback")


def _beats_played(story: Story[State]) -> int:
    """The actions of this scene, without those of any scene that was set inside it."""
    depth, played = len(story.state.scenes), 0
    for moment in story.recent:
        if len(moment.after.scenes) < depth:
            break
        if len(moment.after.scenes) == depth:
            played += any(isinstance(event, _ACTIONS) for event in moment.events)
            if any(isinstance(event, events.SceneEnded | events.Rigged) for event in moment.events):
                break
    return played


def _is_finished(story: Story[State]) -> bool:
    state = story.state
    if state.in_the_past:
        return False
    nobody_left = all(main.status == "dead" for main in state.mains) or not coach.opponents(state)
    villain_is_dead = state.antagonist and state.cast[state.antagonist].status == "dead"
    showdown_is_over = state.scene_number >= LAST_ACT and not state.scene.rigged and _beats_played(story) >= BEATS
    return bool((nobody_left and not state.scene.rigged) or villain_is_dead or showdown_is_over)


def _kind_of_scene(state: State) -> str:
    if state.in_the_past:
        return "past"
    if state.scene.rigged:
        return "rigged"
    if state.scene_number >= LAST_ACT:
        return "showdown"
    return "pressure" if state.scene_number >= SECOND_ACT else "opening"


def _shuffled(story: Story[State], options: list[str], purpose: str) -> list[str]:
    """The same order every time, so that stepping through it repeats nothing."""
    return Random(f"{story.seed} {purpose}").sample(options, len(options))


def _place(story: Story[State]) -> str:
    places = _shuffled(story, prompts.data(BOOK)["place"]["any"], "places")
    places = [place for place in places if not story.tone.forbids(place)] or places
    return places[(story.state.scene_number - 7 * len(story.state.scenes)) % len(places)]


def _on_the_spot(story: Story[State], played: int) -> str | None:
    owners = problems.possible_owners(story.state)
    return (
        owners[(0 if story.state.scene.rigged else story.state.scene_number - 1 + played) % len(owners)]
        if owners
        else None
    )


def _foe(story: Story[State]) -> Character | None:
    """Who the scene is about: first the mains' own contacts, then up the villain's chain, then the villain."""
    state, kind = story.state, _kind_of_scene(story.state)
    foes = coach.opponents(state)
    lead = _on_the_spot(story, 0)
    linked = {name for link in state.links if lead in (link.source, link.target) for name in (link.source, link.target)}
    minor = [one for one in foes if one.name != state.antagonist] or foes
    if kind == "showdown" or (kind == "rigged" and state.scene_number > SECOND_ACT):
        return next((one for one in foes if one.name == state.antagonist), foes[-1] if foes else None)
    if kind == "pressure":
        closing_in = [one for one in minor if state.antagonist in state.bosses(one.name) or one is minor[-1]]
        return closing_in[(state.scene_number - SECOND_ACT) % len(closing_in)] if closing_in else None
    candidates = [one for one in minor if one.name in linked] or minor
    return candidates[state.scene_number % len(candidates)] if candidates else None


def _problem(story: Story[State], who: str, foe: Character, played: int) -> Brief:
    topics = _shuffled(story, list(prompts.data(BOOK)["problem"]), "problems")
    topic = topics[((BEATS - 1) * story.state.scene_number + played + len(story.state.scenes)) % len(topics)]
    return _say("problem", story, who, foe, f'Say "{who} succeeds", or "{who} fails by" 1 to 20.', topic)


def _conflict(story: Story[State], who: str, foe: Character) -> Brief:
    is_a_fight = _kind_of_scene(story.state) != "opening"
    manner = "" if is_a_fight else " without a fight"
    risk = ", and kills" if chart.is_lethal(foe.vinegar, is_a_fight) else ""
    hint = (
        f'Say "{who} takes on {foe.name}{manner}" (vinegar {story.state.cast[who].vinegar} against {foe.vinegar}), '
        f'or "{who} fails against {foe.name}{manner}" (it earns {foe.vinegar}{risk}).'
    )
    return _say("confrontation" if is_a_fight else "standoff", story, who, foe, hint)


def _bargain(state: State) -> str:
    affordable = [one for one in coach.opponents(state) if RULES.allows(state, moves.TakeOver(one.name))]
    return (
        f'The pile would stretch to "take over {affordable[-1].name}". '
        if affordable and not state.scene.rigged
        else ""
    )


def _say(
    kind: str,
    story: Story[State],
    who: str | None,
    foe: Character | None = None,
    hint: str | None = None,
    topic: str | None = None,
) -> Brief:
    values = blanks.for_a_line(story, who, [foe.name] if foe else [])
    values |= {"place": _place(story), "thing": story.state.thing or "the money"}
    if foe:
        values |= {"foe": foe.name, "foe again": blanks.short(story.state, foe.name), "role": foe.stereotype}
    task = words().beats[kind]
    return Brief(
        "collision",
        replace(task, must=task.must.format(place=values["place"], topic=topic)),
        lambda: world.context(story, who, foe.name if foe else None),
        page(BOOK, kind, values, topic),
        story.memory,
        who=who,
        demands=Demands(subject=who if foe else None, dead=world.the_dead(story.state, who)),
        silent=story.state.scene.silent,
        part="gm",
        hint=hint,
    )


DIRECTOR = Director(is_ready, on_the_spot, beats, after_a_move, gm_moves)
