"""Solo games played by picking among the GM's suggestions at random: `python -m benchmarks.solo [FIRST_SEED]`."""

import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import mean

from assistant import library
from assistant.library import Narrator
from assistant.table.replies import Narration, Output

GAMES, MOST_MOVES = 12, 150


@dataclass(frozen=True)
class Film:
    moves: int
    scenes: int
    is_over: bool
    rigged: int
    secondaries_dead: int
    ending: str
    passages: list[str]

    @property
    def sentences(self) -> list[str]:
        """Those long enough to be remembered."""
        return [one for passage in self.passages for one in passage.split(". ") if len(one.split()) >= 6]


def play(path: Path, seed: int, cast: bytes | None = None) -> Film:
    library.create(path, "collision", cast or library.ready_made("collision"), seed=seed)
    rng = Random(seed)
    said: list[str] = []
    outputs: list[Output] = []
    with library.open_table(path, Narrator.PHRASEBOOK) as table:
        table.listeners.append(outputs.append)
        reply = table.say("be the GM")
        while not reply.state["over"] and len(said) < MOST_MOVES:
            said.append(rng.choice(table.say("what can we do").facts["suggestions"]))
            reply = table.say(said[-1])
            if reply.outcome != "ruled":
                raise AssertionError(f'"{said[-1]}" was suggested, and got: {reply.text}')
    told = [one for one in outputs if isinstance(one, Narration)]
    dead = [one for one in reply.state["cast"].values() if one["status"] == "dead" and "piss" not in one]
    return Film(
        moves=len(said),
        scenes=reply.state["scene"],
        is_over=reply.state["over"],
        rigged=sum(sentence.startswith("take over") for sentence in said),
        secondaries_dead=len(dead),
        ending=(told[-1].hint or "").removeprefix("The end: ").split(".")[0],
        passages=[one.text for one in told],
    )


def shared(one: list[str], following: list[str]) -> float:
    return sum(text in following for text in one) / len(one)


def main(first_seed: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        films = [play(Path(folder, f"{seed}.game"), seed) for seed in range(first_seed, first_seed + GAMES)]
    print(f"ended: {sum(film.is_over for film in films)} of {GAMES}")
    print(f"used rigging: {sum(film.rigged > 0 for film in films)}")
    print(f"two or more secondaries dead: {sum(film.secondaries_dead >= 2 for film in films)}")
    print(f"scenes: {sorted(film.scenes for film in films)}")
    print(f"moves: {sorted(film.moves for film in films)}")
    print(f"endings: {dict(Counter(film.ending for film in films))}")
    for unit in ("passages", "sentences"):
        shares = [shared(getattr(one, unit), getattr(following, unit)) for one, following in pairwise(films)]
        print(f"{unit} that are in the next game: mean {mean(shares):.1%}, most {max(shares):.1%}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1)
