"""Dice of two colours."""

from enum import StrEnum

from rules.core import Value

FACES = range(1, 7)
LOWEST_SUCCESS = 4


class Colour(StrEnum):
    ANARCHY = "anarchy"
    ORDER = "order"

    @property
    def other(self) -> "Colour":
        return Colour.ORDER if self is Colour.ANARCHY else Colour.ANARCHY


class Pool(Value):
    anarchy: int = 0
    order: int = 0

    @classmethod
    def of(cls, colour: Colour, dice: int = 1) -> "Pool":
        return cls(**{colour.value: dice})

    @property
    def size(self) -> int:
        return self.anarchy + self.order

    def count(self, colour: Colour) -> int:
        return self.anarchy if colour is Colour.ANARCHY else self.order

    def take(self, dice: int, first: Colour = Colour.ORDER) -> "Pool":
        """That many of these dice, or all of them, with one colour going first."""
        preferred = min(dice, self.count(first))
        return Pool.of(first, preferred) + Pool.of(first.other, min(dice, self.size) - preferred)

    def __add__(self, other: "Pool") -> "Pool":
        return Pool(self.anarchy + other.anarchy, self.order + other.order)

    def __sub__(self, other: "Pool") -> "Pool":
        return Pool(self.anarchy - other.anarchy, self.order - other.order)

    def __str__(self) -> str:
        return f"{self.anarchy}/{self.order}"


class Faces(Value):
    anarchy: tuple[int, ...] = ()
    order: tuple[int, ...] = ()

    @property
    def pool(self) -> Pool:
        return Pool(len(self.anarchy), len(self.order))

    @property
    def successes(self) -> Pool:
        return Pool(*(sum(face >= LOWEST_SUCCESS for face in faces) for faces in (self.anarchy, self.order)))

    @property
    def highest_first(self) -> tuple[int, ...]:
        return tuple(sorted(self.anarchy + self.order, reverse=True))
