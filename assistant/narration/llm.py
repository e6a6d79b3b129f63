"""One chat completion from any OpenAI-compatible server, or the reason why not."""

import asyncio
import importlib
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypedDict

from assistant.settings import LlmSettings

if TYPE_CHECKING:
    from openai import AsyncOpenAI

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


class Llm:
    """Use it from one event loop only."""

    def __init__(self, settings: LlmSettings) -> None:
        self.settings = settings
        self.model = settings.model or DEFAULT_MODEL
        self._client: AsyncOpenAI | None = None

    async def complete(self, messages: Sequence[Message], shape: Shape = PROSE, until: float | None = None) -> str:
        """`until` is a moment on the loop's clock, for attempts that share one deadline."""
        openai = await asyncio.to_thread(importlib.import_module, "openai")  # slow, so kept off the way to a ruling
        try:
            # The client's own timeout is per read, which a dripping server outlasts.
            async with asyncio.timeout_at(until or self.deadline()):
                self._client = self._client or openai.AsyncOpenAI(
                    base_url=self.settings.base_url or "https://api.openai.com/v1",
                    api_key=self.settings.api_key or "none",
                    max_retries=0,
                )
                request = {"model": self.model, "messages": messages, **self._limits(shape.most_tokens)}
                if shape.schema:
                    request["response_format"] = {
                        "type": "json_schema",
                        "json_schema": {"name": "answer", "schema": shape.schema},
                    }
                return _text_of(await self._client.chat.completions.create(**request))
        except TimeoutError:
            raise LlmProblem(
                f"it took more than {self.settings.deadline_s:g} seconds (COLLISION_LLM_SECONDS)"
            ) from None
        except openai.APIStatusError as error:
            raise LlmProblem(self._explain(error.status_code)) from None
        except openai.APIConnectionError:
            raise LlmProblem("its server could not be reached (check OPENAI_BASE_URL)") from None
        except (openai.OpenAIError, ValueError, AttributeError, LookupError, TypeError):
            raise LlmProblem("its server did not answer with a chat completion (check OPENAI_BASE_URL)") from None

    def deadline(self) -> float:
        return asyncio.get_running_loop().time() + self.settings.deadline_s

    def _limits(self, most_tokens: int) -> dict[str, Any]:
        """OpenAI's newer models reject `max_tokens`, and Ollama knows nothing else."""
        if self.settings.base_url and "api.openai.com" not in self.settings.base_url:
            return {"max_tokens": most_tokens}
        if self.model == DEFAULT_MODEL:
            return {"max_completion_tokens": most_tokens, "reasoning_effort": "none"}
        return {"max_completion_tokens": most_tokens + 2000}  # any reasoning counts against the cap

    def _explain(self, status: int) -> str:
        causes = {
            401: "its server refused the key (check OPENAI_API_KEY)",
            403: "its server refused the key (check OPENAI_API_KEY)",
            404: f'its server does not know the model "{self.model}" (check COLLISION_MODEL and OPENAI_BASE_URL)',
            429: "its server says that the rate limit or the quota is used up",
        }
        return causes.get(status, f"its server answered with error {status}")


def _text_of(completion: Any) -> str:
    """The package validates nothing, so `completion` may be any shape, or a web page."""
    choice = completion.choices[0]
    if choice.finish_reason in ("length", "content_filter"):
        raise Unfit("its answer was cut short")
    after_reasoning = (choice.message.content or "").rpartition("</think>")[2]
    if text := re.sub(r"(?s)<think>.*", "", after_reasoning).strip():
        return text
    raise Unfit("its answer was empty")
