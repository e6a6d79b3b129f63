"""What a line means in prep: a reaction, an order, a question, or the answer to what was asked."""

import re
from collections.abc import Iterator, Sequence

import prompts
from assistant.gamekit import plain_talk, premise
from assistant.gamekit.commands import Request
from assistant.gamekit.game import Game
from assistant.gamekit.preparing import Desk, Proposal, Revision
from assistant.language.names import name_index
from assistant.language.words import PLAIN_WORDS, keys, listed, stem
from assistant.table.features.drafts import language_of
from assistant.table.features.prep import offers
from assistant.table.features.prep.commands import (
    Again,
    Agree,
    Amend,
    Chat,
    Explain,
    GoBack,
    Hesitate,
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
    "hesitate": Hesitate(),
}
_PRONOUNS = listed("he she him her his hes shes")
_A_MEANING = re.compile(r"^what(?:s| is| are| does| do)(?: an?| the)? (\w+?)s?(?: mean| for| do)?$")


def read(game: Game[S], desk: Desk[S], hearing: Hearing) -> Iterator[Reading]:
    text, offer = hearing.turn.text, desk.offer
    if reaction := _reaction(text, offer):
        yield Reading(reaction, Rank.ANSWER)
    elif hearing.turn.spoken:
        return
    elif change := _change(game, desk, hearing):
        yield Reading(Revise(change), Rank.ANSWER)
    elif _is_an_order(game, hearing):
        if isinstance(hearing.exact, Move):
            yield Reading(hearing.exact, Rank.ANSWER)
    elif on_the_offer := _sentence_about_the_offer(game, desk, text):
        yield Reading(Revise(on_the_offer), Rank.ANSWER)
    elif plain_talk.is_a_question(text):
        answer = _answer(game, desk, text)
        yield Reading(Explain(answer), Rank.ANSWER) if answer else Reading(Chat(), Rank.CHAT)
    else:
        is_awaited = offer and (offer.takes in ("words", "story") or (offer.takes and not hearing.exact))
        yield Reading(Chat(), Rank.ANSWER if is_awaited else Rank.CHAT)


def change_meant(game: Game[S], desk: Desk[S], text: str, orders_only: bool = False) -> Revision | Proposal | None:
    """Plain talk is about the game as it would be with the offer accepted."""
    state = offers.pending(game, desk.offer, desk.state)
    people = {**game.prep.pointers(state), **{name: name for name in game.language.roster(state)["cast"]}}
    meanings = plain_talk.readings(text, game.name, people, _in_focus(game, desk, state), orders_only)
    return next(filter(None, (game.prep.revise(desk.at(state), said) for said in meanings)), None)


def _reaction(text: str, offer: Proposal | None) -> Command | None:
    reaction = plain_talk.reaction(text)
    if reaction in _PLACES:
        return Pick(_PLACES[reaction]) if offer and (offer.choices or not premise.names_in(text)) else None
    return Again(text) if reaction == "steer" else _REACTIONS.get(reaction or "")


def _change(game: Game[S], desk: Desk[S], hearing: Hearing) -> Revision | Proposal | None:
    """One of the manual's sentences stands as it is, but a new name must also be put into the plot."""
    text, offer = hearing.turn.text, desk.offer
    if hearing.exact and not isinstance(hearing.exact, Ask) and hearing.line.keys[0] != "rename":
        return None
    if ":" in text and offers.legal(game, [text], offers.pending(game, offer, desk.state))[0]:
        return None
    is_a_story = bool(offer and offer.takes == "story")
    return change_meant(game, desk, text, orders_only=is_a_story or plain_talk.is_a_question(text))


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


def _in_focus(game: Game[S], desk: Desk[S], state: S) -> str | None:
    """Whom "he" means: the one character on offer, or else the first that the offer or the last move names."""
    cast = game.language.roster(state)["cast"]
    new = [name for name in cast if name not in game.language.roster(desk.state)["cast"]]
    index = name_index(cast)
    last_named = index.mentioned(desk.story.now.text)
    offered = index.mentioned(desk.offer.sentences[0]) if desk.offer and desk.offer.sentences else []
    return None if new[1:] else next(iter([*new, *last_named, *offered]), None)


def _answer(game: Game[S], desk: Desk[S], text: str) -> str | None:
    """From the glossary, or from whichever lines of the prep sheet the question is about."""
    state, words = offers.pending(game, desk.offer, desk.state), keys(text)
    sections = {heading: lines for heading, lines in game.prep.gm_sheet(state).sections.items() if any(lines)}
    asked_about = {stem(word) for word in words if word not in PLAIN_WORDS}
    parts = [line for heading in sections if asked_about & _labels(heading) for line in sections[heading]]
    labelled = [line for lines in sections.values() for line in lines if asked_about & _labels(line.partition(":")[0])]
    glossary = prompts.data("prep")["glossary"] | prompts.data(f"{game.name}/prep_talk")["glossary"]
    term = _A_MEANING.match(" ".join(words))
    meaning = term and (glossary.get(term[1]) or glossary.get(f"{term[1]}s"))
    if meaning and not ("the" in words and (parts or labelled)):
        return str(meaning)
    if people := _people_asked_about(game, desk, state, text):
        introduced = [desk.offer.intro] if desk.offer and people[0] in desk.offer.intro else []
        lines = _lines_about(people, sections)
        to_the_point = [
            line for line in lines if asked_about & _labels(line.removeprefix(f"{people[0]}: ").partition(":")[0])
        ]
        return "\n".join(to_the_point or [*introduced, *lines])
    if "where" in words:
        return _answer(game, desk, "the town")
    if asked_about & {"left", "next", "missing"}:
        return f"Still to do: {', '.join(game.prep.agenda(desk)) or 'nothing'}."
    return "\n".join(parts or labelled) or None


def _labels(heading: str) -> set[str]:
    words = keys(heading.partition("(")[0])
    return (
        {stem(word) for word in words if word not in PLAIN_WORDS} if words[:1] == ("the",) or not words[1:] else set()
    )


def _people_asked_about(game: Game[S], desk: Desk[S], state: S, text: str) -> list[str]:
    said = f" {' '.join(keys(text))} "
    pointed = [name for words, name in game.prep.pointers(state).items() if f" {' '.join(keys(words))} " in said]
    in_focus = _in_focus(game, desk, state) if _PRONOUNS & set(keys(text)) else None
    return name_index(game.language.roster(state)["cast"]).mentioned(text) or pointed or [*filter(None, [in_focus])]


def _lines_about(people: list[str], sections: dict[str, Sequence[str]]) -> list[str]:
    """Those that name them all, or else each one's own."""
    lines = [
        f"{people[0]}: {line}" if heading.startswith(people[0]) else line
        for heading in sections
        for line in sections[heading]
    ]
    shared = [line for line in lines if people[1:] and all(name in line for name in people)]
    return shared or [line for line in lines if line.startswith(tuple(people))]
