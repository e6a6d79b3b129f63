"""The assistant as the GM. It speaks after each move, and makes moves of its own only when told to go on."""

from typing import Generic

from assistant.narration.brief import Brief
from assistant.table import commands
from assistant.table.game import Game, Story
from assistant.table.referee import Referee
from assistant.table.replies import Utterance, Verdict
from assistant.table.store import Store
from assistant.table.storyteller import SOLO, SWITCHED_OFF, Storyteller
from rules.core import S


class SoloGm(Generic[S]):
    def __init__(self, game: Game[S], store: Store[S], referee: Referee[S], storyteller: Storyteller[S]) -> None:
        self._game = game
        self._store = store
        self._referee = referee
        self._storyteller = storyteller

    def beats(self, story: Story[S], unasked: bool = True) -> list[Brief]:
        director = self._game.director
        if not (director and story.solo and director.is_ready(story.state)):
            return []
        return director.after_a_move(story) if unasked else director.beats(story)

    def on_the_spot(self) -> str | None:
        """Whom the GM has just addressed, and so whose an unnamed move is."""
        director = self._game.director
        return (
            director.on_the_spot(self._storyteller.story())
            if director and self._store.timeline.settings.get(SOLO)
            else None
        )

    def obey(self, command: commands.SoloCommand, utterance: Utterance) -> Verdict:
        story = self._storyteller.story()
        if isinstance(command, commands.Solo):
            return self._switch(command.on, story, utterance)
        if story.solo and self._game.director:
            if moves := self._game.director.moves(story):
                return self._referee.rule(moves, command, utterance)
            return self._speak("The GM carries on.")
        if isinstance(command, commands.GoOn):
            return Verdict("talk", 'That is for solo play. Say "be the GM" first, or "what now" for a complication.')
        return Verdict(
            "ruled", self._storyteller.at_once(self._game.complication(story)).text, {"source": "phrasebook"}
        )

    def _switch(self, on: bool, story: Story[S], utterance: Utterance) -> Verdict:
        if not on:
            self._store.set(SOLO, False)
            return Verdict("ruled", "The GM's chair is yours.")
        if not self._game.director:
            return Verdict("refused", 'This game needs a person as its GM. "what now" offers them a complication.')
        if not self._game.director.is_ready(story.state):
            return Verdict("refused", 'The GM needs a game in progress, with a cast. Say "do it all for me" for one.')
        if not self._storyteller.is_on:
            return SWITCHED_OFF
        self._store.set(SOLO, True)
        utterance.seat.is_preparing, utterance.seat.proposal = False, None
        return self._speak('I am the GM. You choose how each problem goes; say "go on" when a scene is done.')

    def _speak(self, text: str) -> Verdict:
        story = self._storyteller.story()
        if not self._storyteller.is_on:
            return SWITCHED_OFF
        if not (beats := self.beats(story, unasked=False)):
            return Verdict("ruled", "The GM has nothing to add.")
        return Verdict("ruled", text, then=lambda reply: self._storyteller.tell(beats, story.entries[-1], reply))
