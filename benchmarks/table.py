"""Launch, moves, opening and odds, each beside a baseline from the same run.

usage: python -m benchmarks.table
"""

import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from itertools import cycle, product
from pathlib import Path
from statistics import median, quantiles

from assistant import library

LAUNCHES, SAMPLES = 15, 600
ROUND = (
    "Nell fails by 7 stealing the car",
    "take over Derek",
    "undo",
    "Otis takes on Sheila with 1 piss",
    "undo",
    "end scene",
)


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def spread(times: list[float]) -> str:
    return f"p50 {median(times):.1f} ms, p99 {quantiles(times, n=100)[98]:.1f} ms"


def launch(home: Path) -> None:
    library.create(game := home / "launch", cast=library.ready_made("collision"))
    env = {name: value for name, value in os.environ.items() if not name.startswith("OPENAI")} | {
        "COLLISION_HOME": str(home)
    }
    commands = {
        "launch, ruling, narration and exit": ["-m", "assistant", "play", "--game", str(game)],
        "baseline, import openai": ["-c", "import openai"],
    }
    times: dict[str, list[float]] = {name: [] for name in commands}
    for _, (name, words) in product(range(LAUNCHES), commands.items()):
        run = partial(
            subprocess.run, [sys.executable, *words], input=b"fail by seven\n", capture_output=True, env=env, check=True
        )
        times[name].append(milliseconds(run))
    for name, taken in times.items():
        print(f"{name}: median {median(taken):.0f} ms")


def long_game(path: Path, moves: int, characters: int) -> None:
    """Two moves are played, and their rows are repeated."""
    extra = '[[secondary]]\nname = "Extra{0} Number{0}"\nstereotype = "extra"\nvinegar = 5\n'
    library.create(
        path, cast=library.ready_made("collision") + "".join(map(extra.format, range(characters - 10))).encode()
    )
    with library.open_table(path, library.Narrator.OFF) as table:
        table.say(ROUND[0])
        table.say(ROUND[-1])
    with closing(sqlite3.connect(path)) as database, database:
        rows = database.execute("SELECT record FROM journal WHERE id > 1").fetchall()
        database.executemany("INSERT INTO journal (record) VALUES (?)", rows * (moves // 2 - 1))


def play(home: Path, moves: int, characters: int) -> None:
    long_game(path := home / f"{moves}-{characters}", moves, characters)
    start = time.perf_counter()
    with library.open_table(path, library.Narrator.PHRASEBOOK) as table:
        opening = time.perf_counter() - start
        sentences = cycle(ROUND)
        times = [milliseconds(lambda: table.say(next(sentences))) for _ in range(SAMPLES)]
    print(
        f"{moves:,} moves, {characters} characters: opens in {opening:.2f} s; a move and any narration {spread(times)}"
    )


def bare_commit(home: Path) -> None:
    with closing(sqlite3.connect(home / "bare", isolation_level=None)) as database:
        database.execute("CREATE TABLE rows (text)")
        times = [
            milliseconds(lambda: database.execute("INSERT INTO rows VALUES (?)", ["x" * 400])) for _ in range(SAMPLES)
        ]
    print(f"baseline, one bare SQLite commit: {spread(times)}")


def odds(home: Path) -> None:
    library.create(path := home / "odds", "anarchy")
    with library.open_table(path) as table:
        table.say("member Ruth body 2 intellect 4 wits 4")
        table.say("member Omar body 2 intellect 4 wits 4")
        for name in ("Ruth", "Omar"):
            for number in range(16):
                table.say(f"{name} with body against 1 order die")
                table.say(f"{name} rolls 6 6")
                table.say("opposition rolls order 1")
                table.say(f"{name} gains relationship Friend{number}")
        table.say("Ruth with wits against Omar against 10 anarchy and 10 order dice")
        for name, number in product(("Ruth", "Omar"), range(16)):
            table.say(f"{name} uses Friend{number}")
        pools = ", ".join(table.view().summary["sides"].values())
        print(f"odds for {pools}, with the two what-ifs: {milliseconds(lambda: table.say('odds')):.0f} ms")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        launch(home := Path(folder))
        odds(home)  # before the long games, whose garbage would be collected on its time
        for moves, characters in product((500, 50_000), (10, 100)):
            play(home, moves, characters)
        bare_commit(home)


if __name__ == "__main__":
    main()
