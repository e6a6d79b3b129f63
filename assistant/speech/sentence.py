"""A spoken sentence that may yet go on, or be shown up as talk by what follows it."""

from dataclasses import dataclass

from assistant.speech.candidates import Candidate
from assistant.speech.decoys import decoys
from assistant.speech.judge import Heard
from assistant.speech.pitch import is_another_voice
from assistant.speech.utterance import Utterance


@dataclass(frozen=True)
class SpokenSentence:
    """The latest speech, in however many pieces it came."""

    utterance: Utterance
    began: float
    ended: float
    held: Heard | None = None  # what waits to be passed on
    given: Heard | None = None  # what has been passed on of it
    is_unfinished: bool = False

    @property
    def so_far(self) -> Heard | None:
        """What it has been taken for, unless that is talk."""
        return self.held or self.given

    @property
    def is_piecemeal(self) -> bool:
        """More is likely, even after a long pause."""
        candidate = self._held_candidate
        return bool(candidate and (candidate.is_a_list or (candidate.wants and not candidate.tail)))

    @property
    def is_slight(self) -> bool:
        """It counts only if it stands alone."""
        return bool(self._held_candidate and self._held_candidate.is_slight)

    @property
    def must_wait(self) -> bool:
        may_be_an_echo = bool(self._held_candidate and self._held_candidate.may_be_an_echo)
        return self.is_piecemeal or self.is_slight or may_be_an_echo

    def leads_into(self, later: Utterance) -> bool:
        """As "you could ..." does."""
        return not self.given and self.utterance.ends_with(decoys("lead_ins")) and self.is_the_voice_of(later)

    def is_undone_by(self, later: Utterance) -> bool:
        """As it is by "... would be daft"."""
        if self.is_slight:  # too short to tell whose voice it was
            return True
        is_a_retort = later.opens_with(decoys("retorts")) and self.is_the_voice_of(later)
        return is_a_retort or later.opens_with(decoys("remarks"))

    def is_the_voice_of(self, later: Utterance) -> bool:
        return not is_another_voice(self.utterance.pcm, later.pcm)

    @property
    def _held_candidate(self) -> Candidate | None:
        return self.held.candidate if self.held else None
