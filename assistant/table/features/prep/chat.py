"""The conversation itself: what each line does to the page that prep is on."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from assistant.gamekit import plain_talk, premise
from assistant.gamekit.commands import Checklist
from assistant.gamekit.preparing import IDEA, KEPT, Desk, Proposal, Revision
from assistant.gamekit.proposing import noted
from assistant.language.questions import is_no
from assistant.language.words import keys, listed
from assistant.llm.conversation import latest
from assistant.table.feature import Feature, Handlers
from assistant.table.features.drafts import BadDraft, rehearse
from assistant.table.features.moves import Redo, Undo
from assistant.table.features.prep import changes, commands, offers, reading
from assistant.table.features.prep.cowriter import CoWriter, exchange
from assistant.table.features.proposals import shown
from assistant.table.interpreters import Hearing, Interpreter, Rank, Reading
from assistant.table.prep_page import Page
from assistant.table.referee import refusal
from assistant.table.replies import Outcome, Verdict
from assistant.table.seats import Playing, Preparing, Seat, Turn
from rules.core import Command, S

T = TypeVar("T")

_REMEMBERED = 36  # sentences that were turned down
_ORDINALS = tuple(f"the {place} one" for place in reading.PLACES)
_OF_THE_PROGRAM = listed("i you we")
_HOW_IT_WAS_READ = "This is how I read it. Put me right in your own words, before I build on it:"
_ONLY_NOTED = "I have kept that as a note, and changed nothing else."
_NOT_FOLLOWED = 'I did not follow that as a change. Say "note it" to keep it on the prep sheet, word for word.'
_NOT_SETTLED = 'Nothing so far settles that, so it is yours to say. Work it into the plot, or keep it with "note: ...".'
_WHAT_WORKS = 'Say "yes", "again", "skip" or "go back", or tell me what to change, as in "help prep".'


class PrepChat(Feature[S]):
    sentences = commands.SENTENCES

    def handlers(self) -> Handlers:
        return {
            commands.Prep: self._start_or_stop,
            commands.DoItAll: self._do_it_all,
            commands.PrepSheet: lambda sheet, turn: Verdict("ruled", self._sheet(), {"answered": True}, private=True),
            commands.Agree: self._agree,
            commands.Pick: self._pick,
            commands.Again: self._again,
            commands.Amend: self._amend,
            commands.Skip: self._skip,
            commands.GoBack: self._go_back,
            commands.NoteIt: self._note_it,
            commands.Revise: self._revise,
            commands.Explain: lambda explain, turn: self._aside("ruled", explain.answer, turn, answered=True),
            commands.Hesitate: lambda hesitate, turn: self._aside("talk", f"No hurry. {_WHAT_WORKS}", turn),
            commands.Chat: self._chat,
        }

    def interpreters(self) -> Sequence[Interpreter]:
        return [self._read]

    def follow(self, verdict: Verdict, command: Command, turn: Turn) -> Verdict:
        """After a move that was typed in prep, or taken back, what is left of the offer or the next one is shown."""
        is_a_change = verdict.step or (isinstance(command, Undo | Redo) and verdict.outcome == "ruled")
        if not (is_a_change and isinstance(turn.seat.activity, Preparing)) or verdict.activity:
            return verdict
        if isinstance(command, Undo):
            return _then(verdict, self._back(turn))
        return _then(verdict, self._show(self._after_a_change(turn), turn))

    def _read(self, hearing: Hearing) -> Iterator[Reading]:
        seat, text = hearing.turn.seat, hearing.turn.text
        if seat.question and is_no(text):
            return
        if isinstance(seat.activity, Preparing):
            yield from reading.read(self.table.game, self._desk(seat.activity.page), hearing)
        elif hearing.view.left_on_offer and _is_only_a_reaction(hearing):
            yield Reading(commands.Prep(), Rank.OPEN_ANSWER)  # it is shown again, and never accepted unseen

    async def _start_or_stop(self, prep: commands.Prep, turn: Turn) -> Verdict:
        page = self._page(turn.seat)
        if not prep.on:
            self._store(replace(page, is_open=False))
            return Verdict("ruled", 'Over to you. "prep" brings back the proposals.', activity=Playing())
        if page.offer and self._still_stands(page):
            return self._show(page, turn, is_new=False)
        return await self._move_on(replace(page, skipped=frozenset()), turn)

    async def _agree(self, agree: commands.Agree, turn: Turn) -> Verdict:
        page = self._page(turn.seat)
        if not page.offer:
            return self._show(self._advanced(page), turn, is_new=False)
        if page.offer.topic == IDEA:
            return await self._move_on(replace(page, idea=page.offer.choices[0]), turn)
        return await self._accept(page.offer.sentences, agree, turn)

    async def _pick(self, pick: commands.Pick, turn: Turn) -> Verdict:
        page = self._page(turn.seat)
        if not (page.offer and page.offer.choices[pick.number - 1 :]):
            return self._aside("unclear", f"There is no such choice. {_WHAT_WORKS}", turn)
        choice = page.offer.choices[pick.number - 1]
        if page.offer.topic == IDEA:
            return await self._move_on(replace(page, idea=choice), turn)
        return await self._accept(self.table.game.prep.take(self._desk(page), page.offer, choice), pick, turn)

    async def _accept(self, sentences: Sequence[str], command: Command, turn: Turn) -> Verdict:
        ruling = replace(self._rule(sentences, command, replace(turn, text="; ".join(sentences))), text="That's in.")
        return _then(ruling, await self._move_on(self._page(turn.seat), turn))

    async def _again(self, again: commands.Again, turn: Turn) -> Verdict:
        page = self._page(turn.seat)
        if not (offer := page.offer):
            return self._aside("talk", 'Nothing is on offer. Tell me what to change, or say "go back".', turn)
        seen = (*page.turned_down, *offer.sentences, *offer.choices)[-_REMEMBERED:]
        page = replace(page, offer=None, turned_down=seen)
        wished = offer.wish and changes.meant(self.table.game, self._desk(page), offer.wish)
        page = replace(page, offer=wished) if isinstance(wished, Proposal) else self._advanced(page)
        return await self._show_rewritten(page, turn, again.steer)

    def _amend(self, amend: commands.Amend, turn: Turn) -> Verdict:
        page = self._page(turn.seat)
        lines = (page.offer.sentences or page.offer.choices) if page.offer else ()
        advice = "Tell me what to change, give your own answer, or type a line back with your changes."
        draft = lines[0] if lines else ""
        activity = replace(_preparing(turn.seat), is_amending=True)
        return Verdict(
            "ruled", "\n  ".join([advice, *lines]), {"draft": draft}, private=True, draft=draft, activity=activity
        )

    async def _skip(self, skip: commands.Skip, turn: Turn) -> Verdict:
        page = self._page(turn.seat)
        return await self._move_on(replace(page, skipped=page.skipped | {page.offer.topic if page.offer else ""}), turn)

    def _go_back(self, back: commands.GoBack, turn: Turn) -> Verdict:
        """To the offer before this one, taking back the move that was made in between."""
        earlier = _preparing(turn.seat).earlier
        if earlier and earlier.page.after == self.table.store.timeline.head.id:
            return self._back(turn)
        if self.table.store.timeline.head.step.fixed:
            return self._aside("refused", "This is the beginning, so there is nothing to go back to.", turn)
        return _then(replace(self.referee.undo(turn), text="Taken back."), self._back(turn))

    def _back(self, turn: Turn) -> Verdict:
        earlier = _preparing(turn.seat).earlier
        while earlier and earlier.page.after != self.table.store.timeline.head.id:
            earlier = earlier.earlier
        return self._present(earlier or Preparing(self._advanced(self._page(turn.seat))))

    async def _revise(self, revise: commands.Revise, turn: Turn) -> Verdict:
        """A change to what is on offer joins the offer. A change to what was accepted is made at once."""
        game, page, change = self.table.game, self._page(turn.seat), revise.change
        if isinstance(change, Proposal):
            is_an_extra = change.wish and page.offer and not page.offer.wish
            waiting = replace(page.offer, has_own_words=True) if page.offer and is_an_extra else page.set_aside
            return await self._show_rewritten(replace(page, offer=change, set_aside=waiting), turn)
        at_once = offers.made_at_once(game, page.offer, change, self._state())
        if page.offer and not at_once:
            return self._show(replace(page, offer=self._with(page.offer, change)), turn)
        ruling = self._rule(at_once, revise, turn)
        said = dict.fromkeys(f"{change.summary or ruling.text}\n{change.caveat}".splitlines())
        ruling = replace(ruling, text="\n".join(said))
        return _then(ruling, self._show(self._after_a_change(turn, change), turn))

    async def _note_it(self, command: commands.NoteIt, turn: Turn) -> Verdict:
        if not (remark := self._page(turn.seat).remark):
            return self._aside("unclear", 'Say what to keep, as in "note: ...".', turn)
        ruling = self._rule([f"note: {remark}"], command, replace(turn, text=f"note: {remark}"))
        return _then(ruling, self._show(self._page(turn.seat), turn))

    async def _chat(self, chat: commands.Chat, turn: Turn) -> Verdict:
        page, text = self._page(turn.seat), turn.text
        offer, words = page.offer, plain_talk.as_an_answer(text)
        if offer and offer.topic == IDEA and _is_an_idea(text):
            return await self._move_on(replace(page, idea=text), turn)
        is_an_answer = not (plain_talk.is_a_question(words) or plain_talk.is_a_remark(text))
        is_beside_it = offers.is_beside_the_question(self.table.game, self._desk(page), words)
        could_answer = offer and not is_beside_it and (is_an_answer or premise.names_in(words))
        if offer and could_answer and (own := self.table.game.prep.take(self._desk(page), offer, words)):
            intro = f"{_ONLY_NOTED} Like this?" if own == (*offer.sentences, noted(words)) else "Like this?"
            answered = replace(offer, intro=intro, sentences=own, choices=(), has_own_words=True)
            return self._show(replace(page, offer=answered), turn)
        if not (remark := await self._ask(page, lambda writer: writer.talk(text))):
            words = offers.with_a_name(self.table.game, self._desk(page), words)
            if is_an_answer and offers.opens_with_somebody(self.table.game, self._desk(page), words):
                joins = bool(offer and offer.is_read_back)
                note = Revision((noted(words),), joins_the_offer=joins, caveat=_ONLY_NOTED if joins else "")
                return await self._revise(commands.Revise(change=note), turn)
            return self._at_a_loss(page, turn)
        if remark.moves:
            offer = self._with(offer or Proposal("asked", "", ()), Revision(tuple(remark.moves)))
            return self._show(replace(page, offer=replace(offer, intro=remark.say or "Like this?")), turn)
        page = replace(page, history=latest((*page.history, exchange(text, None, remark.say))))
        self._store(page)
        aside = self._aside("ruled", remark.say, turn, answered=True)
        return replace(aside, activity=replace(_preparing(turn.seat), page=page))

    def _at_a_loss(self, page: Page, turn: Turn) -> Verdict:
        offer, text = page.offer, turn.text
        if plain_talk.is_a_question(text):
            is_of_the_story = not (plain_talk.is_a_remark(text) or _OF_THE_PROGRAM & set(keys(text)))
            return self._aside(
                "talk", _NOT_SETTLED if is_of_the_story else f"I have no answer to that. {_WHAT_WORKS}", turn
            )
        slot = offer.sentences[0].partition(":")[0] if offer and offer.sentences and offer.takes != "names" else ""
        way_in = f' If it is your answer, put "{slot}:" in front.' if offer and offer.takes and slot else ""
        aside = self._aside("talk", f"{_NOT_FOLLOWED}{way_in} {_WHAT_WORKS}", turn)
        activity = replace(_preparing(turn.seat), page=replace(page, remark=text))
        return replace(aside, options=("note it", *aside.options), activity=activity)

    async def _do_it_all(self, command: commands.DoItAll, turn: Turn) -> Verdict:
        """Once the LLM has failed or been stopped, the phrasebook does the rest."""
        game, page = self.table.game, self._page(turn.seat)
        desk, has_help = self._desk(page), bool(self.table.llm)
        sentences: list[str] = []
        done: set[str] = set()
        offer = page.offer if isinstance(turn.seat.activity, Preparing) else None
        while proposal := offer or self._next(desk, done):
            if has_help and proposal.blanks and not offer:
                rewritten = await self._rewritten(page, proposal, desk)
                proposal, has_help = rewritten or proposal, bool(rewritten)
            more, state = offers.legal(game, proposal.sentences, desk.state)
            idea = proposal.choices[0] if proposal.topic == IDEA else desk.idea
            desk, offer = replace(desk.at(state), idea=idea), None
            sentences += more
            done.add(proposal.topic)
        if not sentences:
            return Verdict("ruled", "There is nothing to add.")
        ruling = self._rule(sentences, command, turn)
        if not isinstance(turn.seat.activity, Preparing):
            return ruling
        return _then(
            replace(ruling, text="That's all in."), self._show(replace(page, idea=desk.idea, offer=None), turn)
        )

    def _rule(self, sentences: Sequence[str], command: Command, turn: Turn) -> Verdict:
        try:
            moves, _ = rehearse(self.table.game, sentences, self._state())
        except BadDraft as problem:
            raise refusal(str(problem)) from None
        return self.referee.rule(moves, command, turn)

    def _with(self, offer: Proposal, change: Revision) -> Proposal:
        try:
            sentences = offers.folded(self.table.game, offer, change.sentences, self._state())
        except BadDraft as problem:
            raise refusal(str(problem)) from None
        intro = "That is as far as it goes." if set(sentences) == set(offer.sentences) else "Like this?"
        intro = f"{change.caveat} {intro}".strip()
        return replace(offer, intro=intro, sentences=sentences, choices=(), has_own_words=True)

    def _after_a_change(self, turn: Turn, change: Revision | None = None) -> Page:
        game, prep, step = self.table.game, _preparing(turn.seat), self.table.store.timeline.head
        if len(game.language.roster(step.after)["cast"]) < len(game.language.roster(step.before)["cast"]):
            cut = (*prep.page.turned_down, *offers.difference(game, step.after, step.before))
            prep = replace(prep, page=replace(prep.page, turned_down=cut[-_REMEMBERED:]))
        if not (offer := prep.page.offer):
            return self._advanced(prep.page)
        if change and change.bearing == "outdates" and offer.topic != IDEA:
            if offer.choices:
                return self._advanced(prep.page)
            offer = offers.updated(offer, change.sentences)
        if change and change.bearing == "keeps":
            offer = replace(offer, has_own_words=True)
        swaps = {**dict(game.language.renames(step.events)), **(change.swaps if change else {})}
        if prep.is_amending:
            swaps |= offers.retyped(game, offer, turn.text, step.before, step.after)
        page = replace(prep.page, offer=offers.left_of(game, offer.swapped(swaps), step.before, step.after))
        return page if self._still_stands(page) else self._advanced(page)

    def _still_stands(self, page: Page) -> bool:
        offer, game = page.offer, self.table.game
        if not offer or offers.legal(game, offer.sentences, self._state())[0] != offer.sentences:
            return False
        is_wanted = offer.has_own_words or bool(offer.wish) or offer.topic in game.prep.agenda(self._desk(page))
        is_news = offers.difference(game, self._state(), offers.pending(game, offer, self._state()))
        return is_wanted and bool(is_news or offer.topic == IDEA)

    async def _move_on(self, page: Page, turn: Turn) -> Verdict:
        return await self._show_rewritten(self._advanced(page), turn)

    def _advanced(self, page: Page) -> Page:
        if page.set_aside and self._still_stands(resumed := replace(page, offer=page.set_aside, set_aside=None)):
            return resumed
        offer = self._next(self._desk(replace(page, offer=None)), set(page.skipped))
        return replace(page, offer=offer, set_aside=None)

    def _next(self, desk: Desk[S], passed: set[str]) -> Proposal | None:
        return next((make() for topic, make in self.table.game.prep.agenda(desk).items() if topic not in passed), None)

    async def _show_rewritten(self, page: Page, turn: Turn, steer: str = "") -> Verdict:
        """Prep opens at once, so its first three ideas are the phrasebook's."""
        offer = page.offer
        if offer and offer.blanks and (offer.topic != IDEA or page.turned_down):
            page = replace(page, offer=await self._rewritten(page, offer, self._desk(page), steer) or offer)
        return self._show(page, turn)

    async def _rewritten(self, page: Page, draft: Proposal, desk: Desk[S], steer: str = "") -> Proposal | None:
        return await self._ask(
            page, lambda writer: replace(writer, desk=replace(desk, offer=draft)).rewrite(draft, steer)
        )

    async def _ask(self, page: Page, request: Callable[[CoWriter[S]], Awaitable[T]]) -> T | None:
        table = self.table
        if not table.llm:
            return None
        writer = CoWriter(table.game, table.llm, self._desk(page), page.history, table.waiting.show)
        return await table.try_the_llm(request(writer))

    def _show(self, page: Page, turn: Turn, is_new: bool = True) -> Verdict:
        prep = turn.seat.activity if isinstance(turn.seat.activity, Preparing) else None
        history = (
            latest((*page.history, exchange(turn.text, page.offer))) if is_new and self.table.llm else page.history
        )
        page = replace(page, history=history, after=self.table.store.timeline.head.id, is_open=True, remark="")
        return self._present(Preparing(page, prep if is_new else prep and prep.earlier))

    def _present(self, prep: Preparing) -> Verdict:
        self._store(prep.page)
        if offer := prep.page.offer:
            options = _options(offer)
            facts = {"proposal": list(offer.sentences or offer.choices[:1]), "choices": list(offer.choices)}
            return Verdict("ruled", self._shown(offer), facts, options=options, private=True, activity=prep)
        game = self.table.game
        checklist = game.rulings.answer(Checklist(), self._state())
        verdict = "The setup is complete." if checklist.facts["complete"] else checklist.text
        solo = ', or "be the GM" to play alone' if game.story.director else ""
        text = f'{verdict}\n"prep sheet" shows it on one page. Change anything you like, then say "play"{solo}.'
        return Verdict("ruled", text, checklist.facts, options=("prep sheet", "play"), private=True, activity=prep)

    def _shown(self, offer: Proposal) -> str:
        """The idea has only just been typed, so it is not shown again."""
        game, sentences = self.table.game, tuple(one for one in offer.sentences if not one.startswith(KEPT))
        text, _, options = shown(replace(offer, sentences=sentences), _options(offer)).rpartition("\n")
        reading = game.prep.read_back(offers.pending(game, offer, self._state())) if offer.is_read_back else []
        return "\n".join([text, *(["\n  ".join([_HOW_IT_WAS_READ, *reading])] if reading else []), options])

    def _aside(self, outcome: Outcome, text: str, turn: Turn, answered: bool = False) -> Verdict:
        """A reply that leaves the offer as it is."""
        offer = turn.seat.proposal
        facts = {"answered": True} if answered else {}
        return Verdict(outcome, text, facts, options=_options(offer) if offer else (), private=True)

    def _sheet(self) -> str:
        game = self.table.game
        return f"{game.display.title(self._state()).upper()}\n{game.prep.gm_sheet(self._state()).as_text()}"

    def _page(self, seat: Seat) -> Page:
        return seat.activity.page if isinstance(seat.activity, Preparing) else self.table.view(seat).prep_page

    def _store(self, page: Page) -> None:
        if page.stored() != self.table.store.timeline.preferences.prep:
            self.table.store.set("prep", page.stored())

    def _state(self) -> S:
        return self.table.store.timeline.state

    def _desk(self, page: Page) -> Desk[S]:
        return Desk(
            replace(self.table.story(), state=self._state()), self._state(), page.idea, page.turned_down, page.offer
        )


