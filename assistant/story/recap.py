"""The film so far, in a minute."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from assistant.storage.records import Prose
from assistant.story import threads
from assistant.story.brief import clipped
from assistant.story.happenings import Acted, Cut, GoneBack, Returned
from assistant.story.moments import Moment, Story

_MOST_SCENES, _MOST_BEATS, _MOST_THREADS = 8, 5, 8
_MOST_MOMENTS = 400
_LONGEST_BEAT = 160
_BANTER = re.compile(
    r"(lol|lmao|omg|(ha)+h?|ugh|hang on|wait|sorry|brb|yes|yeah|nah|no no|fair enough)\b[^.]{0,40}\.?$", re.IGNORECASE
)


def recap(story: Story[Any], title: str, premise: str) -> str:
    scenes = _scenes(story.now)
    if not scenes:
        return "\n".join(filter(None, [f"{title}.", premise, "Nothing has happened yet."]))
    lines = [f"Previously, in {title}.", premise]
    lines += ["(The earliest scenes are in the screenplay.)"] if scenes[_MOST_SCENES:] else []
    for heading, beats in scenes[-_MOST_SCENES:]:
        shown = beats if len(beats) <= _MOST_BEATS else [beats[0], "...", *beats[1 - _MOST_BEATS :]]
        lines += [heading, f"  {' '.join(shown)}"]
    last_told = next((told.text for moment in story.recent for told in moment.narrations.values()), "")
    hanging = [threads.describe(one.thread) for one in story.memory.threads][-_MOST_THREADS:]
    lines += ["Last told:", f"  {last_told}"] if last_told else []
    lines += ["Still hanging:", *(f"  {thread}" for thread in hanging)] if hanging else []
    return "\n".join(filter(None, lines))


def _scenes(now: Moment[Any]) -> list[tuple[str, list[str]]]:
    """Those in which something happened, each with its heading."""
    scenes: list[tuple[str, list[str]]] = []
    starts_a_scene = True
    for moment in reversed(list(islice(now.and_earlier(), _MOST_MOMENTS))):
        starts_a_scene = starts_a_scene or any(isinstance(one, Cut | GoneBack | Returned) for one in moment.happenings)
        if beats := list(_beats(moment)):
            earlier_beats = [] if starts_a_scene else scenes.pop()[1]
            scenes.append((_heading(moment), earlier_beats + beats))
            starts_a_scene = False
    return scenes


def _heading(moment: Moment[Any]) -> str:
    memory = moment.memory
    name = "Earlier" if memory.set_aside else f"Scene {moment.scene_number}"
    return f"{name}, {memory.scene.heading}:" if memory.scene.heading else f"{name}:"


def _beats(moment: Moment[Any]) -> Iterator[str]:
    """Banter is left out, and so is prose that only sets up an attempt, since the move tells it."""
    yield from (happening.summary for happening in moment.happenings if isinstance(happening, Acted))
    for passage in moment.passages:
        if not isinstance(passage, Prose) or _BANTER.match(passage.text):
            continue
        if not passage.intents or ". " in passage.text:
            text = clipped(passage.text, _LONGEST_BEAT)
            yield text if text[-1] in '.!?"\u201d' else f"{text}."
