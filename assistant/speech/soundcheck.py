"""Trying a microphone, a voice and a name, and finding what is wrong with them."""

from collections.abc import Iterable
from itertools import islice

import numpy as np

from assistant.language.words import keys
from assistant.speech.pauses import Segmenter
from assistant.speech.recogniser import Recogniser
from assistant.speech.sound import FRAME_S, to_wave
from assistant.speech.utterance import Utterance

_PATIENCE_S = 8.0
_CLIPPED_SHARE = 0.002
_CLOSE = 3.0  # a name alone has no sentence around it to make it likelier than a common word


def room_fault(frames: Iterable[bytes]) -> str | None:
    if not any(b"".join(islice(frames, round(1 / FRAME_S)))):
        return "The microphone sends only silence. Unmute it, and check that the terminal is allowed to use it."
    return None


class SoundCheck:
    def __init__(self, frames: Iterable[bytes], recogniser: Recogniser) -> None:
        self._frames = iter(frames)
        self._recogniser = recogniser
        self._segmenter = Segmenter()

    def next_utterance(self) -> Utterance | None:
        pcm = b""
        for frame in islice(self._frames, round(_PATIENCE_S / FRAME_S)):
            for piece in self._segmenter.push(frame):
                if isinstance(piece, bytes):
                    pcm += piece
                elif not piece.is_handover:
                    return Utterance(pcm, self._recogniser.decoder.decode(pcm), piece.is_faint)
        return None

    def phrase_fault(self, utterance: Utterance, phrase: str) -> str | None:
        if np.mean(np.abs(to_wave(utterance.pcm)) > 0.98) > _CLIPPED_SHARE:
            return "Your voice overloads the microphone. Turn the input down."
        if utterance.is_faint:
            return "Your voice barely stands out from the room. Move the microphone nearer, or use --push-to-talk."
        heard = self._recogniser.judge(utterance, None)
        if not heard or heard.text != phrase:
            return "That was not understood. Move the microphone nearer, and speak at an even pace."
        return None

    def name_fault(self, utterance: Utterance, name: str) -> str | None:
        index = self._recogniser.cast.index("cast")
        close = [guess for guess in utterance.guesses if guess.score >= utterance.guesses[0].score - _CLOSE]
        found = (index.find(keys(self._recogniser.lexicon.restore(guess).text)) for guess in close)
        meant = next(filter(None, found), ())
        if meant == (name,):
            return None
        return f"That was taken for {' or '.join(meant)}." if meant else "That was not heard as a name."
