"""Weaving the table's places and prose into what a game makes of each of its moments."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import takewhile

from assistant.gamekit.documents import Element
from assistant.language.words import keys
from assistant.storage.records import CAUSE, STORY, Placed, Prose, Remark, Told
from assistant.story import first_person
from assistant.story.moments import Moment
from rules.core import S

_SPEECH = re.compile(
    r'(?P<speaker>[^:"\u201c]{1,40}?)(?::| says,?:?) ["\u201c](?P<words>[^"\u201c\u201d]+)["\u201d]\.?'
)
_REPLY = re.compile(
    r'"(?P<first>[^"]+)(?P<pause>[,?!])" says (?P<speaker>[A-Z][^",.]{1,40})(?P<joint>[,.])(?: "(?P<rest>[^"]+)")?'
)
_NO_STORY = re.compile(r"[;?]|\b(let.?s|want|can i|shall|should)\b", re.I)  # corrections and table talk
_A_NUMBER = re.compile(r"\d")
_CLAUSES = re.compile(r"(?<=,) |(?<=[a-z]{3}[.!]) ")
_FEWEST_WORDS = 3


def body(moments: Sequence[Moment[S]], of_the_move: Callable[[Moment[S]], Iterable[Element]]) -> list[Element]:
    elements: list[Element] = []
    heading: int | None = None  # where the present scene's is, while it has no place
    for moment in moments:
        for element in _in_order(moment, of_the_move):
            if not elements and not (isinstance(element, Element) and element.kind in ("heading", "transition")):
                elements, heading = [Element("heading", f"SCENE {max(moment.scene_number, 1)}")], 0
            if isinstance(element, Element):
                heading = len(elements) if element.kind == "heading" else heading
                elements.append(element)
                continue
            where = " - ".join(filter(None, (element.place, element.time))).upper()
            if heading is None:
                elements.append(Element("heading", where))
            else:
                elements[heading], heading = Element("heading", f"{elements[heading].text} - {where}"), None
    return elements


def _in_order(moment: Moment[S], of_the_move: Callable[[Moment[S]], Iterable[Element]]) -> Iterator[Element | Placed]:
    yield from (_prose(one) for one in moment.passages if isinstance(one, Prose) and one.leads)
    framing = [told for told in moment.narrations.values() if told.part != STORY and not moment.turned_down(told)]
    yield from (one for told in framing if told.part == CAUSE for one in _framing(told))
    yield from of_the_move(moment)
    yield from (one for told in framing if told.part != CAUSE for one in _framing(told))
    for passage in moment.passages:
        if isinstance(passage, Placed):
            yield passage
        elif isinstance(passage, Prose) and not passage.leads:
            yield _prose(passage)
        elif isinstance(passage, Remark) and not passage.is_aside:
            yield _reply(passage.text)


def _framing(told: Told) -> Iterator[Element | Placed]:
    if told.heading:
        yield Placed(place=told.heading)
    yield Element("action", told.text)


def _reply(text: str) -> Element:
    """One that is nothing but somebody's words is set as dialogue."""
    if not (said := _REPLY.fullmatch(text)):
        return Element("action", text)
    pause = said["pause"] if said["pause"] != "," or said["joint"] == "," else "."
    return Element("speech", f"{said['first']}{pause} {said['rest'] or ''}".strip(), said["speaker"].upper())


def _prose(prose: Prose) -> Element:
    speech = _SPEECH.fullmatch(prose.text)
    if speech and (prose.mentions or ":" in prose.text) and len(speech["speaker"].split()) <= 4:
        return Element("speech", speech["words"], speech["speaker"].upper())
    return _told_by(first_person.speaker(prose), prose.text)


def _told_by(speaker: str, text: str) -> Element:
    return Element("speech", text, f"{speaker.upper()} (V.O.)") if speaker else Element("action", text)


def as_it_was_said(moment: Moment[S], who: str | None, jargon: re.Pattern[str]) -> list[Element]:
    """The line that made a move, as far as it tells what somebody does and is no talk about the game."""
    clauses = takewhile(lambda one: not (jargon.search(one) or _A_NUMBER.search(one)), _CLAUSES.split(moment.said))
    said = " ".join(clauses).rstrip(",")
    words = keys(said)
    is_the_speakers = first_person.is_in(said)
    is_about_them = who and (is_the_speakers or not set(keys(who)).isdisjoint(words))
    is_told_already = any(isinstance(one, Prose) and one.leads for one in moment.passages)
    if not is_about_them or is_told_already or len(words) < _FEWEST_WORDS or _NO_STORY.search(moment.said):
        return []
    stop = "." if said[-1].isalpha() else ""
    return [_told_by(who or "" if is_the_speakers else "", f"{said[0].upper()}{said[1:]}{stop}")]
