"""Plays attempts as evenings of failures, for a judge who does not know which narrator wrote which evening.

usage: python -m benchmarks.evenings play ATTEMPTS.txt FOLDER [--baseline 'COMMAND']
       python -m benchmarks.evenings score FOLDER

`play` writes FOLDER/evenings.md for the judge, and FOLDER/key.json. The judge writes FOLDER/verdicts.jsonl: for each
narration its `id`, and true or false for each of QUESTIONS. The baseline is another version's `collision` command.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import mean

FAILURES, FAILURES_A_SCENE = 20, 5
MAINS = ("Nell", "Otis", "Rita")
PLACES = ("the back of the pie shop", "the allotments", "a lock-up under the arches", "the dog track")
QUESTIONS = ("about", "grows", "fits", "aloud", "callback", "repeat")


def script(attempts: list[str], rng: Random) -> Iterator[str]:
    """The bands come in equal numbers. The doomed are spared, so that the evening can go on."""
    for number, attempt in enumerate(attempts):
        if number % FAILURES_A_SCENE == 0:
            yield from ["end scene"] * bool(number)
            yield f"scene: {PLACES[number // FAILURES_A_SCENE]}"
        who, degree = rng.choice(MAINS), rng.randint(1, 20)
        yield f"{who} fails by {degree} {attempt}"
        yield from [f"GM spares {who}"] * (degree >= 19)


def evening(command: list[str], lines: list[str], seed: int) -> list[tuple[str, str]]:
    """Each line that was narrated or set a scene, with its narration."""
    with tempfile.TemporaryDirectory() as home:
        game, env = str(Path(home, "game")), os.environ | {"COLLISION_HOME": home}
        subprocess.run(
            [*command, "new", game, "--ready-made", "--seed", str(seed)], check=True, env=env, capture_output=True
        )
        words = [*command, "play", "--game", game, "--json", "--narrator", "phrasebook"]
        done = subprocess.run(words, input="\n".join(lines), check=True, env=env, capture_output=True, encoding="utf-8")
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    told = {row["reply"]: row["text"] for row in rows if row["type"] == "narration"}
    replies = [row for row in rows if row["type"] == "reply"]
    return [(row["said"], told.get(row["id"], "")) for row in replies if row["id"] in told or "scene:" in row["said"]]


def play(attempts_file: Path, folder: Path, baseline: list[str] | None) -> None:
    attempts = attempts_file.read_text(encoding="utf-8").splitlines()
    rng, played = Random(attempts_file.name), []
    for seed, start in enumerate(range(0, len(attempts) - FAILURES + 1, FAILURES)):
        lines = list(script(attempts[start : start + FAILURES], rng))
        played.append(("ours", evening([sys.executable, "-m", "assistant"], lines, seed)))
        played += [("baseline", evening(baseline, lines, seed))] if baseline and seed < 2 else []
    rng.shuffle(played)
    page, key = [], {}
    for number, (narrator, moments) in enumerate(played, 1):
        page.append(f"# Evening {number}")
        for at, (said, narration) in enumerate(moments):
            page.append(f"[{number}.{at}] {said}\n{narration}" if narration else f"## {said}")
            key[f"{number}.{at}"] = {"narrator": narrator, "is_later": at > FAILURES_A_SCENE}
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "evenings.md").write_text("\n\n".join(page), encoding="utf-8")
    (folder / "key.json").write_text(json.dumps(key), encoding="utf-8")


def score(folder: Path) -> None:
    key = json.loads((folder / "key.json").read_text(encoding="utf-8"))
    answers: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for verdict in map(json.loads, (folder / "verdicts.jsonl").read_text(encoding="utf-8").splitlines()):
        whose = key[verdict["id"]]
        for question in QUESTIONS:
            if question != "callback" or whose["is_later"]:
                answers[whose["narrator"]][question].append(verdict[question])
    for narrator, given in answers.items():
        print(
            f"{narrator}, {len(given['about'])}:", ", ".join(f"{name} {mean(one):.0%}" for name, one in given.items())
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("action", choices=["play", "score"])
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--baseline", type=shlex.split)
    given = parser.parse_args()
    if given.action == "play":
        play(given.paths[0], given.paths[1], given.baseline)
    else:
        score(given.paths[0])


if __name__ == "__main__":
    main()
