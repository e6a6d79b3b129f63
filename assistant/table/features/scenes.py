"""Where the scene is, what is left hanging, and the film so far."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from assistant.gamekit.commands import Request
from assistant.language.lexicon import lexicon
from assistant.language.sentences import Language, Sentence, as_said, typed
from assistant.language.words import keys, listed
from assistant.storage.records import AnyPassage, Json, Placed, Thread, ThreadClosed, ThreadOpened
from assistant.story import threads
from assistant.story.memory import MOST_THREADS
from assistant.story.recap import recap
from assistant.table.feature import Feature, Handlers
from assistant.table.interpreters import Hearing, Interpreter, Rank, Reading
from assistant.table.policy import Talk
from assistant.table.referee import refusal
from assistant.table.replies import Verdict
from assistant.table.seats import Turn
from rules.core import Move, S

LONGEST_PLACE, LONGEST_THREAD = 120, 300
_NO_PLACE = listed("chase bone quick pieces ribbons shreds size point black it him her them you me us")
_A_TIME = re.compile(
    r"\d|\b(dawn|dusk|noon|midday|midnight|morning|afternoon|evening|night|later|earlier|ago|(week|month|year)s?|spring|summer|autumn|winter|day|\w+day|o'clock|minutes|hours?|curfew|\w*time)\b",
    re.IGNORECASE,
)


class SetScene(Request):
    text: str


class CutTo(Request):
    """It needs the right to end the scene."""

    text: str
    by: Move | None = None  # a way to do so other than the game's usual one

    def as_said(self) -> Json:
        return as_said(self.by) if self.by else {"move": self.tag, "text": self.text}


class Threads(Request):
    pass


class OpenThread(Request):
    text: str


class CloseThread(Request):
    number: int


class Recap(Request):
    pass


class Scenes(Feature[S]):
    sentences = Language(
        {
            "story": [
                typed("(scene|place) : {text}", SetScene, "scene: the pie shop kitchen, 3am", "where this scene is"),
                Sentence("[we] cut to [:] {text}", CutTo, "cut to the allotments", "end the scene, and set the next"),
                Sentence("[show [the]] threads", Threads, "threads", "what is left hanging"),
                typed("thread : {text}", OpenThread, "thread: Derek still has the van keys", "one of your own"),
                typed("(close|drop) thread {number}", CloseThread, "close thread 2", "it will not come back"),
                Sentence("(recap|where were we|the story so far)", Recap, "recap", "the film so far"),
            ]
        },
        {},
    )

    def handlers(self) -> Handlers:
        return {
            SetScene: self._set,
            CutTo: self._cut,
            Threads: lambda threads, turn: self._threads(),
            OpenThread: self._open,
            CloseThread: self._close,
            Recap: self._recap,
        }

    def interpreters(self) -> Sequence[Interpreter]:
        return [_a_figure_of_speech, _a_cut_after_a_remark]

    def _set(self, scene: SetScene, turn: Turn) -> Verdict:
        placed, *prose = self._setting(scene.text, turn)
        self.keep(placed.model_copy(update={"right": turn.seat.author}), *prose)
        return Verdict("ruled", f"The scene: {self.table.view().memory.scene.heading or scene.text}.")

    def _cut(self, cut: CutTo, turn: Turn) -> Verdict:
        passages = self._setting(cut.text, turn)
        verdict = self.referee.rule([cut.by or self.table.game.story.cut], cut, turn, passages=passages)
        heading = self.table.view().memory.scene.heading
        return replace(verdict, text=f"{verdict.text}\nThe scene: {heading}.") if heading else verdict

    def _setting(self, text: str, turn: Turn) -> list[AnyPassage]:
        """A place, perhaps a time, and whatever else was said as prose. "Cut to Nell, running" names no place."""
        first, *others = re.split(r"[,;.!] +", text.rstrip("."))
        time = others[0] if others and _A_TIME.search(others[0]) and len(keys(others[0])) <= 5 else ""
        is_a_person = self.table.view().cast.index("cast").find(keys(first)[:1]) and "'s" not in first.replace(
            "\u2019", "'"
        )
        if is_a_person:
            return [self.prose(text, turn)]
        if len(first) > LONGEST_PLACE:
            raise refusal(f"A place has up to {LONGEST_PLACE} characters. Put a comma after it, and the rest is kept.")
        placed = Placed(place=first, time=time)
        return [placed, self.prose(text, turn)] if others[bool(time) :] else [placed]

    def _threads(self, news: str = "") -> Verdict:
        hanging = [threads.describe(one.thread) for one in self.table.view().memory.threads]
        lines = [f"  {number}. {text}" for number, text in enumerate(hanging, 1)]
        heading = (
            "Left hanging:"
            if hanging
            else 'Nothing is left hanging. Failures leave threads, and "thread: ..." adds one.'
        )
        return Verdict("ruled", news or "\n".join([heading, *lines]), {"threads": hanging, "answered": not news})

    def _open(self, thread: OpenThread, turn: Turn) -> Verdict:
        hanging = self.table.view().memory.threads
        if len(thread.text) > LONGEST_THREAD or sum(one.thread.kind == "loose" for one in hanging) >= MOST_THREADS:
            raise refusal(
                f"Up to {MOST_THREADS} threads of your own can be open, of up to {LONGEST_THREAD} characters."
            )
        self.keep(ThreadOpened(thread=Thread(kind="loose", what=thread.text), right=turn.seat.author))
        return self._threads(f"Thread {len(hanging) + 1}: {thread.text}")

    def _close(self, close: CloseThread, turn: Turn) -> Verdict:
        hanging = self.table.view().memory.threads
        if not 1 <= close.number <= len(hanging):
            raise refusal(f'There is no thread {close.number}. "threads" lists them.')
        self.keep(ThreadClosed(id=hanging[close.number - 1].id))
        return self._threads(f"Closed: {threads.describe(hanging[close.number - 1].thread)}")

    def _recap(self, command: Recap, turn: Turn) -> Verdict:
        view = self.table.view()
        return Verdict(
            "ruled", recap(view.story(), view.title, view.game.story.premise(view.state)), {"answered": True}
        )


def _a_figure_of_speech(hearing: Hearing) -> Iterator[Reading]:
    """ "Cut to the chase" ends no scene."""
    if isinstance(cut := hearing.exact, CutTo) and _NO_PLACE.intersection(
        [key for key in keys(cut.text) if key != "the"][:1]
    ):
        yield Reading(Talk(), Rank.ANSWER)


def _a_cut_after_a_remark(hearing: Hearing) -> Iterator[Reading]:
    """ "Brilliant. Cut to the hospital"."""
    remark, _, rest = hearing.turn.text.partition(" ")
    if hearing.turn.spoken or remark.lower().rstrip(".,!") not in lexicon(hearing.view.game.name).asides:
        return
    after_it = hearing.about(rest)
    if isinstance(cut := after_it.exact, CutTo) and not any(_a_figure_of_speech(after_it)):
        yield Reading(cut, Rank.LOOSE)
