"""Gets each narration written, by the LLM or the phrasebook, and stores those that are the story."""

import asyncio
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Generic

from assistant.storage.journal import StorageError
from assistant.storage.records import ASIDE, STORY, Record, Remark, Telling, Told
from assistant.story import llm_narrator
from assistant.story.brief import Brief
from assistant.story.guard import off_tone
from assistant.story.phrasebook import Phrasebook
from assistant.table.context import Context
from assistant.table.replies import Commission, Narration, Notice, Verdict
from rules.core import S


@dataclass(frozen=True)
class _Job:
    commission: Commission
    reply: int
    replaces: Told | None  # the story of the step, when this was asked for
    stops: int  # how often the LLM had been stopped by then


class Storyteller(Generic[S]):
    def __init__(self, table: Context[S], is_on: bool) -> None:
        self.is_on = is_on and not table.store.dry_run
        self.pitches: list[Told] = []  # on offer, and not stored
        self._table, self._store = table, table.store
        self._pitching: _Job | None = None
        self._writing: dict[asyncio.Task[None], int] = {}  # the step that each is about

    def is_telling(self, step: int) -> bool:
        return step in self._writing.values()

    def follow(self, verdict: Verdict, reply: int) -> None:
        """Start what the reply has promised. With no LLM it is over when this returns."""
        self._drop_the_undone()
        if verdict.step:
            self.pitches, self._pitching = [], None
        if not (self.is_on and verdict.commission and verdict.commission.briefs):
            return
        entry = self._store.timeline.find(verdict.commission.step)
        replaces = entry.narrations.get(STORY) if entry else None
        job = _Job(verdict.commission, reply, replaces, self._table.waiting.stops)
        if job.commission.purpose == "pitches":
            self.pitches, self._pitching = [], job
        if self._table.llm and not all(map(self._promised, job.commission.briefs)):
            task = self._table.queue.start(self._with_the_llm(job))
            self._writing[task] = job.commission.step
            task.add_done_callback(lambda done: self._writing.pop(done, None))
        else:
            for brief in self._still_wanted(job):
                self._deliver(job, brief, self._promised(brief) or self.at_once(brief))

    def at_once(self, brief: Brief) -> Telling:
        """From the phrasebook, and not stored."""
        telling = Phrasebook(self._table.view().tone, self._store.lines_used, self._table.rng).tell(brief)
        self._store.lines_used.update((telling.line or "").split())
        return telling

    async def finished(self) -> None:
        self._drop_the_undone()
        while self._writing:
            await asyncio.wait(self._writing)

    async def _with_the_llm(self, job: _Job) -> None:
        table = self._table
        assert table.llm
        for brief in self._still_wanted(job):
            telling = self._promised(brief)
            if not telling and table.waiting.stops == job.stops:
                on_text = table.waiting.show if brief.streams else None
                telling = await table.try_the_llm(
                    llm_narrator.tell(table.llm, brief, lambda: table.view().tone, on_text)
                )
            self._deliver(job, brief, telling or self.at_once(brief))

    def _promised(self, brief: Brief) -> Telling | None:
        """What a ladder showed is what is told, unless the table has since ruled its subject out."""
        return brief.promised if brief.promised and not off_tone(brief.promised.text, self._table.view().tone) else None

    def _still_wanted(self, job: _Job) -> Iterator[Brief]:
        """What follows a move's own narration is dropped once play has moved on."""
        for brief in job.commission.briefs:
            yield brief
            if job.commission.purpose == "story" and self._store.timeline.last_seen.id != job.commission.step:
                return

    def _deliver(self, job: _Job, brief: Brief, telling: Telling) -> None:
        told = Told(step=job.commission.step, part=brief.part, heading=brief.heading, hint=brief.hint, **dict(telling))
        narration, publish = Narration(job.reply, told.source, told.text), self._table.outbox.publish
        match job.commission.purpose:
            case "story" if self._keep(told, lambda: self._is_still_the_story(job, told)):
                publish(replace(narration, part=told.part, hint=told.hint))
            case "remarks" if self._keep(_as_a_remark(told), lambda: self._store.timeline.last_seen.id == told.step):
                publish(replace(narration, part=told.part, hint=told.hint))
            case "pitches" if job is self._pitching:
                self.pitches.append(told)
                publish(replace(narration, pitch=len(self.pitches)))
            case "idea":
                publish(replace(narration, part="idea"))

    def _is_still_the_story(self, job: _Job, told: Told) -> bool:
        """Unless its move has been undone, or somebody has told it in their own words meanwhile."""
        if not (entry := self._store.timeline.find(told.step)):
            return False
        kept = entry.narrations.get(told.part)
        return not kept or kept.source != "player" or kept is job.replaces

    def _keep(self, record: Record, is_wanted: Callable[[], bool]) -> bool:
        """Whether to show it, as one that could not be saved still is. `is_wanted` is asked under the file's lock."""
        try:
            with self._store.writing() as batch:
                if is_wanted():
                    batch.append(record)
        except StorageError as error:
            self._table.outbox.publish(Notice(f"This narration was not saved. {error}"))
            return True
        return bool(batch)

    def _drop_the_undone(self) -> None:
        for task, step in list(self._writing.items()):
            if not self._store.timeline.find(step):
                del self._writing[task]
                task.cancel()


def _as_a_remark(told: Told) -> Remark:
    return Remark(step=told.step, text=told.text, source=told.source, line=told.line, is_aside=told.part == ASIDE)
