"""Understanding a move that is not put as the manual puts it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from assistant.gamekit.commands import Correction, Query
from assistant.language import attempts, frames, parser
from assistant.language.frames import Found
from assistant.language.impression import QUESTION
from assistant.language.parts import Parts
from assistant.language.questions import Question, is_no
from assistant.language.words import series
from assistant.table import trust
from assistant.table.feature import Feature, Handlers
from assistant.table.features.moves import Several
from assistant.table.features.scenes import CutTo, SetScene
from assistant.table.interpreters import Hearing, Interpreter, Plainly, Rank, Reading
from assistant.table.policy import Talk
from assistant.table.rehearsal import Rehearsal
from assistant.table.replies import Verdict
from assistant.table.seats import Answering, Turn
from rules.core import Command, Move, S

_LONGEST_LINE = 120  # words; past this, it is a story and no move
_SEEMS_NO_QUESTION = 0.3  # the chance of one
_FEWEST_TELLING_WORDS = 2
_LONGEST_HEADING = 60  # characters
_BEFORE_A_PLACE = re.compile(r": |[.,;] we(?:['\u2019]re| are) (?:in|at) ", re.IGNORECASE)
_CLOSING = re.compile(r'[.!?,]*["\u201d]\.?|[.!?]+')
_MAY_WE = re.compile(r"(can|could|may) (we|i)\b", re.IGNORECASE)
_FOR_AN_ANSWER = re.compile(r"(wh[a-z]+|how)\b.*\?|(do|does|did|is|are|was) ", re.IGNORECASE)
_CHANGE_OF_MIND = re.compile(
    r"[,.;\u2013\u2014 -]+"
    r"(?:no,? wait|wait,? no|no,? sorry|sorry|no|actually|i mean|make (?:that|it)|or rather|scratch that)"
    r"(?:, [^,.]{1,30}(?=, by ))?(?:[, ]+(?:make (?:that|it)|by|an?|i mean))*[, ]+(?P<instead>[\w' -]+?)[.!]*$",
    re.IGNORECASE,
)


class OwnWords(Feature[S]):
    def handlers(self) -> Handlers:
        return {}

    def interpreters(self) -> Sequence[Interpreter]:
        return [
            self._offer_corrected,
            self._scene_and_place,
            self._second_thoughts,
            self._move_in_the_description,
            self._moves,
        ]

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
        rehearsal = Rehearsal(hearing)
        found = rehearsal.find_whatever_the_rules() if cues else []
        return next((rehearsal.refusal(one.sentence) for one in found if one.is_sure), "")

    def _offer_corrected(self, hearing: Hearing) -> Iterator[Reading]:
        """After "Do you mean ...?", "make that nine" is about the move on offer, and not about the last one made."""
        offered = _on_offer(hearing)
        if not offered or len(hearing.line) > _LONGEST_LINE:
            return
        rehearsal, view = Rehearsal(hearing), hearing.view
        found = rehearsal.find_whatever_the_rules()
        for correction in [hearing.exact, *rehearsal.commands([one.sentence for one in found])]:
            if isinstance(correction, Correction) and view.game.rules.allows(view.state, offered):
                move = view.game.rulings.roll(offered, view.state, view.story().rng)
                if revised := correction.revise(view.game.rules.decide(view.state, move)):
                    yield Reading(Several((revised,)), Rank.SECOND_THOUGHTS)

    def _scene_and_place(self, hearing: Hearing) -> Iterator[Reading]:
        """ "Next scene: the lock-up, that night"."""
        head, *places = _BEFORE_A_PLACE.split(hearing.turn.text, maxsplit=1)
        place = "".join(places)
        if not place or len(head) > _LONGEST_HEADING or (hearing.exact and not isinstance(hearing.exact, Move)):
            return
        heading = hearing.about(head)
        if heading.parts.cues[1:] and any(not name.start for name in hearing.about(place).parts.names("people")):
            return  # "Rig the next scene: Derek"
        entries = heading.parts.lexicon.cues.entries
        reading = self._best(heading) if any(entries[cue.text].opens_a_scene for cue in heading.parts.cues) else None
        if not reading:
            return
        meaning = reading.plainly.command if reading.plainly else reading.meaning
        move = meaning.moves[-1] if isinstance(meaning, Several) and len(meaning.moves) == 1 else meaning
        if isinstance(move, Move):
            memory = hearing.view.memory
            has_just_cut = memory.scenes_ended and not memory.scene.lines and move == hearing.view.game.story.cut
            command = SetScene(place) if has_just_cut else CutTo(place, move)
            question = reading.meaning if isinstance(reading.meaning, Question) else None
            yield Reading(replace(question, resolve=lambda _: command) if question else command, Rank.SECOND_THOUGHTS)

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

    def _move_in_the_description(self, hearing: Hearing) -> Iterator[Reading]:
        """ "In her place" would pass for the manner of a death, and "and Derek too" for the manner of a take-over."""
        exact, line = hearing.exact, hearing.line
        if not isinstance(exact, Move) or hearing.turn.spoken or ":" in line.text or len(line) > _LONGEST_LINE:
            return
        if any(path.at == len(line) for path in parser.sentences_within(hearing.language, line)):
            return  # it has no description
        rehearsal = Rehearsal(hearing)
        found = [] if hearing.parts.unexplained or hearing.parts.signs else rehearsal.find(hearing.parts)
        sentences = [one.sentence for one in found]
        if len(found) == 1 and rehearsal.allows(sentences) and rehearsal.commands(sentences) != [_described(exact, "")]:
            yield replace(_reading(rehearsal.commands(sentences), found, rehearsal), rank=Rank.SEVERAL)

    def _best(self, hearing: Hearing) -> Reading | None:
        return Reading(hearing.exact, Rank.EXACT) if hearing.exact else next(self._moves(hearing), None)

    def _moves(self, hearing: Hearing) -> Iterator[Reading]:
        """An exact sentence stands, unless its description has swallowed a second move."""
        if hearing.is_a_bare_sentence or len(hearing.line) > _LONGEST_LINE:
            return
        parts, rehearsal = hearing.parts, Rehearsal(hearing)
        if parts.is_taken_back or (parts.is_a_question and not _is_a_plea(hearing) and not _MAY_WE.match(parts.text)):
            return
        found = rehearsal.find(parts)
        if not hearing.turn.spoken:  # speech has too few words to give an impression
            found = trust.weighed(found, rehearsal)
        commands = rehearsal.commands([one.sentence for one in found])
        if not found or (hearing.exact and len(found) < 2):
            return
        if len(commands) < len(found):
            yield from self._unreadable(found[len(commands)], found, hearing)
            return
        if len(found) == 1 and _could_be_story(found[0], parts) and not rehearsal.allows([found[0].sentence]):
            return
        described = [_described(one, said.doing) for one, said in zip(commands, found, strict=True)]
        yield _reading(described, found, rehearsal)

    def _unreadable(self, move: Found, found: list[Found], hearing: Hearing) -> Iterator[Reading]:
        if move.is_sure and len(found) == 1:
            yield from (replace(one, said="") for one in hearing.completed(move.sentence, Rank.LIKELY))
        elif move.is_sure:
            yield Reading(Question(f'I could not follow "{move.sentence}", so nothing was done.'), Rank.SEVERAL)


def _reading(commands: list[Command], found: list[Found], rehearsal: Rehearsal) -> Reading:
    """The moves as one step, or the question to ask first."""
    hearing, sentences = rehearsal.hearing, [one.sentence for one in found]
    parts, moves = hearing.parts, tuple(one for one in commands if isinstance(one, Move))
    if len(moves) < len(commands) > 1:
        return Reading(Question(f'One at a time: first "{sentences[0]}", and then "{sentences[1]}".'), Rank.SEVERAL)
    command = Several(moves, _story_around(found, parts)) if moves else commands[0]
    left_out = frames.left_out(found, parts)
    warning = f'I could make nothing of "{left_out}".' if left_out else rehearsal.warning(commands)
    plainly = Plainly(", and ".join(sentences), command, warning)
    needs_a_yes = warning or (_may_be_asking(hearing) and not isinstance(command, Query))
    if all(one.is_sure for one in found) and not needs_a_yes:
        return Reading(command, Rank.SEVERAL if found[1:] else Rank.LOOSE, plainly=plainly)
    has_an_answer = parts.is_a_question or parts.has_sign("request")
    beats_the_answer = has_an_answer and _is_a_plea(hearing) and rehearsal.allows(sentences)
    rank = Rank.SEVERAL if hearing.exact else Rank.LOOSE if beats_the_answer else Rank.LIKELY
    return Reading(_confirm(sentences, command, warning), rank, plainly=plainly)


def _on_offer(hearing: Hearing) -> Move | None:
    """The one move that a "yes" would make."""
    mode = hearing.turn.seat.mode
    if not (isinstance(mode, Answering) and mode.asked_after == hearing.view.latest):
        return None
    question = mode.question
    offered = question.resolve("yes") if question.resolve and question.options == ("yes",) else None
    if isinstance(offered, Several) and len(offered.moves) == 1:
        return offered.moves[0]
    return offered if isinstance(offered, Move) else None


def _could_be_story(move: Found, parts: Parts) -> bool:
    """It is a guess, or is said in words that any story might use."""
    entry = parts.lexicon.cues.entries.get(move.spans[0].text)
    return not move.is_sure or bool(entry and entry.everyday and not parts.all_of("piss"))


def _may_be_asking(hearing: Hearing) -> bool:
    """Typed with no question mark, "Nell manages it, would you believe" only sounds like it."""
    parts = hearing.parts
    only_sounds_like_it = (
        parts.is_anchored and "?" not in parts.text and not hearing.turn.spoken and _is_a_plea(hearing)
    )
    return parts.is_a_question and not only_sounds_like_it


def _is_a_plea(hearing: Hearing) -> bool:
    """A question that wants the move more than it wants an answer."""
    seems_none = not hearing.turn.spoken and hearing.impression.chance(QUESTION) < _SEEMS_NO_QUESTION
    return hearing.parts.has_sign("plea") or (seems_none and not _FOR_AN_ANSWER.match(hearing.turn.text))


def _described(command: Command, doing: str) -> Command:
    words: dict[str, Any] = {"doing": doing} if hasattr(command, "doing") else {}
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
    """What the line told before its moves and after them, unless that is talk about the game."""
    clauses = [parts.clause(span) for one in found for span in one.spans]
    first, last = min(one.start for one in clauses), max(one.stop for one in clauses)
    attempts_made = " ".join(one.doing for one in found).lower()
    stretches = (range(first), range(last, len(parts.keys)))
    return " ".join(_as_a_sentence(one, parts) for one in stretches if one and _tells_more(one, attempts_made, parts))


def _tells_more(stretch: range, attempts_made: str, parts: Parts) -> bool:
    """Than the attempt does. A sentence of its own is kept whole even so, since it is how the player put it."""
    telling = [at for at in parts.unexplained if at in stretch]
    beside = parts.tokens[stretch.stop if not stretch.start else stretch.start - 1]
    is_its_own_sentence = all(parts.tokens[at].sentence != beside.sentence for at in stretch)
    untold = [at for at in telling if is_its_own_sentence or parts.quote(at, at + 1).lower() not in attempts_made]
    return len(untold) >= _FEWEST_TELLING_WORDS and not _is_table_talk(stretch, parts)


def _is_table_talk(stretch: range, parts: Parts) -> bool:
    """ "We need the points" is, and so is "I'm sorry". "I climb the drainpipe" is not, nor what a character says."""
    said = {parts.keys[at] for at in stretch if not parts.tokens[at].is_quoted}
    words = _as_a_sentence(stretch, parts)
    is_a_deed = words.startswith(("I ", "We ")) and bool(attempts.intents(words, parts.cast.roster["cast"]))
    return not said.isdisjoint(["you", "us"]) or (not said.isdisjoint(["i", "we"]) and not is_a_deed)


def _as_a_sentence(stretch: range, parts: Parts) -> str:
    """With the quotation marks and the stop that belong to it."""
    before = parts.text[: parts.tokens[stretch.start].start]
    after = parts.text[parts.tokens[stretch.stop - 1].end :]
    words = re.sub(r"^(and|but|so|then) ", "", parts.quote(stretch.start, stretch.stop))
    opening = before[-1:] if before.endswith(('"', "\u201c")) else ""
    closing = _CLOSING.match(after)
    ending = closing[0].replace(",", ".") if closing else "."
    return f"{opening}{words[0].upper()}{words[1:]}{ending}"
