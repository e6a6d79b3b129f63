"""Understanding a move or a question that is not put as the manual puts it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from assistant.gamekit.commands import Enquiry, Request
from assistant.language import frames, parser
from assistant.language.frames import Found, Situation
from assistant.language.line import Cast, Line
from assistant.language.parts import FIRST_PERSON, Parts
from assistant.language.questions import Question, is_no
from assistant.language.words import series
from assistant.storage.records import Json
from assistant.table.feature import Feature, Handlers
from assistant.table.features.moves import Several
from assistant.table.features.scenes import CutTo, SetScene
from assistant.table.interpreters import Hearing, Interpreter, Plainly, Rank, Reading
from assistant.table.policy import Talk
from assistant.table.replies import Verdict
from assistant.table.seats import Turn
from assistant.table.view import View
from rules.core import Command, Event, Incomplete, Move, Refusal, S

_LONGEST_LINE = 120  # words; past this, it is a story and no move
_LONGEST_QUESTION = 30
_FEWEST_TELLING_WORDS = 2
_LONGEST_HEADING = 60  # characters
_MAY_WE = re.compile(r"(can|could|may) (we|i)\b", re.IGNORECASE)
_CHANGE_OF_MIND = re.compile(
    r"[,.;\u2013\u2014 -]+"
    r"(?:no,? wait|wait,? no|no,? sorry|sorry|no|actually|i mean|make (?:that|it)|or rather|scratch that)"
    r"(?:, [^,.]{1,30}(?=, by ))?(?:[, ]+(?:make (?:that|it)|by|an?|i mean))*[, ]+(?P<instead>[\w' -]+?)[.!]*$",
    re.IGNORECASE,
)
# Questions that one of the manual's sentences answers.
_SENTENCES = {
    "recap": "recap",
    "threads": "threads",
    "options": "what can we do",
    "cast": "cast",
    "status": "status",
    "odds": "odds",
    "rung": "what would a {} look like",
}


class OwnWords(Feature[S]):
    def handlers(self) -> Handlers:
        return {}

    def interpreters(self) -> Sequence[Interpreter]:
        return [self._scene_and_place, self._second_thoughts, self._question, self._moves]

    def follow(self, verdict: Verdict, command: Command, turn: Turn) -> Verdict:
        """Prose that would be a move, if the rules allowed it, is told why they do not."""
        if not (isinstance(command, Talk) and verdict.facts.get("kept") and not is_no(turn.text)):
            return verdict
        why = self._why_no_move(Hearing(turn, self.language, self.table.view(turn.seat)))
        return replace(verdict, text=f"Kept as story, since it cannot be a move now. {why}") if why else verdict

    def _why_no_move(self, hearing: Hearing) -> str:
        parts, view = hearing.parts, hearing.view
        if len(hearing.line) > _LONGEST_LINE or not parts.is_anchored or parts.has_sign("taking_back"):
            return ""
        cues = [cue for cue in parts.cues if cue.is_sure and not parts.lexicon.cues.entries[cue.text].everyday]
        if cues and view.owed_question:
            return f"First: {view.owed_question.text}"
        anything_goes = replace(self._situation(hearing), allows=lambda sentences: True)
        found = view.game.language.find(parts, anything_goes, view.story()) if cues else []
        for move in self._rehearsed([one.sentence for one in found if one.is_sure][:1], view)[0]:
            try:
                if isinstance(move, Move):
                    view.game.rules.decide(view.state, view.game.rulings.roll(move, view.state, view.story().rng))
            except Refusal as why:
                return view.game.rulings.explain(why, view.state)
        return ""

    def _scene_and_place(self, hearing: Hearing) -> Iterator[Reading]:
        """ "Next scene: the lock-up, that night"."""
        head, _, place = hearing.turn.text.partition(": ")
        if not place or len(head) > _LONGEST_HEADING or (hearing.exact and not isinstance(hearing.exact, Move)):
            return
        heading = hearing.about(head)
        entries = heading.parts.lexicon.cues.entries
        reading = self._best(heading) if any(entries[cue.text].opens_a_scene for cue in heading.parts.cues) else None
        meaning = reading.meaning if reading else None
        move = meaning.moves[-1] if isinstance(meaning, Several) and len(meaning.moves) == 1 else meaning
        if isinstance(move, Move):
            memory = hearing.view.memory
            has_just_cut = memory.scenes_ended and not memory.scene.lines and move == hearing.view.game.story.cut
            yield Reading(SetScene(place) if has_just_cut else CutTo(place, move), Rank.SECOND_THOUGHTS)

    def _second_thoughts(self, hearing: Hearing) -> Iterator[Reading]:
        """A whole move that is then taken back, changed, or left with a question mark."""
        text, meaning = hearing.turn.text, hearing.exact
        if len(hearing.line) > _LONGEST_LINE:
            return
        if self._is_only_a_story(hearing):
            yield Reading(Talk(), Rank.SECOND_THOUGHTS)
        elif hearing.is_a_bare_sentence:
            yield from self._slip_in_the_description(hearing)
        elif (changed := _changed_mind(hearing)) and (reading := self._best(hearing.about(changed))):
            yield replace(reading, rank=Rank.SECOND_THOUGHTS if not reading.is_a_guess else reading.rank, said=changed)
        elif isinstance(meaning, Move) and hearing.parts.has_sign("taking_back"):
            yield Reading(Talk(), Rank.SECOND_THOUGHTS)
        elif isinstance(meaning, Command) and hearing.changes_the_game and text.rstrip(' !"').endswith("?"):
            meant = re.sub(r"(,? (right|yes|yeah|then|ok|okay|no))?[?! ]+$", "", text)
            yield Reading(_confirm([meant], meaning), Rank.SECOND_THOUGHTS)

    def _is_only_a_story(self, hearing: Hearing) -> bool:
        """ "Nell meets Slab at the door" is prose, when it could be no move."""
        if not isinstance(hearing.exact, Move) or hearing.view.game.rules.allows(hearing.view.state, hearing.exact):
            return False
        parts = hearing.parts
        return bool(parts.unexplained) and any(parts.lexicon.cues.entries[cue.text].everyday for cue in parts.cues[:1])

    def _slip_in_the_description(self, hearing: Hearing) -> Iterator[Reading]:
        """ "In a fihgt" would pass for the attempt."""
        if getattr(hearing.exact, "doing", "") and (mended := hearing.parts.mended_text) != hearing.turn.text:
            meant = hearing.about(mended).exact
            if isinstance(meant, Move) and not getattr(meant, "doing", ""):
                yield Reading(meant, Rank.SECOND_THOUGHTS, mended)

    def _best(self, hearing: Hearing) -> Reading | None:
        return Reading(hearing.exact, Rank.EXACT) if hearing.exact else next(self._moves(hearing), None)

    def _question(self, hearing: Hearing) -> Iterator[Reading]:
        if hearing.exact or len(hearing.line) > _LONGEST_QUESTION:
            return
        parts = hearing.parts
        wants_a_sheet = parts.names("people") and parts.keys[-1] in ("stats", "sheet", "price", "cost", "status")
        if not (parts.is_a_question or wants_a_sheet or (parts.has_sign("request") and not parts.cues)):
            return
        if not parts.is_anchored and _is_about_something_else(parts):
            return
        for topic in _topics(parts):
            enquiry = self._enquiry(topic, hearing)
            if sentence := _SENTENCES.get(topic):
                yield from hearing.completed(sentence.format(enquiry.number), Rank.QUESTION)
            elif self.answer_to(enquiry):
                yield Reading(enquiry, Rank.QUESTION)

    def _enquiry(self, topic: str, hearing: Hearing) -> Enquiry:
        parts, situation = hearing.parts, self._situation(hearing)
        people = [one.text for one in parts.names("people")]
        pronouns = [one for one in parts.people if one.is_a_pronoun and one.text not in ("me",)]
        meant = [
            frames.meanings(one, parts, situation)[0] for one in pronouns if not people or one.text in FIRST_PERSON
        ]
        number = parts.numbers[0].number if parts.numbers else 0
        return Enquiry(topic, tuple(dict.fromkeys(filter(None, [*meant, *people]))), number, hearing.turn.text)

    def _moves(self, hearing: Hearing) -> Iterator[Reading]:
        """An exact sentence stands, unless its description has swallowed a second move."""
        if hearing.is_a_bare_sentence or len(hearing.line) > _LONGEST_LINE:
            return
        parts = hearing.parts
        if parts.has_sign("taking_back") and not any(
            cue.text == "undo" or cue.text.startswith("correct") for cue in parts.cues
        ):
            return
        is_a_plea = parts.is_a_question and (parts.has_sign("plea") or _MAY_WE.match(parts.text))
        if parts.is_a_question and not is_a_plea:
            return
        found = self.table.game.language.find(parts, self._situation(hearing), hearing.view.story())
        commands = self._rehearsed([one.sentence for one in found], hearing.view)[0] if found else []
        if not found or (hearing.exact and len(found) < 2):
            return
        if len(commands) < len(found):
            yield from self._unreadable(found[len(commands)], found, hearing)
            return
        described = [_described(one, said.doing) for one, said in zip(commands, found, strict=True)]
        command = self._as_one(described, found, parts)
        if not command:
            return
        sentences = [one.sentence for one in found]
        left_out = frames.left_out(found, parts)
        warning = f'I could make nothing of "{left_out}".' if left_out else self._warning(described, hearing.view)
        plainly = Plainly(", and ".join(sentences), command, warning)
        if all(one.is_sure for one in found) and not warning and not is_a_plea:
            yield Reading(command, Rank.SEVERAL if found[1:] else Rank.LOOSE, plainly=plainly)
        else:
            is_wanted = parts.has_sign("plea") and self._rehearsed(sentences, hearing.view)[1]  # more than an answer is
            rank = Rank.SEVERAL if hearing.exact else Rank.LOOSE if is_wanted else Rank.LIKELY
            yield Reading(_confirm(sentences, command, warning), rank, plainly=plainly)

    def _unreadable(self, move: Found, found: list[Found], hearing: Hearing) -> Iterator[Reading]:
        if move.is_sure and len(found) == 1:
            yield from (replace(one, said="") for one in hearing.completed(move.sentence, Rank.LIKELY))
        elif move.is_sure:
            yield Reading(Question(f'I could not follow "{move.sentence}", so nothing was done.'), Rank.SEVERAL)

    def _as_one(self, commands: list[Command], found: list[Found], parts: Parts) -> Command | None:
        moves = tuple(one for one in commands if isinstance(one, Move))
        if len(moves) < len(commands):
            return commands[0] if len(commands) == 1 else None
        return Several(moves, _story_around(found, parts))

    def _warning(self, commands: list[Command], view: View[S]) -> str:
        """Before somebody dies, or the game ends."""
        rules, state = view.game.rules, view.state
        events: list[Event] = []
        for move in (one for one in commands if isinstance(one, Move)):
            try:
                events += rules.decide(state, move)
            except Refusal:
                return ""
            state = rules.replay(view.state, events)
        return view.game.rulings.warning(events)

    def _situation(self, hearing: Hearing) -> Situation:
        view = hearing.view
        players = view.game.display.playable(view.state)
        intents = [one.who for one in reversed(view.memory.scene.intents) if one.who]
        lately = [name for moment in view.story().recent[:6] for name in _people_in(moment.facts, moment.command)]
        recent = [*view.game.language.in_the_spotlight(view.state), *intents, *lately, *view.memory.scene.cast[::-1]]
        cast = view.cast.roster["cast"]
        return Situation(
            lambda sentences: self._rehearsed(sentences, view)[1],
            hearing.turn.seat.character,
            [name for name in dict.fromkeys(recent) if name in cast],
            players,
            hearing.turn.spoken,
        )

    def _rehearsed(self, sentences: Sequence[str], view: View[S]) -> tuple[list[Command], bool]:
        """The commands, as far as they can be read, and whether the rules allow them all."""
        game, state, is_legal = view.game, view.own_state, True
        commands: list[Command] = []
        for sentence in sentences:
            command = parser.exact(self.language, Line(sentence, Cast(game.language.roster(state))))
            if not isinstance(command, Command):
                return commands, False
            commands.append(command)
            try:
                if isinstance(command, Move):
                    state = game.rules.play(state, game.rulings.roll(command, state, view.story().rng))
                elif isinstance(command, Request):
                    is_legal = is_legal and self.referee.could_apply(command)
            except Incomplete:
                continue
            except Refusal:
                is_legal = False
        return commands, is_legal


def _topics(parts: Parts) -> list[str]:
    """What a question may be about, the likeliest first. A mere keyword counts only in a question about this game."""
    cues = [cue for cue in parts.find(parts.lexicon.questions) if cue.is_sure or parts.is_anchored]
    order = list(parts.lexicon.questions.entries)
    return list(
        dict.fromkeys(cue.text for cue in sorted(cues, key=lambda cue: (not cue.is_sure, order.index(cue.text))))
    )


def _is_about_something_else(parts: Parts) -> bool:
    return len(parts.strange) > 1 + (len(parts.keys) > 6) or parts.tokens[-1].sentence > 1


def _described(command: Command, doing: str) -> Command:
    words: dict[str, Any] = {"doing": doing} if doing and hasattr(command, "doing") else {}
    return replace(command, **words)


def _confirm(sentences: list[str], command: Command, warning: str = "") -> Question:
    meant = series([f'"{sentence}"' for sentence in sentences])
    return Question(f"Do you mean {meant}? {warning}".strip(), ("yes",), lambda _: command)


def _changed_mind(hearing: Hearing) -> str | None:
    """The line with its last number or its first name replaced, as in "by seven, no wait, nine"."""
    change = _CHANGE_OF_MIND.search(hearing.turn.text)
    if not change:
        return None
    before, instead = (hearing.about(text).parts for text in (hearing.turn.text[: change.start()], change["instead"]))
    for old, new in ((before.numbers[:1], instead.numbers), (before.names("people")[:1], instead.names("people"))):
        if old and new and before.cues and new[0].end - new[0].start == len(instead.keys):
            first, last = before.tokens[old[0].start], before.tokens[old[0].end - 1]
            return before.text[: first.start] + instead.text + before.text[last.end :]
    return None


def _story_around(found: list[Found], parts: Parts) -> str:
    """What the line told before its moves and after them, unless that is the attempt itself, or talk about the game."""
    clauses = [parts.clause(span) for one in found for span in one.spans]
    first, last = min(one.start for one in clauses), max(one.stop for one in clauses)
    told = []
    for stretch in (range(first), range(last, len(parts.keys))):
        telling = [at for at in parts.unexplained if at in stretch]
        is_table_talk = not {"we", "i", "you", "us"}.isdisjoint(parts.keys[stretch.start : stretch.stop])
        is_the_attempt = len({parts.tokens[at].clause for at in telling}) == 1 and any(one.doing for one in found)
        if len(telling) >= _FEWEST_TELLING_WORDS and not is_table_talk and not is_the_attempt:
            words = re.sub(r"^(and|but|so|then) ", "", parts.quote(stretch.start, stretch.stop))
            told.append(f"{words[0].upper()}{words[1:]}.")
    return " ".join(told)


def _people_in(facts: Json, command: Json | None) -> Iterator[str]:
    given: dict[str, Any] = {**(command or {}), **facts}
    return (given[slot] for slot in ("who", "target", "against") if isinstance(given.get(slot), str))