def _preparing(seat: Seat) -> Preparing:
    return seat.activity if isinstance(seat.activity, Preparing) else Preparing()


def _is_an_idea(text: str) -> bool:
    """A question or a remark is one only if there is something in it to build on."""
    idea = premise.read(text)
    has_substance = idea.thing or idea.names or idea.count or idea.town or idea.owner
    return bool(has_substance) or not (plain_talk.is_a_question(text) or plain_talk.is_a_remark(text))


def _is_only_a_reaction(hearing: Hearing) -> bool:
    turn = hearing.turn
    is_about_something_else = turn.seat.proposal or turn.seat.question or turn.spoken or hearing.exact
    return not is_about_something_else and bool(plain_talk.reaction(turn.text))


def _options(offer: Proposal) -> tuple[str, ...]:
    return (
        (*_ORDINALS[: len(offer.choices)], "again", "skip") if offer.choices else ("yes", "again", "change it", "skip")
    )


def _then(ruling: Verdict, offer: Verdict) -> Verdict:
    """A ruling, which anyone may see, and then what is on offer, which is for the GM."""
    return replace(
        ruling,
        text=f"{ruling.text}\n\n{offer.text}",
        facts={**ruling.facts, **offer.facts, "next": offer.text},
        prompt=offer.text,
        options=offer.options,
        private=offer.private,
        activity=offer.activity,
    )
