"""Fit the listener's score to labelled recordings: python -m benchmarks.speech.fit FOLDER...

Each folder is one that `record` made. It rewrites prompts/speech/weights.toml.
"""

from collections.abc import Iterator
from functools import reduce
from operator import add
from pathlib import Path
from typing import Any

import numpy as np
import typer
from numpy.typing import NDArray

import prompts
from assistant.gamekit.commands import Query
from assistant.speech.advice import gist
from assistant.speech.cases import Case
from assistant.speech.evidence import Evidence
from assistant.speech.model import SpeechModel, model_folder
from assistant.speech.pauses import Segmenter
from assistant.speech.recogniser import Recogniser
from assistant.speech.recording import Recording
from assistant.speech.sound import BYTES_A_SECOND, FRAME_BYTES
from assistant.speech.utterance import Utterance
from assistant.storage.records import Json
from assistant.table.advisor import TableAdvisor
from assistant.table.service import Table
from benchmarks.speech.compare import dry_table
from benchmarks.speech.score import WONDERS, labels_of, meaning_of

WEIGHTS = prompts.FOLDER / "speech" / "weights.toml"
HEADING = "# The weight of each part of assistant/speech/evidence.py, as benchmarks/speech/fit.py fitted it.\n"
SHRINKAGE = 1.0  # draws a weight that few cases bear on towards nothing
STEPS = 25
QUIET_S = 1.5  # the most that an utterance has before and after its words
SLIP_S = 0.25  # between where a label says that speech ends, and where the listener finds that it does


def spoken(recording: Path, recogniser: Recogniser) -> Iterator[tuple[Json, Utterance]]:
    """Each label with its sound, cut as the listener cuts it, and joined again across its pauses."""
    pcm, labels = b"".join(Recording(recording)), labels_of(recording)
    segmenter, so_far, pieces = Segmenter(), b"", []
    for at in range(0, len(pcm) - FRAME_BYTES, FRAME_BYTES):
        for piece in segmenter.push(pcm[at : at + FRAME_BYTES]):
            if isinstance(piece, bytes):
                so_far += piece
            else:
                ended = at / BYTES_A_SECOND - piece.seconds_ago
                pieces.append((ended, Utterance(so_far, recogniser.decoder.decode(so_far), piece.is_faint)))
                so_far = b""
    for label in labels:
        own = [one for ended, one in pieces if label["start"] + SLIP_S / 2 < ended < label["end"] + SLIP_S]
        holds_another = own and own[0].seconds > label["end"] - label["start"] + QUIET_S
        if own and not holds_another:
            yield label, reduce(add, own)


def is_right(case: Case, label: Json, table: Table[Any]) -> bool:
    if label["asks"]:
        return isinstance(case.candidate.meaning, Query)
    meant = meaning_of(label, table)
    return meant is not None and gist(meant) == case.candidate.gist


def can_be_marked(case: Case, label: Json) -> bool:
    """Words taken down verbatim have no gist to go by, and talk that wonders may fairly get an answer."""
    is_fair = isinstance(case.candidate.meaning, Query) and not label["asks"] and WONDERS.match(label["said"])
    return not (case.candidate.is_unusual or case.candidate.is_verbatim or is_fair)


def examples(folder: Path, model: SpeechModel) -> Iterator[tuple[Json, Case, bool]]:
    with dry_table(folder / "cast.toml") as table:
        recogniser = Recogniser(model, table.language, table.view().cast, advisor=TableAdvisor(table, table.seat))
        for recording in sorted(folder.glob("*.flac")):
            for label, utterance in spoken(recording, recogniser):
                for case in recogniser.cases(utterance):
                    if can_be_marked(case, label):
                        yield label, case, is_right(case, label, table)


def logistic_regression(rows: NDArray[np.float64], truths: NDArray[np.float64]) -> NDArray[np.float64]:
    """By Newton's method. The first weight is the bias."""
    rows = np.column_stack([np.ones(len(rows)), rows])
    weights = np.zeros(rows.shape[1])
    for _ in range(STEPS):
        chances = 1 / (1 + np.exp(-rows @ weights))
        slope = rows.T @ (chances - truths) + SHRINKAGE * weights
        curvature = (rows.T * chances * (1 - chances)) @ rows + SHRINKAGE * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, slope)
    return weights


def main(folders: list[Path]) -> None:
    model = SpeechModel(model_folder())
    found = [(case.evidence, truth) for folder in folders for _, case, truth in examples(folder, model)]
    rows, truths = (np.array(column, float) for column in zip(*found, strict=True))
    named = zip(("bias", *Evidence._fields), logistic_regression(rows, truths), strict=True)
    WEIGHTS.write_text(HEADING + "".join(f"{name} = {weight:.2f}\n" for name, weight in named))
    print(f"Fitted to {len(truths)} cases, of which {truths.sum():.0f} were right.")


if __name__ == "__main__":
    typer.run(main)
