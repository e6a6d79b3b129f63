"""What is remembered of the film: the scene, who is about to try what, and the threads. None of it has any mechanics.

It is folded from the steps that stand, so undo and redo carry it with them, and it stays the same size however long the
game.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from assistant.storage.records import (
    STORY,
    Intent,
    LadderShown,
    Placed,
    Plotted,
    Prose,
    Remark,
    Thread,
    ThreadClosed,
    ThreadOpened,
    Told,
)
from assistant.storage.timeline import Entry, Stored
from assistant.story.happenings import Acted, Cut, GoneBack, Happening, Lost, Renamed, Returned

MOST_THREADS = 40  # of the table's own; beyond as many again, the oldest of a narrator's lapse
_MOST_LINES, _MOST_SCENES, _MOST_DEEDS, _MOST_TOLD = 30, 12, 6, 25


class OpenThread(NamedTuple):
    id: str
    thread: Thread
    scene: int  # how many had ended when it arose
    step: int  # that left it, or last brought it back
    recalled: int = 0


@dataclass(frozen=True)
class Scene:
    place: str = ""
    time: str = ""
    cast: tuple[str, ...] = ()
    lines: tuple[str, ...] = ()  # word for word
    deeds: tuple[str, ...] = ()  # in a few words each
    intents: tuple[Intent, ...] = ()  # the latest last
    ladders: tuple[LadderShown, ...] = ()

    @property
    def heading(self) -> str:
        return ", ".join(filter(None, (self.place, self.time)))

    def intent_of(self, who: str | None) -> Intent | None:
        """With None, the latest of anyone's."""
        return next((one for one in reversed(self.intents) if not who or one.who in (who, None)), None)


