"""Something to throw at the players, for a person who is the GM. It comes from the same plot, and changes nothing."""

from functools import partial

from assistant.games.collision.story import world
from assistant.games.collision.story.solo import beats
from assistant.games.collision.story.solo.plot import AT_THE_DOOR, small_fry
from assistant.games.collision.story.solo.take import Take, page
from assistant.story import threads
from assistant.story.brief import Brief, Choices, Task
from assistant.story.lines import Line
from assistant.story.moments import Story
from rules.collision import problems
from rules.collision.state import State


def complication(story: Story[State]) -> Brief:
    """The prep's own, the open threads, the villain and what people want, in any order, and then anything at all."""
    take, rng, state = Take(story), story.rng, story.state
    who = rng.choice(problems.possible_owners(state) or [""])
    values = take.blanks(who)
    particular = [
        Choices([Line(f"{{planned_{number}}}")], values | {f"planned_{number}": text})
        for number, text in enumerate(state.complications)
        if not story.tone.forbids(text)
    ]
    for thread in (one.thread for one in beats.open_threads(take)):
        whose = who if thread.kind == "held" else thread.whose or who
        if thread.kind != "held" or whose != thread.whose:
            particular.append(
                Choices(page(f"problems.thread.{thread.kind}"), take.blanks(whose) | threads.blanks_of(thread))
            )
    if take.is_alive(take.boss):
        particular.append(Choices(page(f"villain.closing.{min(state.scene_number, AT_THE_DOOR)}"), values))
    if wanting := [one.name for one in small_fry(state) if one.want and not state.is_played(one)]:
        particular.append(Choices(page("clashes.demand.any"), take.blanks(who, rng.choice(wanting))))
    ranked = [*rng.sample(particular, len(particular)), Choices(page("scenes.complication.any"), values)]
    context = partial(world.context, story, who or None, None)
    return Brief("collision", Task("", ""), context, ranked, story.memory, silent=state.scene.silent)
