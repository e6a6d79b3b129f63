"""What one server accepts, learnt from its answers. Its address says nothing: any server can stand behind a proxy."""

import json
import re
from dataclasses import dataclass
from typing import Any, Literal

from assistant.llm.conversation import Conversation
from assistant.llm.problems import Rejected

_ROOM_FOR_THOUGHT = 3000  # tokens
_BAD_REQUEST = (400, 415, 422)
_MAY_NAME_A_FIELD = (*_BAD_REQUEST, 404, 500, 501)  # llama.cpp gives 500 when a model's template refuses a role

# What a complaint may say of each thing that a request can do without, in the order that they are given up.
_SIGNS = {
    "template_switch": "chat_template_kwargs|enable_thinking",
    "effort": "reasoning|think",
    "format": "response_format|json|schema|strict|grammar",
    "stream": "stream",
    "cap": "max_tokens|max_completion_tokens|context|too large",
    "roles": "system|role|alternate|developer|history|single message",
}


@dataclass(frozen=True)
class Wanted:
    """The shape of an answer."""

    most_tokens: int
    schema: dict[str, Any] | None = None
    streamed: bool = False


@dataclass(frozen=True)
class Dialect:
    """It starts by asking for everything, and gives up whatever the server rejects."""

    cap: Literal["max_tokens", "max_completion_tokens"] | None = "max_tokens"  # Ollama knows only the first
    effort: bool = True
    format: Literal["json_schema", "json_object"] | None = "json_schema"
    stream: bool = True
    roles: bool = True
    thinks: bool = False  # even when asked not to
    template_switch: bool = True  # vLLM's and llama.cpp's own way to ask, tried only on a model that thinks

    def request(self, conversation: Conversation, wanted: Wanted) -> dict[str, Any]:
        if wanted.schema and self.format != "json_schema":
            conversation = conversation.adding(f"Answer with JSON that fits this schema: {json.dumps(wanted.schema)}")
        request: dict[str, Any] = {"messages": conversation.messages() if self.roles else conversation.as_one_message()}
        if self.cap:
            request[self.cap] = wanted.most_tokens + _ROOM_FOR_THOUGHT * self.thinks
        if self.effort:
            request["reasoning_effort"] = "none"
        if self.thinks and self.template_switch:
            request["extra_body"] = {"chat_template_kwargs": {"enable_thinking": False}}
        if wanted.streamed and self.stream:
            request["stream"] = True
        if wanted.schema and self.format:
            request["response_format"] = {"type": self.format}
        if wanted.schema and self.format == "json_schema":
            request["response_format"]["json_schema"] = {"name": "answer", "strict": True, "schema": wanted.schema}
        return request

    def concession(self, rejection: Rejected, wanted: Wanted) -> dict[str, Any] | None:
        """The one change to try next: what the complaint names, or else the likeliest culprit."""
        possible = self._concessions(wanted)
        named = [name for name in possible if re.search(_SIGNS[name], rejection.complaint, re.IGNORECASE)]
        if named and rejection.status in _MAY_NAME_A_FIELD:
            return {named[0]: possible[named[0]]}
        if possible and rejection.status in _BAD_REQUEST:
            return dict([next(iter(possible.items()))])
        return None

    def _concessions(self, wanted: Wanted) -> dict[str, Any]:
        in_use_and_instead = {
            "template_switch": (self.thinks and self.template_switch, False),
            "effort": (self.effort, False),
            "format": (wanted.schema and self.format, "json_object" if self.format == "json_schema" else None),
            "stream": (wanted.streamed and self.stream, False),
            "cap": (self.cap, "max_completion_tokens" if self.cap == "max_tokens" else None),
            "roles": (self.roles, False),
        }
        return {name: instead for name, (in_use, instead) in in_use_and_instead.items() if in_use}