@dataclass(frozen=True)
class Memory:
    scene: Scene = field(default_factory=Scene)
    set_aside: tuple[Scene, ...] = ()  # while the film is in the past
    earlier: tuple[Scene, ...] = ()
    scenes_ended: int = 0
    threads: tuple[OpenThread, ...] = ()
    told: tuple[str, ...] = ()  # the latest narrations, so that their ideas are not used again

    def holding(self, name: str) -> OpenThread | None:
        """What keeps this character in a cell or a hospital bed."""
        return next((one for one in self.threads if one.thread.kind == "held" and one.thread.whose == name), None)

    def led_into(self, entry: Entry[Any]) -> "Memory":
        return self._passages([one for one in entry.passages[:1] if _leads(one)], entry.id)

    def then(self, entry: Entry[Any], happenings: Sequence[Happening]) -> "Memory":
        memory = self.led_into(entry)
        for happening in happenings:
            memory = memory._happened(happening)
        for told in sorted(entry.narrations.values(), key=lambda told: told.part != STORY):
            memory = memory if entry.turned_down(told) else memory._told(told, entry.id)
        return memory._passages([one for one in entry.passages if not _leads(one)], entry.id)

    def _happened(self, happening: Happening) -> "Memory":
        match happening:
            case Cut():
                ended = replace(self.scene, lines=self.scene.lines[-1:], intents=(), ladders=())
                earlier = (*self.earlier, ended)[-_MOST_SCENES:] if ended.lines or ended.deeds else self.earlier
                return replace(self, scene=Scene(), earlier=earlier, scenes_ended=self.scenes_ended + 1)
            case GoneBack():
                return replace(self, scene=Scene(), set_aside=(*self.set_aside, self.scene))
            case Returned(steps):
                return replace(self, scene=self.set_aside[-steps], set_aside=self.set_aside[:-steps])
            case Acted():
                return self._acted(happening)
            case Lost(name):
                threads = tuple(one for one in self.threads if not _needs_alive(one.thread, name))
                cast = tuple(one for one in self.scene.cast if one != name)
                return replace(self, threads=threads)._in_the_scene(cast=cast)
            case Renamed(old, new):
                return self._renamed(old, new)

    def _acted(self, acted: Acted) -> "Memory":
        """The attempt has been made. Whoever is up and about in a later scene is no longer held."""
        scene, held = self.scene, self.holding(acted.who or "")
        made = scene.intent_of(acted.who) if acted.is_an_attempt else None
        is_free = held and held.scene < self.scenes_ended and not self.set_aside
        threads = tuple(one for one in self.threads if not (is_free and one is held))
        ladders = (one for one in scene.ladders if not acted.is_an_attempt or one.intent.who not in (acted.who, None))
        return replace(self, threads=threads)._in_the_scene(
            cast=_joined(scene.cast, (acted.who, *acted.others)),
            deeds=(*scene.deeds, acted.summary)[-_MOST_DEEDS:],
            lines=(*scene.lines, f"({acted.summary})")[-_MOST_LINES:],
            intents=tuple(one for one in scene.intents if one is not made),
            ladders=tuple(ladders),
        )

    def _told(self, told: Told, step: int) -> "Memory":
        threads = [
            one._replace(step=step, recalled=one.recalled + 1) if one.id == told.recalls else one
            for one in self.threads
            if not (told.settles and one.id == told.recalls)
        ]
        for number, thread in enumerate(told.leaves or ()):
            threads = [one for one in threads if not _is_the_same(one.thread, thread)]
            threads.append(OpenThread(f"{step}.{told.part}.{number}", thread, self.scenes_ended, step))
        memory = replace(self, threads=_bounded(threads), told=(*self.told, told.text)[-_MOST_TOLD:])
        return memory._in_the_scene(
            lines=(*self.scene.lines, told.text)[-_MOST_LINES:], place=told.heading or self.scene.place
        )

    def _passages(self, passages: list[Stored], step: int) -> "Memory":
        memory = self
        for at, (row, passage) in enumerate(passages):
            if not isinstance(passage, Prose) or at >= len(passages) - _MOST_LINES:
                memory = memory._passage(row, passage, step)
        return memory

    def _passage(self, row: int, passage: object, step: int) -> "Memory":
        scene = self.scene
        match passage:
            case Prose():
                return self._intending(passage.intents)._in_the_scene(
                    lines=(*scene.lines, passage.text)[-_MOST_LINES:], cast=_joined(scene.cast, passage.mentions)
                )
            case Remark():
                return self._in_the_scene(lines=(*scene.lines, passage.text)[-_MOST_LINES:])
            case Plotted():
                return self._intending(passage.intents)
            case Placed():
                return self._in_the_scene(place=passage.place, time=passage.time)
            case ThreadOpened():
                return replace(
                    self, threads=(*self.threads, OpenThread(str(row), passage.thread, self.scenes_ended, step))
                )
            case ThreadClosed():
                return replace(self, threads=tuple(one for one in self.threads if one.id != passage.id))
            case LadderShown():
                others = tuple(one for one in scene.ladders if one.intent.who != passage.intent.who)
                return self._intending([passage.intent])._in_the_scene(ladders=(*others, passage))
        return self

    def _intending(self, intents: Sequence[Intent]) -> "Memory":
        """Each person has one thing in hand."""
        superseded = {None, *(one.who for one in intents)} if intents else set()
        return self._in_the_scene(intents=(*(one for one in self.scene.intents if one.who not in superseded), *intents))

    def _renamed(self, old: str, new: str) -> "Memory":
        def now(name: str) -> str:
            return new if name == old else name

        def thread_now(thread: Thread) -> Thread:
            what = thread.what if thread.kind == "loose" else now(thread.what).replace(f"{old}'s", f"{new}'s")
            return thread.model_copy(update={"whose": now(thread.whose), "what": what})

        def scene_now(scene: Scene) -> Scene:
            intents = tuple(Intent(who=one.who and now(one.who), doing=one.doing) for one in scene.intents)
            return replace(scene, cast=tuple(map(now, scene.cast)), intents=intents, ladders=())

        threads = tuple(one._replace(thread=thread_now(one.thread)) for one in self.threads)
        set_aside = tuple(map(scene_now, self.set_aside))
        return replace(self, threads=threads, scene=scene_now(self.scene), set_aside=set_aside)

    def _in_the_scene(self, **changes: Any) -> "Memory":
        return replace(self, scene=replace(self.scene, **changes))


def _leads(stored: Stored) -> bool:
    return isinstance(stored.record, Prose) and stored.record.leads


def _joined(cast: tuple[str, ...], names: Iterable[str | None]) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*cast, *filter(None, names))))


def _needs_alive(thread: Thread, name: str) -> bool:
    return thread.kind not in ("loose", "body") and name in (thread.whose, thread.what)


def _is_the_same(one: Thread, other: Thread) -> bool:
    return (one.kind, one.whose) == (other.kind, other.whose) and (one.kind == "held" or one.what == other.what)


def _bounded(threads: list[OpenThread]) -> tuple[OpenThread, ...]:
    lapsed = [one for one in threads if one.thread.kind != "loose"][:-MOST_THREADS]
    return tuple(one for one in threads if one not in lapsed)
