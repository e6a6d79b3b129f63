"""What a line means in prep: a reaction, an order, a question, or the answer to what was asked."""

import re
from collections.abc import Iterator
from dataclasses import replace

from assistant.gamekit import plain_talk, premise
from assistant.gamekit.commands import Request
from assistant.gamekit.game import Game
from assistant.gamekit.phrasing import as_a_name
from assistant.gamekit.preparing import Desk, Proposal, Revision
from assistant.language.words import keys
from assistant.table.features.drafts import language_of
from assistant.table.features.prep import answers, offers
from assistant.table.features.prep.commands import (
    Again,
    Agree,
    Amend,
    Chat,
    Explain,
    GoBack,
    Hesitate,
    NoteIt,
    Pick,
    Revise,
    Skip,
)
from assistant.table.features.proposals import Ask
from assistant.table.interpreters import Hearing, Rank, Reading
from rules.core import Command, Move, S

_PLACES = {"first": 1, "second": 2, "third": 3}
_REACTIONS: dict[str, Command] = {
    "accept": Agree(),
    "again": Again(),
    "amend": Amend(),
    "skip": Skip(),
    "back": GoBack(),
    "note": NoteIt(),
    "hesitate": Hesitate(),
}
_FAR_REACHING = ("rename", "thing", "town", "fate", "deadline")
_PROSE = re.compile(r"(twist|opening|downer|goal|note|discovery|complication.*|secret .*|.*'s (secret|limit)): ")
_SUGGESTION = re.compile(r"(?i)(how about|what about|what if|an?) ")


def read(game: Game[S], desk: Desk[S], hearing: Hearing) -> Iterator[Reading]:
    text, offer = hearing.turn.text, desk.offer
    if reaction := _reaction(text, offer):
        yield Reading(reaction, Rank.ANSWER)
    elif hearing.turn.spoken:
        return
    elif wish := _wish(game, desk, hearing):
        yield wish
    elif _is_an_order(game, hearing):
        if isinstance(hearing.exact, Move):
            yield Reading(hearing.exact, Rank.ANSWER)
    elif on_the_offer := _sentence_about_the_offer(game, desk, text):
        yield Reading(Revise(on_the_offer), Rank.ANSWER)
    elif plain_talk.is_a_question(text):
        answer = answers.answer(game, desk, plain_talk.without_asides(text))
        yield Reading(Explain(answer), Rank.ANSWER) if answer else Reading(Chat(), Rank.CHAT)
    else:
        is_awaited = offer and (offer.takes in ("words", "story") or (offer.takes and not hearing.exact))
        yield Reading(Chat(), Rank.ANSWER if is_awaited else Rank.CHAT)


def change_meant(game: Game[S], desk: Desk[S], text: str, orders_only: bool = False) -> Revision | Proposal | None:
    """Plain talk is about the game as it would be with the offer accepted."""
    state = offers.pending(game, desk.offer, desk.state)
    people = {**game.prep.pointers(state), **{name: name for name in game.language.roster(state)["cast"]}}
    meanings = plain_talk.readings(text, game.name, people, offers.in_focus(game, desk, state), orders_only)
    for said in meanings:
        if change := game.prep.revise(desk.at(state), said):
            return _with_more(game, desk, change, said) if said.more and isinstance(change, Revision) else change
    return None


def _with_more(game: Game[S], desk: Desk[S], newcomer: Revision, said: plain_talk.Said) -> Revision:
    """What else was said of them is a change of its own, or failing that a note."""
    statement = as_a_name(said.name) + said.more
    ways = (_followed_by(game, desk, newcomer, text, False) for text in (statement, f"note that {statement}"))
    return next(filter(None, ways), newcomer)


