"""A game's table of sentences."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property, partial
from typing import Any

from pydantic_core import to_jsonable_python

from assistant.language.description import Description
from assistant.language.questions import Question
from assistant.language.slots import Number, Phrase, Slot, Text
from assistant.language.template import Node, compile_template
from rules.core import Command

COMMON_SLOTS: Mapping[str, Slot] = {
    "number": Number(),
    "phrase": Phrase(),
    "proper": Phrase(proper=True),
    "text": Text(),
    "doing": Description(),
}


@dataclass(frozen=True)
class Sentence:
    template: str
    build: Callable[..., Command | Question | None]  # called with the slots that were filled; None is talk after all
    example: str
    about: str
    spoken: bool = True
    takes_filler: bool = True  # "Well done" is not "done"

    @cached_property
    def start(self) -> Node:
        return compile_template(self.template)

    @cached_property
    def openings(self) -> frozenset[str]:
        """The words that it can begin with, and the kinds of slot, in braces."""
        return frozenset(node.key or f"{{{node.kind}}}" for node in self.start.follow)


typed = partial(Sentence, spoken=False)


@dataclass(frozen=True)
class Language:
    topics: Mapping[str, Sequence[Sentence]]  # by the help topic that lists them
    slots: Mapping[str, Slot]

    @cached_property
    def sentences(self) -> list[Sentence]:
        return [sentence for topic in self.topics.values() for sentence in topic]

    @cached_property
    def opening_kinds(self) -> set[str]:
        return {node.kind for sentence in self.sentences for node in sentence.start.follow if node.kind}

    def __or__(self, other: "Language") -> "Language":
        topics = {
            name: [*self.topics.get(name, ()), *other.topics.get(name, ())] for name in {**self.topics, **other.topics}
        }
        return Language(topics, {**other.slots, **self.slots})


def as_said(command: Command) -> dict[str, Any]:
    """The command as JSON, without what was not said."""
    if own_way := getattr(command, "as_said", None):
        return dict(own_way())
    given = {field.name: value for field in fields(command) if (value := getattr(command, field.name)) != field.default}
    return {"move": command.tag, **to_jsonable_python(given)}
