"""The worlds that a caper can be set in, and which of them an idea belongs to."""

from dataclasses import dataclass, field
from functools import cache
from typing import Literal, NamedTuple

import prompts
from assistant.games.collision.story.blanks import head_of
from assistant.language import english
from assistant.language.words import keys

Role = Literal["boss", "muscle", "expert", "runner", "killer", "rival", "dogsbody"]

# Their vinegar. One failure buys the cheapest, and only a lethal one the dearest.
PRICES: dict[Role, range] = {
    "boss": range(17, 20),
    "muscle": range(11, 13),
    "expert": range(6, 9),
    "runner": range(4, 6),
    "rival": range(9, 11),
    "killer": range(13, 16),
    "dogsbody": range(2, 4),
}
_CONTACTS: tuple[Role, ...] = ("expert", "runner")
_FILES = ("animals", "sport", "trades", "occasions")
_IN_THE_THING = 3  # how much more a word counts there than elsewhere in the idea


class Part(NamedTuple):
    trade: str
    name: str  # {} stands for a first name
    reason: str
    want: str
    secret: str
    tie: str = ""  # from a main


@dataclass(frozen=True)
class World:
    words: str = ""
    things: str = ""  # a thing with one of these words in it suits the twists
    shares: str = ""  # likewise, but other worlds have such things, so they do not lead to this one
    thing: str = ""
    downer: str = ""
    titles: tuple[str, ...] = ()
    gang: tuple[str, ...] = ()  # its name and its size
    twists: tuple[str, ...] = ()
    opening: str = ""
    complications: tuple[str, ...] = ()
    feuds: tuple[tuple[Role, str, Role], ...] = ()
    cast: dict[Role, Part] = field(default_factory=dict)

    def is_about(self, thing: str) -> bool:
        return thing == self.thing or not _kinds(thing).isdisjoint(f"{self.things} {self.shares}".split())

    def in_passing(self) -> "World":
        """For an idea that only brushes it: two of its people, and none of its plot."""
        return World(self.words, cast={role: self.cast[role] for role in _CONTACTS if role in self.cast})


@dataclass(frozen=True)
class Stock:
    """What suits any world."""

    style: str
    downers: tuple[str, ...]
    titles: tuple[str, ...]
    complications: tuple[str, ...]
    of_the_contents: tuple[str, ...]  # more of them, for a thing with something in it
    of_the_harm: tuple[str, ...]  # and for one that is spoilt
    spots: tuple[str, ...]
    gangs: tuple[tuple[str, str], ...]
    openings: dict[str, tuple[str, ...]]  # by what has become of the thing
    bystanders: dict[str, dict[str, tuple[str, ...]]]  # wants, secrets and ties, for those whom the idea brings
    twists: dict[str, tuple[str, ...]]  # by the kind of thing
    troubles: dict[str, tuple[str, ...]]  # complications, likewise
    experts: dict[str, tuple[str, ...]]  # trades, likewise
    trades: dict[Role, tuple[str, ...]]
    wants: dict[Role, tuple[str, ...]]
    demands: dict[str, tuple[str, ...]]  # the boss's wants, where the thing cannot simply be brought back
    secrets: dict[Role, tuple[str, ...]]
    links: dict[str, tuple[str, ...]]


def stock() -> Stock:
    return prompts.load("collision/prep", Stock)


@cache
def every_world() -> dict[str, World]:
    files = (prompts.load(f"collision/worlds/{name}", dict[str, World]) for name in _FILES)
    return {name: world for worlds in files for name, world in worlds.items()}


def world_of(thing: str, idea: str) -> World:
    """An empty one, if the idea is in none."""
    in_the_thing, in_the_idea = _kinds(thing), _nouns(idea)

    def fitness(world: World) -> int:
        words = {*world.words.split(), *world.things.split()}
        is_its_own = world.downer in idea
        return 100 * is_its_own + _IN_THE_THING * len(words & in_the_thing) + len(words & in_the_idea)

    best = max(every_world().values(), key=fitness)
    return best if fitness(best) else World()


def for_its_kind(thing: str, by_kind: dict[str, tuple[str, ...]]) -> list[str]:
    return [line for kind in sorted(english.classes_of(head_of(thing))) for line in by_kind.get(kind, ())]


def _kinds(thing: str) -> set[str]:
    return _nouns(thing) | (english.classes_of(head_of(thing)) & {"person"})


def _nouns(text: str) -> set[str]:
    words = keys(text.replace("'s ", " ").replace("\u2019s ", " "))
    return {form for word in words for form in (word, english.singular(word))}
