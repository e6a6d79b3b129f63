"""The brief for a failure: the one that has just been ruled, or each that a player could choose."""

from dataclasses import dataclass, replace

from assistant.games.collision.rulings.chart import cell, words
from assistant.games.collision.story import blanks, ladders, world
from assistant.language import attempts
from assistant.language.attempts import Attempt
from assistant.language.words import keys
from assistant.storage.records import LadderShown, Telling, Thread
from assistant.story import threads
from assistant.story.brief import Brief, Choices, Demands, Task, page
from assistant.story.lines import Blanks, lines
from assistant.story.memory import Memory, OpenThread
from assistant.story.moments import Story
from rules.collision import chart
from rules.collision.state import State

MOMENTS = "collision/phrasebook/moments"
_CORPSES_FROM = 10
_HOSPITAL = "10-12"  # in a fight
_A_BED = "the hospital"


@dataclass(frozen=True)
class Failure:
    who: str | None
    degree: int
    fight: bool
    against: str | int | None
    doing: str


def brief(failure: Failure, story: Story[State]) -> Brief:
    state, memory = story.state, story.memory
    who, band = failure.who, chart.band(failure.degree)
    foe = blanks.opponent(state, failure.against)
    attempt = attempts.read(failure.doing, who or blanks.NOBODY, tuple(state.cast))
    named = world.mentioned(state, failure.doing)
    values = blanks.for_a_line(story, who, apart_from=[foe, *named]) | blanks.of_the_opponent(state, failure.against)
    if failure.fight:
        values = {"foe": blanks.A_STRANGER, "trade": "hard case"} | values
    trouble = ladders.Trouble(attempt, failure.fight, bool(foe), Blanks(values), lambda name: blanks.short(state, name))
    callback = _callback(story, failure, named)
    is_lethal, is_real = chart.is_lethal(failure.degree, failure.fight), state.scene.time != "flashback"
    is_in_hospital = who and failure.fight and band == _HOSPITAL and not state.in_the_past
    return Brief(
        "collision",
        _task(failure, state),
        lambda: world.context(story, who, foe, named),
        ladders.choices(trouble, band, callback),
        memory,
        who=who,
        said=failure.doing,
        doing=attempt.doing if attempt else failure.doing or _brawling(foe, failure.fight),
        demands=_demands(failure, state),
        silent=state.scene.silent,
        lead_in=_release(memory, who, values),
        coda=_coda(failure, state, values),
        callback=callback,
        matter=_matter(attempt, foe, memory),
        may_leave_a_thread=is_real and not is_lethal,
        also_leaves=(Thread(kind="held", what=_A_BED, whose=who or ""),) if is_in_hospital else (),
        unasked=True,
    )


def as_ruled(failure: Failure, story: Story[State]) -> Brief:
    shown = next(
        (ladder for ladder in reversed(story.memory.scene.ladders) if is_for(ladder, failure, story.state)), None
    )
    rung = shown.rungs[chart.band(failure.degree)] if shown else None
    return replace(brief(failure, story), promised=rung and _owned(rung, failure.who))


def is_for(ladder: LadderShown, failure: Failure, state: State) -> bool:
    """Whether it was shown for this person, this opponent and this attempt, in whatever words."""
    shown, now = (attempts.read(doing, "", tuple(state.cast)) for doing in (ladder.intent.doing, failure.doing))
    is_the_same_attempt = keys(shown.doing if shown else ladder.intent.doing) == keys(
        now.doing if now else failure.doing
    )
    opponent = failure.against if isinstance(failure.against, str) else None
    is_the_same_trouble = (ladder.fight, ladder.opponent) == (failure.fight, opponent)
    return ladder.intent.who in (None, failure.who) and is_the_same_attempt and is_the_same_trouble


def _owned(rung: Telling, who: str | None) -> Telling:
    """A ladder that was shown for nobody in particular takes the name of whoever falls off it."""
    if not who:
        return rung
    leaves = [
        one.model_copy(update={"whose": who, "what": one.what.replace(blanks.NOBODY, who)}) for one in rung.leaves or ()
    ]
    return rung.model_copy(update={"text": rung.text.replace(blanks.NOBODY, who), "leaves": tuple(leaves) or None})


def _callback(story: Story[State], failure: Failure, named: list[str]) -> OpenThread | None:
    """Nothing that is part of this attempt already. The crew and a secondary are not visited by each other's past."""
    who, state = failure.who, story.state
    if not (callback := threads.to_bring_back(story.memory, who, story.now.id, story.rng)):
        return None
    thread = callback.thread
    is_a_secondarys = thread.whose in state.cast and not state.cast[thread.whose].is_main
    is_elsewhere = (who in state.scene.rigged or is_a_secondarys) and thread.whose != who
    is_in_hand = thread.kind == "lost" and not set(keys(thread.what)[-1:]).isdisjoint(keys(failure.doing))
    return None if is_elsewhere or is_in_hand or thread.what in (who, *named) else callback


def _matter(attempt: Attempt | None, foe: str | None, memory: Memory) -> str:
    thing = attempt.thing if attempt else None
    if thing and "person" not in thing.classes:
        return f"the business with {attempts.in_short(thing.text)}"
    if 0 < len(memory.scene.place) <= blanks.LONGEST_PLACE:
        return f"the business at {blanks.as_a_noun(memory.scene.place)}"
    return f"the run-in with {foe}" if foe else ""


def _brawling(foe: str | None, fight: bool) -> str:
    return f"{'fighting' if fight else 'standing up to'} {foe}" if foe else "starting a fight" if fight else ""


def _can_be_saved(failure: Failure, state: State) -> bool:
    return state.scene.time != "flashback" and (not failure.who or state.cast[failure.who].is_main)


def _task(failure: Failure, state: State) -> Task:
    task: Task = cell(failure.degree, failure.fight)
    if chart.is_lethal(failure.degree, failure.fight) and _can_be_saved(failure, state):
        doom = words().moments["doom"]
        return Task(f"{task.must} {doom.must}", f"{task.must_not} {doom.must_not}")
    return task


def _demands(failure: Failure, state: State) -> Demands:
    is_lethal = chart.is_lethal(failure.degree, failure.fight)
    if is_lethal:
        somebody_dies = None if state.scene.time == "flashback" else True
    else:
        somebody_dies = False if failure.degree < _CORPSES_FROM else None
    return Demands(
        subject=failure.who,
        others=tuple(name for name in state.cast if name != failure.who),
        subject_dies=None if is_lethal else False,
        somebody_dies=somebody_dies,
        explosion=failure.degree >= chart.LETHAL_ANYWHERE,
        failure=True,
        severity=chart.BANDS.index(chart.band(failure.degree)),
        fight=failure.fight,
        dead=world.the_dead(state, failure.who),
    )


def _release(memory: Memory, who: str | None, values: dict[str, str]) -> list[Choices]:
    """Somebody who was held in an earlier scene has to get out before they can get into trouble."""
    held = memory.holding(who or "")
    if not held or held.scene == memory.scenes_ended or memory.set_aside:
        return []
    return [
        Choices(
            lines(MOMENTS, "discharge" if held.thread.what == _A_BED else "release"),
            Blanks(values) | {"what": held.thread.what},
        )
    ]


def _coda(failure: Failure, state: State, values: dict[str, str]) -> list[Choices]:
    """Every lethal rung stops short of the corpse. Where nobody can be saved, a line goes on to it."""
    if not chart.is_lethal(failure.degree, failure.fight) or _can_be_saved(failure, state):
        return []
    return page(MOMENTS, "flashback_coda" if state.scene.time == "flashback" else "finish", values)
