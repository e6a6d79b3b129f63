"""Whether what follows a pause is the rest of the sentence before it."""

from dataclasses import dataclass, replace

from assistant.language.attempts import PREPOSITIONS
from assistant.speech.decoys import decoys
from assistant.speech.judge import Heard
from assistant.speech.recogniser import Recogniser
from assistant.speech.sentence import SpokenSentence
from assistant.speech.utterance import Utterance

ONE_BREATH_S = 1.1  # a pause within which the next utterance may be the rest of a sentence
_HESITATION_S = 3.0  # the same, when the next words could only be the rest of it
_LONGEST_SENTENCE_S = 20.0


@dataclass(frozen=True)
class Join:
    """A sentence, a pause, and the utterance after it."""

    recogniser: Recogniser
    first: SpokenSentence
    pause: float
    later: Utterance
    alone: Heard | None  # what the later utterance means by itself

    def sentence(self) -> SpokenSentence | None:
        """The two as one sentence, if that is what they are. It may still be short of its end."""
        first, recogniser = self.first, self.recogniser
        joined = first.utterance + self.later
        if self.pause > _HESITATION_S or joined.seconds > _LONGEST_SENTENCE_S or not self._first_can_go_on():
            return None
        if self._is_worth_decoding_again():
            joined = recogniser.as_one(joined)
        whole = recogniser.judge(joined, None, plain_only=not self._runs_on())
        if whole and self._is_one_sentence(whole):
            return replace(first, utterance=joined, held=whole if self._is_news(whole) else None, is_unfinished=False)
        if not self.alone and (recogniser.is_unfinished(joined) or recogniser.is_listing(joined)):
            return replace(first, utterance=joined, held=None if first.is_piecemeal else first.held, is_unfinished=True)
        return None

    @property
    def _is_in_one_breath(self) -> bool:
        return self.pause <= ONE_BREATH_S

    @property
    def _opens_mid_sentence(self) -> bool:
        return self.later.opens_with(decoys("joints")) or self.later.opens_with(PREPOSITIONS)

    def _first_can_go_on(self) -> bool:
        """An answer cannot. What the table has been given already needs some sign that this belongs to it."""
        first = self.first
        if first.so_far and not first.so_far.candidate:
            return False
        if not first.given:
            return True
        return first.is_unfinished or self._opens_mid_sentence or first.is_the_voice_of(self.later)

    def _is_worth_decoding_again(self) -> bool:
        first = self.first
        if first.is_piecemeal or (first.so_far and self._opens_mid_sentence):
            return True
        broke_off = first.is_unfinished or self.recogniser.is_listing(first.utterance)
        return broke_off and (self._is_in_one_breath or not self.alone)

    def _runs_on(self) -> bool:
        """Words that the manual has in that order need nothing else to join them. Any others need this."""
        is_in_time = self._is_in_one_breath or self._leaves_time_to_think()
        return is_in_time and self._sounds_like_the_rest() and self.first.is_the_voice_of(self.later)

    def _leaves_time_to_think(self) -> bool:
        """People stop to think of an attempt after "ladder". It changes nothing, so a wrong join costs little."""
        so_far = self.first.so_far
        return bool(so_far and so_far.candidate and self.recogniser.reader.lacks_an_attempt(so_far.candidate))

    def _sounds_like_the_rest(self) -> bool:
        later, alone = self.later, self.alone
        if later.opens_with(decoys("joints")) or (later.opens_with(PREPOSITIONS) and not alone):
            return True
        starts_afresh = (alone and not alone.question) or later.opens_with(decoys("lead_ins"))
        has_begun = bool(self.first.so_far) or self.first.is_unfinished
        return has_begun and not starts_afresh

    def _is_one_sentence(self, whole: Heard) -> bool:
        candidate, so_far = whole.candidate, self.first.so_far
        assert candidate
        if candidate.is_plain:
            by_itself = self.alone.candidate if self.alone else None
            is_a_second_sentence = so_far and by_itself and by_itself.gist == candidate.gist
            return not is_a_second_sentence
        if candidate.paraphrase and candidate.paraphrase.is_a_question:
            return False
        if so_far and so_far.candidate:
            return whole.text != so_far.text and type(candidate.meaning) is type(so_far.candidate.meaning)
        return True

    def _is_news(self, whole: Heard) -> bool:
        """To the table: other words than it was given, or an offer that has become a ruling, or the reverse."""
        given = self.first.given
        return not given or whole.text != given.text or bool(whole.question) != bool(given.question)
