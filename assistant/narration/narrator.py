"""Asks the LLM in the background, and falls back on the phrasebook."""

import asyncio
import threading
from collections import Counter
from collections.abc import Callable, Coroutine
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any, TypeVar

from rapidfuzz import fuzz

import prompts
from assistant.language.words import tidy
from assistant.narration import guard, phrasebook
from assistant.narration.brief import Brief, Telling, Tone
from assistant.narration.llm import PROSE, Llm, LlmProblem, Message, Shape, Unfit

T = TypeVar("T")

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


class LlmNarrator:
    """The LLM on a thread of its own, so that nothing waits for it unless it chooses to."""

    def __init__(self, llm: Llm, report: Callable[[str], None]) -> None:
        self._llm = llm
        self._report = report
        self._reported: set[str] = set()
        self._waiting = threading.Semaphore(4)
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, name="narrator", daemon=True).start()

    def tell(self, brief: Brief, tone: Tone) -> Future[Telling | None]:
        """A narration that the guard has passed, or None."""
        sample = _sample(brief, tone)

        def check(answer: str) -> Telling:
            text = _unquoted(tidy(answer))
            if objection := guard.objection(text, brief, tone):
                raise Unfit(f"its answer {objection}")
            if fuzz.ratio(text, sample) > _A_COPY:
                raise Unfit("its answer copied the sample")
            return Telling(text, "llm")

        return self._start(self._two_tries(lambda: _messages(brief, tone, sample), check, PROSE))

    def wait_for(self, prompt: Callable[[], list[Message]], check: Callable[[str], T], shape: Shape) -> T | None:
        """What `check` makes of the answer, or None. Only a few may wait, so that threads are left for rulings."""
        if not self._waiting.acquire(blocking=False):
            return None
        try:
            return self._start(self._two_tries(prompt, check, shape)).result()
        except CancelledError:
            return None
        finally:
            self._waiting.release()

    def warm_up(self) -> None:
        with suppress(Exception):  # the first narration will report it
            self._llm.connect()

    def close(self) -> None:
        self._start(self._wind_down())

    def _start(self, work: Coroutine[Any, Any, T]) -> Future[T]:
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    async def _two_tries(
        self, prompt: Callable[[], list[Message]], check: Callable[[str], T], shape: Shape
    ) -> T | None:
        """When `check` raises Unfit, the LLM is told why and tries again."""
        conversation, until = prompt(), self._llm.deadline()
        try:
            try:
                return check(await self._llm.complete(conversation, shape, until))
            except Unfit as unfit:
                conversation[-1]["content"] += "\n\n" + prompts.render("retry", problem=unfit)
                return check(await self._llm.complete(conversation, shape, until))
        except LlmProblem as problem:
            self._report_once(problem)
            return None

    def _report_once(self, problem: LlmProblem) -> None:
        kind = "unfit" if isinstance(problem, Unfit) else str(problem)
        if kind not in self._reported:
            self._reported.add(kind)
            self._report(f"The LLM was no help: {problem}. The phrasebook stands in whenever that happens.")

    async def _wind_down(self) -> None:
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
        self._loop.stop()


def _sample(brief: Brief, tone: Tone) -> str:
    """A fresh phrasebook line each time, because small models reuse the punchline."""
    page = replace(brief.page, fills=_STAND_INS)
    return phrasebook.fill(phrasebook.choose(page, tone, Counter(), Random(), brief.silent), page.fills, tone)


def _messages(brief: Brief, tone: Tone, sample: str) -> list[Message]:
    """A fixed system message, a sample as an earlier exchange, and the request."""
    return [
        {"role": "system", "content": prompts.render(f"{brief.game}/system", tone=tone)},
        {"role": "user", "content": prompts.render("example", task=brief.context["task"], fills=_STAND_INS)},
        {"role": "assistant", "content": sample},
        {"role": "user", "content": prompts.render(f"{brief.game}/request", silent=brief.silent, **brief.context)},
    ]


def _unquoted(text: str) -> str:
    is_wrapped = text.startswith('"') and text.endswith('"') and text.count('"') == 2
    return text[1:-1] if is_wrapped else text
