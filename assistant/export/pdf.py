"""The screenplay as a PDF, which owns up to any letter that its typeface lacks."""

import io
import unicodedata
from collections.abc import Callable, Container, Iterable

from assistant import extras
from assistant.export.fountain import AUTHORS, escape
from assistant.gamekit.documents import Element

_MOST_NAMED = 20  # letters


def write(title: str, elements: Iterable[Element], warn: Callable[[str], None]) -> bytes:
    with extras.needed("A PDF", "screenplain"):
        from reportlab.pdfbase.pdfmetrics import getFont
        from screenplain import types
        from screenplain.export.pdf import Settings, to_pdf
        from screenplain.richstring import plain

    settings = Settings()
    typeface = _Typeface(getFont(settings.font_settings.family_name).face.charToGlyph)

    def paragraph(element: Element) -> object:
        text = plain(typeface.printable(element.text))
        match element.kind:
            case "heading":
                return types.Slug(text)
            case "transition":
                return types.Transition(text)
            case "speech":
                return types.Dialog(plain(typeface.printable(element.speaker)), [text])
        return types.Action([text], centered=element.kind == "card")

    title_page = {"Title": [escape(typeface.printable(title))], "Credit": ["played by"], "Author": [AUTHORS]}
    paragraphs = [*map(paragraph, elements)]
    if apology := typeface.apology():
        warn(apology)
        paragraphs += [types.PageBreak(), types.Action([plain(apology)])]
    to_pdf(types.Screenplay(title_page, paragraphs), document := io.BytesIO(), settings=settings)
    return document.getvalue()


class _Typeface:
    def __init__(self, code_points: Container[int]) -> None:
        self._code_points = code_points
        self._stand_ins: dict[str, str] = {}

    def printable(self, text: str) -> str:
        return "".join(
            letter if ord(letter) in self._code_points else self._stand_ins.setdefault(letter, self._nearest(letter))
            for letter in unicodedata.normalize("NFC", text)
        )

    def apology(self) -> str:
        """It names the letters, since it cannot show them."""
        named = [
            f'"{stand_in}" for {unicodedata.name(letter, f"U+{ord(letter):04X}").lower()}'
            for letter, stand_in in self._stand_ins.items()
        ]
        if not named:
            return ""
        listed = "; ".join(named[:_MOST_NAMED]) + (f"; and {len(named) - _MOST_NAMED} more" * bool(named[_MOST_NAMED:]))
        return f"The PDF's typeface lacks some letters, so it has {listed}. The other exports keep every letter."

    def _nearest(self, letter: str) -> str:
        """The letter with as many of its accents as can be kept."""
        parts = unicodedata.normalize("NFKD", letter)
        simpler = (unicodedata.normalize("NFC", parts[:length]) for length in range(len(parts), 0, -1))
        return next((one for one in simpler if all(ord(part) in self._code_points for part in one)), "?")
