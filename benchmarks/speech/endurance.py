"""Memory over a long evening, on Linux: python -m benchmarks.speech.endurance CAST RECORDING..."""

import resource
from itertools import cycle
from pathlib import Path

import typer

from assistant.speech.model import SpeechModel, model_folder
from assistant.speech.recording import Recording
from assistant.table.ear import Ear
from benchmarks.speech.compare import dry_table

REPORT_EVERY_S = 900


def main(cast: Path, recordings: list[Path], hours: float = 3.0) -> None:
    with dry_table(cast) as table:
        ear = Ear(table, SpeechModel(model_folder()))
        sound = (pcm for recording in cycle(recordings) for pcm in Recording(recording))
        for due in range(REPORT_EVERY_S, round(hours * 3600) + 1, REPORT_EVERY_S):
            while ear.seconds < due:
                ear.hear(next(sound))
            print(f"{due / 3600:.2f} h  {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB", flush=True)


if __name__ == "__main__":
    typer.run(main)
