"""What an LLM is told: its instructions, what has been said, and what is wanted now."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypedDict

MOST_HISTORY = 5000  # characters


class Message(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str


class Exchange(NamedTuple):
    asked: str
    answered: str


@dataclass(frozen=True)
class Conversation:
    instructions: str
    request: str
    history: tuple[Exchange, ...] = ()

    def adding(self, afterthought: str) -> "Conversation":
        return replace(self, request=f"{self.request}\n\n{afterthought}")

    def messages(self) -> list[Message]:
        messages: list[Message] = [{"role": "system", "content": self.instructions}] if self.instructions else []
        for asked, answered in latest(self.history):
            messages += [{"role": "user", "content": asked}, {"role": "assistant", "content": answered}]
        return [*messages, {"role": "user", "content": self.request}]

    def as_one_message(self) -> list[Message]:
        """For a server that takes neither instructions nor history."""
        earlier = [f"Asked: {asked}\nYou answered: {answered}" for asked, answered in latest(self.history)]
        return [{"role": "user", "content": "\n\n".join([self.instructions, *earlier, self.request]).strip()}]


def latest(history: tuple[Exchange, ...]) -> tuple[Exchange, ...]:
    """As many of the last exchanges as the budget holds."""
    while sum(len(asked) + len(answered) for asked, answered in history) > MOST_HISTORY:
        history = history[1:]
    return history
