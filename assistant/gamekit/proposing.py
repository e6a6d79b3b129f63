"""What any game's prep needs: picking from stock, and taking a user's own words as an answer."""

import re
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from assistant.gamekit import naming
from assistant.gamekit.game import Gimmick
from assistant.language.names import is_a_name
from assistant.language.numbers import read_number
from assistant.language.words import keys
from assistant.story.moments import Story

T = TypeVar("T")
OwnWords = Callable[[str], tuple[str, ...]]

USUAL_TABLE, _LARGEST_TABLE = 3, 8
_A_QUESTION = re.compile(r"^(what|how|why|who|can|could|make)\b|\?$", re.IGNORECASE)


def shuffled(story: Story[Any], options: Sequence[T]) -> list[T]:
    """In any order, without those that touch a subject to keep out, unless that leaves none."""
    mixed = story.rng.sample(options, len(options))
    return [option for option in mixed if not story.tone.forbids(str(option))] or mixed


def pick(story: Story[Any], options: Sequence[T]) -> T:
    return shuffled(story, options)[0]


def first_names(story: Story[Any], stock: Sequence[str], taken: Sequence[str]) -> list[str]:
    candidates = (Gimmick(name, "") for name in shuffled(story, stock))
    return [one.name for one in naming.distinct(candidates, taken, story.tone, _LARGEST_TABLE)]


def is_a_question(text: str) -> bool:
    """Or a wish: either way, it is not the answer."""
    return bool(_A_QUESTION.search(text))


def from_prose(opening: str) -> OwnWords:
    return lambda text: () if is_a_question(text) else (f"{opening}: {text}",)


def from_names(sentences: Callable[[list[str]], tuple[str, ...]], spare: list[str]) -> OwnWords:
    """The answer is a list of names, or how many players there are."""

    def own(text: str) -> tuple[str, ...]:
        number = read_number(keys(text), 0)
        if number and keys(text)[number[1] :] in ((), ("players",), ("player",), ("of", "us")):
            return sentences(spare[: max(number[0], 0)])
        names = [name.strip(" .") for name in re.split(r",|&| and ", text) if name.strip()]
        return sentences(names) if all(map(is_a_name, names)) else ()

    return own
