import io

import numpy as np
import pytest
import soundfile

from assistant.errors import UserError
from assistant.speech.recording import Recording, piped
from assistant.speech.sound import RATE, to_wave


def through_a_pipe(content):
    return b"".join(piped(io.BufferedReader(io.BytesIO(content))))


def encoded(wave, rate, **options):
    soundfile.write(file := io.BytesIO(), wave, rate, **options)
    return file.getvalue()


@pytest.fixture
def uneven_mp3():
    """Loud noise and then a plain tone, so that its frames differ in size."""
    noise = np.random.default_rng(1).uniform(-0.5, 0.5, RATE)
    tone = 0.3 * np.sin(2 * np.pi * 440 * np.arange(20 * RATE) / RATE)
    return encoded(np.concatenate([noise, tone]), RATE, format="MP3", bitrate_mode="VARIABLE", compression_level=0.5)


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
    assert through_a_pipe(sound) == sound


def test_a_variable_bitrate_mp3_gives_the_samples_that_it_holds(tmp_path, uneven_mp3):
    (path := tmp_path / "uneven.mp3").write_bytes(uneven_mp3)
    whole, _ = soundfile.read(path, dtype="float32")
    assert np.abs(to_wave(b"".join(Recording(path))) - whole.clip(-1, 1)).max() < 0.001


def test_an_mp3_that_cannot_be_read_to_its_end_says_so(tmp_path, uneven_mp3):
    (path := tmp_path / "bare.mp3").write_bytes(uneven_mp3[uneven_mp3.index(uneven_mp3[:2], 100) :])  # no header frame
    with pytest.raises(UserError, match="does not say how long it is"):
        list(Recording(path))


@pytest.mark.parametrize("rate", [8_000, 16_000, 44_100])
def test_a_piped_wav_is_converted_whatever_length_its_header_gives(rate):
    tone = 0.5 * np.sin(2 * np.pi * 440 * np.arange(rate) / rate)
    content = encoded(np.stack([tone, tone], axis=1), rate, format="WAV")
    wave = to_wave(through_a_pipe(content[:40] + bytes(4) + content[44:]))
    assert len(wave) == RATE
    assert np.abs(np.fft.rfft(wave)).argmax() == 440


@pytest.mark.parametrize(("kind", "subtype"), [("WAV", "FLOAT"), ("WAV", "PCM_24"), ("FLAC", None), ("OGG", None)])
def test_other_piped_files_are_refused_and_not_taken_for_noise(kind, subtype):
    with pytest.raises(UserError, match="the file's name"):
        through_a_pipe(encoded(np.zeros(RATE), RATE, format=kind, subtype=subtype))