def _wish(game: Game[S], desk: Desk[S], hearing: Hearing) -> Reading | None:
    """A reaction, a request or a change, with whatever chat came with it left out."""
    text = hearing.turn.text
    point = text if hearing.exact else plain_talk.without_asides(text)
    if point != text and (reaction := _reaction(point, desk.offer)):
        return Reading(Again(text) if isinstance(reaction, Again) else reaction, Rank.ANSWER)
    if not hearing.exact and (sentence := plain_talk.request(point)):
        return next(hearing.completed(sentence, Rank.ANSWER), None)
    change = _change(game, desk, hearing, point)
    return Reading(Revise(change), Rank.ANSWER) if change else None


def _reaction(text: str, offer: Proposal | None) -> Command | None:
    reaction = plain_talk.reaction(text)
    if reaction in _PLACES:
        return Pick(_PLACES[reaction]) if offer and (offer.choices or not premise.names_in(text)) else None
    return Again(text) if reaction == "steer" else _REACTIONS.get(reaction or "")


def _change(game: Game[S], desk: Desk[S], hearing: Hearing, point: str) -> Revision | Proposal | None:
    """One of the manual's sentences stands as it is, unless the plot has to follow it."""
    text, offer = hearing.turn.text, desk.offer
    is_legal = ":" in text and offers.legal(game, [text], offers.pending(game, offer, desk.state))[0]
    is_a_sentence = is_legal or (hearing.exact and not isinstance(hearing.exact, Ask))
    if is_a_sentence and hearing.line.keys[0] not in _FAR_REACHING:
        return None
    is_a_story = bool(offer and offer.takes == "story") and not plain_talk.is_a_remark(text)
    is_a_suggestion = _SUGGESTION.match(point) and not is_a_story
    orders_only = is_a_story or (plain_talk.is_a_question(point) and not is_a_suggestion)
    return _two_changes(game, desk, point, orders_only) or change_meant(game, desk, point, orders_only)


def _two_changes(game: Game[S], desk: Desk[S], text: str, orders_only: bool) -> Revision | None:
    """As in "call her Doreen and make her tougher". The second is read as if the first had been made."""
    for opening, rest in plain_talk.halves(text):
        first = change_meant(game, desk, opening, orders_only)
        if not isinstance(first, Revision) or _PROSE.match(first.sentences[0]):
            continue  # the rest of the line is more of the same story
        if both := _followed_by(game, desk, first, rest, orders_only):
            return both
    return None


def _followed_by(game: Game[S], desk: Desk[S], first: Revision, text: str, orders_only: bool) -> Revision | None:
    offer = desk.offer or Proposal("", "", ())
    after = replace(desk, offer=replace(offer, sentences=(*offer.sentences, *first.sentences)))
    if not isinstance(second := change_meant(game, after, text, orders_only), Revision):
        return None
    joins = first.joins_the_offer or second.joins_the_offer
    sentences, swaps = (*first.sentences, *second.sentences), {**first.swaps, **second.swaps}
    summary = f"{first.summary}\n{second.summary}" if first.summary and second.summary else ""
    return Revision(sentences, swaps, joins, second.bearing or first.bearing, summary)


def _is_an_order(game: Game[S], hearing: Hearing) -> bool:
    """A request, or setup that opens with its own keyword. Any other move could be a line of the plot."""
    if not isinstance(hearing.exact, Move):
        return isinstance(hearing.exact, Request) and not isinstance(hearing.exact, Ask)
    return _opens_like_setup(game, hearing.turn.text)


def _opens_like_setup(game: Game[S], text: str) -> bool:
    setup = language_of(game, game.prep.setup_topics)
    return ":" in text or any(keys(text)[:1] == (opening,) for one in setup.sentences for opening in one.openings)


def _sentence_about_the_offer(game: Game[S], desk: Desk[S], text: str) -> Revision | None:
    """Such as "change Mick piss 8", before Mick has been accepted."""
    state = offers.pending(game, desk.offer, desk.state)
    is_setup = isinstance(game.understand(text, state), Move) and not game.understand(text, desk.state)
    return Revision((text,)) if is_setup else None
