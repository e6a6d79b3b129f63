"""Putting the next thing to the player: a problem with its attempt, or somebody to face."""

from collections.abc import Sequence
from typing import get_args

from assistant.games.collision.story.solo import finale, last_word, outlines, scenes
from assistant.games.collision.story.solo.plot import Beat, BeatKind, Errand
from assistant.games.collision.story.solo.take import Take, page
from assistant.storage.records import Intent
from assistant.story import threads
from assistant.story.lines import Line
from assistant.story.memory import OpenThread


def carry_on(take: Take) -> None:
    """To the next beat that can still be played, or else to the end of the scene."""
    plot = take.plot
    while not plot.beat and plot.agenda:
        plot.beat = _pose(take, plot.agenda.pop(0))
    if not plot.beat and plot.is_the_finale:
        plot.beat = finale.curtain(take)
    elif not plot.beat:
        scenes.close_scene(take)


def thread_problem(take: Take, who: str, thread: OpenThread) -> Beat | None:
    pages = [page(f"problems.thread.{thread.thread.kind}")]
    beat = _problem(take, "thread", who, pages, more=threads.blanks_of(thread.thread))
    return beat and beat.model_copy(update={"thread": thread.id})


def open_threads(take: Take) -> list[OpenThread]:
    """Those of the mains' that could be made into a problem, the oldest first."""
    mains = {"", *(main.name for main in take.state.mains if main.status == "alive")}
    return [
        one
        for one in take.story.memory.threads
        if one.thread.whose in mains
        and one.thread.what != take.boss
        and one.id not in take.plot.heard
        and not take.story.tone.forbids(one.thread.what)
        and page(f"problems.thread.{one.thread.kind}")
    ]


def _pose(take: Take, kind: BeatKind) -> Beat | None:
    plot = take.plot
    is_an_aside = kind in ("thread", "tail") or (kind == "getaway" and not plot.agenda)
    who = scenes.lead(take, turn=int(is_an_aside))
    foe = plot.scene.foe if plot.scene else ""
    if not who:
        return None
    match kind:
        case "place" if scenes.opens_as_prepared(take) and len(plot.places) == 1 and foe:
            return _problem(take, kind, who, [page("problems.opening.any")], foe)
        case "place":
            own = list(map(Line, take.setting.problems))
            sight = take.sight(take.blanks(who))
            return _problem(take, kind, who, [own, page("problems.anywhere.any")], lead_in=sight)
        case "thread":
            return _an_old_thread(take, who)
        case "tail":
            plot.is_tailed = False
            return _problem(take, kind, who, [page("problems.tail.any")])
        case "theft":
            return None if plot.crew_has_it else _problem(take, kind, who, [page("problems.theft.any")], plot.holder)
        case "grab" if not plot.has_a_way_out:
            topic = "with_it" if plot.crew_has_it else "without_it"
            return _problem(take, kind, who, [page(f"problems.grab.{topic}")])
        case "getaway" if plot.scene and plot.scene.kind == "job":
            return _problem(take, kind, who, [page("problems.getaway.with_it")], foe) if plot.crew_has_it else None
        case _ if kind in get_args(Errand):
            return _problem(take, kind, who, [page(f"problems.{kind}.any")], foe) if take.is_alive(foe) else None
        case "scheme":
            return _the_scheme(take)
        case "standoff" | "fight":
            return _clash(take, kind, who, foe)
    return finale.pose(take, kind, who)


def _an_old_thread(take: Take, who: str) -> Beat | None:
    older = [one for one in open_threads(take) if one.scene < take.story.memory.scenes_ended]
    if not older:
        return None
    thread = older[0].thread
    if thread.kind == "held":
        is_somebody_else = who != thread.whose and take.story.memory.holding(thread.whose)
        who = who if is_somebody_else else ""
    elif thread.whose:
        who = "" if take.story.memory.holding(thread.whose) else thread.whose
    take.plot.heard.append(older[0].id)
    return thread_problem(take, who, older[0]) if who else None


def _the_scheme(take: Take) -> Beat | None:
    scheme = take.plot.scheme
    if not scheme or scheme.who not in take.state.scene.rigged:
        return None
    if take.plot.has_met_the_villain:
        wanted = last_word.aim(take)
        return wanted and _problem(take, "scheme", scheme.who, [page(f"last_word.scheme.{wanted}")], scheme.target)
    if scheme.kind == "feud":
        return _clash(take, "feud", scheme.who, scheme.target)
    return _problem(take, "scheme", scheme.who, [page(f"problems.scheme.{scheme.kind}")], scheme.target)


def _problem(
    take: Take,
    kind: BeatKind,
    who: str,
    pages: Sequence[Sequence[Line]],
    foe: str = "",
    more: dict[str, str] | None = None,
    lead_in: str = "",
) -> Beat | None:
    values = take.blanks(who, foe) | (more or {})
    if not (line := take.pick(pages, values)):
        return None
    doing = line.leaves(values, take.story.tone)
    take.tell("problem", f"{lead_in} {take.filled(line, values)}", who=who, foe=foe, said=doing)
    take.intents.append(Intent(who=who, doing=doing))
    return Beat(kind=kind, who=who, foe=foe, doing=doing)


def _clash(take: Take, kind: BeatKind, who: str, foe: str) -> Beat | None:
    if not take.is_alive(foe) or foe in take.state.scene.rigged:
        return None
    manner = "standoff" if kind == "standoff" else "fight"
    topic = "menace" if manner == "standoff" and foe in outlines.heavies(take) else "any"
    take.tell(manner, take.words(f"clashes.{manner}.{topic}", take.blanks(who, foe)), who=who, foe=foe)
    return Beat(kind=kind, who=who, foe=foe)
