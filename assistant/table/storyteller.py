"""Which moves get a narration, and which narration is the story."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, wait
from random import Random
from typing import Generic

from assistant.language.words import series
from assistant.narration import phrasebook
from assistant.narration.brief import Brief, Telling
from assistant.narration.narrator import LlmNarrator
from assistant.table import commands
from assistant.table.game import Game, Story
from assistant.table.journal import StorageError
from assistant.table.records import Note
from assistant.table.replies import Narration, Notice, Output, Verdict
from assistant.table.store import Store
from assistant.table.timeline import Entry
from rules.core import S

STORY = "story"
MOST_PITCHES = 5
MOST_SUBJECTS = 30
_RECENT = 30  # entries that a narrator may look back over

_NOTHING_TO_TELL = Verdict("refused", "Nothing has happened lately that a narrator could tell.")
_SWITCHED_OFF = Verdict("refused", "The narrator is off. Start again without --narrator off.")


class Storyteller(Generic[S]):
    def __init__(
        self, game: Game[S], store: Store[S], llm: LlmNarrator | None, publish: Callable[[Output], None], is_on: bool
    ) -> None:
        self._game = game
        self._store = store
        self._timeline = store.timeline
        self._llm = llm
        self._publish = publish
        self._is_on = is_on and not store.dry_run
        self._rng = Random(f"{store.journal.seed} {len(store.timeline.by_id)}")
        self._pitched: Counter[str] = Counter()
        self._pitches: dict[int, tuple[Entry[S], Telling]] = {}
        self._owed: dict[Future[None], Entry[S]] = {}

    def story(self, up_to: Entry[S] | None = None) -> Story[S]:
        entries = self._timeline.entries[-2 * _RECENT :]
        if up_to:
            entries = [*(entry for entry in entries if entry.id < up_to.id), up_to]
        state = up_to.after if up_to else self._timeline.state
        return Story(self._game.public(state), entries[-_RECENT:], self._timeline.tone, self._rng)

    def follow(self, step: int, reply: int) -> None:
        """Start the narration that a step is owed, if it has none yet."""
        entry = self._timeline.by_id[step]
        if self._is_on and STORY not in entry.notes and entry not in list(self._owed.values()):
            brief = self._game.brief(self.story(entry))
            if brief and brief.owed:
                self._tell(brief, entry, reply)

    def another(self) -> Verdict:
        return self._retell("Another way it went:", self._tell)

    def pitch(self, command: commands.Pitch) -> Verdict:
        def start(brief: Brief, entry: Entry[S], reply: int) -> None:
            self._pitches = {}
            for number in range(1, command.count + 1):
                self._tell(brief, entry, reply, pitch=number)

        if not 1 <= command.count <= MOST_PITCHES:
            return Verdict("refused", f'Ask for 1 to {MOST_PITCHES}, as in "pitch three".')
        return self._retell('Say "keep" and a number for the one you like:', start)

    def keep(self, command: commands.Keep) -> Verdict:
        if command.number not in self._pitches:
            return Verdict("refused", f'There is no pitch {command.number}. Say "pitch three" first.')
        entry, telling = self._pitches[command.number]
        if not self._note(entry, telling):
            return Verdict("refused", "The move that it tells has been taken back.")
        return Verdict("ruled", f"Kept: {telling.text}")

    def take_down(self, command: commands.Tell) -> Verdict:
        latest = self._latest()
        entry = latest[0] if latest else self._timeline.last
        if not (entry and self._note(entry, Telling(command.text, "player"))):
            return _NOTHING_TO_TELL
        return Verdict("ruled", f'That is now the story of "{entry.label}".')

    def set_tone(self, command: commands.SetTone) -> Verdict:
        for name, level in vars(command).items():
            if level:
                self._store.set(name, level)
        return self._tone()

    def keep_out(self, command: commands.KeepOut) -> Verdict:
        named = [subject.strip(" .!").lower() for subject in command.subject.replace(" and ", ",").split(",")]
        others = [subject for subject in self._timeline.tone.keep_out if subject not in named]
        subjects = others if command.allowed else [*others, *dict.fromkeys(filter(None, named))]
        if len(subjects) > MOST_SUBJECTS or max(map(len, subjects), default=0) > 40:
            return Verdict("refused", f"Keep out up to {MOST_SUBJECTS} subjects, each of up to 40 characters.")
        self._store.set("keep_out", subjects)
        return self._tone()

    def finish(self) -> None:
        """Wait for the narrations that are still owed."""
        wait([done for done, entry in self._owed.copy().items() if entry.stands])

    def _tone(self) -> Verdict:
        tone = self._timeline.tone
        return Verdict(
            "ruled", f"Swearing: {tone.swearing}. Gore: {tone.gore}. Kept out: {series(tone.keep_out) or 'nothing'}."
        )

    def _latest(self) -> tuple[Entry[S], Brief] | None:
        for entry in reversed(self._timeline.entries[-_RECENT:]):
            if not entry.step.fixed and (brief := self._game.brief(self.story(entry))):
                return entry, brief
        return None

    def _retell(self, text: str, start: Callable[[Brief, Entry[S], int], None]) -> Verdict:
        if not (latest := self._latest()):
            return _NOTHING_TO_TELL
        entry, brief = latest
        return Verdict("ruled", text, then=lambda reply: start(brief, entry, reply)) if self._is_on else _SWITCHED_OFF

    def _tell(self, brief: Brief, entry: Entry[S], reply: int, pitch: int | None = None) -> None:
        tone, overtakes = self._timeline.tone, entry.notes.get(STORY)

        def deliver(telling: Telling | None) -> None:
            with self._store.lock:
                telling = telling or phrasebook.tell(brief, tone, self._timeline.lines_used + self._pitched, self._rng)
                kept = entry.notes.get(STORY)
                if pitch and entry.stands:
                    self._pitches[pitch] = entry, telling
                    self._pitched.update([telling.line] if telling.line else [])
                elif (kept is not overtakes and kept and kept.source == "player") or not self._note(entry, telling):
                    return
                self._publish(Narration(reply, telling.source, telling.text, pitch))

        if not self._llm:
            deliver(None)
            return
        done: Future[None] = Future()
        self._owed[done] = entry

        def arrive(answer: Future[Telling | None]) -> None:
            try:
                if not answer.cancelled():
                    deliver(answer.result())
            finally:
                del self._owed[done]
                done.set_result(None)

        self._llm.tell(brief, tone).add_done_callback(arrive)

    def _note(self, entry: Entry[S], telling: Telling) -> bool:
        """Store a narration as the story, unless its move has been undone."""
        try:
            with self._store.writing() as records:
                if entry.stands:
                    records.append(Note(step=entry.id, part=STORY, **vars(telling)))
        except StorageError as error:
            self._publish(Notice(f"This narration was not saved. {error}"))
        return entry.stands
