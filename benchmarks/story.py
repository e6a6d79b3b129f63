"""A usual evening's story beside one ten times as long: python -m benchmarks.story"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import Any

from assistant import library
from assistant.export import Format, export
from assistant.story.llm_narrator import conversation
from assistant.table.service import Table
from assistant.web.snapshot import snapshot
from benchmarks.table import milliseconds, spread

USUAL_SCENES, BEATS_A_SCENE = 12, 5
MAINS = ("Nell", "Otis", "Rita")
DEEDS = ("pick the lock", "bribe the porter", "climb the fence", "start the van", "hide the bag", "sweet-talk Sheila")
PLACES = ("the pie shop", "the allotments", "a lock-up under the arches", "the dog track", "the back of the van")
LONGEST_LINE = " ".join(["Nell creeps past Slab, tries the door and fails by four, and Otis takes on Derek."] * 7)


def evening(scenes: int) -> Iterator[str]:
    """Each beat is two lines of prose and a failure."""
    beats = zip(cycle(MAINS), cycle(DEEDS), cycle(range(1, 13)), strict=False)
    for place in islice(cycle(PLACES), scenes):
        yield f"cut to {place}"
        for who, deed, degree in islice(beats, BEATS_A_SCENE):
            yield f"It has begun to rain on {place}, and Damp Derek is watching from a doorway with his collar up."
            yield f"{who} looks both ways and tries to {deed}."
            yield f"fail by {degree}"


def prompt_size(table: Table[Any]) -> int:
    story = table.view().story()
    brief = table.game.story.brief(story)
    assert brief
    sent = conversation(brief, story.tone, "narration", None)
    return len(sent.instructions) + len(sent.request)


def launch(game: Path) -> None:
    words = [sys.executable, "-m", "assistant", "play", "--game", str(game), "--narrator", "phrasebook"]
    env = os.environ | {"COLLISION_HOME": str(game.parent)}
    subprocess.run(words, input=b"status\n", capture_output=True, env=env, check=True)


def measure(game: Path, scenes: int) -> dict[str, str]:
    library.create(game, cast=library.ready_made("collision"), seed=1)
    with library.open_table(game, library.Narrator.PHRASEBOOK) as table:
        times = [(line, milliseconds(partial(table.say, line))) for line in evening(scenes)]
        last = times[-USUAL_SCENES * (3 * BEATS_A_SCENE + 1) :]
        view = table.view()
        figures = {
            "lines": f"{len(times):,}",
            "a failure and its narration": spread([taken for line, taken in last if line.startswith("fail")]),
            "a line of prose": spread([taken for line, taken in last if line.endswith(".")]),
            "the narrator's prompt, without its sample": f"{prompt_size(table):,} characters",
            "a screen's snapshot": f"{len(snapshot(view, 'game').model_dump_json()) / 1000:.0f} kB",
            "drawing it up": f"{milliseconds(lambda: snapshot(view, 'game')):.0f} ms",
        }
        for form in (Format.MARKDOWN, Format.FOUNTAIN, Format.JSON):
            figures[f"export as {form}"] = f"{milliseconds(partial(export, view, form)):.0f} ms"
        figures["a line of 112 words, full of moves"] = f"{milliseconds(partial(table.say, LONGEST_LINE)):.0f} ms"
    figures["opening"] = f"{milliseconds(lambda: library.open_table(game, library.Narrator.OFF).close()):.0f} ms"
    figures["launch, a reply and exit"] = f"{median(milliseconds(partial(launch, game)) for _ in range(5)):.0f} ms"
    return figures


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        usual, long = (measure(Path(folder, f"{times}.game"), USUAL_SCENES * times) for times in (1, 10))
    print("| | a usual evening | ten times that |\n|---|---|---|")
    for name in usual:
        print(f"| {name} | {usual[name]} | {long[name]} |")


if __name__ == "__main__":
    main()
