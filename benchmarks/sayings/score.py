"""Types lines as people say them, and compares each with the manual's sentences for the same move.

usage: python -m benchmarks.sayings.score [SAYINGS.jsonl ...] [--verbose] [--spoken]

Each row has a `cast` (a game's ready-made one), the lines typed `before`, and what is then said in `say`. It also has
one of `means`, the manual's sentences for it; `answers`, patterns that the answer must hold; or `talk`.
"""

import argparse
import json
import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from assistant import games, library
from assistant.language.numbers import spell
from assistant.storage.records import Json
from assistant.table.replies import Reply
from assistant.table.service import Table

_FACTS = ("who", "band", "fight", "gain", "narrator", "winner", "framer", "colour")
Row = dict[str, Any]


def as_heard(line: str) -> str:
    """As a recogniser would write it: no capitals, no punctuation, and numbers as words."""
    spelt = re.sub(r"\d\d?", lambda digits: f" {spell(int(digits[0]))} ", line.lower())
    return " ".join(re.findall(r"[\w']+", spelt.replace("+", " plus ")))


@contextmanager
def table_for(row: Row) -> Iterator[Table[Any]]:
    """A fresh one, at which the row's `before` has been typed."""
    cast = library.ready_made(row["cast"]) if row["cast"] in games.NAMES else Path(row["cast"]).read_bytes()
    with tempfile.TemporaryDirectory() as folder:
        library.create(path := Path(folder, "game"), cast=cast, seed=1)
        with library.open_table(path, library.Narrator.OFF) as table:
            for line in row.get("before", ()):
                table.say(line)
            yield table


def is_the_same(got: Reply, meant: list[Reply]) -> bool:
    if got.outcome == "ruled" and (got.command or {}).get("moves") == [reply.command for reply in meant]:
        return True  # although one step and two throw different dice
    if got.outcome != "ruled" or _folded(got.state) != _folded(meant[-1].state):
        return False
    command, wanted = got.command or {}, meant[0].command or {}
    slots_agree = all(
        command.get(slot, wanted.get(slot)) == wanted.get(slot) for slot in wanted.keys() & {"move", "who", "against"}
    )
    facts_agree = all(got.facts.get(name) == meant[0].facts[name] for name in _FACTS if name in meant[0].facts)
    return len(meant) > 1 or (slots_agree and facts_agree)


def _folded(state: Json) -> str:
    """A new trait is kept as it was typed, with or without the label's capital."""
    return json.dumps(state).lower()


def verdict(row: Row, spoken: bool = False) -> tuple[str, str, Reply]:
    """The kind of line, how it went, and its reply."""
    with table_for(row) as table:
        before = table.say("status")
        got = table.say(as_heard(row["say"]) if spoken else row["say"], spoken=spoken)
        after_a_yes = table.say("yes")
    is_a_move = got.state != before.state or got.step is not None
    if row.get("talk"):
        return "talk", "wrong" if is_a_move else "asked" if got.outcome == "unclear" else "right", got
    if "answers" in row:
        holds = got.outcome == "ruled" and all(
            re.search(rf"(?i)(?<!\w)({one})(?!\d)", got.text) for one in row["answers"]
        )
        return "questions", "wrong" if is_a_move else "right" if holds else "missed", got
    with table_for(row) as table:
        meant = [table.say(sentence) for sentence in row["means"]]
    if any(reply.outcome != "ruled" for reply in meant):
        return "moves", "mislabelled", got
    if is_the_same(got, meant):
        return "moves", "right", got
    is_settled = got.outcome == "unclear" and is_the_same(after_a_yes, meant)
    return "moves", "asked" if is_settled else "wrong" if is_a_move else "missed", got


def rows(path: Path) -> Iterator[Row]:
    return map(json.loads, path.read_text(encoding="utf-8").splitlines())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path, default=[Path(__file__).with_name("kept-aside.jsonl")])
    parser.add_argument("--verbose", action="store_true", help="list every line that was not right at once")
    parser.add_argument("--spoken", action="store_true", help="say each line as a recogniser would write it")
    given = parser.parse_args()
    counts: dict[str, Counter[str]] = {"moves": Counter(), "questions": Counter(), "talk": Counter()}
    for row in (row for path in given.files for row in rows(path)):
        kind, how, got = verdict(row, given.spoken)
        counts[kind][how] += 1
        if given.verbose and how != "right":
            expected = "; ".join(row.get("means") or row.get("answers") or ())
            print(f"{how}: {row['say']} = {expected} -> {got.text[:60]!r}")
    for kind, count in counts.items():
        print(
            f"{kind} {count.total()}:",
            ", ".join(f"{how} {number} ({number / count.total():.1%})" for how, number in count.most_common()),
        )


if __name__ == "__main__":
    main()
