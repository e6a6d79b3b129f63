"""The assistant as the GM. It speaks after each move, and makes moves of its own only when told to go on."""

from dataclasses import replace
from functools import partial

from assistant.gamekit.commands import SOLO_PLAYER, THE_GM, Request
from assistant.gamekit.game import Director
from assistant.language.sentences import Language, typed
from assistant.story.moments import Story
from assistant.table.feature import Feature, Handlers
from assistant.table.replies import Commission, Verdict
from assistant.table.seats import Playing, Turn
from rules.core import Command, S


class Solo(Request):
    right = THE_GM
    on: bool = True


class GoOn(Request):
    pass


class WhatNow(Request):
    pass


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
        return {Solo: self._switch, GoOn: self._go_on, WhatNow: self._what_now}

    def follow(self, verdict: Verdict, command: Command, turn: Turn) -> Verdict:
        if not (self.table.view().preferences.solo and self.is_untold(verdict.step)):
            return verdict
        story = self.table.story()
        director = self._director(story)
        told = verdict.commission.briefs if verdict.commission else ()
        beats = director.after_a_move(story) if director else []
        return replace(verdict, commission=Commission((*told, *beats), story.now.id))

    def _switch(self, solo: Solo, turn: Turn) -> Verdict:
        director = self.table.game.story.director
        if not solo.on:
            self.table.store.set("solo", False)
            return Verdict("ruled", "The GM's chair is yours.")
        if not director:
            return Verdict("refused", 'This game needs a person as its GM. "what now" offers them a complication.')
        if not director.is_ready(self.table.view().state):
            return Verdict("refused", 'The GM needs a game in progress, with a cast. Say "do it all for me" for one.')
        self.require_a_narrator()
        self.table.store.set("solo", True)
        verdict = self._speak('I am the GM. You choose how each problem goes; say "go on" when a scene is done.')
        return replace(verdict, activity=Playing())

    def _go_on(self, command: GoOn, turn: Turn) -> Verdict:
        story, director = self.table.story(), self.table.game.story.director
        if not (story.solo and director):
            return Verdict("talk", 'That is for solo play. Say "be the GM" first, or "what now" for a complication.')
        if moves := director.moves(story):
            return self.referee.rule(moves, command, turn, made_by=SOLO_PLAYER)
        return self._speak("The GM carries on.")

    def _what_now(self, command: WhatNow, turn: Turn) -> Verdict:
        story = self.table.story()
        if story.solo:
            return self._speak("Where we are:")
        complication = self.storyteller.at_once(self.table.game.story.complication(story))
        return Verdict("ruled", complication.text, {"source": "phrasebook"})

    def _speak(self, text: str) -> Verdict:
        self.require_a_narrator()
        story = self.table.story()
        director = self._director(story)
        if not (beats := director.beats(story) if director else []):
            return Verdict("ruled", "The GM has nothing to add.")
        return Verdict("ruled", text, commission=Commission(tuple(beats), story.now.id))

    def _director(self, story: Story[S]) -> Director[S] | None:
        director = self.table.game.story.director
        return director if director and director.is_ready(story.state) else None
