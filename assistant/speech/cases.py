"""The case for each thing that an utterance might mean."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from assistant.language import english
from assistant.language.words import keys, listed
from assistant.speech.candidates import Candidate, Reader
from assistant.speech.decoys import decoys
from assistant.speech.dictation import Dictate, Dictation, patched
from assistant.speech.evidence import Evidence
from assistant.speech.utterance import Utterance

# In log likelihood.
_FURTHEST = 6.0  # behind the best guess, that another is still read
_NEAR = 3.0  # a rival that is further behind counts for nothing
_FORBIDDEN = 1.5  # what a move loses against its rivals if the rules would refuse it
_UNUSUAL = 2.5  # what "fifty" loses against "fifteen"
_GARBLED = 1.0  # and what a sentence loses if nonsense follows it

_FOR_A_STRANGER = 3  # times the shortfall, where the likeliest guess names somebody who is not in the cast
_MOST_CASES = 3
_READ_LOOSELY = 4  # guesses; each costs as much as a typed line
_DICTATIONS_READ = 3
_WORTH_DICTATING = 0.5  # the chance that a case would have, if dictation agreed
_FIRST_PERSON = listed("i ill im id me my we well were us lets")


@dataclass(frozen=True)
class Case:
    candidate: Candidate
    evidence: Evidence
    dictation: Dictation | None = None
    description: str = ""  # as dictation has it


class Hearing:
    """One utterance, with every close guess at it read."""

    def __init__(self, utterance: Utterance, reader: Reader, plain_only: bool = False) -> None:
        self._utterance, self._reader = utterance, reader
        restored = map(reader.lexicon.restore, utterance.guesses)
        guesses = [guess for guess in restored if guess.score >= utterance.guesses[0].score - _FURTHEST]
        strangers = set(decoys("strangers")).intersection(guesses[0].words if guesses else ())
        self._strangers = {word for word in strangers if not reader.is_a_name(word)}
        self._read: list[tuple[float, Candidate | None]] = []
        for place, guess in enumerate(guesses):
            is_settled = any(candidate and candidate.is_plain for _, candidate in self._read)
            read = reader.read(guess, loosely=place < _READ_LOOSELY and not (is_settled or plain_only))
            self._read.append((guess.score, None if plain_only and read and not read.is_plain else read))

    @cached_property
    def hopes(self) -> list[Case]:
        """The cases as they would stand if dictation agreed with each, the likeliest first."""
        wordings = list(self._wordings.values())[:_MOST_CASES]
        return _ranked([_ranked([Case(one, self._evidence(one)) for one in ways])[0] for ways in wordings])

    def cases(self, dictate: Dictate) -> list[Case]:
        """The likeliest first. Dictation costs more than all the rest, so it is asked about one case at most."""
        cases = [Case(one.candidate, self._evidence(one.candidate, is_confirmed=False)) for one in self.hopes]
        for hope in self.hopes[:1]:
            if not hope.candidate.is_plain and hope.evidence.chance >= _WORTH_DICTATING:
                cases[0] = self._dictated(hope.candidate, dictate)
        return _ranked(cases)

    @cached_property
    def _wordings(self) -> dict[str, list[Candidate]]:
        """For each meaning its best guess, and after it the best that the manual has word for word."""
        wordings: dict[str, list[Candidate]] = {}
        for candidate in filter(None, (candidate for _, candidate in self._read)):
            ways = wordings.setdefault(candidate.gist, [])
            if not ways or (candidate.is_plain and not ways[-1].is_plain):
                ways.append(candidate)
        return wordings

    @cached_property
    def _standing(self) -> dict[str, float]:
        """Of each meaning against the others, where the game has a say."""
        return {gist: one.guess.score - self._handicap(one) for gist, (one, *_) in self._wordings.items()}

    def _handicap(self, candidate: Candidate) -> float:
        if len(self._wordings) == 1:
            return 0.0
        if candidate.is_unusual:
            return _UNUSUAL
        return _FORBIDDEN * (not self._reader.is_allowed(candidate)) + _GARBLED * self._has_an_odd_tail(candidate)

    def _evidence(self, candidate: Candidate, is_confirmed: bool = True, is_a_remark: bool = False) -> Evidence:
        guess, loose = candidate.guess, candidate.paraphrase
        shortfall = self._read[0][0] - guess.score
        shortfall *= 1 if self._strangers.issubset(guess.words) else _FOR_A_STRANGER
        words = max(1, len(guess.words) - loose.spare_words if loose else len(candidate.text.split()))
        spare_words = math.log1p(loose.spare_words) if loose else 0.0
        is_particular = any(map(self._reader.is_a_name_or_a_number, keys(candidate.text)))
        is_told = bool(loose) and _FIRST_PERSON.isdisjoint(keys(guess.text))
        is_a_question = bool(loose and loose.is_a_question)
        return Evidence(
            shortfall=shortfall,
            shortfall_a_word=shortfall / words,
            lead_over_talk=self._lead_over_talk(candidate),
            rival=self._nearness(candidate, self._wordings),
            close_rival=max(0, self._nearness(candidate, self._of_the_manual) - _NEAR / 2),
            length=math.log(words),
            follows_a_mumble=candidate.follows_a_mumble,
            unplayed=self._reader.is_by_somebody_unplayed(candidate),
            odd_tail=self._has_an_odd_tail(candidate),
            unconfirmed_tail=bool(candidate.tail) and not is_confirmed,
            remark=is_a_remark,
            loose=bool(loose),
            unconfirmed=bool(loose) and not is_confirmed,
            unsure=bool(loose and not loose.is_sure),
            spare_words=spare_words,
            padded=0.0 if is_particular else spare_words,
            impersonal=is_told and not (is_particular or is_a_question),
            several=bool(loose and loose.moves > 1),
            lost_subject=is_told and getattr(candidate.meaning, "who", "") is None,
            question=is_a_question,
        )

    def _lead_over_talk(self, candidate: Candidate) -> float:
        """Talk that is not among the guesses is taken to be just behind the last of them."""
        talk = next((score for score, read in self._read if not read), self._utterance.floor)
        return min(max(candidate.guess.score - talk, 0), _NEAR)

    @cached_property
    def _of_the_manual(self) -> list[str]:
        return [gist for gist, ways in self._wordings.items() if not ways[-1].paraphrase]

    def _nearness(self, candidate: Candidate, rivals: Iterable[str]) -> float:
        own = self._standing[candidate.gist]
        leads = [_NEAR + self._standing[gist] - own for gist in rivals if gist != candidate.gist]
        return min(max([0, *leads]), 2 * _NEAR)

    def _has_an_odd_tail(self, candidate: Candidate) -> bool:
        return bool(candidate.tail and not self._reader.describes(candidate, candidate.tail.text))

    def _dictated(self, candidate: Candidate, dictate: Dictate) -> Case:
        free_words = candidate.tail or candidate.guess
        dictation = Dictation(dictate(self._utterance.sound_from(free_words.starts[0])), free_words.words)
        description = self._description(candidate, dictation)
        is_a_remark = bool(candidate.tail) and any(map(_opens_a_remark, dictation.text.split()[:1]))
        return Case(
            candidate, self._evidence(candidate, description is not None, is_a_remark), dictation, description or ""
        )

    def _description(self, candidate: Candidate, dictation: Dictation) -> str | None:
        """As the best guess of dictation's has it that means the same. None if there is no such guess."""
        reader, guesses = self._reader, dictation.close[:_DICTATIONS_READ]
        if candidate.tail:
            return next((guess.text for guess in guesses if reader.describes(candidate, guess.text)), None)
        readings = (reader.read(patched(guess, candidate.guess, reader.is_a_name_or_a_number)) for guess in guesses)
        return next((one.description for one in readings if one and one.gist == candidate.gist), None)


def _ranked(cases: list[Case]) -> list[Case]:
    return sorted(cases, key=lambda case: -case.evidence.chance)


def _opens_a_remark(word: str) -> bool:
    is_past = english.is_past(word) and word.endswith("ed")
    return word in decoys("hedges") or word in decoys("remarks") or is_past
