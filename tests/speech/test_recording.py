import io

import numpy as np
import pytest
import soundfile

from assistant.errors import UserError
from assistant.speech.recording import Recording, piped
from assistant.speech.sound import RATE, to_wave


@pytest.mark.parametrize("rate", [8_000, 22_050, 48_000])
def test_any_rate_comes_out_at_ours_with_its_pitch_and_length(tmp_path, rate):
    tone = 0.5 * np.sin(2 * np.pi * 440 * np.arange(rate) / rate)
    soundfile.write(tmp_path / "tone.wav", np.stack([tone, np.zeros(rate)], axis=1), rate)
    wave = to_wave(b"".join(Recording(tmp_path / "tone.wav")))
    assert len(wave) == RATE
    assert np.abs(np.fft.rfft(wave)).argmax() == 440


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(UserError, match="no sound file"):
        Recording(tmp_path / "absent.wav")


def test_a_file_that_is_not_sound_gets_the_formats_that_are(tmp_path):
    (tmp_path / "notes.wav").write_text("not sound")
    with pytest.raises(UserError, match="WAV, FLAC, Ogg or MP3"):
        Recording(tmp_path / "notes.wav")


def test_a_pipe_is_read_to_its_end():
    sound = bytes(range(256)) * 100
    assert b"".join(piped(io.BytesIO(sound))) == sound
