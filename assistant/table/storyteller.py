"""Which moves get a narration, and which narration is the story."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import Generic

from assistant.language.questions import Question
from assistant.narration import phrasebook
from assistant.narration.brief import STORY, Brief, Telling
from assistant.narration.narrator import LlmNarrator
from assistant.table import commands
from assistant.table.game import Game, Story, Suggestion
from assistant.table.journal import StorageError
from assistant.table.pending import Pending
from assistant.table.records import Note
from assistant.table.replies import Narration, Notice, Output, Verdict
from assistant.table.store import Store
from assistant.table.timeline import Entry
from rules.core import Command, S

SOLO = "solo"  # the setting
MOST_PITCHES = 5
_RECENT = 40  # entries that a narrator may look back over

SWITCHED_OFF = Verdict("refused", "The narrator is off. Start again without --narrator off.")
_NOTHING_TO_TELL = Verdict("refused", "Nothing has happened lately that a narrator could tell.")


class Storyteller(Generic[S]):
    def __init__(
        self, game: Game[S], store: Store[S], llm: LlmNarrator | None, publish: Callable[[Output], None], is_on: bool
    ) -> None:
        self.is_on = is_on and not store.dry_run
        self._game = game
        self._store = store
        self._timeline = store.timeline
        self._llm = llm
        self._publish = publish
        self._rng = Random(f"{store.journal.seed} {store.timeline.last_row}")
        self._unstored_lines: Counter[str] = Counter()
        self._pitches: dict[int, tuple[Entry[S], Brief, Telling]] = {}
        self.pending = Pending()

    def story(self, up_to: Entry[S] | None = None) -> Story[S]:
        entries = self._timeline.entries[-2 * _RECENT :]
        if up_to:
            entries = [*(entry for entry in entries if entry.id < up_to.id), up_to]
        state = self._game.public(up_to.after if up_to else self._timeline.state)
        solo = bool(self._timeline.settings.get(SOLO))
        return Story(state, entries[-_RECENT:], self._timeline.tone, self._rng, self._store.journal.seed, solo)

    def follow(self, step: int, reply: int, then: Callable[[Story[S]], list[Brief]]) -> None:
        """Tell what a step is owed, and then whatever `then` adds, unless that has been told already."""
        entry, self._pitches = self._timeline.by_id[step], {}
        if self.is_on and not entry.notes and entry not in self.pending:
            story = self.story(entry)
            brief = self._game.brief(story)
            self.tell([brief, *then(story)] if brief and brief.owed else then(story), entry, reply)

    def tell(self, briefs: Sequence[Brief], entry: Entry[S], reply: int) -> None:
        """Narrate each in turn, and keep it as that part of the entry's story."""
        if not briefs:
            return
        brief, earlier = briefs[0], entry.notes.get(briefs[0].part)

        def keep(telling: Telling) -> None:
            kept = entry.notes.get(brief.part)
            was_overtaken = kept is not earlier and kept and kept.source == "player"
            if not was_overtaken and self._note(entry, telling, brief):
                self._publish(Narration(reply, telling.source, telling.text, brief.part, brief.hint))
            if entry in self._timeline.entries[-1:]:  # or else play has moved on
                self.tell(briefs[1:], entry, reply)

        self._narrate(brief, entry, keep)

    def at_once(self, brief: Brief) -> Telling:
        """From the phrasebook, and not stored."""
        used = self._timeline.lines_used + self._unstored_lines
        telling = phrasebook.tell(brief, self._timeline.tone, used, self._rng)
        self._unstored_lines[telling.line or ""] += 1
        return telling

    def obey(self, command: Command) -> Verdict:
        latest = self._latest()
        match command, latest:
            case commands.Tell(text), _:
                return self._take_down(text, latest[0] if latest else self._timeline.last)
            case commands.Keep(None), (entry, _) if STORY in entry.notes and not self._pitches:
                return Verdict("ruled", "Kept. That is the story.")
            case commands.Keep(None), _:
                return Verdict("refused", 'Say which pitch, as in "keep two", or "another" for a narration.')
            case commands.Keep(int(number)), _:
                return self._keep(number)
            case _ if not self.is_on:
                return SWITCHED_OFF
            case Suggestion() as suggestion, _:
                return Verdict("ruled", "How about this?", then=lambda reply: self._suggest(suggestion, reply))
            case commands.Pitch(count), _ if not 1 <= count <= MOST_PITCHES:
                return Verdict("refused", f'Ask for 1 to {MOST_PITCHES}, as in "pitch three".')
            case commands.Pitch(count), (entry, brief):
                text = 'Say "keep" and a number for the one you like:'
                which = Question(text, tuple(map(str, range(1, count + 1))), lambda number: commands.Keep(int(number)))
                return Verdict(
                    "ruled", text, question=which, then=lambda reply: self._pitch(brief, entry, reply, count)
                )
            case commands.Another(), (entry, brief):
                text = "Another way it went:" if STORY in entry.notes else "How it went:"
                return Verdict("ruled", text, then=lambda reply: self.tell([brief], entry, reply))
        return _NOTHING_TO_TELL

    def _latest(self) -> tuple[Entry[S], Brief] | None:
        for entry in reversed(self._timeline.entries[-_RECENT:]):
            if not entry.step.fixed and (brief := self._game.brief(self.story(entry))):
                return entry, brief
        return None

    def _suggest(self, suggestion: Suggestion, reply: int) -> None:
        brief = suggestion.brief(self.story())
        self._narrate(
            brief, None, lambda telling: self._publish(Narration(reply, telling.source, telling.text, "idea"))
        )

    def _pitch(self, brief: Brief, entry: Entry[S], reply: int, count: int) -> None:
        pitches = self._pitches = {}

        def offer(telling: Telling) -> None:
            if entry.stands and pitches is self._pitches:
                pitches[len(pitches) + 1] = entry, brief, telling
                self._publish(Narration(reply, telling.source, telling.text, pitch=len(pitches)))

        for _ in range(count):
            self._narrate(brief, entry, offer)

    def _keep(self, number: int) -> Verdict:
        if number not in self._pitches:
            return Verdict("refused", f'There is no pitch {number}. Say "pitch three" first.')
        entry, brief, telling = self._pitches[number]
        if not self._note(entry, telling, brief):
            return Verdict("refused", "The move that it tells has been taken back.")
        return Verdict("ruled", f"Kept: {telling.text}")

    def _take_down(self, text: str, entry: Entry[S] | None) -> Verdict:
        if not (entry and self._note(entry, Telling(text, "player"))):
            return _NOTHING_TO_TELL
        return Verdict("ruled", f'That is now the story of "{entry.label}".')

    def _narrate(self, brief: Brief, entry: Entry[S] | None, deliver: Callable[[Telling], None]) -> None:
        """With no LLM this is over when it returns."""

        def arrive(telling: Telling | None) -> None:
            with self._store.lock:
                deliver(telling or self.at_once(brief))

        if self._llm:
            self.pending.add(self._llm.tell(brief, self._timeline.tone), entry, arrive)
        else:
            arrive(None)

    def _note(self, entry: Entry[S], telling: Telling, brief: Brief | None = None) -> bool:
        """Store a narration, unless its move has been undone."""
        setting = {"part": brief.part, "heading": brief.heading, "hint": brief.hint} if brief else {"part": STORY}
        try:
            with self._store.writing() as records:
                if entry.stands:
                    records.append(Note.model_validate({"step": entry.id, **vars(telling), **setting}))
        except StorageError as error:
            self._publish(Notice(f"This narration was not saved. {error}"))
        return entry.stands
