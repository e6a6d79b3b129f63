"""From the cases for an utterance to a sentence, an offer, or nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

import prompts
from assistant.language.questions import Question
from assistant.speech.answers import Check
from assistant.speech.candidates import Candidate, Reader
from assistant.speech.cases import Case


@dataclass(frozen=True)
class Heard:
    """Speech that was meant for the table. With a question, it is a near miss that is only offered."""

    text: str
    question: Question | None = None
    candidate: Candidate | None = None  # an answer has none
    began: float = 0.0  # seconds into the sound
    amends: bool = False  # it is the whole of the sentence that was last heard


@dataclass(frozen=True)
class Bar:
    """The chances from which a sentence is ruled, and from which it is offered."""

    rule: float
    offer: float


def bar(microphone: str) -> Bar:
    return prompts.load("speech/bars", dict[str, Bar])[microphone]


def judge(cases: Sequence[Case], reader: Reader, bar: Bar) -> Heard | None:
    if not cases or cases[0].evidence.chance < bar.offer:
        return None
    best, *others = cases
    candidate, loose = best.candidate, best.candidate.paraphrase
    if (text := _in_full(best, reader)) is None:
        return None
    if best.evidence.chance >= bar.rule and not _needs_a_yes(best):
        return Heard(text, candidate=candidate)
    if loose and loose.is_a_question:  # it changes nothing, so to offer it would be no quieter than to answer it
        return None
    rival = next((case.candidate for case in others if case.evidence.chance >= bar.offer), None)
    choice = _which(candidate, rival, text) if rival else None
    return Heard(text, choice or offer(text, reader, loose.warning if loose else ""), candidate)


def offer(text: str, reader: Reader, warning: str = "") -> Question:
    return Check(f"{reader.with_capitals(text)}? {warning}".strip(), (text,), lambda _: text)


def _needs_a_yes(case: Case) -> bool:
    """However well it was heard."""
    loose = case.candidate.paraphrase
    may_be_misspelt = case.candidate.is_verbatim and not (case.dictation and case.dictation.is_beyond_doubt)
    return may_be_misspelt or bool(loose and (loose.warning or not loose.is_sure))


def _in_full(case: Case, reader: Reader) -> str | None:
    """With as much of its description as can be trusted. None if its words show it to be talk after all."""
    candidate, dictation = case.candidate, case.dictation
    if candidate.is_verbatim:
        text = f"{candidate.text} {case.description}"
        is_talk = not case.description or (reader.advisor and reader.advisor.takes_for_talk(text))
        return None if is_talk else text
    trusted = (dictation.trusted(words) for words in (case.description, candidate.description) if dictation and words)
    for description in sorted(filter(None, trusted), key=len, reverse=True):
        if reader.describes(candidate, description):
            return f"{candidate.text} {description}"
        if candidate.paraphrase and reader.meaning(f"{candidate.text}: {description}"):
            return f"{candidate.text}: {description}"
    return candidate.text


def _which(one: Candidate, other: Candidate, in_full: str) -> Question | None:
    """About the one word in which two candidates differ, if that is all."""
    pairs = zip_longest(one.text.split(), other.text.split())
    differences = [(ours, theirs) for ours, theirs in pairs if ours != theirs]
    if len(differences) != 1 or not all(options := differences[0]) or one.is_a_list or one.is_verbatim:
        return None
    meant = dict(zip(options, (in_full, other.text + in_full.removeprefix(one.text)), strict=True))
    return Question(f"{options[0].capitalize()} or {options[1]}?", options, meant.__getitem__)
