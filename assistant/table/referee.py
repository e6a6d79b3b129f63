"""Ruling on moves and taking them back, each under the game file's write lock."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from random import Random
from typing import Generic

from assistant.gamekit.commands import ANYONE, THE_GM, Correction
from assistant.language.names import is_a_name
from assistant.language.questions import Question
from assistant.language.sentences import as_said
from assistant.language.words import series
from assistant.storage.records import AnyPassage, Json, Record, Reversal, Right, Setting, Step, encode
from assistant.storage.timeline import Entry
from assistant.table import twins, undoing
from assistant.table.context import Context
from assistant.table.replies import Verdict
from assistant.table.seats import Turn, whose
from rules.core import Command, Event, Incomplete, Move, Refusal, S


class Declined(Exception):
    """Nothing was changed, and this is the reply."""

    def __init__(self, verdict: Verdict) -> None:
        self.verdict = verdict


def refusal(text: str) -> Declined:
    return Declined(Verdict("refused", text))


def _heard_twice() -> Declined:
    return Declined(Verdict("talk", "Another microphone heard that too. It counts once.", {"heard_twice": True}))


class Referee(Generic[S]):
    """Whatever it does not rule, it raises as Declined."""

    def __init__(self, table: Context[S]) -> None:
        self._table = table
        self._rules, self._rulings, self._store = table.game.rules, table.game.rulings, table.store

    def rule(
        self,
        moves: Sequence[Move],
        command: Command,
        turn: Turn,
        made_by: Right | None = None,
        passages: Sequence[AnyPassage] = (),
    ) -> Verdict:
        """All of the moves as one step, or none of them. `made_by` stands in for the moves' own rights."""
        with self._writing(turn) as batch:
            if twin := self._twin(moves, turn):
                turn = self._in_place_of(twin, moves, turn)
            if turn.amends:
                verdict = self._amend(batch, moves, command, turn)
            else:
                verdict = self._step(batch, self._store.timeline.state, moves, command, turn, made_by)
            step = self._store.timeline.last_row + len(batch)
            batch += [passage.model_copy(update={"step": step}) for passage in passages]
        return self._numbered(verdict)

    def correct(self, correction: Correction, turn: Turn) -> Verdict:
        with self._writing(turn) as batch:
            last = self._store.timeline.last_seen
            self._require_last(turn.last_step)
            if last.corrected and turn.voice and last in twins.heard_meanwhile(self._store.timeline, turn.voice):
                raise _heard_twice()
            move = correction.revise(last.events) if last.step.moves == 1 and not last.step.fixed else None
            if not move:
                raise refusal(correction.misfit)
            self.require(self._right_to_reverse(last), turn)
            whole = replace(turn, text=f"{last.label}; {turn.text}", amends=None)
            verdict = self._step(batch, last.before, [move], correction, whole)
        return self._numbered(verdict)

    def undo(self, turn: Turn) -> Verdict:
        with self._writing(turn) as batch:
            self._require_unheard("undo", turn)
            timeline = self._store.timeline
            last = timeline.head if turn.seat.gm else timeline.last_seen
            if last.step.fixed:
                raise refusal("There is no move to take back.")
            self._require_last(turn.last_step)
            self.require(self._right_to_reverse(last), turn, "take back")
            spared = undoing.spared(last, turn.seat, self._table.game.chronicle)
            text = undoing.notice(last, spared)
            batch.append(
                Reversal(
                    kind="undo", text=text, step=last.id, spares=spared, heard=turn.microphone, request=turn.request
                )
            )
        return Verdict("ruled", text)

    def redo(self, turn: Turn) -> Verdict:
        with self._writing(turn) as batch:
            self._require_unheard("redo", turn)
            known = [entry for entry in self._store.timeline.undone if turn.seat.gm or not entry.step.unseen]
            if not known:
                raise refusal('There is nothing to redo. "redo" works only after "undo", until the next move.')
            entry = known[0]
            self.require(self._right_to_reverse(entry), turn, "bring back")
            text = f'Back again: "{entry.label}".\n{entry.step.text}'
            batch.append(Reversal(kind="redo", text=text, step=entry.id, heard=turn.microphone, request=turn.request))
        return Verdict("ruled", text, entry.step.facts, step=None if self._store.dry_run else entry.id)

    def require(self, right: Right, turn: Turn, deed: str = "say") -> None:
        if not turn.seat.holds(right, self._store.timeline.preferences.solo):
            raise Declined(Verdict("refused", f"That is for {whose(right)} to {deed}.", {"why": "not_your_move"}))

    def require_fresh(self, turn: Turn) -> None:
        """A repeat gets its earlier ruling, and a line that was meant for an earlier moment is refused."""
        if earlier := self._store.requests.get(turn.request or ""):
            raise Declined(Verdict("ruled", earlier.text, earlier.facts if isinstance(earlier, Step) else {}))
        self._require_last(turn.only_after)

    def refuse(self, why: Refusal, state: S) -> Declined:
        facts: Json = {"why": why.why.name.lower()}
        if handover := self._table.game.display.handover(why, state):
            facts["handover"] = asdict(handover)
        return Declined(Verdict("refused", self._rulings.explain(why, state), facts))

    @contextmanager
    def _writing(self, turn: Turn) -> Iterator[list[Record]]:
        with self._store.writing() as batch:
            self.require_fresh(turn)  # again, since another program may have moved while this waited for the lock
            yield batch

    def _twin(self, moves: Sequence[Move], turn: Turn) -> Entry[S] | None:
        """The step that another microphone made of the same sentence. Two phones must agree in everything."""
        for entry in twins.heard_meanwhile(self._store.timeline, turn.voice) if turn.voice else ():
            are_both_phones = entry.step.heard == turn.microphone
            if self._would_repeat(entry, moves, turn) if are_both_phones else twins.may_be_the_same(entry, moves):
                return entry
        return None

    def _in_place_of(self, twin: Entry[S], moves: Sequence[Move], turn: Turn) -> Turn:
        """A phone hears better than the room does, and knows who spoke."""
        if (
            twin.step.heard == "phone"
            or twin is not self._store.timeline.last_seen
            or self._would_repeat(twin, moves, turn)
        ):
            raise _heard_twice()
        return replace(turn, amends=twin.id)

    def _would_repeat(self, entry: Entry[S], moves: Sequence[Move], turn: Turn) -> bool:
        try:
            return tuple(self._decide(entry.before, moves, replace(turn, amends=entry.id), None)[0]) == entry.events
        except Declined:
            return False

    def _require_unheard(self, kind: str, turn: Turn) -> None:
        if turn.voice and twins.was_just_heard(self._store.timeline, kind, turn.voice):
            raise _heard_twice()

    def _amend(self, batch: list[Record], moves: Sequence[Move], command: Command, turn: Turn) -> Verdict:
        """The whole of a sentence takes the place of its first part. If it cannot, the first part stands."""
        self._require_last(turn.amends)
        first = self._store.timeline.last_seen
        self.require(self._right_to_reverse(first), turn, "change")
        try:
            verdict = self._step(batch, first.before, moves, command, turn)
        except Declined as declined:
            text = f'{declined.verdict.text} "{first.label}" stands.'
            raise Declined(replace(declined.verdict, text=text)) from None
        return replace(verdict, facts=verdict.facts | {"amends": True})

    def _step(
        self,
        batch: list[Record],
        before: S,
        moves: Sequence[Move],
        command: Command,
        turn: Turn,
        made_by: Right | None = None,
    ) -> Verdict:
        events, after, rights = self._decide(before, moves, turn, made_by)
        wording = self._rulings.word(before, events, after)
        corrects = isinstance(command, Correction)
        text = f"Corrected. {wording.text}" if corrects else wording.text
        secret = [self._rulings.secrecy.is_secret(event) for event in events]
        batch += self._aliases_that_follow(events)
        batch.append(
            Step(
                said=turn.text,
                command=as_said(command),
                text=text,
                facts=wording.facts,
                events=encode(events),
                moves=len(moves),
                corrects=corrects,
                amends=turn.amends or None,
                heard=turn.microphone,
                secret=any(secret),
                unseen=bool(secret) and all(secret),
                right=_strictest(rights),
                request=turn.request,
            )
        )
        return Verdict("ruled", text, wording.facts, wording.question)

    def _decide(
        self, state: S, moves: Sequence[Move], turn: Turn, made_by: Right | None
    ) -> tuple[list[Event], S, set[Right]]:
        events: list[Event] = []
        rights = set()
        throw = self._store.timeline.steps - bool(turn.amends)  # unmoved by narrations, and by saying the rest
        dice = Random(f"{self._store.seed} dice {throw}")
        for move in moves:
            rights.add(right := made_by or self._rulings.right(move, state))
            self.require(right, turn)
            try:
                happened = self._rules.decide(state, self._rulings.roll(move, state, dice))
            except Incomplete as gap:
                raise self._ask(gap, move, state) from None
            except Refusal as why:
                raise self.refuse(why, state) from None
            events += happened
            state = self._rules.replay(state, happened)
        return events, state, rights

    def _aliases_that_follow(self, events: Sequence[Event]) -> list[Record]:
        aliases = dict(self._store.timeline.preferences.aliases)
        for old, new in self._table.game.language.renames(events):
            if old in aliases:
                aliases.pop(new, None)
                aliases[new] = aliases[old]
        is_new = list(aliases.items()) != list(self._store.timeline.preferences.aliases.items())
        return [Setting(name="aliases", value=aliases)] if is_new else []

    def _numbered(self, verdict: Verdict) -> Verdict:
        return verdict if self._store.dry_run else replace(verdict, step=self._store.timeline.head.id)

    def _require_last(self, step: int | None) -> None:
        """The GM's unseen prep does not count against anyone."""
        timeline = self._store.timeline
        last = timeline.last_seen
        if step in (None, timeline.head.id, last.id) or (step == 0 and last.step.fixed):
            return
        now = "There is no move now." if last.step.fixed else f'The last move is now "{last.label}".'
        facts = {"why": "stale", "last_step": 0 if last.step.fixed else last.id}
        raise Declined(Verdict("refused", f"The game has moved on, so nothing was done. {now}", facts))

    def _right_to_reverse(self, entry: Entry[S]) -> Right:
        return entry.step.right or self._right_in_format_1(entry)

    def _right_in_format_1(self, entry: Entry[S]) -> Right:
        """It stored no right, so the sentence is read again. What is no single move now is left to the GM."""
        first_said = entry.step.said.partition("; ")[0] if entry.corrected else entry.step.said
        move = self._table.game.understand(first_said, entry.before) if entry.step.moves == 1 else None
        return self._rulings.right(move, entry.before) if isinstance(move, Move) else THE_GM

    def _ask(self, gap: Incomplete, move: Move, state: S) -> Declined:
        text = self._rulings.explain(gap, state) + (f" {series(gap.options, 'or')}?" if gap.options else "")

        def resolve(answer: str) -> Move | str:
            is_talk = gap.is_open and gap.field == "name" and not is_a_name(answer)
            return answer if is_talk else replace(move, **{gap.field: answer})

        return Declined(Verdict("unclear", text, question=Question(text, gap.options, resolve, gap.is_open)))


def _strictest(rights: set[Right]) -> Right:
    limited = rights - {ANYONE}
    return THE_GM if len(limited) > 1 else next(iter(limited), ANYONE)
