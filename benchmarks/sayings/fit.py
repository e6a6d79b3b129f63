"""Fit the weights for typed lines to the labelled ones in tuning/: python -m benchmarks.sayings.fit

It rewrites prompts/NAME/impressions.toml and prompts/trust.toml. Run it after changing a words.toml.
"""

import json
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import prompts
from assistant import games
from assistant.language.impression import ALWAYS, QUESTION, TALK, Marks, Weights, by_clue, marks_of
from assistant.table import trust
from assistant.table.interpreters import Hearing
from assistant.table.rehearsal import Rehearsal
from assistant.table.seats import Turn
from assistant.table.second_opinion import SecondOpinion, candidates
from assistant.table.trust import Evidence
from benchmarks.sayings import regression
from benchmarks.sayings.score import rows, table_for

TUNING = Path(__file__).with_name("tuning")
FITTED = "# Fitted by benchmarks/sayings/fit.py. Do not edit it.\n"
NOTATION = """\
# The weight of each clue for each mark (assistant/language/impression.py). "a ~ b" is two words with only glue between,
# 'failed' is a word in just that form, and ^ and $ are the ends of the line.
"""
FEWEST_LINES_OF_A_CLUE, FEWEST_LINES_OF_A_MARK = 3, 12
SMALLEST_WEIGHT = 0.2
FOLDS = 4


class Example(NamedTuple):
    clues: frozenset[str]
    marks: Marks


class Saying(NamedTuple):
    rehearsal: Rehearsal
    means: list[str]
    example: Example


def sayings(game: str) -> Iterator[Saying]:
    hearings: dict[tuple[str, ...], Hearing] = {}  # many lines follow the same few
    for row in rows(TUNING / f"{game}.jsonl"):
        if (before := tuple(row.get("before", ()))) not in hearings:
            with table_for(row) as table:
                hearings[before] = Hearing(Turn("", table.seat), table.language, table.view())
        rehearsal, means = Rehearsal(hearings[before].about(row["say"])), row.get("means", [])
        marks = marks_of(rehearsal.commands(means)) or frozenset([QUESTION if "answers" in row else TALK])
        clues = frozenset(clue.name for clue in rehearsal.hearing.impression.clues)
        yield Saying(rehearsal, means, Example(clues, marks))


def impressions(examples: Sequence[Example]) -> Weights:
    clues = common([one.clues for one in examples], FEWEST_LINES_OF_A_CLUE)
    marks = common([one.marks for one in examples], FEWEST_LINES_OF_A_MARK)
    examples = [*examples, *run_together(examples)]
    has_clue = np.array([[clue in one.clues for clue in clues] for one in examples], np.float32)
    has_mark = np.array([[mark in one.marks for mark in marks] for one in examples], np.float32)
    penalties = np.array([[penalty(clue)] for clue in clues], np.float32)
    weights = regression.logistic(has_clue, has_mark, l1=penalties, l2=0.15, steps=200)
    return {
        mark: {clues[at]: round(float(own[at]), 1) for at in np.argsort(-own) if abs(own[at]) >= SMALLEST_WEIGHT}
        for mark, own in zip(marks, weights.T, strict=True)
    }


def common(sets: Sequence[frozenset[str]], fewest: int) -> list[str]:
    counts = Counter(name for names in sets for name in names)
    return sorted(name for name, count in counts.items() if count >= fewest)


def penalty(clue: str) -> float:
    """The lexicon's findings are believed soonest, and pairs of words last, since there are so many of them."""
    return 0 if clue == ALWAYS else 0.1 if ": " in clue else 0.7 if " " in clue else 0.35


def run_together(examples: Sequence[Example]) -> Iterator[Example]:
    """Two moves, or a move and idle talk. Without these, the sight of either would count against a move."""
    moves = [one for one in examples if one.marks.isdisjoint([TALK, QUESTION])]
    idle = [one for one in examples if TALK in one.marks and not any("meant: " in clue for clue in one.clues)]
    chance = random.Random(1)
    for _ in range(len(moves) // 4):
        first, second, third = chance.sample(moves, 3)
        yield Example(first.clues | second.clues, first.marks | second.marks)
        yield Example(third.clues | chance.choice(idle).clues, third.marks)


def trials(every: Sequence[Saying]) -> Iterator[tuple[Evidence, bool]]:
    """Each reading, and whether it was right, by impressions that were fitted to other writers' lines."""
    size = len(every) // FOLDS + 1
    for start in range(0, len(every), size):
        weights = by_clue(impressions([one.example for one in (*every[:start], *every[start + size :])]))
        for rehearsal, means, _ in every[start : start + size]:
            hearing = rehearsal.hearing
            spelt = candidates(rehearsal.find(hearing.parts), rehearsal)
            opinion = SecondOpinion(rehearsal, replace(hearing.impression, weights=weights), spelt)
            is_weighed = all(opinion.impression.knows(move.command.tag) for move in spelt)
            if is_weighed and opinion.moves and all(move.is_legal for move in opinion.moves):
                sentences = [move.found.sentence for move in opinion.moves]
                yield trust.evidence(opinion), outcome(sentences, rehearsal) == outcome(means, rehearsal)


def outcome(sentences: list[str], rehearsal: Rehearsal) -> Any:
    """What they come to, but for the wording of anybody's own words."""
    played, game = list(rehearsal.played(sentences)), rehearsal.hearing.view.game
    commands = [one.command for one in played]
    slots = {(name, value) for one in commands for name, value in vars(one).items() if name in ("who", "degree")}
    return marks_of(commands), slots, played and json.dumps(game.display.summary(played[-1].state)).lower()


def trust_in(tried: Sequence[tuple[Evidence, bool]]) -> dict[str, float]:
    evidence = np.array([given for given, _ in tried], np.float32)
    truths = np.array([[is_right] for _, is_right in tried], np.float32)
    weights = regression.logistic(evidence, truths, l1=0, l2=1, steps=3000)
    return {name: round(float(weight), 2) for name, weight in zip(Evidence._fields, weights[:, 0], strict=True)}


def table(weights: Any) -> str:
    return "".join(f"{json.dumps(name, ensure_ascii=False)} = {weight}\n" for name, weight in weights.items())


def main() -> None:
    tried: list[tuple[Evidence, bool]] = []
    for game in games.NAMES:
        every = list(sayings(game))
        tried += trials(every)
        by_mark = impressions([one.example for one in every])
        tables = "".join(f"\n[{json.dumps(mark)}]\n{table(weights)}" for mark, weights in by_mark.items())
        (prompts.FOLDER / game / "impressions.toml").write_text(FITTED + NOTATION + tables, encoding="utf-8")
    about = "# The weight of each part of the evidence in assistant/table/trust.py.\n"
    (prompts.FOLDER / "trust.toml").write_text(FITTED + about + table(trust_in(tried)), encoding="utf-8")


if __name__ == "__main__":
    main()
