"""A caper in the making: its world, who has which part in it, and the stock lines filled in for it."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property, reduce

import prompts
from assistant.gamekit import details, premise
from assistant.gamekit.details import Person
from assistant.gamekit.phrasing import sex_of
from assistant.gamekit.preparing import Desk
from assistant.gamekit.proposing import freshest, pick
from assistant.games.collision.prep.worlds import PRICES, Role, World, for_its_kind, stock, world_of
from assistant.games.collision.story import situation
from assistant.games.collision.story.blanks import head_of, is_plural
from assistant.games.collision.story.solo.plot import played_by
from assistant.language.words import keys
from assistant.story.lines import Blanks, Line, fill
from rules.collision.state import Character, State

USUAL_TOWN, USUAL_THING = "London", "the money"


class Caper:
    def __init__(self, desk: Desk[State]) -> None:
        self.desk, self.state = desk, desk.state
        self.idea = desk.state.downer or desk.idea

    @cached_property
    def premise(self) -> premise.Premise:
        return premise.read(self.idea)

    @cached_property
    def own_words(self) -> str:
        """The idea, without any downer of ours."""
        blanks = Blanks({"thing": self.thing, "town": self.town}, is_plural(self.thing))
        ours = (self.world.downer, *(fill(line, blanks, self.desk.story.tone) for line in stock().downers))
        return reduce(lambda idea, downer: idea.replace(downer, ""), ours, self.idea).strip()

    @cached_property
    def details(self) -> details.Details:
        return situation.of(self.state, self.idea)

    @cached_property
    def is_their_plot(self) -> bool:
        """A world's own plot is written for its own downer, and may be at odds with any other."""
        return bool(self.own_words and self.premise.story and self.premise.thing) or "fate" in self.state.facts

    @cached_property
    def villain(self) -> Person:
        return self.with_a_sex(situation.villain(self.state, self.own_words), "villain", "boss")

    def with_a_sex(self, person: Person, *other_words: str) -> Person:
        """A note such as "The mayor is a woman" outranks the idea."""
        words = "|".join(map(re.escape, [*keys(person.trade)[-1:], *other_words])) or "(?!)"
        notes = (re.match(rf"(?i)the (?:\w+ )?(?:{words}) is ((?:an? )?\w+)", one.text) for one in self.state.notes)
        return person._replace(sex=next(filter(None, (sex_of(one[1]) for one in notes if one)), person.sex))

    @property
    def plight(self) -> str:
        return situation.plight(self.details)

    @property
    def is_the_villains(self) -> bool:
        """Whether the idea says in so many words that the thing is theirs."""
        names = filter(None, (self.villain.name, self.villain.trade))
        thing, idea = self.thing.removeprefix("the "), self.idea.replace("\u2019", "'")
        return any(f"{name}'s {thing}" in idea for name in names)

    def for_the_thing(self, by_kind: dict[str, tuple[str, ...]]) -> list[str]:
        """Lines about an animal, a vehicle and so on take it to be in one piece."""
        is_whole = self.details.fate not in ("ruined", "unknown") or not self.is_their_plot
        return for_its_kind(self.thing, by_kind) if is_whole else []

    @cached_property
    def bystanders(self) -> dict[Person, str]:
        """The other people in the GM's own idea, and the secondary who plays each, if any does yet."""
        return {one: played_by(one, self.state) for one in situation.of(self.state, self.own_words).people}

    @cached_property
    def world(self) -> World:
        thing = self.state.thing or self.premise.thing
        by_the_downer = world_of(thing, self.idea)
        world = by_the_downer if by_the_downer.words else world_of(thing, self.desk.idea)
        at_its_heart = f"{self.premise.trade} {self.premise.calling} {self.details.base}"
        if self.details.kept_at:  # a piano in a school brings no band
            thing, at_its_heart = "", f"{at_its_heart} {self.details.kept_at}"
        is_set_there = world.downer in self.idea or world.is_about(thing) or world_of(thing, at_its_heart) is world
        return world if is_set_there or not (self.premise.story and self.premise.thing) else world.in_passing()

    @cached_property
    def thing(self) -> str:
        is_ours = bool(self.world.downer) and (self.world.downer in self.idea or not self.premise.thing)
        return self.state.thing or (self.world.thing if is_ours else self.premise.thing) or USUAL_THING

    @cached_property
    def town(self) -> str:
        return self.state.town or self.premise.town or USUAL_TOWN

    @cached_property
    def parts(self) -> dict[Role, str]:
        """Each part goes to whoever has its trade, or else comes nearest to its price."""
        boss = self.state.antagonist
        parts: dict[Role, str] = {"boss": boss} if boss else {}
        ours = [one for one in self.state.secondaries if one.name not in self.bystanders.values()]
        pairs = [(role, one) for role in PRICES if role != "boss" for one in ours]
        for role, one in sorted(pairs, key=lambda pair: self._misfit(*pair)):
            if role not in parts and one.name not in parts.values():
                parts[role] = one.name
        return parts

    @property
    def cast_size(self) -> int:
        """Of secondaries. The first of the GM's own people takes the place of our last."""
        return len(PRICES) + max(len(self.bystanders) - 1, 0)

    def role_of(self, name: str) -> Role:
        return next((role for role, player in self.parts.items() if player == name), "expert")

    def filled(self, lines: Iterable[str]) -> list[str]:
        """Those that need nobody who is missing."""
        blanks = self._blanks
        return [fill(line, blanks, self.desk.story.tone) for line in lines if Line(line).needs <= blanks.values.keys()]

    def ranked(self, *tiers: Sequence[str]) -> list[str]:
        """Filled in, the most fitting tier first."""
        return freshest(self.desk, *map(self.filled, tiers))

    def particular(self, lines: Sequence[str]) -> list[str]:
        """Those that are about a place, a vehicle or an occasion from the idea."""
        return [line for line in lines if details.BLANKS & Line(line).needs]

    def clauses(self, lines: Iterable[str]) -> list[str]:
        """Likewise, for lines that follow other words, and so take no capital."""
        return [line.removeprefix("~ ") for line in self.filled(f"~ {line}" for line in lines)]

    def _misfit(self, role: Role, one: Character) -> int:
        is_its_trade = role in self.world.cast and self.world.cast[role].trade == one.stereotype
        return -1 if is_its_trade else min(abs(one.vinegar - price) for price in PRICES[role])

    @cached_property
    def _blanks(self) -> Blanks:
        values = {
            **situation.of(self.state, self.own_words).blanks,
            "boss": self.villain.label if self.villain.name or self.villain.trade else "somebody dangerous",
            **{str(role): name for role, name in self.parts.items()},
            "main": pick(self.desk, [one.name for one in self.state.mains] or ["one of the crew"]),
            "thing": self.thing,
            "town": self.town,
            **({"Town": self.town} if self.town[0].isupper() else {}),
            "spot": pick(self.desk, prompts.data("towns").get(self.town) or stock().spots),
            "Noun": head_of(self.thing).title(),
        }
        return Blanks(values, is_plural(self.thing))
