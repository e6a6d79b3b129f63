"""Short answers to a question that the table has asked."""

from collections.abc import Sequence

from assistant.language.description import SPOKEN_OPENERS, sounds_like_a_name
from assistant.language.questions import YES, Question, is_no
from assistant.language.words import keys
from assistant.speech.model import Guess

_SLACK = 1.0  # of log likelihood, by which an answer may trail the likeliest guess
_LEAD = 1.5  # and by which it must beat another answer


class Check(Question):
    """Words read back. One of them by itself is no yes: it may be the next die."""

    def chosen(self, answer: str) -> str | None:
        return self.options[0] if " ".join(keys(answer)) in YES or keys(answer) == keys(self.options[0]) else None


class Standing(Question):
    """A choice that is still owed after the table has gone back to talking, when a stray word must not make it."""

    def chosen(self, answer: str) -> str | None:
        words = keys(answer)
        return next((option for option in self.options if words[1:] and keys(option) == words), None)


def heard_answers(question: Question, guesses: Sequence[Guess]) -> list[str]:
    """More than one is too close to call."""
    answers = [(answer, guess.score) for guess in guesses if (answer := _answer_to(question, guess.text))]
    if not answers or answers[0][1] < guesses[0].score - _SLACK:
        return []
    return list(dict.fromkeys(answer for answer, score in answers if score > answers[0][1] - _LEAD))


def _answer_to(question: Question, text: str) -> str | None:
    return "no" if is_no(text) and not isinstance(question, Standing) else question.chosen(text)


def wants_free_words(question: Question) -> bool:
    return question.is_open and not question.options


def read_back(question: Question, dictated: Guess) -> Question | None:
    """Any remark could pass for a new name, so one that is dictated by itself needs a yes."""
    words = keys(dictated.text)
    if words[1:] and words[0] in SPOKEN_OPENERS:
        answer = dictated.text
    elif sounds_like_a_name(words):
        answer = dictated.text.title()
    else:
        return None
    return Check(f'Did you say "{answer}"?', (answer,), question.resolve)
