"""Finding the lines that tell a failure. A ladder is one kind of attempt, told at every band."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from pydantic import BaseModel

import prompts
from assistant.games.collision.story import kinds
from assistant.language import english
from assistant.language.attempts import Attempt, Thing, in_short
from assistant.language.words import keys
from assistant.story import threads
from assistant.story.brief import Choices
from assistant.story.lines import Blanks, Line, Mood
from assistant.story.memory import OpenThread

_ONLY = re.compile(r"\(([a-z |]+)\) ")
_PLAIN = "plain"


class _Ladder(BaseModel, extra="allow", defer_build=True):
    __pydantic_extra__: dict[str, str | list[str]]  # the rungs, by band
    mood: Mood
    trades: tuple[str, ...] = ()  # of the opponents whom it suits


class _Rung(NamedTuple):
    line: Line
    only: frozenset[str]  # verbs, or "plain" for an attempt that names no tool or spot of its own

    def suits(self, attempt: Attempt | None) -> bool:
        verbs = self.only - {_PLAIN}
        is_for_this_verb = not verbs or (attempt and not verbs.isdisjoint(attempt.verb.split()))
        return bool(is_for_this_verb) and not (_PLAIN in self.only and attempt and (attempt.tool or attempt.spot))


@dataclass(frozen=True)
class Trouble:
    """What is being failed at."""

    attempt: Attempt | None
    fight: bool
    has_an_opponent: bool
    blanks: Blanks
    short: Callable[[str], str]  # a character's name, for a second mention


def choices(trouble: Trouble, band: str, callback: OpenThread | None) -> list[Choices]:
    """From the most particular to the most general."""
    attempt, blanks = trouble.attempt, trouble.blanks
    if attempt:
        blanks |= {"doing": attempt.doing, "do": attempt.do}

    def rungs(file: str, kind: str, given: Blanks = blanks, trade: frozenset[str] | None = None) -> Choices:
        return Choices([one.line for one in _rungs(file, kind, band, trade) if one.suits(attempt)], given)

    if trouble.fight:
        trade = frozenset(keys(blanks.values.get("trade", "")))
        return [rungs("fights", "fight_doing"), rungs("fights", "fight", trade=trade), rungs("fights", "fight")]
    ranked = []
    if callback:
        job = {} if attempt else {"doing": "doing the job", "do": "do the job"}
        ranked.append(rungs("callbacks", callback.thread.kind, blanks | job | threads.blanks_of(callback.thread)))
        ranked[0] = ranked[0]._replace(recalls=callback)
    if not attempt:
        return [*ranked, *([rungs("fights", "quarrel")] * trouble.has_an_opponent), rungs("general", "unknown")]
    fits = kinds.fits(attempt)
    by_verb = [fit for fit in fits if fit.kind.file != "objects"]
    ranked += [rungs(fit.kind.file, fit.name, _with_its_thing(fit, blanks, trouble)) for fit in by_verb]
    if attempt.tool:
        ranked.append(rungs("objects", "with_a_tool", _about(attempt.tool, blanks, trouble)))
    ranked += [rungs("objects", fit.name, _with_its_thing(fit, blanks, trouble)) for fit in fits if fit not in by_verb]
    return [*ranked, rungs("general", "general"), rungs("general", "brief")]


def _with_its_thing(fit: kinds.Fit, blanks: Blanks, trouble: Trouble) -> Blanks:
    if trouble.attempt and trouble.attempt.spot:
        blanks |= {"spot": trouble.attempt.spot.text}
    if trouble.attempt and trouble.attempt.tool:
        blanks |= {"tool": trouble.attempt.tool.text}
    if fit.thing:
        return _about(fit.thing, blanks, trouble)
    if fit.kind.of == "person" and "foe" in blanks.values:
        return blanks | {"thing": blanks.values["foe"], "thing again": blanks.values["foe again"]}
    return Blanks({**blanks.values, "thing": fit.kind.usual}, english.is_plural(fit.kind.usual))


def _about(thing: Thing, blanks: Blanks, trouble: Trouble) -> Blanks:
    again = in_short(thing.text) if thing.head else trouble.short(thing.text)
    return Blanks({**blanks.values, "thing": thing.text, "thing again": again}, thing.is_plural)


@cache
def _rungs(file: str, kind: str, band: str, trade: frozenset[str] | None) -> tuple[_Rung, ...]:
    """With `trade`, from the ladders for an opponent who is described by those words."""
    ladders = prompts.load(f"collision/ladders/{file}", dict[str, list[_Ladder]]).get(kind, [])
    wanted = (one for one in ladders if (not one.trades if trade is None else trade.intersection(one.trades)))
    return tuple(_rung(text, one.mood) for one in wanted for text in _listed(one.__pydantic_extra__[band]))


def _listed(given: str | list[str]) -> list[str]:
    return [given] if isinstance(given, str) else given


def _rung(text: str, mood: Mood) -> _Rung:
    only = _ONLY.match(text)
    return _Rung(Line(text[only.end() if only else 0 :], mood), frozenset(re.findall(r"\w+", only[1]) if only else ()))
