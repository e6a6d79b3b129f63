"""A caper in the making: its world, who has which part in it, and the stock lines filled in for it."""

from collections.abc import Iterable
from functools import cached_property

import prompts
from assistant.gamekit import premise
from assistant.gamekit.preparing import Desk
from assistant.gamekit.proposing import pick
from assistant.games.collision.prep.worlds import PRICES, Role, World, head_of, stock, world_of
from assistant.language import english
from assistant.story.lines import Blanks, Line, fill
from rules.collision.state import Character, State

USUAL_TOWN = "London"


class Caper:
    def __init__(self, desk: Desk[State]) -> None:
        self.desk, self.state = desk, desk.state
        self.idea = desk.state.downer or desk.idea

    @cached_property
    def premise(self) -> premise.Premise:
        return premise.read(self.idea)

    @cached_property
    def world(self) -> World:
        thing = self.state.thing or self.premise.thing
        by_the_downer = world_of(thing, self.idea)
        return by_the_downer if by_the_downer.words else world_of(thing, self.desk.idea)

    @cached_property
    def thing(self) -> str:
        is_ours = bool(self.world.downer) and (self.world.downer in self.idea or not self.premise.thing)
        return self.state.thing or (self.world.thing if is_ours else self.premise.thing) or "the money"

    @cached_property
    def town(self) -> str:
        return self.state.town or self.premise.town or USUAL_TOWN

    @cached_property
    def parts(self) -> dict[Role, str]:
        """Each part goes to whoever has its trade, or else comes nearest to its price."""
        boss = self.state.antagonist
        parts: dict[Role, str] = {"boss": boss} if boss else {}
        pairs = [(role, one) for role in PRICES if role != "boss" for one in self.state.secondaries]
        for role, one in sorted(pairs, key=lambda pair: self._misfit(*pair)):
            if role not in parts and one.name not in parts.values():
                parts[role] = one.name
        return parts

    def role_of(self, name: str) -> Role:
        return next((role for role, player in self.parts.items() if player == name), "expert")

    def filled(self, lines: Iterable[str]) -> list[str]:
        """Those that need nobody who is missing."""
        blanks = self._blanks
        return [fill(line, blanks, self.desk.story.tone) for line in lines if Line(line).needs <= blanks.values.keys()]

    def clauses(self, lines: Iterable[str]) -> list[str]:
        """Likewise, for lines that follow other words, and so take no capital."""
        return [line.removeprefix("~ ") for line in self.filled(f"~ {line}" for line in lines)]

    def _misfit(self, role: Role, one: Character) -> int:
        is_its_trade = role in self.world.cast and self.world.cast[role].trade == one.stereotype
        return -1 if is_its_trade else min(abs(one.vinegar - price) for price in PRICES[role])

    @cached_property
    def _blanks(self) -> Blanks:
        values = {
            "boss": "somebody dangerous",
            **{str(role): name for role, name in self.parts.items()},
            "main": pick(self.desk, [one.name for one in self.state.mains] or ["one of the crew"]),
            "thing": self.thing,
            "town": self.town,
            "spot": pick(self.desk, prompts.data("towns").get(self.town) or stock().spots),
            "Noun": head_of(self.thing).title(),
        }
        return Blanks(values, english.is_plural(head_of(self.thing)))
