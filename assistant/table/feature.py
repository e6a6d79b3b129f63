"""What a feature gives the table."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic

from assistant.gamekit.commands import Enquiry
from assistant.language import attempts
from assistant.language.lexicon import lexicon
from assistant.language.questions import Question
from assistant.language.sentences import Language
from assistant.language.words import keys, series
from assistant.storage.records import AnyPassage, Intent, Prose
from assistant.story import first_person
from assistant.table.context import Context
from assistant.table.interpreters import Interpreter
from assistant.table.referee import Referee, refusal
from assistant.table.replies import Verdict
from assistant.table.seats import Turn
from assistant.table.storyteller import Storyteller
from rules.core import Command, S

# A handler runs on the table's queue. One that is async lets other lines be ruled while it awaits the LLM.
Handlers = Mapping[type[Command], Callable[[Any, Turn], Verdict | Awaitable[Verdict]]]


@dataclass
class Feature(Generic[S]):
    table: Context[S]
    referee: Referee[S]
    storyteller: Storyteller[S]
    language: Language  # of the whole table

    sentences: ClassVar[Language] = Language({}, {})

    def handlers(self) -> Handlers:
        """For each of its commands, and their subclasses."""
        raise NotImplementedError

    def interpreters(self) -> Sequence[Interpreter]:
        """For lines that only this feature can read."""
        return ()

    def leave_behind(self, line: str, instead: Command | Question, turn: Turn) -> None:
        """A line was asked about, and the seat has gone on to something else."""

    def follow(self, verdict: Verdict, command: Command, turn: Turn) -> Verdict:
        """A chance to add to any reply."""
        return verdict

    def require_a_narrator(self) -> None:
        if not self.storyteller.is_on:
            raise refusal("The narrator is off. Start again without --narrator off.")

    def is_untold(self, step: int | None) -> bool:
        """Whether this is the latest move, and no narrator has started on it."""
        now = self.table.store.timeline.last_seen
        storyteller = self.storyteller
        return step == now.id and storyteller.is_on and not now.narrations and not storyteller.is_telling(now.id)

    def keep(self, *passages: AnyPassage) -> None:
        """Add to the story, after the latest move."""
        with self.table.store.writing() as batch:
            step = self.table.store.timeline.last_seen.id
            batch += [passage.model_copy(update={"step": step}) for passage in passages]

    def prose(self, text: str, turn: Turn, leads: bool = False) -> Prose:
        """A seat's words, with whom they name and what they set up."""
        view, seat = self.table.view(), turn.seat
        players = self.table.game.display.playable(view.state)
        doubtful = turn.voice.doubtful if turn.voice else frozenset()
        found = [
            one for one in attempts.intents(text, view.cast.roster["cast"]) if doubtful.isdisjoint(keys(one.doing))
        ]
        intents = [
            Intent(who=who or seat.character, doing=first_person.naming(seat.character, doing) if who else doing)
            for who, doing in found
            if not who or who in players
        ]
        mentions = tuple(view.cast.index("cast").mentioned(text))
        return Prose(text=text, right=seat.author, mentions=mentions, intents=tuple(intents), leads=leads)

    def answer_to(self, enquiry: Enquiry) -> str | None:
        """From the rules, the story or the state of the game."""
        view = self.table.view()
        if by_the_rules := lexicon(view.game.name).questions.entries[enquiry.topic].answer:
            return by_the_rules
        if enquiry.topic == "place":
            scene = view.memory.scene
            present = scene.cast and f" In it so far: {series(scene.cast)}."
            return f"The scene: {scene.heading or 'nobody has said where'}.{present or ''}"
        return view.game.rulings.enquire(enquiry, view.story())
