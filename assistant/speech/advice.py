"""What the game in play can tell a listener."""

import json
from dataclasses import dataclass
from typing import Protocol

from assistant.language.sentences import as_said
from rules.core import Command


@dataclass(frozen=True)
class Paraphrase:
    """People's own words, as the manual would put them. A question stays as it was asked."""

    sentence: str
    command: Command
    doing: str = ""
    is_sure: bool = True
    is_a_question: bool = False
    warning: str = ""  # that it would kill somebody, or end the game
    spare_words: int = 0  # that are no part of the move
    moves: int = 1


class Advisor(Protocol):
    @property
    def game(self) -> str: ...

    def paraphrase(self, text: str) -> Paraphrase | None: ...

    def allows(self, command: Command) -> bool:
        """Whether the rules would, now."""

    def lacks_an_attempt(self, command: Command) -> bool:
        """Whether it asks about an attempt and names none, as a bare "ladder" does."""

    def is_played(self, name: str) -> bool: ...

    def takes_for_talk(self, sentence: str) -> bool:
        """As it does "cut to the chase"."""


def gist(command: Command) -> str:
    """What a command does, without the words that it leaves to the narrator."""
    return json.dumps(as_said(command) | {"doing": "", "text": ""}, sort_keys=True)
