"""Asking an LLM which of several scenes should come next."""

from collections.abc import Sequence

import prompts
from assistant.llm.chat import Answer, ChatModel
from assistant.llm.conversation import Conversation
from assistant.llm.problems import Unfit
from assistant.story import digest
from assistant.story.memory import Memory

_MOST_TOKENS = 40


class _Choice(Answer):
    scene: int


async def choose(llm: ChatModel, memory: Memory, pitches: Sequence[str]) -> int:
    """Its place among the pitches."""

    def check(choice: _Choice) -> int:
        if not 1 <= choice.scene <= len(pitches):
            raise Unfit("its answer was not one of the scenes")
        return choice.scene - 1

    request = prompts.render("next_scene", pitches=pitches, **digest.story_so_far(memory))
    return await llm.structured(Conversation("", request), _Choice, check, _MOST_TOKENS)
