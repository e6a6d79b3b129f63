"""The assistant as the GM. It speaks after each move, and makes moves of its own only when told to go on."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from assistant.gamekit.commands import SOLO_PLAYER, THE_GM, Coach, Request
from assistant.gamekit.directing import Direction, Director
from assistant.language.numbers import read_number
from assistant.language.sentences import Language, typed
from assistant.language.words import keys, listed
from assistant.llm.chat import ChatModel
from assistant.story import next_scene
from assistant.table.feature import Feature, Handlers
from assistant.table.interpreters import Hearing, Interpreter, Rank, Reading
from assistant.table.policy import Talk
from assistant.table.replies import Commission, Verdict
from assistant.table.seats import Playing, Turn
from rules.core import Command, S

_LONGEST_QUESTION = 40  # words
_TELL_ME = re.compile(r"(?i)(tell (me|us) (more )?about|describe|remind me (about|who)|look around$)")
_OUT_OF_CHARACTER = re.compile(r"(?i)\(|(ooc|out of character|gm|wait|hang on|hold on|sorry|i'?m (lost|confused))\b")
_OF_THE_SCORES = re.compile(r"(?i)\b(vinegar|piss|price|costs?|stats|scores?|sheet|status)\b")
_PLACES = {"first": 0, "second": 1, "third": 2, "fourth": 3, "last": -1}
_A_PLACE_IN_THE_LIST = re.compile(rf"(?:the )?({'|'.join(_PLACES)}) (?:one|option)")
_POINTING = listed("the that this one option number choice and or please fifth sixth") | set(_PLACES)
_OF_PEOPLE = {"person", "role"}  # topics on which the GM knows more than the scores
_WELCOME = (
    "I am the GM. Choose how each problem goes, type what your people do, or ask me anything. Failing fills the pile,"
    " and the pile buys the scenes that can save you."
)


class Solo(Request):
    right = THE_GM
    on: bool = True


class GoOn(Request):
    pass


class WhatNow(Request):
    pass


class AskTheGm(Request):
    text: str


class Fragment(Request):
    """Too little to be a move, or a line of the film."""


class SoloGm(Feature[S]):
    sentences = Language(
        {
            "solo": [
                typed("[you] be the GM", Solo, "be the GM", "the assistant runs the game"),
                typed("(stop being|I'll be) the GM", partial(Solo, on=False), "stop being the GM", "take it back"),
                typed("(go on|carry on|next)", GoOn, "go on", "the assistant, as GM, moves the story along"),
                typed("what now", WhatNow, "what now", "one complication, for a GM who is stuck"),
            ]
        },
        {},
    )

    def handlers(self) -> Handlers:
        return {
            Solo: self._switch,
            GoOn: self._go_on,
            WhatNow: self._what_now,
            AskTheGm: self._answer,
            Fragment: self._ask_for_more,
        }

    def interpreters(self) -> Sequence[Interpreter]:
        return [self._question, self._pick, self._fragment]

    def follow(self, verdict: Verdict, command: Command, turn: Turn) -> Verdict:
        director = self._director()
        if not director or not isinstance(verdict.activity or turn.seat.activity, Playing):
            return verdict
        if self._is_a_new_move(verdict):
            verdict = self._direct(director.after_a_move(self.table.story()), verdict)
            self._let_the_llm_choose(director)
        elif type(command) is Talk and verdict.facts.get("kept") and self._is_filming():
            verdict = self._remark(director.react(self.table.story(), self.prose(turn.text, turn)), verdict)
        advice = director.advice(self.table.story())
        text = f"{advice.text}\n{verdict.text}".strip() if isinstance(command, Coach) else verdict.text
        return replace(verdict, text=text, facts=verdict.facts | {"suggestions": advice.suggestions})

    def _question(self, hearing: Hearing) -> Iterator[Reading]:
        """Questions about the rules and the scores have answers of their own, and this is for the rest."""
        text, turn = hearing.turn.text, hearing.turn
        if turn.spoken or hearing.exact or len(hearing.line) > _LONGEST_QUESTION or not self._is_filming():
            return
        is_to_the_gm = _OUT_OF_CHARACTER.match(text) and "?" in text
        is_speech = re.search(r'[.!] |["\u201c]', text) and not is_to_the_gm
        if is_speech or not isinstance(turn.seat.activity, Playing):
            return
        parts = hearing.parts
        if parts.is_a_question or is_to_the_gm or _TELL_ME.match(text):
            topics = {cue.text for cue in parts.find(parts.lexicon.questions)}
            is_of_the_world = topics <= _OF_PEOPLE and not (parts.every_cue or _OF_THE_SCORES.search(text))
            is_of_a_role = topics == {"role"}
            yield Reading(AskTheGm(text), Rank.QUESTION if is_of_the_world and not is_of_a_role else Rank.NEAR_MISS)

    def _pick(self, hearing: Hearing) -> Iterator[Reading]:
        """ "The second one" of the suggestions. A bare number could be a failure, so it picks nothing."""
        turn, director = hearing.turn, self._director()
        found = _A_PLACE_IN_THE_LIST.fullmatch(" ".join(hearing.line.keys))
        if found and director and isinstance(turn.seat.activity, Playing) and not (turn.spoken or turn.seat.question):
            suggestions, place = director.advice(self.table.story()).suggestions, _PLACES[found[1]]
            for sentence in suggestions[place:][:1]:
                yield from hearing.completed(sentence, Rank.OPEN_ANSWER)

    def _fragment(self, hearing: Hearing) -> Iterator[Reading]:
        """A number, a name, a place that is not in the list, or one stray word."""
        turn, words = hearing.turn, hearing.line.keys
        if turn.spoken or turn.seat.question or not isinstance(turn.seat.activity, Playing) or not self._is_filming():
            return
        names = set(keys(" ".join(hearing.view.cast.roster["cast"])))
        only_points = all(word in _POINTING | names or word.isdigit() or read_number([word], 0) for word in words)
        if (only_points or len(words) == 1) and not re.search(r'[!"\u201c]', turn.text):
            yield Reading(Fragment(), Rank.CHAT)

    def _ask_for_more(self, fragment: Fragment, turn: Turn) -> Verdict:
        director = self._director()
        assert director
        advice = director.advice(self.table.story()).text
        return Verdict("talk", f"Nothing was ruled or kept. Say what somebody does, or one of these.\n{advice}")

    def _switch(self, solo: Solo, turn: Turn) -> Verdict:
        director, state = self.table.game.story.director, self.table.view().state
        if not solo.on:
            self.table.store.set("solo", False)
            return Verdict("ruled", "The GM's chair is yours.")
        if not director:
            return Verdict("refused", 'This game needs a person as its GM. "what now" offers them a complication.')
        if not director.is_ready(state) or self.table.view().summary["over"]:
            return Verdict("refused", 'The GM needs a game in progress, with a cast. Say "do it all for me" for one.')
        self.require_a_narrator()
        self.table.store.set("solo", True)
        return self._direct(director.begin(self.table.story()), Verdict("ruled", _WELCOME, activity=Playing()))

    def _go_on(self, command: GoOn, turn: Turn) -> Verdict:
        if not (director := self._director()):
            return Verdict("talk", 'That is for solo play. Say "be the GM" first, or "what now" for a complication.')
        if moves := director.moves(self.table.story()):
            return self.referee.rule(moves, command, turn, made_by=SOLO_PLAYER)
        return Verdict("ruled", 'The film is over. "recap" tells it again, and "undo" reopens it.')

    def _what_now(self, command: WhatNow, turn: Turn) -> Verdict:
        story = self.table.story()
        if (director := self._director()) and self._is_filming():
            last_told = story.memory.scene.lines[-1:]
            return Verdict("ruled", "\n".join([*last_told, director.advice(story).text]), {"answered": True})
        self.referee.require(THE_GM, turn)  # it may come from the prep
        complication = self.storyteller.at_once(self.table.game.story.complication(story))
        return Verdict("ruled", complication.text, {"source": "phrasebook"})

    def _answer(self, asked: AskTheGm, turn: Turn) -> Verdict:
        director = self._director()
        assert director
        direction = director.answer(self.table.story(), self.table.store.timeline.state, asked.text)
        return self._remark(direction, Verdict("ruled", "", {"answered": True}))

    def _direct(self, direction: Direction, verdict: Verdict) -> Verdict:
        """The GM's words follow the move's own narration, or take its place."""
        self.keep(*direction.passages)
        parts = {brief.part for brief in direction.briefs}
        told = [brief for brief in verdict.commission.briefs if brief.part not in parts] if verdict.commission else []
        commission = Commission((*told, *direction.briefs), self.table.view().now.id)
        text = "\n".join(filter(None, [verdict.text, direction.answer]))
        return replace(verdict, text=text, commission=commission)

    def _remark(self, direction: Direction, verdict: Verdict) -> Verdict:
        verdict = self._direct(direction, verdict)
        return replace(verdict, commission=verdict.commission and replace(verdict.commission, purpose="remarks"))

    def _let_the_llm_choose(self, director: Director[S]) -> None:
        if self.table.llm and director.forks(self.table.story()):
            self.table.queue.start(self._choose(self.table.llm, director))

    async def _choose(self, llm: ChatModel, director: Director[S]) -> None:
        """While the player reads. If they go on first, or choose for themselves, its choice is dropped."""
        table, stops = self.table, self.table.waiting.stops
        step = table.view().now.id
        await self.storyteller.finished()
        if table.waiting.stops != stops or table.view().now.id != step:
            return
        forks, row = director.forks(table.story()), table.view().row
        pitches = [fork.pitch for fork in forks]
        chosen = await table.try_the_llm(next_scene.choose(llm, table.view().memory, pitches)) if pitches else None
        if chosen is not None and table.view().row == row:
            self.keep(forks[chosen].passage)

    def _director(self) -> Director[S] | None:
        """While the assistant is the GM."""
        director, view = self.table.game.story.director, self.table.view()
        is_running = view.preferences.solo and self.storyteller.is_on
        return director if director and is_running and director.is_ready(view.state) else None

    def _is_filming(self) -> bool:
        return bool(self._director()) and not self.table.view().summary["over"]

    def _is_a_new_move(self, verdict: Verdict) -> bool:
        """One that is redone comes back with what the GM made of it."""
        timeline = self.table.store.timeline
        return verdict.step == timeline.last_seen.id and bool(timeline.latest and timeline.latest.kind == "step")
