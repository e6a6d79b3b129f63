"""Sentences that nobody has accepted yet: trying them against the rules, and getting them from an LLM."""

import json
from collections.abc import Iterable
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

import prompts
from assistant.language.line import Cast, Line
from assistant.language.parser import understand
from assistant.language.sentences import Language
from assistant.language.words import tidy
from assistant.narration.guard import off_tone
from assistant.narration.llm import Message, Shape, Unfit
from assistant.narration.narrator import LlmNarrator
from assistant.table.game import Game, Proposal, Story
from rules.core import Move, Refusal, S

_LONGEST_SHEET = 3000


class BadDraft(Exception):
    pass


class Draft(BaseModel, extra="forbid", defer_build=True):
    moves: Annotated[list[Annotated[str, Field(max_length=400)]], Field(min_length=1, max_length=12)]


def rehearse(game: Game[S], language: Language, sentences: Iterable[str], state: S) -> tuple[list[Move], S]:
    """The moves that the sentences make, and where they would leave the game."""
    moves = []
    for sentence in sentences:
        move = understand(language, Line(sentence, Cast(game.roster(state))))
        if not isinstance(move, Move):
            raise BadDraft(f'"{sentence}" is not a move here.')
        try:
            state = game.rules.play(state, move)
        except Refusal as refusal:
            raise BadDraft(f'"{sentence}" is against the rules. {game.explain(refusal, state)}') from None
        moves.append(move)
    return moves, state


def draft(
    game: Game[S], language: Language, llm: LlmNarrator, story: Story[S], wish: str, on_offer: Proposal | None
) -> tuple[str, ...] | None:
    """Sentences for a wish in plain talk, which both the language and the rules accept."""

    def prompt() -> list[Message]:
        system = prompts.render("draft", game=game.name, sentences=language.sentences, tone=story.tone)
        sheet = game.sheet(story.state).as_text()[:_LONGEST_SHEET].splitlines()
        request = {"the game so far": sheet, "on offer": on_offer.sentences[:12] if on_offer else [], "wish": wish}
        return [
            {"role": "system", "content": system},
            {"role": "user", "content": json.dumps(request, ensure_ascii=False)},
        ]

    def check(answer: str) -> tuple[str, ...]:
        try:
            given = Draft.model_validate_json(answer[answer.find("{") : answer.rfind("}") + 1])
            sentences = tuple(map(tidy, given.moves))
            rehearse(game, language, sentences, story.state)
        except ValidationError:
            raise Unfit("its answer was not a list of moves") from None
        except BadDraft as problem:
            raise Unfit("its answer held a move that is not legal", str(problem)) from None
        if objection := off_tone(" ".join(sentences), story.tone):
            raise Unfit(f"its answer {objection}")
        return sentences

    return llm.wait_for(prompt, check, Shape(500, Draft.model_json_schema()))
