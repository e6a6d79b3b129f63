"""The LLM in prep. It writes the blanks of a proposal afresh, and it talks."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Generic

from pydantic import create_model
from pydantic_core import from_json

import prompts
from assistant.gamekit import naming
from assistant.gamekit.game import Game
from assistant.gamekit.premise import as_a_sentence
from assistant.gamekit.preparing import Desk, Proposal, swap
from assistant.language.words import keys, tidy
from assistant.llm.chat import Answer, ChatModel
from assistant.llm.conversation import Conversation, Exchange
from assistant.llm.problems import Unfit
from assistant.story.guard import off_tone
from assistant.table.features.drafts import LONGEST_MOVE, MOST_MOVES, BadDraft, language_of, rehearse
from assistant.table.features.prep import offers
from rules.core import S

_LONGEST_SHEET, _LONGEST_REMARK = 2200, 700  # characters
_SHORT_BLANK = 6  # words. A blank that is no longer in our draft is a name or a label, and must stay short.


class Remark(Answer):
    say: str
    moves: list[str]


@dataclass(frozen=True)
class CoWriter(Generic[S]):
    game: Game[S]
    llm: ChatModel
    desk: Desk[S]
    history: tuple[Exchange, ...]
    show: Callable[[str], None]  # the words so far

    async def rewrite(self, draft: Proposal, steer: str = "") -> Proposal:
        """The same moves with other words in them, so that the LLM cannot get a sentence's form wrong."""
        fields = {"_".join(keys(label)): label for label in draft.blanks}
        shape = create_model("Blanks", __base__=Answer, **dict.fromkeys(fields, (str, ...)))  # type: ignore[call-overload]

        def check(answer: Answer) -> Proposal:
            written = {
                label: _fitted(label, getattr(answer, key), draft.blanks[label]) for key, label in fields.items()
            }
            if written == draft.blanks or any(text in self.desk.turned_down for text in written.values()):
                raise Unfit("its answer was only a copy")
            renamed = {draft.blanks["name"]: written["name"]} if "name" in written else {}
            written = {label: text if label == "name" else swap(text, renamed) for label, text in written.items()}
            proposal = draft.swapped({draft.blanks[label]: text for label, text in written.items()})
            self._require_fit(proposal.sentences, " ".join(written.values()), self.desk.state)
            return replace(proposal, blanks=written)

        request = self._prompt("prep_blanks", blanks={key: draft.blanks[fields[key]] for key in fields}, steer=steer)
        conversation = Conversation(self._prompt("prep_system"), request, self.history)
        return await self.llm.structured(conversation, shape, check, 120 + 70 * len(fields), self._show_the_words)

    async def talk(self, line: str) -> Remark:
        """Its moves are changes to the game as it would be with the offer accepted."""

        def check(answer: Remark) -> Remark:
            on_offer = self.desk.offer.sentences if self.desk.offer else ()
            remark = Remark(say=tidy(answer.say), moves=[tidy(one) for one in answer.moves if one not in on_offer])
            if not (remark.say or remark.moves) or len(remark.say) > _LONGEST_REMARK or remark.moves[MOST_MOVES:]:
                raise Unfit("its answer was not a short reply")
            state = offers.pending(self.game, self.desk.offer, self.desk.state)
            self._require_fit(tuple(remark.moves), " ".join([remark.say, *remark.moves]), state)
            return remark

        forms = language_of(self.game, self.game.prep.setup_topics).sentences
        request = self._prompt("prep_talk", forms=forms, line=line)
        conversation = Conversation(self._prompt("prep_system"), request, self.history)
        return await self.llm.structured(conversation, Remark, check, 450, self._show_the_words)

    def _prompt(self, name: str, **context: object) -> str:
        desk, game = self.desk, self.game
        sheet = game.display.sheet(game.rulings.secrecy.public(desk.state)).as_text()[:_LONGEST_SHEET]
        style = prompts.data(f"{game.name}/prep")["style"]
        return prompts.render(
            name, game=game.name, style=style, desk=desk, sheet=sheet, tone=desk.story.tone, **context
        )

    def _require_fit(self, sentences: tuple[str, ...], words: str, state: S) -> None:
        if any(len(sentence) > LONGEST_MOVE for sentence in sentences):
            raise Unfit("its answer was too long")
        try:
            rehearse(self.game, sentences, state, language_of(self.game, self.game.prep.setup_topics))
        except BadDraft as problem:
            raise Unfit("its answer held a move that is not legal", str(problem)) from None
        if objection := off_tone(words, self.desk.story.tone):
            raise Unfit(f"its answer {objection}")

    def _show_the_words(self, json_so_far: str) -> None:
        try:
            fields = from_json(json_so_far[json_so_far.index("{") :], allow_partial="trailing-strings")
        except ValueError:
            return
        self.show(" / ".join(value for value in fields.values() if isinstance(value, str)))


def exchange(asked: str, proposal: Proposal | None, said: str = "") -> Exchange:
    """One turn of the conversation, as the LLM will be reminded of it."""
    answered = {
        "say": said or (proposal.intro if proposal else ""),
        "moves": proposal.sentences[:2] if proposal else [],
    }
    return Exchange(asked, json.dumps(answered, ensure_ascii=False))


def _fitted(label: str, written: str, ours: str) -> str:
    """Shaped like our own words for that blank, so that it reads in the same place."""
    text = tidy(written).strip('"')
    is_short = len(ours.split()) <= _SHORT_BLANK and not ours.endswith(".")
    if not keys(text) or (is_short and len(text.split()) > 3 * _SHORT_BLANK):
        raise Unfit(f"its {label} was the wrong length")
    if label == "name" and not naming.is_usable(text):
        raise Unfit("its name was borrowed, or was no name")
    if (ours[0].islower() or label == "wants") and keys(text)[0] in ("to", "a", "an", "the"):
        text = text[0].lower() + text[1:]
    return as_a_sentence(text) if ours.endswith(".") else text.rstrip(".")
