"""Asking an LLM for a narration, and checking what it writes."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from random import Random

from rapidfuzz import fuzz

import prompts
from assistant.language.words import tidy
from assistant.llm.chat import ChatModel
from assistant.llm.conversation import Conversation, Exchange
from assistant.llm.problems import Unfit
from assistant.story import guard, phrasebook
from assistant.story.brief import Brief, Telling
from assistant.story.tone import Tone

_MOST_TOKENS = 200
_A_COPY = 70  # percent alike
_STAND_INS = {
    "who": "Pat",
    "foe": "the bruiser",
    "target": "Jo",
    "crew": "the crew",
    "boss": "the boss",
    "place": "a pub",
    "role": "landlord",
    "thing": "the money",
}


async def tell(llm: ChatModel, brief: Brief, tone: Callable[[], Tone]) -> Telling:
    """The tone is asked for again when the answer comes, since the table may have changed it meanwhile."""
    sample = _sample(brief, tone())

    def check(answer: str) -> Telling:
        text = _unquoted(tidy(answer))
        if objection := guard.objection(text, brief, tone()):
            raise Unfit(f"its answer {objection}")
        if fuzz.ratio(text, sample) > _A_COPY:
            raise Unfit("its answer copied the sample")
        return Telling(text, "llm")

    conversation = Conversation(
        prompts.render(f"{brief.game}/system", tone=tone()),
        prompts.render(f"{brief.game}/request", silent=brief.silent, **brief.context),
        (Exchange(prompts.render("example", task=brief.context["task"], fills=_STAND_INS), sample),),
    )
    return await llm.prose(conversation, check, _MOST_TOKENS)


def _sample(brief: Brief, tone: Tone) -> str:
    """A fresh phrasebook line each time, because small models reuse the punchline."""
    page = replace(brief.page, fills=_STAND_INS)
    return phrasebook.fill(phrasebook.choose(page, tone, Counter(), Random(), brief.silent), page.fills, tone)


def _unquoted(text: str) -> str:
    is_wrapped = text.startswith('"') and text.endswith('"') and text.count('"') == 2
    return text[1:-1] if is_wrapped else text
