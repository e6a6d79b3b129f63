"""Keeping an offer true while the game, or the offer itself, is changed."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from rapidfuzz import fuzz, process

from assistant.gamekit.game import Game
from assistant.gamekit.preparing import NOTE, Desk, Proposal, Revision, Swaps
from assistant.language.names import name_index
from assistant.language.words import keys, listed
from assistant.table.features.drafts import BadDraft, rehearse
from rules.core import Move, S

_WHAT_THEY_ARE = re.compile(r"(?:[A-Z]\S* )+(?:is(?:n.t| not| an?| the| [A-Z])|works as|should)")
_THE_ONE_ASKED = listed("i me my him his her them their")
_SUBJECT = re.compile(
    r"(?i)(?:(?:no|and|oh),? )?the (?P<what>(?:[\w'-]+ ){1,3}?)(?:is|are|was|has|have|should)(?:n.t)? "
)
_HE_OR_SHE = re.compile(r"(?i)(?:and )?s?he(?P<is>.s)? ")
_OF_THEMSELVES = ("limit", "job", "method")  # questions whose answer can have no other subject


def legal(game: Game[S], sentences: Sequence[str], state: S) -> tuple[tuple[str, ...], S]:
    """Those of the sentences that can still be ruled, and where they would leave the game."""
    kept = []
    for sentence in sentences:
        with suppress(BadDraft):
            state = rehearse(game, [sentence], state)[1]
            kept.append(sentence)
    return tuple(kept), state


def can_be_read(game: Game[S], sentences: Sequence[str], state: S) -> bool:
    """Whether each is a move. The rules may still refuse one, and will say why."""
    for sentence in sentences:
        is_legal, after = legal(game, [sentence], state)
        if not is_legal:
            return isinstance(game.understand(sentence, state), Move)
        state = after
    return True


def opens_with_somebody(game: Game[S], desk: Desk[S], text: str) -> bool:
    """As a statement about one of the cast does."""
    cast, words = game.language.roster(pending(game, desk.offer, desk.state))["cast"], text.split()
    return bool(words[2:]) and (bool(name_index(cast).mentioned(words[0])) or text.startswith(tuple(cast)))


def with_a_name(game: Game[S], desk: Desk[S], text: str) -> str:
    """With the one character on offer in place of an opening "he" or "she"."""
    state = pending(game, desk.offer, desk.state)
    new = set(game.language.roster(state)["cast"]) - set(game.language.roster(desk.state)["cast"])
    found = _HE_OR_SHE.match(text)
    return f"{new.pop()} {'is ' * bool(found['is'])}{text[found.end() :]}" if found and len(new) == 1 else text


def is_beside_the_question(game: Game[S], desk: Desk[S], text: str) -> bool:
    """Whether, with a question about one character on offer, the line is a correction and no answer.

    That is so if it denies something of anybody, or is wholly about somebody or something else.
    """
    index = name_index(game.language.roster(desk.state)["cast"])
    if not (desk.offer and (asked := index.mentioned(desk.offer.topic))):
        return False
    is_named = opens_with_somebody(game, desk, text)
    if is_named and index.mentioned(text)[:1] == asked:
        return not desk.offer.topic.endswith(("secret", "job")) and bool(_WHAT_THEY_ARE.match(text))
    subject, spoken_of = _SUBJECT.match(text), keys(" ".join([desk.idea, *game.prep.pointers(desk.state)]))
    is_known = subject and keys(subject["what"].partition("'s ")[0])[-1] in spoken_of
    is_of_another = is_named or is_known or (subject and desk.offer.topic.endswith(_OF_THEMSELVES))
    return bool(is_of_another) and asked[0] not in index.mentioned(text) and _THE_ONE_ASKED.isdisjoint(keys(text))


def pending(game: Game[S], offer: Proposal | None, state: S) -> S:
    """The game as it would be with the offer accepted."""
    return legal(game, offer.sentences if offer else (), state)[1]


def difference(game: Game[S], before: S, after: S) -> tuple[str, ...]:
    known = set(game.prep.spell(before))
    return tuple(sentence for sentence in game.prep.spell(after) if sentence not in known)


def folded(game: Game[S], offer: Proposal, changes: Sequence[str], state: S) -> tuple[str, ...]:
    """The offer with the changes made to it, spelt afresh where that comes to the same. May raise BadDraft."""
    after = rehearse(game, changes, pending(game, offer, state))[1]
    afresh = difference(game, state, after)
    is_the_same = set(game.prep.spell(legal(game, afresh, state)[1])) == set(game.prep.spell(after))
    return afresh if is_the_same else (*offer.sentences, *changes)


def overwritten(offer: Proposal, changes: Sequence[str]) -> set[str]:
    """Those of the offer's sentences that fill the same slot as one of the changes, as two titles do."""
    slots = {sentence.partition(": ")[0] for sentence in changes if _fills_a_slot(sentence)}
    return {sentence for sentence in offer.sentences if sentence.partition(": ")[0] in slots}


