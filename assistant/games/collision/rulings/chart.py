"""Our words for the chart, the tricks and the other moments of a game."""

from dataclasses import dataclass

import prompts
from assistant.story.brief import Task
from rules.collision import chart


@dataclass(frozen=True)
class Cell(Task):
    name: str
    means: str
    ended: str  # for the recap


@dataclass(frozen=True)
class Trick:
    name: str
    means: str
    then: str
    gm: str = ""  # in place of `then`, when it is the GM's


@dataclass(frozen=True)
class Words:
    trouble: dict[str, Cell]
    fight: dict[str, Cell]
    tricks: dict[str, Trick]
    moments: dict[str, Task]


def words() -> Words:
    return prompts.load("collision/chart", Words)


def column(fight: bool) -> dict[str, Cell]:
    return words().fight if fight else words().trouble


def cell(degree: int, fight: bool) -> Cell:
    return column(fight)[chart.band(degree)]
