"""What a narrator is told about a moment of the game. However long the game, it is told about as much."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import prompts
from assistant.games.collision import fills
from assistant.games.collision.views import public
from assistant.games.collision.wording import cell
from assistant.language.names import name_index
from assistant.narration.brief import Brief, Demands, Page, clipped
from assistant.table.game import Story
from rules.collision import RULES, chart, events
from rules.collision.state import State
from rules.core import Event

MOMENTS = "collision/phrasebook/moments"
A_STRANGER = "the bruiser"
_CORPSES_FROM = 10
_MOST_CAST, _MOST_LINKS = 10, 8


def brief(story: Story[State]) -> Brief | None:
    steps = RULES.unfold(story.entries[-1].before, story.entries[-1].events)
    return next(filter(None, (_brief(event, replace(story, state=public(state))) for event, state in steps)), None)


def moment(kind: str, story: Story[State], who: str | None, doing: str = "", **parts: str) -> Brief:
    """Anything but a failure. `parts` are the other people in it."""
    state = story.state
    page_fills = fills.fills_for(state, who, story.rng, parts.values()) | parts
    if kind == "voice_over":  # there, the role is the subject's own
        page_fills.pop("role", None)
        page_fills |= {"role": state.cast[who].stereotype} if who and state.cast[who].stereotype else {}
    task = prompts.data("collision/chart")["moments"][kind]
    told = context(story, task, who, parts.get("foe"), doing, parts.get("target"))
    demands = Demands(subject=who, subject_dies=False if who else None)
    return Brief("collision", told, Page(MOMENTS, kind, page_fills, _topic(story, doing)), demands, state.scene.silent)


def _brief(event: Event, story: Story[State]) -> Brief | None:
    state = story.state
    match event:
        case events.Failed():
            return _failure(event, story)
        case events.Succeeded(who, doing):
            return replace(moment("success", story, who, doing), owed=story.solo)
        case events.Saved(who, target, doing=doing):
            return (
                moment("save", story, who, doing)
                if who == target
                else moment("rescue", story, who, doing, target=target)
            )
        case events.Contested(who, against, teller=teller, doing=doing):
            outcome = moment(_outcome(event), story, who, doing, foe=_foe(state, against) or A_STRANGER)
            return replace(outcome, owed=story.solo and teller != "player")
        case events.TrickPlayed("voice_over", doing=doing):
            return moment("voice_over", story, _subject(story, doing), doing)
        case events.TrickPlayed("outline", gm=True):
            return replace(moment("villain", story, None, boss=state.antagonist or ""), owed=story.solo)
        case events.TrickPlayed("outline"):
            return moment("outline", story, None, crew=fills.crew(state))
        case events.WrappedUp(happy):
            return replace(moment("happy_ending" if happy else "sad_ending", story, None), owed=story.solo)
    return None


def _failure(failed: events.Failed, story: Story[State]) -> Brief:
    state, foe = story.state, _foe(story.state, failed.against)
    page_fills = fills.fills_for(state, failed.who, story.rng, [foe])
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
        ),
        silent=state.scene.silent,
        coda=Page(MOMENTS, "flashback_coda", page_fills) if in_a_flashback and lethal else None,
        owed=True,
    )


def _topic(story: Story[State], doing: str) -> str | None:
    """By what the player said, or else by what the assistant, as the GM, has just put in the way."""
    problem = "".join(entry.notes["gm"].text for entry in story.entries[-2:-1] if "gm" in entry.notes)
    return fills.topic(doing or problem)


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
    actors = (entry.step.facts.get("who") for entry in reversed(story.entries))
    return next((actor for actor in actors if actor in story.state.cast), None)


def mentioned(state: State, text: str) -> list[str]:
    return name_index(tuple(state.cast)).mentioned(text)


def context(
    story: Story[State],
    task: Mapping[str, Any],
    who: str | None,
    foe: str | None,
    doing: str,
    target: str | None = None,
) -> dict[str, Any]:
    state = story.state
    in_play = replace(story, entries=[entry for entry in story.entries if entry.after.begun])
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
        "links": [clipped(fills.clause(link)) for link in links],
        "dead": [name for name in state.named("dead") if name != who][-_MOST_CAST:],
        "so_far": in_play.so_far(),
    }
