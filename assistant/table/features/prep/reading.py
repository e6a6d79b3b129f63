"""What a line means in prep: a reaction, an order, a question, or the answer to what was asked."""

import re
from collections.abc import Iterator

from assistant.gamekit import plain_talk, premise
from assistant.gamekit.commands import Request
from assistant.gamekit.game import Game
from assistant.gamekit.preparing import Desk, Proposal, Revision
from assistant.language.words import keys
from assistant.table.features.drafts import language_of
from assistant.table.features.moves import Undo
from assistant.table.features.prep import answers, changes, offers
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

PLACES = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7}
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
_OTHER_RULES = (
    'This is a game of {}, and I have changed nothing. For {}, say "quit", then run: collision prep --rules {}'
)
_SUGGESTION = re.compile(r"(?i)(how about|what about|what if|an?) ")


def read(game: Game[S], desk: Desk[S], hearing: Hearing) -> Iterator[Reading]:
    text, offer = hearing.turn.text, desk.offer
    if reaction := _reaction(text, offer):
        yield Reading(reaction, Rank.ANSWER)
    elif isinstance(hearing.exact, Undo) and offer and offer.has_own_words and offer.is_read_back:
        yield Reading(GoBack(), Rank.ANSWER)  # a correction to the premise on offer is no move
    elif hearing.turn.spoken:
        return
    elif (wanted := plain_talk.game_asked_for(text)) not in (None, game.name):
        yield Reading(Explain(_OTHER_RULES.format(game.name.title(), str(wanted).title(), wanted)), Rank.ANSWER)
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
    if reaction == "last":
        return Pick(len(offer.choices) or PLACES["third"]) if offer else None
    if reaction in PLACES:
        return Pick(PLACES[reaction]) if offer and (offer.choices or not premise.names_in(text)) else None
    return Again(text) if reaction == "steer" else _REACTIONS.get(reaction or "")


def _change(game: Game[S], desk: Desk[S], hearing: Hearing, point: str) -> Revision | Proposal | None:
    """One of the manual's sentences stands as it is, unless the plot has to follow it."""
    text, offer = hearing.turn.text, desk.offer
    is_legal = ":" in text and offers.legal(game, [text], offers.pending(game, offer, desk.state))[0]
    is_a_sentence = is_legal or (hearing.exact and not isinstance(hearing.exact, Ask))
    if is_a_sentence and hearing.line.keys[0] not in _FAR_REACHING:
        return None
    is_no_answer = plain_talk.is_a_remark(text) or offers.is_beside_the_question(game, desk, point)
    is_a_story = bool(offer and offer.takes == "story") and not is_no_answer
    is_a_suggestion = _SUGGESTION.match(point) and not is_a_story
    orders_only = is_a_story or (plain_talk.is_a_question(point) and not is_a_suggestion)
    return changes.meant(game, desk, point, orders_only)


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
