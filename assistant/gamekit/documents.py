"""What a game hands over to be printed, in no particular format."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple


class Tie(NamedTuple):
    source: str
    target: str
    label: str


class Sheet(NamedTuple):
    sections: Mapping[str, Sequence[str]]  # lines under headings
    ties: Sequence[Tie]  # the map

    def as_text(self) -> str:
        return "\n".join("\n  ".join([heading, *lines]) for heading, lines in self.sections.items() if any(lines))


class Element(NamedTuple):
    """One paragraph of a screenplay."""

    kind: Literal["heading", "action", "transition", "card", "speech"]
    text: str
    speaker: str = ""
