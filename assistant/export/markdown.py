"""A prep sheet with the map, and the story."""

import re
from collections.abc import Iterable, Iterator, Sequence

from assistant.gamekit.documents import Element, Sheet, Tie

_FORMS = {"heading": "### {}", "action": "{}", "transition": "*{}*", "card": "**{}**", "speech": "> {speaker}: {}"}
_SPECIAL = re.compile(r"[\\`*_\[\]<>&#|~$]|^[-+=]|(?<=\d)[.)](?= )|(?<=www)\.|:(?=//)")


def write(title: str, sheet: Sheet, story: Iterable[Element] | None = None) -> str:
    blocks = [f"# {escape(title)}"]
    for heading, lines in sheet.sections.items():
        if any(lines):
            blocks += [f"## {escape(heading)}", "\n".join(f"- {escape(line)}" for line in lines)]
    if sheet.ties:
        blocks += ["## The map, drawn", "\n".join(_diagram(sheet.ties))]
    if story is not None:
        blocks.append("## The story")
        blocks += [_FORMS[kind].format(escape(text), speaker=escape(speaker)) for kind, text, speaker in story]
    return "\n\n".join(blocks) + "\n"


def escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


def _diagram(ties: Sequence[Tie]) -> Iterator[str]:
    def label(text: str) -> str:
        return '"' + re.sub(r"[^\w ',.-]|_", lambda found: f"#{ord(found[0])};", text) + '"'

    names = dict.fromkeys(name for tie in ties for name in (tie.source, tie.target))
    ids = {name: f"n{number}" for number, name in enumerate(names)}
    yield "```mermaid\ngraph LR"
    yield from (f"  {ids[name]}[{label(name)}]" for name in names)
    yield from (f"  {ids[tie.source]} -->|{label(tie.label)}| {ids[tie.target]}" for tie in ties)
    yield "```"
