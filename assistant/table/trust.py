"""How far to trust a reading of a typed line: enough to rule it, to ask about it, or not at all.

The weights are in prompts/trust.toml, as benchmarks/sayings/fit.py fitted them.
"""

import math
from dataclasses import replace
from typing import NamedTuple

import prompts
from assistant.language import remarks
from assistant.language.frames import Found
from assistant.language.impression import QUESTION, TALK, marks_of
from assistant.language.parts import Parts
from assistant.table.rehearsal import Rehearsal
from assistant.table.second_opinion import SecondOpinion, alike, candidates

_TO_RULE, _TO_ASK = 0.9, 0.3  # the chance that a reading is right
_TO_ASK_WITH_NO_CUE = 0.5  # such a line is usually prose
_SUREST = 0.993  # that any one impression is taken to be


class Evidence(NamedTuple):
    always: float
    # The log odds, by the impression of the whole line:
    of_the_moves: float
    of_talk: float
    of_a_question: float
    of_another_move: float
    in_the_rest: float  # the same, in the clauses that the moves leave
    # How the two opinions compare:
    plainly_said: float
    confirmed: float
    contradicted: float
    overruled: float  # the parts spelt a move that is not among these
    # What the line holds besides the moves:
    spare_names: float
    spare_words: float
    stray_words: float  # in the moves' own clauses
    # The moves themselves:
    several: float
    added: float  # a second move, on a hunch
    ownerless: float  # although the line names somebody
    unanchored: float


def weighed(found: list[Found], rehearsal: Rehearsal) -> list[Found]:
    """The moves that the line most likely holds. They are sure if they can be ruled without a question."""
    opinion = SecondOpinion(rehearsal, rehearsal.hearing.impression, candidates(found, rehearsal))
    if len(opinion.spelt) < len(found) or not opinion.is_wanted:
        return found
    chance = trust(evidence(opinion)) if opinion.moves else 0
    if chance > _bar_to_ask(opinion):
        is_sure = chance > _TO_RULE and _may_be_ruled(opinion)
        return [replace(move.found, is_sure=is_sure) for move in opinion.moves]
    may_rest_on_the_story = len(found) == 1 and not found[0].is_sure and opinion.is_short  # which no impression knows
    return found if may_rest_on_the_story else []


def _bar_to_ask(opinion: SecondOpinion) -> float:
    """A hunch alone needs more, the less else speaks for it."""
    hearing, parts = opinion.rehearsal.hearing, opinion.rehearsal.hearing.parts
    if opinion.spelt:
        return _TO_ASK
    has_a_cue = any(not parts.lexicon.cues.entries[cue.text].everyday for cue in parts.cues)
    is_likely_prose = not has_a_cue and (hearing.view.preferences.solo or not parts.is_anchored)
    if is_likely_prose or _has_a_move_that_is_not_meant(parts):
        return _TO_RULE
    return _TO_ASK if parts.cues else _TO_ASK_WITH_NO_CUE


def _may_be_ruled(opinion: SecondOpinion) -> bool:
    """What the parts do not plainly spell must name those in it, and must not have been supposed or denied."""
    parts = opinion.rehearsal.hearing.parts
    if opinion.is_plainly_said:
        return True
    named = {one.text for one in (*parts.names("people"), *parts.names("assets"))}
    is_by_somebody = bool(named) or (parts.is_anchored and "we" in parts.keys)
    targets = {name for move in opinion.moves for name in parts.cast.roster["cast"] if move.is_done_to(name)}
    is_meant = bool(opinion.spelt) or not _has_a_move_that_is_not_meant(parts)
    return is_by_somebody and targets <= named and is_meant


def trust(given: Evidence) -> float:
    weights = prompts.load("trust", dict[str, float])
    return 1 / (1 + math.exp(-sum(weights.get(name, 0) * value for name, value in given._asdict().items())))


def evidence(opinion: SecondOpinion) -> Evidence:
    moves, impression, parts = opinion.moves, opinion.impression, opinion.rehearsal.hearing.parts
    marks, commands = marks_of(move.command for move in moves), [move.command for move in moves]
    names = [*parts.names("people"), *parts.names("assets")]
    hunches = [hunch for move in moves for hunch in alike(move, opinion.hunches)]
    return Evidence(
        always=1,
        of_the_moves=_log_odds(min(map(impression.chance, filter(impression.knows, marks)))),
        of_talk=_log_odds(impression.chance(TALK)),
        of_a_question=_log_odds(impression.chance(QUESTION)),
        of_another_move=_log_odds(impression.likeliest_but(marks)),
        in_the_rest=_log_odds(opinion.impression_beside(moves).likeliest_but(marks)),
        plainly_said=opinion.is_plainly_said,
        confirmed=all(any(hunch.command == command for hunch in hunches) for command in commands),
        contradicted=any(hunch.command not in commands for hunch in hunches),
        overruled=any(move.found.is_sure and move not in moves for move in opinion.spelt),
        spare_names=opinion.leaves_out_a_name(moves),
        spare_words=math.log1p(len(parts.unexplained)),
        stray_words=math.log1p(sum(len(parts.strays(move.found.spans[0], described=True)) for move in moves)),
        several=len(moves) > 1,
        added=len(moves) > 1 and not all(alike(move, opinion.spelt) for move in moves),
        ownerless=bool(names) and any(hasattr(move.command, "who") and not move.owner for move in moves),
        unanchored=not parts.is_anchored,
    )


def _has_a_move_that_is_not_meant(parts: Parts) -> bool:
    return any(not parts.is_meant(cue) or remarks.is_no_move(cue, parts) for cue in parts.every_cue)


def _log_odds(chance: float) -> float:
    chance = min(max(chance, 1 - _SUREST), _SUREST)
    return math.log(chance / (1 - chance))
