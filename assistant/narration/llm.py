"""One chat completion from any OpenAI-compatible server, or the reason why not."""

import asyncio
import re
import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypedDict

from assistant.settings import LlmSettings

if TYPE_CHECKING:
    from openai.resources.chat import AsyncCompletions

_OPENAI = "https://api.openai.com/v1"
DEFAULT_MODEL = "gpt-6-luna"


class Message(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str


class Shape(NamedTuple):
    most_tokens: int
    schema: dict[str, Any] | None = None


PROSE = Shape(200)


class LlmProblem(Exception):
    """The LLM gave nothing usable. The message names the cause, and never holds the key or the server's own words."""


class Unfit(LlmProblem):
    """The server works, and this answer will not do. Another try might."""

    def __init__(self, cause: str, detail: str = "") -> None:
        super().__init__(cause)
        self.detail = detail  # for the LLM alone, since it may quote the GM's secrets


class Llm:
    """Use it from one event loop only."""

    def __init__(self, settings: LlmSettings) -> None:
        self.settings = settings
        self.model = settings.model or DEFAULT_MODEL
        self._completions: AsyncCompletions | None = None
        self._connecting = threading.Lock()

    async def complete(self, messages: Sequence[Message], shape: Shape = PROSE, until: float | None = None) -> str:
        """`until` is a moment on the loop's clock, for attempts that share one deadline."""
        request: dict[str, Any] = {"model": self.model, "messages": messages, **self._limits(shape.most_tokens)}
        if shape.schema:
            request["response_format"] = {
                "type": "json_schema",
                "json_schema": {"name": "answer", "schema": shape.schema},
            }
        try:
            # The client's own timeout is per read, which a dripping server outlasts.
            async with asyncio.timeout_at(until or self.deadline()):
                completions = await asyncio.to_thread(self.connect)
                return _text_of(await completions.create(**request))
        except Unfit:
            raise
        except Exception as error:  # the package's own errors do not cover all that a server or a URL can cause
            raise LlmProblem(self._explain(error)) from None

    def connect(self) -> "AsyncCompletions":
        """Slow the first time, so it is kept off the way to a ruling. It sends nothing."""
        with self._connecting:
            if self._completions is None:
                from openai import AsyncOpenAI

                base_url, key = self.settings.base_url or _OPENAI, self.settings.api_key or "none"
                self._completions = AsyncOpenAI(base_url=base_url, api_key=key, max_retries=0).chat.completions
            return self._completions

    def deadline(self) -> float:
        return asyncio.get_running_loop().time() + self.settings.deadline_s

    def _limits(self, most_tokens: int) -> dict[str, Any]:
        """OpenAI's newer models reject `max_tokens`, and Ollama knows nothing else."""
        if not (self.settings.base_url or _OPENAI).startswith(_OPENAI):
            return {"max_tokens": most_tokens}
        if self.model == DEFAULT_MODEL:
            return {"max_completion_tokens": most_tokens, "reasoning_effort": "none"}
        return {"max_completion_tokens": most_tokens + 2000}  # any reasoning counts against the cap

    def _explain(self, error: Exception) -> str:
        if isinstance(error, TimeoutError):
            return f"it took more than {self.settings.deadline_s:g} seconds (COLLISION_LLM_SECONDS)"
        from openai import APIConnectionError, APIStatusError

        match error:
            case APIStatusError(status_code=401 | 403):
                return "its server refused the key (check OPENAI_API_KEY)"
            case APIStatusError(status_code=404):
                return f'its server does not know the model "{self.model}" (check COLLISION_MODEL and OPENAI_BASE_URL)'
            case APIStatusError(status_code=429):
                return "its server says that the rate limit or the quota is used up"
            case APIStatusError(status_code=status):
                return f"its server answered with error {status}"
            case APIConnectionError():
                return "its server could not be reached (check OPENAI_BASE_URL)"
        return "its server did not answer with a chat completion (check OPENAI_BASE_URL)"


def _text_of(completion: Any) -> str:
    """The package validates nothing, so `completion` may be any shape, or a web page."""
    choice = completion.choices[0]
    if choice.finish_reason in ("length", "content_filter"):
        raise Unfit("its answer was cut short")
    after_reasoning = (choice.message.content or "").rpartition("</think>")[2]
    if text := re.sub(r"(?s)<think>.*", "", after_reasoning).strip():
        return text
    raise Unfit("its answer was empty")
