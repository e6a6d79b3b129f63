"""The change that a line of plain talk asks for. Of several, each is made or else kept as a note."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Generic

from assistant.gamekit import plain_talk, premise
from assistant.gamekit.game import Game
from assistant.gamekit.phrasing import as_a_name
from assistant.gamekit.preparing import IDEA, NOTE, Desk, Proposal, Revision
from assistant.gamekit.proposing import noted
from assistant.language.names import name_index
from assistant.language.words import series
from assistant.table.features.prep import offers
from rules.core import S

_PROSE = re.compile(r"(twist|opening|downer|goal|note|discovery|complication.*|secret .*|.*'s (secret|limit)): ")
_MOTIVE = re.compile(r"(secret [^:]+|[^:]+ wants): ")


def meant(game: Game[S], desk: Desk[S], text: str, orders_only: bool = False) -> Revision | Proposal | None:
    """Plain talk is about the game as it would be with the offer accepted."""
    clauses = plain_talk.clauses(text)
    if desk.offer and desk.offer.takes == "names":
        clauses = [one for clause in clauses for one in plain_talk.introductions(clause)]
    if clauses == [text] or (desk.offer and desk.offer.topic == IDEA):
        return _Tally(game, desk, orders_only).change_in(text)
    tally = _Tally(game, desk, orders_only)
    tally.take(clauses)
    is_something_else = orders_only or premise.starts_afresh(text, desk.idea, is_their_own=True)
    if tally.unread and tally.unread[0] in clauses[0] and is_something_else:
        return None
    return tally.result() or _Tally(game, desk, orders_only).change_in(text)


@dataclass
class _Tally(Generic[S]):
    """Each clause is read as if those before it had been made."""

    game: Game[S]
    desk: Desk[S]
    orders_only: bool
    focus: str | None = None  # whom the last clause was about
    made: list[Revision] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    new_offer: Proposal | None = None

    def take(self, clauses: Sequence[str]) -> None:
        """New names for the crew come first, since the other clauses may use them."""
        waiting = sorted(clauses, key=lambda one: not self._with_names(plain_talk.without_a_joint(one)))
        while waiting:
            clause = waiting.pop(0)
            if plain_talk.is_chat(point := plain_talk.without_asides(plain_talk.without_a_joint(clause))):
                continue
            change = self._with_names(point) or self.change_in(point)
            while _is_prose(change) and waiting and not self._is_an_order(waiting[0]):
                point += waiting.pop(0)
                change = self.change_in(point)
            if isinstance(change, Proposal) and not (self.made or change.wish):
                self.new_offer = change
            elif isinstance(change, Revision) and self._is_legal(change):
                self.made.append(change)
            else:
                self.unread.append(point)
            self.focus = self._subject_of(point)

    def result(self) -> Revision | Proposal | None:
        if not (self.made or self.new_offer):
            return None
        quoted = series([f'"{one.rstrip(".")}"' for one in self.unread])
        caveat = quoted and f"I made no change for {quoted}, and have kept it as a note."
        whole = replace(reduce(_both, [*self.made, *map(_as_a_note, self.unread)], Revision(())), caveat=caveat)
        if not self.new_offer:
            return whole
        sentences = offers.folded(self.game, self.new_offer, whole.sentences, self.desk.state)
        intro = f"{caveat} Like this?".strip()
        return replace(self.new_offer, intro=intro, sentences=sentences, choices=(), blanks={}, has_own_words=True)

    def change_in(self, text: str) -> Revision | Proposal | None:
        return self._two_changes(text) or self._one_change(text) or self._one_change(plain_talk.after_a_denial(text))

    def _one_change(self, text: str) -> Revision | Proposal | None:
        game, desk = self.game, self._desk()
        state = offers.pending(game, desk.offer, desk.state)
        people = {**game.prep.pointers(state), **{name: name for name in game.language.roster(state)["cast"]}}
        focus = self.focus or offers.in_focus(game, desk, state)
        for said in plain_talk.readings(text, game.name, people, focus, self.orders_only):
            is_a_note = said.intent == "describe"
            change = _as_a_note(f"{said.who} is {said.text}") if is_a_note else game.prep.revise(desk.at(state), said)
            if change and offers.can_be_read(
                game, change.sentences, state if isinstance(change, Revision) else desk.state
            ):
                return self._with_more(change, said) if said.more and isinstance(change, Revision) else change
        return None

    def _two_changes(self, text: str) -> Revision | None:
        """As in "call her Doreen and make her tougher", or "make her older and tougher"."""
        for opening, rest in plain_talk.halves(text):
            first = self._one_change(opening)
            if not isinstance(first, Revision) or _is_prose(first):
                continue  # the rest of the line is more of the same story
            after = self._after(first, opening)
            if isinstance(second := after.change_in(rest), Revision):
                return _both(first, second)
        return None

    def _with_more(self, newcomer: Revision, said: plain_talk.Said) -> Revision:
        """Each other thing that was said of them is a change of its own, or failing that a note."""
        for statement in (as_a_name(said.name) + one for one in plain_talk.predicates(said.more)):
            change = replace(self._after(newcomer, statement), orders_only=False)._one_change(statement)
            newcomer = _both(newcomer, change if isinstance(change, Revision) else _as_a_note(statement))
        return replace(newcomer, sentences=_latest_motives(newcomer.sentences))

    def _with_names(self, text: str) -> Proposal | None:
        offer = self.new_offer or self.desk.offer
        if not (offer and offer.takes == "names" and plain_talk.gives_names(text) and premise.names_in(text)):
            return None
        sentences = self.game.prep.take(replace(self.desk, offer=offer), offer, text)
        return replace(offer, sentences=sentences) if sentences else None

    def _is_an_order(self, clause: str) -> bool:
        point = plain_talk.without_a_joint(clause)
        return plain_talk.gives_names(point) or bool(replace(self, orders_only=True).change_in(point))

    def _is_legal(self, change: Revision) -> bool:
        state = offers.pending(self.game, self._desk().offer, self.desk.state)
        return offers.legal(self.game, change.sentences, state)[0] == change.sentences

    def _after(self, change: Revision, text: str) -> "_Tally[S]":
        after = replace(self, made=[*self.made, change])
        return replace(after, focus=after._subject_of(text))

    def _subject_of(self, text: str) -> str | None:
        """A newcomer, or else the first who is named."""
        state = offers.pending(self.game, self._desk().offer, self.desk.state)
        named = name_index(self.game.language.roster(state)["cast"]).mentioned(text)
        known = self.game.language.roster(offers.pending(self.game, self.desk.offer, self.desk.state))["cast"]
        return next(iter([*(name for name in named if name not in known), *named]), self.focus)

    def _desk(self) -> Desk[S]:
        offer = self.new_offer or self.desk.offer
        if self.made:
            offer = offer or Proposal("", "", ())
            offer = replace(offer, sentences=(*offer.sentences, *(s for one in self.made for s in one.sentences)))
        return replace(self.desk, offer=offer)


def _is_prose(change: Revision | Proposal | None) -> bool:
    """What follows it may be more of the same. A note that prep made for itself is complete."""
    return isinstance(change, Revision) and bool(_PROSE.match(change.sentences[0])) and not change.summary


def _latest_motives(sentences: Sequence[str]) -> tuple[str, ...]:
    """Without a want or a secret that a later sentence replaces."""
    last = {motive[0]: one for one in sentences if (motive := _MOTIVE.match(one))}
    return tuple(one for one in sentences if not (motive := _MOTIVE.match(one)) or last[motive[0]] == one)


def _as_a_note(text: str) -> Revision:
    return Revision((noted(text),), summary=f"Noted: {noted(text).removeprefix(NOTE)}")


def _both(first: Revision, second: Revision) -> Revision:
    has_summaries = (first.summary or not first.sentences) and second.summary
    return Revision(
        (*first.sentences, *second.sentences),
        {**first.swaps, **second.swaps},
        first.joins_the_offer or second.joins_the_offer,
        second.bearing or first.bearing,
        f"{first.summary}\n{second.summary}".strip() if has_summaries else "",
    )
