"""From the recogniser's guesses at an utterance to a sentence, a question, or nothing.

Every margin here is a difference of log likelihood.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from assistant.language.questions import Question
from assistant.speech.answers import Check
from assistant.speech.candidates import Candidate, Reader
from assistant.speech.decoys import decoys
from assistant.speech.model import UNKNOWN, Guess
from assistant.speech.utterance import Utterance

_LEAD = 1.5  # by which a sentence must beat one that means something else
_LEAD_IN_A_LIST = 2.5  # where nothing but its sound vouches for each number
_LEAD_OF_A_NEW_NAME = 3.0  # over anything else that dictation offers
_LEAD_OVER_THE_UNUSUAL = 0.5  # "fifteen" over "fifty", which nobody has much reason to say
_SLACK = 1.0  # by which it may trail a guess that is only talk
_SLACK_IN_A_MURK = 0.25  # when several different guesses all beat it
_SLACK_A_WORD = 0.8  # more for a long sentence, which talk is less likely to resemble by chance
_MOST_SLACK = 4.0
_DICTATION_SLACK = 2.0
_SHORTEST_DESCRIPTION_S = 0.9  # with the pause after it; a shorter tail may be the "teen" of a number

Dictate = Callable[[bytes], list[Guess]]


@dataclass(frozen=True)
class Heard:
    """Speech that was meant for the table. With a question, it is a close call that must be asked about."""

    text: str
    question: Question | None = None
    awaits: frozenset[str] | None = None  # if it is worth waiting for more, the words that could carry it on
    is_piecemeal: bool = False  # more is likely, even after a long pause
    is_slight: bool = False  # it counts only if it stands alone


def judge(utterance: Utterance, reader: Reader, dictate: Dictate, question: Question | None) -> Heard | None:
    close = _within(_MOST_SLACK + _LEAD, utterance.guesses)
    candidates = [candidate for guess in close if (candidate := reader.read(guess, question))]
    plausible = [
        candidate for candidate in candidates if not candidate.tail or reader.describes(candidate, candidate.tail)
    ]
    if not candidates:
        return None
    best = plausible[0] if plausible and plausible[0].score > candidates[0].score - _SLACK / 2 else candidates[0]
    if close[0].score - best.score > _slack(best, utterance, reader) or _may_be_hedged(best, close):
        return None
    if best.is_slight and not _stands_out(best, close, reader):
        return None
    if best.ends_in_a_new_name:
        return _with_a_new_name(best, candidates, dictate(utterance.sound_from(best.tail_starts)), reader)
    if (tail := _description(best, utterance, reader, dictate)) is None:
        return None
    rival = next((other for other in (candidates if best.tail else plausible) if _is_too_close(best, other)), None)
    if rival and question and question.chosen(best.text) and question.chosen(rival.text):
        return Heard(best.text, question)
    is_vouched_for = best in plausible or bool(best.wants and tail)
    if rival or (utterance.is_faint and (not is_vouched_for or _rests_on_a_runner_up(best, close[0], reader))):
        awaits = best.awaits if best.is_a_list else None
        return Heard(best.text + tail, _which(best, rival, tail), awaits, is_piecemeal=best.is_a_list)
    is_piecemeal = best.is_a_list or bool(best.wants and not best.tail)
    return Heard(best.text + tail, awaits=best.awaits, is_piecemeal=is_piecemeal, is_slight=best.is_slight)


def _within(margin: float, guesses: Sequence[Guess]) -> list[Guess]:
    return [guess for guess in guesses if guess.score >= guesses[0].score - margin]


def _slack(candidate: Candidate, utterance: Utterance, reader: Reader) -> float:
    """Generous when the likeliest guess is the sentence garbled, and mean when it is something that people say."""
    words, likeliest = candidate.text.split(), reader.lexicon.restore(utterance.guesses[0]).words
    dropped, supplied = set(likeliest).difference(words), set(words).difference(likeliest)
    supplies_a_name = any(map(reader.is_a_name, supplied))
    is_denied = any(word.endswith("n't") for word in dropped.intersection(likeliest[:-1]))
    is_too_slight = utterance.is_faint and supplied and len(words) <= 2
    if is_denied or is_too_slight or (supplies_a_name and UNKNOWN in dropped):
        return 0.0
    if len({guess.words[-3:] for guess in utterance.guesses if guess.score > candidate.score}) > 2:
        return _SLACK_IN_A_MURK
    if supplies_a_name or any(_shows_talk(word) or reader.is_a_name(word) for word in dropped):
        return _SLACK
    return min(_SLACK + _SLACK_A_WORD * (len(words) - 1), _MOST_SLACK)


def _stands_out(candidate: Candidate, guesses: Sequence[Guess], reader: Reader) -> bool:
    return all(reader.read(guess, None) for guess in guesses if guess.score > candidate.score - _LEAD)


def _may_be_hedged(candidate: Candidate, guesses: Sequence[Guess]) -> bool:
    """Whether the same words after a "could" or a "don't" are about as likely: such a word is easily swallowed."""
    rivals = (guess for guess in guesses if guess.words and guess.score > candidate.score - _SLACK)
    return any(guess.words[0] in decoys("lead_ins") and guess.after(1).text == candidate.text for guess in rivals)


def _shows_talk(word: str) -> bool:
    return word in decoys("hedges") or word in decoys("strangers") or word.endswith("ed")


def _is_too_close(best: Candidate, other: Candidate) -> bool:
    lead = _LEAD_IN_A_LIST if best.is_a_list else _LEAD
    if other.is_unusual and not best.is_unusual:
        lead = _LEAD_OVER_THE_UNUSUAL
    return other.meaning != best.meaning and other.score > best.score - lead


def _rests_on_a_runner_up(candidate: Candidate, likeliest: Guess, reader: Reader) -> bool:
    return any(map(reader.is_a_number, set(candidate.text.split()).difference(likeliest.words)))


def _description(candidate: Candidate, utterance: Utterance, reader: Reader, dictate: Dictate) -> str | None:
    """The words after a sentence as dictation takes them down, or None if they make it talk."""
    if not candidate.tail:
        return ""
    if candidate.tail.split()[0] in decoys("remarks"):
        return None
    dictated = _within(_DICTATION_SLACK, dictate(utterance.sound_from(candidate.tail_starts)))
    for guess in dictated:
        if guess.words and reader.describes(candidate, guess.text):
            return f" {guess.text}"
    is_a_remark = any(word in (*decoys("hedges"), *decoys("remarks")) for guess in dictated[:1] for word in guess.words)
    is_long = utterance.seconds - candidate.tail_starts >= _SHORTEST_DESCRIPTION_S
    return "" if is_long and not is_a_remark and reader.describes(candidate, candidate.tail) else None


def _with_a_new_name(candidate: Candidate, candidates: list[Candidate], dictated: list[Guess], reader: Reader) -> Heard:
    """The name stays on the sheet, so it is read back unless dictation is sure of it."""
    close = [guess.text for guess in _within(_LEAD_OF_A_NEW_NAME, dictated)]
    names = [guess.text for guess in dictated if guess.words and reader.describes(candidate, guess.text)]
    if not names:
        return Heard(candidate.text)
    name = candidate.tail if candidate.tail in names else names[0]
    said = f"{candidate.text} {name}"
    if close == [name] and not any(_is_too_close(candidate, other) for other in candidates):
        return Heard(said)
    return Heard(said, _yes_or_no(said))


def _which(one: Candidate, other: Candidate | None, tail: str) -> Question:
    """Ask about the one word in which two candidates differ, or else for a yes or a no."""
    pairs = zip_longest(one.text.split(), other.text.split()) if other else ()
    differences = [(ours, theirs) for ours, theirs in pairs if ours != theirs]
    if other and len(differences) == 1 and all(options := differences[0]) and not one.is_a_list:
        meant = dict(zip(options, (one.text + tail, other.text + tail), strict=True))
        return Question(f"{options[0].capitalize()} or {options[1]}?", options, meant.__getitem__)
    return _yes_or_no(one.text, tail)


def _yes_or_no(text: str, tail: str = "") -> Question:
    return Check(f'Did you say "{text}"?', (text,), lambda _: text + tail)
