"""Ruling on moves and questions, and taking moves back."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import Generic

from assistant.language.names import is_a_name
from assistant.language.questions import Question
from assistant.language.sentences import as_said
from assistant.language.words import series
from assistant.table.game import Correction, Game, Query
from assistant.table.records import Record, Step, Turn, encode
from assistant.table.replies import Utterance, Verdict
from assistant.table.store import Store
from assistant.table.timeline import Entry
from rules.core import Command, Event, Incomplete, Move, Refusal, S


class Referee(Generic[S]):
    def __init__(self, game: Game[S], store: Store[S]) -> None:
        self._game = game
        self._store = store
        self._timeline = store.timeline

    def rule(self, moves: Sequence[Move], command: Command, utterance: Utterance) -> Verdict:
        """All of the moves as one step, or none of them."""
        return self._write(utterance, lambda records: self._step(records, moves, command, utterance))

    def answer(self, query: Query) -> Verdict:
        private = self._game.is_for_the_gm(query)
        state = self._timeline.state if private else self._game.public(self._timeline.state)
        try:
            answer = self._game.answer(query, state)
        except Refusal as refusal:
            return self._refuse(refusal, state)
        return Verdict("ruled", answer.text, answer.facts, answer.question, private=private)

    def correct(self, correction: Correction, utterance: Utterance) -> Verdict:
        def decide(records: list[Record]) -> Verdict:
            last = self._timeline.last
            if last and (overtaken := _overtaken(last, utterance)):
                return overtaken
            if not (last and last.step.moves == 1 and (move := correction.revise(last.events))):
                return Verdict("refused", correction.misfit)
            return self._step(records, [move], correction, replace(utterance, text=f"{last.label}; {utterance.text}"))

        return self._write(utterance, decide)

    def undo(self, utterance: Utterance) -> Verdict:
        def decide(records: list[Record]) -> Verdict:
            if not (last := self._timeline.last):
                return Verdict("refused", "There is no move to take back.")
            if overtaken := _overtaken(last, utterance):
                return overtaken
            if last.step.secret and not utterance.seat.gm:
                return Verdict("refused", "The last move was the GM's secret prep, which only the GM can take back.")
            text = f'Taken back: "{last.label}".'
            if last.corrected:
                text = f'Correction taken back: "{last.corrected.label}" stands again.'
            records.append(Turn(kind="undo", text=text, request=utterance.request))
            return Verdict("ruled", text)

        return self._write(utterance, decide)

    def redo(self, utterance: Utterance) -> Verdict:
        def decide(records: list[Record]) -> Verdict:
            if not self._timeline.undone:
                return Verdict(
                    "refused", 'There is nothing to redo. "redo" works only after "undo", until the next move.'
                )
            entry = self._timeline.undone[-1]
            text = f'Back again: "{entry.label}".\n{entry.step.text}'
            records.append(Turn(kind="redo", text=text, request=utterance.request))
            return Verdict("ruled", text, entry.step.facts)

        return self._write(utterance, decide)

    def _write(self, utterance: Utterance, decide: Callable[[list[Record]], Verdict]) -> Verdict:
        with self._store.lock:
            with self._store.writing() as records:
                if earlier := self._timeline.requests.get(utterance.request or ""):
                    return Verdict("ruled", earlier.text, earlier.facts if isinstance(earlier, Step) else {})
                stood = self._timeline.entries[-2:]
                verdict = decide(records)
            last = self._timeline.last
            return replace(verdict, step=last.id) if last and last not in stood else verdict

    def _step(self, records: list[Record], moves: Sequence[Move], command: Command, utterance: Utterance) -> Verdict:
        corrects = isinstance(command, Correction)
        before = state = self._timeline.entries[-1].before if corrects else self._timeline.state
        events: list[Event] = []
        dice = Random(f"{self._store.journal.seed} dice {len(self._timeline.by_id)}")  # unmoved by narrations
        for move in moves:
            try:
                happened = self._game.rules.decide(state, self._game.roll(move, state, dice))
            except Incomplete as gap:
                return self._ask(gap, move, state)
            except Refusal as refusal:
                return self._refuse(refusal, state)
            events += happened
            state = self._game.rules.replay(state, happened)
        wording = self._game.word(before, events, state)
        text = f"Corrected. {wording.text}" if corrects else wording.text
        records.append(
            Step(
                said=utterance.text,
                command=as_said(command),
                text=text,
                facts=wording.facts,
                events=encode(events),
                moves=len(moves),
                corrects=corrects,
                secret=wording.secret,
                request=utterance.request,
            )
        )
        return Verdict("ruled", text, wording.facts, wording.question)

    def _refuse(self, refusal: Refusal, state: S) -> Verdict:
        return Verdict("refused", self._game.explain(refusal, state), {"why": refusal.why.name.lower()})

    def _ask(self, gap: Incomplete, move: Move, state: S) -> Verdict:
        text = self._game.explain(gap, state) + (f" {series(gap.options, 'or')}?" if gap.options else "")

        def resolve(answer: str) -> Move | str:
            is_talk = gap.is_open and gap.field == "name" and not is_a_name(answer)
            return answer if is_talk else replace(move, **{gap.field: answer})

        question = Question(text, gap.options, resolve, gap.is_open)
        return Verdict("unclear", text, question=question)


def _overtaken(last: Entry[S], utterance: Utterance) -> Verdict | None:
    if utterance.last_step in (None, last.id):
        return None
    return Verdict("refused", f'That is no longer the last move: "{last.label}" is.')
