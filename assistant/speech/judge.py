"""From the recogniser's guesses at an utterance to a sentence, a question, or nothing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from os.path import commonprefix

from assistant.language.questions import Question
from assistant.speech.model import Guess
from assistant.speech.reading import Reader, Reading

# Differences of log likelihood.
SLACK = 1.0  # how far a sentence may trail a guess that is only talk
LEAD = 1.5  # how far it must lead a sentence that means something else
DICTATION_SLACK = 2.0

Dictate = Callable[[float], list[Guess]]  # the utterance in free words, from so many seconds in


@dataclass(frozen=True)
class Heard:
    """Speech that was meant for the table. With a question, it is a close call that must be asked about."""

    text: str
    question: Question | None = None
    may_go_on: bool = False


def judge(guesses: Sequence[Guess], reader: Reader, dictate: Dictate, question: Question | None) -> Heard | None:
    close = [guess for guess in guesses if guess.score >= guesses[0].score - SLACK - LEAD]
    readings = [reading for guess in close if (reading := reader.read(guess, question))]
    if not readings or readings[0].score < guesses[0].score - SLACK:
        return None
    best = readings[0]
    tail = "" if best.tail_starts is None else _description(best.text, dictate(best.tail_starts), reader)
    if tail is None:
        return None
    rivals = [other for other in readings if other.meaning != best.meaning and other.score > best.score - LEAD]
    if not rivals:
        return Heard(best.text + tail, may_go_on=best.may_go_on)
    if question and question.chosen(best.text) and question.chosen(rivals[0].text):
        return Heard(best.text, question)
    return Heard(best.text + tail, _which(best, rivals[0], tail))


def _description(sentence: str, dictated: Sequence[Guess], reader: Reader) -> str | None:
    """The words after a sentence, unless they make it talk."""
    tails = (f" {' '.join(guess.words)}" for guess in dictated if guess.score >= dictated[0].score - DICTATION_SLACK)
    return next((tail for tail in tails if tail.strip() and reader.is_a_sentence(sentence + tail)), None)


def _which(one: Reading, other: Reading, tail: str) -> Question:
    """Ask about just the words in which two readings differ, or else for a yes or a no."""
    both = [one.text.split(), other.text.split()]
    before = len(commonprefix(both))
    after = len(commonprefix([words[before:][::-1] for words in both]))
    options = [" ".join(words[before : len(words) - after]) for words in both]
    if all(1 <= len(option.split()) <= 2 for option in options):
        meant = {options[0]: one.text + tail, options[1]: other.text + tail}
        return Question(f"{options[0].capitalize()} or {options[1]}?", tuple(options), meant.__getitem__)
    return Question(f'Did you say "{one.text}"?', (one.text,), lambda _: one.text + tail)
