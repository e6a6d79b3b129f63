"""Sentences that nobody has accepted yet: trying them against the rules, and getting them from an LLM."""

import json
from collections.abc import Iterable, Sequence

import prompts
from assistant.gamekit.game import Game, Proposal
from assistant.language.line import Cast, Line
from assistant.language.parser import exact
from assistant.language.sentences import Language
from assistant.language.words import tidy
from assistant.llm.chat import Answer, ChatModel
from assistant.llm.conversation import Conversation
from assistant.llm.problems import Unfit
from assistant.story.guard import off_tone
from assistant.story.moments import Story
from rules.core import Move, Refusal, S

_LONGEST_SHEET = 3000
MOST_MOVES, LONGEST_MOVE = 12, 400


class BadDraft(Exception):
    pass


class Draft(Answer):
    moves: list[str]


def rehearse(
    game: Game[S], sentences: Iterable[str], state: S, language: Language | None = None
) -> tuple[list[Move], S]:
    """The moves that the sentences make, and where they would leave the game."""
    moves = []
    for sentence in sentences:
        move = exact(language or game.language.sentences, Line(sentence, Cast(game.language.roster(state))))
        if not isinstance(move, Move):
            raise BadDraft(f'"{sentence}" is not a move here.')
        try:
            state = game.rules.play(state, move)
        except Refusal as why:
            raise BadDraft(f'"{sentence}" is against the rules. {game.rulings.explain(why, state)}') from None
        moves.append(move)
    return moves, state


def language_of(game: Game[S], topics: Sequence[str]) -> Language:
    whole = game.language.sentences
    return Language({topic: whole.topics[topic] for topic in topics}, whole.slots)


async def draft(
    game: Game[S],
    language: Language,
    llm: ChatModel,
    story: Story[S],
    wish: str,
    on_offer: Proposal | None = None,
    may_be_talk: bool = False,
) -> tuple[str, ...]:
    """Sentences for a wish in plain talk, which both the language and the rules accept."""

    def check(answer: Draft) -> tuple[str, ...]:
        sentences = tuple(map(tidy, answer.moves))
        if may_be_talk and not sentences:
            return ()
        if not 0 < len(sentences) <= MOST_MOVES or max(map(len, sentences)) > LONGEST_MOVE:
            raise Unfit("its answer was not a short list of moves")
        try:
            rehearse(game, sentences, story.state, language)
        except BadDraft as problem:
            raise Unfit("its answer held a move that is not legal", str(problem)) from None
        if objection := off_tone(" ".join(sentences), story.tone):
            raise Unfit(f"its answer {objection}")
        return sentences

    instructions = prompts.render(
        "draft", game=game.name, sentences=language.sentences, tone=story.tone, may_be_talk=may_be_talk
    )
    sheet = game.display.sheet(story.state).as_text()[:_LONGEST_SHEET].splitlines()
    request = {"the game so far": sheet, "on offer": on_offer.sentences[:MOST_MOVES] if on_offer else [], "wish": wish}
    conversation = Conversation(instructions, json.dumps(request, ensure_ascii=False))
    return await llm.structured(conversation, Draft, check, most_tokens=500)
