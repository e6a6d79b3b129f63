"""What a narrator is told about a moment of the game. However long the game, it is told about as much."""

from dataclasses import replace
from typing import Any

from assistant.games.collision.rulings.chart import cell, words
from assistant.games.collision.story import blanks
from assistant.language.names import name_index
from assistant.story.brief import Brief, Demands, Page, Task, clipped
from assistant.story.moments import Story
from rules.collision import RULES, chart, events
from rules.collision.state import State
from rules.core import Event

MOMENTS = "collision/phrasebook/moments"
A_STRANGER = "the bruiser"
_CORPSES_FROM = 10
_MOST_CAST, _MOST_LINKS = 10, 8


def brief(story: Story[State]) -> Brief | None:
    steps = RULES.unfold(story.now.before, story.now.events)
    return next(filter(None, (_brief(event, replace(story, state=state)) for event, state in steps)), None)


def moment(kind: str, story: Story[State], who: str | None, doing: str = "", **parts: str) -> Brief:
    """Anything but a failure. `parts` are the other people in it."""
    state = story.state
    page_fills = blanks.fills_for(state, who, story.rng, parts.values()) | parts
    if kind == "voice_over":  # there, the role is the subject's own
        page_fills.pop("role", None)
        page_fills |= {"role": state.cast[who].stereotype} if who and state.cast[who].stereotype else {}
    task = words().moments[kind]
    told = context(story, task, who, parts.get("foe"), doing, parts.get("target"))
    demands = Demands(who, tuple(state.cast), subject_dies=False if who else None, dead=the_dead(state, who))
    return Brief("collision", told, Page(MOMENTS, kind, page_fills, _topic(story, doing)), demands, state.scene.silent)


def _brief(event: Event, story: Story[State]) -> Brief | None:
    state = story.state
    match event:
        case events.Failed():
            return _failure(event, story)
        case events.Succeeded(who, doing):
            return replace(moment("success", story, who, doing), unasked=story.solo)
        case events.Saved(who, target, doing=doing):
            return (
                moment("save", story, who, doing)
                if who == target
                else moment("rescue", story, who, doing, target=target)
            )
        case events.Contested(who, against, teller=teller, doing=doing):
            outcome = moment(_outcome(event), story, who, doing, foe=_foe(state, against) or A_STRANGER)
            return replace(outcome, unasked=story.solo and teller != "player")
        case events.TrickPlayed("voice_over", doing=doing):
            return moment("voice_over", story, _subject(story, doing), doing)
        case events.TrickPlayed("outline", gm=True):
            return replace(moment("villain", story, None, boss=state.antagonist or ""), unasked=story.solo)
        case events.TrickPlayed("outline"):
            return moment("outline", story, None, crew=blanks.crew(state))
        case events.WrappedUp(happy):
            return replace(moment("happy_ending" if happy else "sad_ending", story, None), unasked=story.solo)
    return None


def _failure(failed: events.Failed, story: Story[State]) -> Brief:
    state, foe = story.state, _foe(story.state, failed.against)
    page_fills = blanks.fills_for(state, failed.who, story.rng, [foe])
    if failed.fight:
        page_fills["foe"] = foe or A_STRANGER
    elif foe:
        page_fills["opponent"] = foe
    lethal, in_a_flashback = chart.is_lethal(failed.degree, failed.fight), state.scene.time == "flashback"
    book = f"collision/phrasebook/{'fight' if failed.fight else 'trouble'}"
    return Brief(
        "collision",
        context(story, cell(failed.degree, failed.fight), failed.who, foe, failed.doing),
        Page(
            book,
            chart.band(failed.degree),
            page_fills,
            "opponent" if "opponent" in page_fills else _topic(story, failed.doing),
        ),
        Demands(
            subject=failed.who,
            others=tuple(name for name in state.cast if name != failed.who),
            subject_dies=None if lethal else False,
            somebody_dies=(None if in_a_flashback else True)
            if lethal
            else (False if failed.degree < _CORPSES_FROM else None),
            explosion=failed.degree >= chart.LETHAL_ANYWHERE,
            failure=True,
            dead=the_dead(state, failed.who),
        ),
        silent=state.scene.silent,
        coda=Page(MOMENTS, "flashback_coda", page_fills) if in_a_flashback and lethal else None,
        unasked=True,
    )


def _topic(story: Story[State], doing: str) -> str | None:
    """By what the player said, or else by what the assistant, as the GM, has just put in the way."""
    problem = "".join(earlier.narrations["gm"].text for earlier in story.recent[1:2] if "gm" in earlier.narrations)
    return blanks.topic(doing or problem)


def _outcome(contest: events.Contested) -> str:
    if contest.teller == "player":
        return "piss" if contest.piss else "win"
    if contest.teller == "both":
        return "draw" if contest.fight else "stalemate"
    return "loss" if contest.fight else "loss_quiet"


def _foe(state: State, against: str | int | None) -> str | None:
    if not isinstance(against, str):
        return None
    return f"a heavy from {against}" if against in state.leaders else against


def _subject(story: Story[State], doing: str) -> str | None:
    """Whoever a voice-over names, or else whoever acted last."""
    if named := mentioned(story.state, doing):
        return named[0]
    actors = (earlier.facts.get("who") for earlier in story.recent)
    return next((actor for actor in actors if actor in story.state.cast), None)


def the_dead(state: State, apart_from: str | None) -> tuple[str, ...]:
    """In the past, they are up and about."""
    return () if state.in_the_past else tuple(name for name in state.named("dead") if name != apart_from)


def mentioned(state: State, text: str) -> list[str]:
    return name_index(tuple(state.cast)).mentioned(text)


def context(
    story: Story[State],
    task: Task,
    who: str | None,
    foe: str | None,
    doing: str,
    target: str | None = None,
) -> dict[str, Any]:
    state = story.state
    central = [name for name in (who, foe, target, *mentioned(state, doing)) if name in state.cast]
    links = [link for link in state.links if link.source in central or link.target in central][-_MOST_LINKS:]
    near = [*central, state.antagonist, *(name for link in links for name in (link.source, link.target)), *state.cast]
    living = [name for name in dict.fromkeys(near) if name and (name in central or state.cast[name].status != "dead")]
    return {
        "task": task,
        "who": who,
        "foe": foe,
        "target": target,
        "doing": clipped(doing),
        "time": state.scene.time,
        "downer": clipped(state.downer),
        "twist": clipped(state.twist.text if state.twist else ""),
        "antagonist": state.antagonist,
        "cast": [state.cast[name] for name in living[:_MOST_CAST]],
        "links": [clipped(blanks.clause(link)) for link in links],
        "dead": [name for name in state.named("dead") if name != who][-_MOST_CAST:],
        "so_far": story.so_far(),
    }
