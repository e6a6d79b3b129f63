"""Which moments of the game can be told, and what a narrator is asked for at each."""

from dataclasses import replace

from assistant.games.collision.rulings.chart import words
from assistant.games.collision.story import blanks, failures, world
from assistant.games.collision.story.failures import MOMENTS, Failure
from assistant.language import attempts
from assistant.story.brief import Brief, Demands, page
from assistant.story.moments import Story
from rules.collision import RULES, chart, events
from rules.collision.state import State
from rules.core import Event


def brief(story: Story[State]) -> Brief | None:
    """Of the state as each event left it, since a later one in the same step may rename or remove its people."""
    steps = RULES.unfold(story.now.before, story.now.events)
    story = replace(story, memory=story.now.memory_before)
    return next(filter(None, (_brief(event, replace(story, state=state)) for event, state in steps)), None)


def moment(kind: str, story: Story[State], who: str | None, doing: str = "", section: str = "", **parts: str) -> Brief:
    """Anything but a failure. `parts` are the other people in it, and `section` has lines that suit it better."""
    state, memory = story.state, story.memory
    values = blanks.for_a_line(story, who, parts.values()) | parts
    if kind == "voice_over":  # there, the role is the subject's own
        values["role"] = state.cast[who].stereotype if who else ""
    if attempt := attempts.read(doing, values["who"], tuple(state.cast)):
        values |= {"doing": attempt.doing, "do": attempt.do}
    named = world.mentioned(state, doing)
    return Brief(
        "collision",
        words().moments[kind],
        lambda: world.context(story, who, parts.get("foe"), named, parts.get("target", "")),
        [*(page(MOMENTS, section, values) if section else ()), *page(MOMENTS, kind, values)],
        memory,
        who=who,
        doing=doing,
        demands=Demands(who, tuple(state.cast), subject_dies=False if who else None, dead=world.the_dead(state, who)),
        silent=state.scene.silent,
    )


def _brief(event: Event, story: Story[State]) -> Brief | None:
    state = story.state
    match event:
        case events.Failed(who, degree, fight, against=against, doing=doing):
            return failures.as_ruled(Failure(who, degree, fight, against, doing), story)
        case events.Succeeded(who, doing):
            return replace(moment("success", story, who, doing, "success_doing"), unasked=story.solo)
        case events.Saved():
            return replace(_save(event, story), unasked=True)
        case events.Died(name, of_doom=True):
            death = moment("doom_comes_due", story, name)
            return replace(death, demands=replace(death.demands, subject_dies=None), unasked=story.solo)
        case events.Contested(who, against, doing=doing):
            foe = blanks.opponent(state, against) or blanks.A_STRANGER
            deed = "" if doing.lower().startswith("with ") else doing  # a weapon is no deed
            return replace(moment(_outcome(event), story, who, deed, foe=foe), unasked=story.solo)
        case events.TrickPlayed("voice_over", doing=doing):
            return moment("voice_over", story, _subject(story, doing), doing)
        case events.TrickPlayed("outline", gm=True):
            return replace(moment("villain", story, None, boss=state.antagonist or ""), unasked=story.solo)
        case events.TrickPlayed("outline"):
            return moment("outline", story, None, crew=blanks.crew(state))
        case events.WrappedUp(happy):
            return replace(moment("happy_ending" if happy else "sad_ending", story, None), unasked=story.solo)
    return None


def _save(saved: events.Saved, story: Story[State]) -> Brief:
    """From whatever it was that doomed them."""
    earlier = (event for moment in story.recent for event in moment.events if isinstance(event, events.Failed))
    cause = next((failed for failed in earlier if failed.who == saved.target), None)
    is_doomed = (
        cause and story.now.before.cast[saved.target].status == "doomed" and cause.degree >= chart.LETHAL_IN_A_FIGHT
    )
    kind = "save" if saved.who == saved.target else "rescue"
    section = f"{kind}_{'blast' if cause.degree >= chart.LETHAL_ANYWHERE else 'fight'}" if cause and is_doomed else ""
    parts = {"target": saved.target} if kind == "rescue" else {}
    if cause and is_doomed and cause.fight:
        parts["foe"] = blanks.opponent(story.state, cause.against) or blanks.A_STRANGER
    return moment(kind, story, saved.who, saved.doing, section, **parts)


def _outcome(contest: events.Contested) -> str:
    if contest.teller == "player":
        return "piss" if contest.piss else "win"
    if contest.teller == "both":
        return "draw" if contest.fight else "stalemate"
    return "loss" if contest.fight else "loss_quiet"


def _subject(story: Story[State], doing: str) -> str | None:
    """Whoever a voice-over names, or else whoever acted last."""
    if named := world.mentioned(story.state, doing):
        return named[0]
    actors = (moment.facts.get("who") for moment in story.recent)
    return next((actor for actor in actors if actor in story.state.cast), None)