def made_at_once(game: Game[S], offer: Proposal | None, change: Revision, state: S) -> tuple[str, ...]:
    """The sentences of a change to what was accepted. There are none if it is a change to the offer."""
    if not offer:
        return change.sentences
    apart = legal(game, [one for one in change.sentences if not overwritten(offer, [one])], state)[0]
    is_left_to_the_swaps = (
        (change.swaps or change.bearing == "outdates")
        and change.sentences[0] in apart
        and all(": " in one for one in change.sentences if one not in apart)
    )
    return apart if not change.joins_the_offer and (apart == change.sentences or is_left_to_the_swaps) else ()


def updated(offer: Proposal, changes: Sequence[str]) -> Proposal:
    """With each of the changes in place of the sentence that fills the same slot."""
    by_slot = {one.partition(": ")[0]: one for one in changes if _fills_a_slot(one)}
    return replace(offer, sentences=tuple(by_slot.get(one.partition(": ")[0], one) for one in offer.sentences))


def left_of(game: Game[S], offer: Proposal, before: S, after: S) -> Proposal:
    """What a change to the game leaves of the offer."""
    gone = overwritten(offer, difference(game, before, after))
    rest = legal(game, [sentence for sentence in offer.sentences if sentence not in gone], after)[0]
    if rest == offer.sentences:
        return offer
    return replace(offer, intro="And the rest?", sentences=rest, takes="", choices=(), has_own_words=True)


def retyped(game: Game[S], offer: Proposal, line: str, before: S, after: S) -> Swaps:
    """When a sentence on offer is typed back with another name in it: the old name, with the new."""

    def newcomers(state: S) -> list[str]:
        return [
            name for name in game.language.roster(state)["cast"] if name not in game.language.roster(before)["cast"]
        ]

    alike = [sentence for sentence in offer.sentences if keys(sentence)[:1] == keys(line)[:1]]
    nearest = process.extractOne(line, alike, scorer=fuzz.ratio)
    old = newcomers(legal(game, [nearest[0]], before)[1]) if nearest else []
    is_another_on_offer = set(newcomers(after)) & set(newcomers(pending(game, offer, before)))
    return {} if is_another_on_offer else dict(zip(old, newcomers(after), strict=False))


def in_focus(game: Game[S], desk: Desk[S], state: S) -> str | None:
    """Whom "he" means: the one character on offer, or else the first that the offer or the last move names."""
    cast = game.language.roster(state)["cast"]
    new = [name for name in cast if name not in game.language.roster(desk.state)["cast"]]
    index = name_index(cast)
    last_named = index.mentioned(desk.story.now.text)
    offered = index.mentioned(desk.offer.sentences[0]) if desk.offer and desk.offer.sentences else []
    return None if new[1:] else next(iter([*new, *last_named, *offered]), None)


def _fills_a_slot(sentence: str) -> bool:
    return ": " in sentence and not sentence.startswith(NOTE)
