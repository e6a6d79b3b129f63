"""Write docs/sentences.md from the sentence tables. Run it with the project's Python."""

from collections.abc import Iterator
from pathlib import Path

from assistant import games
from assistant.language.sentences import Language
from assistant.table.features.every import SHARED

PAGE = Path(__file__).resolve().parent.parent / "docs/sentences.md"
INTRO = """# Every sentence

<!-- Made by scripts/sentences.py. Edit the sentence tables, not this page. -->

You need not learn these: the table [understands your own words](talking.md). These are what it takes them to mean.

Letter case, accents, and digits against number words make no difference, and nor does punctuation but for the commas
and colons of setup. Filler before a move ("okay, ...") is dropped, and a description after it goes to the narrator. A
name can be shortened to any word of it that nobody else has. Tab completion shows the other wordings."""


def page() -> str:
    languages = {**{name.title(): games.load(name).language.sentences for name in games.NAMES}, "Both games": SHARED}
    return "\n\n".join([INTRO, *(f"## {title}\n\n" + "\n".join(_rows(one)) for title, one in languages.items())]) + "\n"


def _rows(language: Language) -> Iterator[str]:
    yield "| help topic | example | notes | spoken |\n|---|---|---|---|"
    for topic, sentences in language.topics.items():
        yield from (
            f"| {topic} | `{one.example}` | {one.about} | {'yes' if one.spoken else 'no'} |" for one in sentences
        )


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
