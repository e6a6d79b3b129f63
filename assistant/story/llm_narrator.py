"""Asking an LLM for a narration or a whole ladder, and checking what it writes."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from random import Random

from rapidfuzz import fuzz

import prompts
from assistant.language.words import tidy
from assistant.llm.chat import Answer, ChatModel, OnText
from assistant.llm.conversation import Conversation, Exchange
from assistant.llm.problems import Unfit
from assistant.storage.records import Telling
from assistant.story import digest, guard
from assistant.story.brief import Brief, Choices
from assistant.story.lines import Blanks
from assistant.story.phrasebook import Phrasebook, left_by
from assistant.story.tone import Tone

_MOST_TOKENS = 220
_A_COPY = 70  # percent alike
_FEWEST_GOOD_RUNGS = 4
_THREAD = re.compile(r"[\s*(\[]*\bTHREAD\**:(.*)", re.DOTALL | re.IGNORECASE)
_LONGEST_THREAD = 80
_STAND_INS = Blanks(
    {
        "who": "Pat",
        "doing": "moving the piano",
        "do": "move the piano",
        "foe": "the bruiser",
        "trade": "doorman",
        "role": "landlord",
        "target": "Jo",
        "taken": "Jo",
        "crew": "the crew",
        "boss": "the boss",
        "place": "the pub",
    }
)


class _Rung(Answer):
    band: str
    story: str
    thread: str


class _Ladder(Answer):
    rungs: list[_Rung]


async def tell(llm: ChatModel, brief: Brief, tone: Callable[[], Tone], on_text: OnText | None = None) -> Telling:
    """The tone is asked for again when the answer comes, since the table may have changed it meanwhile."""
    sample = _sample(brief, tone())

    def check(answer: str) -> Telling:
        story, *thread = _THREAD.split(answer, maxsplit=1)
        telling = _checked(story, "".join(thread), brief, tone())
        if sample and fuzz.ratio(telling.text, sample.answered) > _A_COPY:
            raise Unfit("its answer copied the sample")
        return telling

    return await llm.prose(conversation(brief, tone(), "narration", sample), check, _MOST_TOKENS, on_text)


async def ladder(llm: ChatModel, briefs: Mapping[str, Brief], tone: Callable[[], Tone]) -> dict[str, Telling]:
    """The rungs that pass the guard, by band. It is Unfit if there are only a few."""

    def check(answer: _Ladder) -> dict[str, Telling]:
        good, objections = {}, []
        for rung in (rung for rung in answer.rungs if rung.band in briefs):
            try:
                good[rung.band] = _checked(rung.story, rung.thread, briefs[rung.band], tone())
            except Unfit as unfit:
                objections.append(f"For {rung.band}, {unfit}.")
        if len(good) < _FEWEST_GOOD_RUNGS:
            raise Unfit("its answer had too few good rungs", " ".join(objections))
        return good

    tasks = {band: brief.task for band, brief in briefs.items()}
    asking = conversation(next(iter(briefs.values())), tone(), "ladder", None, tasks=tasks)
    return await llm.structured(asking, _Ladder, check, _MOST_TOKENS * len(briefs))


def conversation(brief: Brief, tone: Tone, wanted: str, sample: Exchange | None, **more: object) -> Conversation:
    """The attempt comes last: small models keep to what they read last."""
    world = prompts.render(f"{brief.game}/world", **brief.context())
    request = prompts.render(wanted, world=world, brief=brief, **digest.of(brief), **more)
    return Conversation(prompts.render(f"{brief.game}/system", tone=tone), request, (sample,) if sample else ())


def _checked(story: str, thread: str, brief: Brief, tone: Tone) -> Telling:
    text, thread = _unquoted(tidy(story)), tidy(thread)
    if objection := guard.objection(text, brief, tone):
        raise Unfit(f"its answer {objection}")
    if len(thread) > _LONGEST_THREAD or guard.off_tone(thread, tone) or not _is_in(thread.partition(":")[2], text):
        thread = ""
    recalls = brief.callback.id if brief.callback and _is_in(brief.callback.thread.what, text) else None
    return Telling(text=text, source="llm", leaves=left_by(brief, thread), recalls=recalls)


def _is_in(subject: str, text: str) -> bool:
    """A thread is believed only if the story names its subject."""
    return any(len(word) > 3 and word in text.lower() for word in re.findall(r"\w+", subject.lower()))


def _sample(brief: Brief, tone: Tone) -> Exchange | None:
    """A fresh phrasebook line each time, because small models reuse the punchline."""
    general = [Choices(choices.lines, _STAND_INS) for choices in reversed(brief.choices)]
    if not (choice := Phrasebook(tone, Counter(), Random()).choose(general, brief)):
        return None
    thread = choice.line.leaves(_STAND_INS, tone) if brief.may_leave_a_thread else ""
    asked = prompts.render("example", task=brief.task, blanks=_STAND_INS.values, needs=choice.line.needs)
    return Exchange(asked, choice.line.text(_STAND_INS, tone) + (thread and f"\nTHREAD: {thread}"))


def _unquoted(text: str) -> str:
    is_wrapped = text.startswith('"') and text.endswith('"') and text.count('"') == 2
    return text[1:-1] if is_wrapped else text
