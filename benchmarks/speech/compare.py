"""Our listener beside plain Vosk, on the same sound: python -m benchmarks.speech.compare CAST RECORDING..."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from assistant import library
from assistant.speech.recording import Recording
from assistant.speech.sound import BYTES_A_SECOND
from assistant.table.service import Table
from benchmarks.speech.contenders import CONTENDERS
from benchmarks.speech.score import labelled_moves, mark, wonderings

HEADINGS = (
    *("recording", "listener", "right", "answered", "offered", "wrong", "false", "needless"),
    *("delay p50 / p95", "with computing", "CPU"),
)
CHUNK = BYTES_A_SECOND // 25  # as a microphone delivers it


@contextmanager
def dry_table(cast: Path) -> Iterator[Table[Any]]:
    with tempfile.TemporaryDirectory() as scratch:
        library.create(game := Path(scratch, "game"), cast=cast.read_bytes())
        with library.open_table(game, library.Narrator.OFF, dry_run=True) as table:
            yield table


def chunks(recording: Path) -> list[bytes]:
    pcm = b"".join(Recording(recording))
    return [pcm[at : at + CHUNK] for at in range(0, len(pcm), CHUNK)]


def main(
    cast: Path,
    recordings: list[Path],
    only: Annotated[list[str] | None, typer.Option(help=" or ".join(CONTENDERS))] = None,
    faults: Annotated[bool, typer.Option(help="List every miss and mistake.")] = False,
) -> None:
    _row(*HEADINGS)
    _row(*["---"] * len(HEADINGS))
    for recording in recordings:
        sound = chunks(recording)
        for name in only or CONTENDERS:
            with dry_table(cast) as table:
                began = time.process_time()
                decisions = list(CONTENDERS[name](table, sound))
                cores = (time.process_time() - began) / Recording(recording).seconds
                marks = mark(labelled_moves(recording, table), decisions, wonderings(recording))
            _row(recording.stem, name, *marks.cells(), f"{cores:.3f}")
            for fault in marks.faults if faults else ():
                print(fault)


def _row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    typer.run(main)
