"""The servers that people usually have, and what one has to offer."""

import asyncio
import re
from contextlib import closing
from typing import NamedTuple

from assistant.llm.chat import ChatModel
from assistant.llm.settings import LlmSettings

_NOT_FOR_CHAT = re.compile(
    "embed|whisper|tts|dall-e|image|audio|realtime|moderation|transcribe|rerank|sora|davinci|babbage", re.IGNORECASE
)


class Server(NamedTuple):
    name: str
    address: str


LOCAL = (
    Server("Ollama", "http://127.0.0.1:11434/v1"),
    Server("LM Studio", "http://127.0.0.1:1234/v1"),
    Server("llama.cpp", "http://127.0.0.1:8080/v1"),
)


def chat_models(settings: LlmSettings) -> list[str]:
    """Raises LlmProblem."""
    with closing(ChatModel(settings)) as llm:
        llm.warm_up()
        return sorted(model for model in asyncio.run(llm.models()) if not _NOT_FOR_CHAT.search(model))
