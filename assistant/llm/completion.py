"""Reading a server's answer. The openai package validates none of it, so this does."""

import re
from dataclasses import dataclass

from pydantic import BaseModel

_THOUGHT_ENDS = re.compile(r"</think(?:ing)?>|\[/THINK\]|<\|channel\|>final<\|message\|>")
_THOUGHT_BEGINS = re.compile(r"<think(?:ing)?>|\[THINK\]|<\|channel\|>analysis")
_END_TOKEN = re.compile(r"<[|\uff5c][^<>]{1,40}[|\uff5c]>|</s>|<(?:end_of_turn|eos|eot)>|\[/?INST\]")


class _Part(BaseModel, defer_build=True):
    type: str = "text"
    text: str = ""


class _Message(BaseModel, defer_build=True):
    content: str | list[_Part | str] | None = None
    reasoning_content: object = None
    reasoning: object = None


class _Choice(BaseModel, defer_build=True):
    message: _Message | None = None
    delta: _Message | None = None
    finish_reason: str | None = None


class Body(BaseModel, defer_build=True):
    """A chat completion, or one chunk of a streamed one."""

    choices: list[_Choice]


@dataclass
class Completion:
    """An answer, as far as it has come."""

    raw: str = ""
    finish: str | None = None
    has_reasoning: bool = False  # in a field of its own

    def add(self, body: Body) -> None:
        for choice in body.choices[:1]:
            self.finish = choice.finish_reason or self.finish
            message = choice.message or choice.delta or _Message()
            parts = message.content if isinstance(message.content, list) else [message.content or ""]
            self.raw += "".join(map(_text_of, parts))
            self.has_reasoning = self.has_reasoning or bool(message.reasoning_content or message.reasoning)

    @property
    def text(self) -> str:
        """Without the model's thoughts, and without anything after its own end-of-turn mark."""
        after_thought = _THOUGHT_ENDS.split(self.raw)[-1]
        said = _THOUGHT_BEGINS.split(after_thought)[0]
        return next((piece.strip() for piece in _END_TOKEN.split(said) if piece.strip()), "")

    @property
    def ran_out_while_thinking(self) -> bool:
        """OpenAI shows no thoughts: there, an empty answer that used up its tokens is the only sign."""
        shows_thought = self.has_reasoning or _THOUGHT_BEGINS.search(self.raw) or _THOUGHT_ENDS.search(self.raw)
        return self.finish == "length" and bool(shows_thought or not self.text)


def _text_of(part: _Part | str) -> str:
    if isinstance(part, str):
        return part
    return part.text if part.type in ("text", "output_text") else ""
