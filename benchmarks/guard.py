"""How many unfit narrations the guard stops, and how many fit ones it lets through.

usage: python -m benchmarks.guard [CASES.jsonl]

The default cases are model-written and model-labelled, by a model that had not seen the guard.
"""

import json
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean

from assistant import library
from assistant.story.guard import objection


def main(path: Path) -> None:
    cases = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    passed: dict[str, list[bool]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        library.create(game := Path(folder, "game"))
        with library.open_table(game, library.Narrator.OFF) as table:
            for name in {case["who"] for case in cases}:
                table.say(f"main {name} piss 5 vinegar 5")
            for case in cases:
                table.say(f"{case['who']} fails by {case['degree']}{' in a fight' * case['fight']}")
                story = table.view().story()
                if brief := table.game.story.brief(story):
                    passed[case["why"]].append(objection(case["text"], brief, story.tone) is None)
                table.say("undo")
    fit = passed.pop("fits")
    unfit = [verdict for verdicts in passed.values() for verdict in verdicts]
    print(f"let through {mean(fit):.1%} of {len(fit)} fit, stopped {1 - mean(unfit):.1%} of {len(unfit)} unfit")
    for why, verdicts in sorted(passed.items()):
        print(f"  {why}: stopped {verdicts.count(False)} of {len(verdicts)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_name("narrations.jsonl"))
