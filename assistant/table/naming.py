"""Proposing names that clash with nobody in the cast."""

import re
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any

import jellyfish
from rapidfuzz import fuzz

import prompts
from assistant.language.words import PLAIN_WORDS, keys, tidy
from assistant.narration.brief import Tone
from assistant.narration.guard import off_tone
from assistant.narration.llm import Message, Shape, Unfit
from assistant.narration.narrator import LlmNarrator
from assistant.table.game import Game, Gimmick
from assistant.table.replies import Verdict

OFFERED, FEWEST = 6, 5
_TRIES = 400
_LISTED = re.compile(
    r"[\W\d]*(?P<name>[^\W\d][\w' .\u2019-]{1,39}?)[\"*]*(?::| [-\u2013\u2014])[* ]+(?P<reason>.{8,200})"
)


def propose_names(
    game: Game[Any], cast: Sequence[str], role: str, tone: Tone, llm: LlmNarrator | None, rng: Random
) -> Verdict:
    def prompt() -> list[Message]:
        request = prompts.render(f"{game.name}/names", role=role, cast=cast[:40], count=OFFERED + 2, tone=tone)
        return [{"role": "user", "content": request}]

    def check(answer: str) -> list[Gimmick]:
        lines = (_LISTED.fullmatch(tidy(line)) for line in answer.splitlines())
        borrowed = prompts.data("borrowed_names")["names"]
        offered = (Gimmick(**line.groupdict()) for line in lines if line)
        usable = distinct((one for one in offered if not _is_borrowed(one.name, borrowed)), cast, tone, OFFERED)
        if len(usable) < FEWEST:
            raise Unfit("its answer held too few usable names")
        return usable

    from_llm = llm.wait_for(prompt, check, Shape(most_tokens=400)) if llm else None
    names = from_llm or invent(game.invent_name, cast, role, tone, rng, OFFERED)
    source = "llm" if from_llm else "phrasebook"
    lines = [f"Names from the {'LLM' if from_llm else source}:", *(f"  {one.name}: {one.reason}" for one in names)]
    facts = {"names": [one.name for one in names], "reasons": [one.reason for one in names], "source": source}
    return Verdict("ruled", "\n".join(lines), facts)


def invent(
    inventor: Callable[[str, Random], Gimmick], cast: Sequence[str], role: str, tone: Tone, rng: Random, count: int
) -> list[Gimmick]:
    return distinct((inventor(role, rng) for _ in range(_TRIES)), cast, tone, count)


def distinct(candidates: Iterable[Gimmick], cast: Sequence[str], tone: Tone, count: int) -> list[Gimmick]:
    """The first few that nobody, and no speech model, would take for one of the cast or for each other."""
    taken = {word: jellyfish.metaphone(word) for name in cast for word in _telling_words(name)}
    chosen: list[Gimmick] = []
    for candidate in candidates:
        words = {word: jellyfish.metaphone(word) for word in _telling_words(candidate.name)}
        clashes = any(
            sound == other_sound or fuzz.ratio(word, other) >= 75
            for word, sound in words.items()
            for other, other_sound in taken.items()
        )
        if words and not clashes and not off_tone(f"{candidate.name}: {candidate.reason}", tone):
            chosen.append(candidate)
            taken |= words
        if len(chosen) == count:
            break
    return chosen


def _telling_words(name: str) -> list[str]:
    return [word for word in keys(name) if word not in PLAIN_WORDS]


def _is_borrowed(name: str, borrowed: Iterable[str]) -> bool:
    return any("".join(keys(known)) in "".join(keys(name)) for known in borrowed)
