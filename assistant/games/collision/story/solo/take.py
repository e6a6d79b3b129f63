"""One turn of the GM's in the making: the plot as it changes, and what is to be told."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from random import Random
from typing import Any

import prompts
from assistant.gamekit.directing import Direction
from assistant.games.collision.story import blanks, situation, world
from assistant.games.collision.story.solo import plot as plots
from assistant.games.collision.story.solo import quarry
from assistant.games.collision.story.solo.plot import Plot
from assistant.storage.records import AnyPassage, Intent, Plotted, Telling
from assistant.story.brief import Brief, Choices, Demands, Task
from assistant.story.lines import Blanks, Line, fill, lines
from assistant.story.moments import Story
from assistant.story.phrasebook import Phrasebook
from rules.collision.state import State

FOLDER = "collision/solo"
_A_STRANGER = "a stranger in a car coat"
_MOST_FACTS, _MOST_HEARD = 8, 200


@dataclass(frozen=True)
class Place:
    prop: str = ""
    trades: str = ""  # whose haunt it is
    sights: tuple[str, ...] = ()
    problems: tuple[str, ...] = ()


def places() -> dict[str, Place]:
    return prompts.load(f"{FOLDER}/places", dict[str, Place])


@cache
def page(name: str) -> tuple[Line, ...]:
    """ "scenes.lead.any" is a file, a section and a topic."""
    book, section, topic = name.split(".")
    return lines(f"{FOLDER}/{book}", section, topic)


class Take:
    def __init__(self, story: Story[State], plot: Plot | None = None) -> None:
        self.story, self.state = story, story.state
        self.plot = plot or plots.stored(story.now.and_earlier()) or plots.fresh(story.state, story.seed)
        self.rng = Random(f"{story.seed} {story.now.id} {len(story.now.passages)}")
        self.briefs: list[Brief] = []
        self.passages: list[AnyPassage] = []
        self.intents: list[Intent] = []
        self.has_moved = False  # to a place that the story's memory does not know of yet
        villain = plots.villain(self.state)
        self.boss = villain.name if villain else ""

    @property
    def place(self) -> str:
        """The table's word on where we are outranks the GM's."""
        said, planned = self.story.memory.scene.place, self.plot.scene.place if self.plot.scene else "the pub"
        return blanks.as_a_noun(said) if said and not self.has_moved else planned

    @property
    def thing(self) -> str:
        """What the crew is after."""
        return quarry.sought(self.state, self.plot)

    @property
    def setting(self) -> Place:
        return places().get(self.place, Place())

    def is_alive(self, name: str) -> bool:
        return plots.is_alive(self.state, name)

    def blanks(self, who: str = "", foe: str = "", **more: str) -> Blanks:
        state, thing = self.state, quarry.as_spoken_of(self.state, self.plot, foe)
        values = blanks.for_a_line(replace(self.story, rng=self.rng), who if who in state.cast else None, [foe])
        told = situation.of(state)
        particular = {"contents": told.contents, "harm": told.harm, "occasion": told.occasion}
        values |= {"deadline": told.deadline or "Friday"} | {blank: one for blank, one in particular.items() if one}
        values |= {"place": self.place, "thing": thing, "town": state.town or "town", "crew": blanks.crew(state)}
        values |= {"held" if self.plot.crew_has_it else "sought": thing}
        values |= {"proof": self.plot.proof} if self.plot.proof else {}
        values |= {"foe": _A_STRANGER, "foe again": "the stranger", "role": "stranger"}
        for blank, name in {"foe": foe, "boss": self.boss, **more}.items():
            if name:
                values |= {blank: name, f"{blank} again": blanks.short(state, name)}
        if who in state.cast:
            values |= {"want_of_who": state.cast[who].want.rstrip(".")}
        if foe in state.cast:
            values |= {"role": blanks.trade(state.cast[foe]), "want": state.cast[foe].want.rstrip(".")}
        return Blanks(values, is_plural=not situation.name_of_the_thing(state) and blanks.is_plural(thing))

    def pick(self, pages: Sequence[Sequence[Line]], values: Blanks) -> Line | None:
        """A line that this film has not had, from the first page that has one."""
        ranked = [Choices(one, values) for one in pages]
        everybody = " ".join(self.state.cast)  # whoever is named is the subject, and no bystander to be rested
        brief = Brief(
            "collision", Task("", ""), dict, ranked, self.story.memory, silent=self.state.scene.silent, said=everybody
        )
        choice = Phrasebook(self.story.tone, Counter(self.plot.heard), self.rng).choose(ranked, brief)
        if choice:
            self.plot.heard = [*self.plot.heard, choice.line.key][-_MOST_HEARD:]
        return choice and choice.line

    def sight(self, values: Blanks) -> str:
        """Something to see here, that has not been seen yet."""
        unseen = [line for line in map(Line, self.setting.sights) if line.key not in self.plot.heard]
        return self.filled(self.pick([unseen], values), values)

    def words(self, name: str, values: Blanks) -> str:
        return self.filled(self.pick([page(name)], values), values)

    def filled(self, line: Line | None, values: Blanks) -> str:
        return line.text(values, self.story.tone) if line else ""

    def note(self, name: str, **values: object) -> str:
        """One of the GM's plain statements of how things stand."""
        known = {"thing": self.thing, "boss": self.boss, **{key: str(one) for key, one in values.items()}}
        return fill(prompts.data(f"{FOLDER}/notes")[name], Blanks(known, self.blanks().is_plural), self.story.tone)

    def state_that(self, text: str, part: str = "upshot") -> None:
        """An outcome. No LLM is asked to tell these, and all of one part are told together."""
        if self.briefs and self.briefs[-1].part == part and (earlier := self.briefs[-1].promised):
            text = f"{earlier.text} {text}"
            self.briefs.pop()
        if text := text.strip():
            self.briefs.append(replace(self._brief("", text, part), promised=Telling(text=text, source="phrasebook")))

    def tell(self, task: str, text: str, part: str = "gm", who: str = "", foe: str = "", said: str = "") -> None:
        """An LLM is given `text` as the gist, and tells it its own way."""
        if text := text.strip():
            self.briefs.append(self._brief(task, text, part, who, foe, said))

    def direction(self, hint: str = "", answer: str = "") -> Direction:
        briefs = [*self.briefs[:-1], replace(self.briefs[-1], hint=hint or None)] if self.briefs else []
        return Direction(tuple(briefs), (*self.passages, self.plotted()), answer)

    def plotted(self) -> Plotted:
        return Plotted(plot=self.plot.model_dump(exclude_defaults=True), intents=tuple(self.intents))

    def _brief(self, task: str, text: str, part: str, who: str = "", foe: str = "", said: str = "") -> Brief:
        story, state = self.story, self.state
        wanted = prompts.load(f"{FOLDER}/tasks", dict[str, Task]).get(task, Task("", ""))
        known = self._what_is_known(foe)

        def context() -> dict[str, Any]:
            shared = world.context(story, who or None, foe or None)
            return shared | {"known": [*shared["known"], *known]}

        is_calm = False if task else None  # whatever an LLM tells, nobody dies in it
        return Brief(
            "collision",
            replace(wanted, must=wanted.must.format(gist=text, said=said, foe=foe or "whoever is there")),
            context,
            [Choices([Line("{text}")], Blanks({"text": text}))],
            story.memory,
            who=who or None,
            demands=Demands(
                others=tuple(state.cast), somebody_dies=is_calm, is_undecided=True, dead=world.the_dead(state, None)
            ),
            silent=state.scene.silent,
            streams=True,
            part=part,
        )

    def _what_is_known(self, foe: str) -> list[str]:
        plot, there = self.plot, self.state.cast.get(foe)
        wants = [self.note("wants", who=foe, want=there.want)] if there and there.want else []
        secret = self.state.secrets.get(foe)
        out = [self.note("secret_known", who=foe, secret=secret.text)] if secret and secret.revealed else []
        return [self.whereabouts(), *wants, *out, *(fact.told for fact in plot.facts[-_MOST_FACTS:])]

    def whereabouts(self) -> str:
        plot = self.plot
        if plot.crew_has_it:
            return self.note("crew_has_it")
        if place := plots.place_of_the_thing(plot, self.state):
            return self.note("place_known", who=plot.holder, place=place)
        return self.note("holder_known", who=plot.holder) if plot.holder_is_known else self.note("holder_unknown")
