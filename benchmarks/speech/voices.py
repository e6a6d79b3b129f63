"""Synthetic speakers, named as `engine:voice:pitch`."""

import io
import subprocess
from functools import cache

import numpy as np
import soundfile
import soxr
from huggingface_hub import hf_hub_download
from piper import PiperVoice

from assistant.speech.sound import RATE, Wave


def say(speaker: str, text: str) -> Wave:
    """The text at unit power, with no silence at either end."""
    engine, voice, pitch = speaker.split(":")
    wave, rate = {"piper": _piper, "flite": _flite, "espeak": _espeak}[engine](voice, text)
    # Playing a voice faster or slower moves its pitch and its formants, which makes another speaker of it.
    wave = soxr.resample(wave, rate * float(pitch), RATE)
    audible = np.flatnonzero(np.abs(wave) > 0.02 * np.abs(wave).max())
    wave = wave[audible[0] : audible[-1]]
    return np.asarray(wave / wave.std(), np.float32)


@cache
def _piper_voice(voice: str) -> PiperVoice:
    locale, name, quality = voice.split("-")
    stem = f"en/{locale}/{name}/{quality}/{voice}.onnx"
    model, configuration = (hf_hub_download("rhasspy/piper-voices", file) for file in (stem, f"{stem}.json"))
    return PiperVoice.load(model, configuration)


def _piper(voice: str, text: str) -> tuple[Wave, int]:
    sentences = list(_piper_voice(voice).synthesize(text))
    return np.concatenate([sentence.audio_float_array for sentence in sentences]), sentences[0].sample_rate


def _flite(voice: str, text: str) -> tuple[Wave, int]:
    quoted = text.replace("'", r"'\\\''")  # escaped once for ffmpeg's filter graph and once for the filter
    return _wave_from("ffmpeg", "-f", "lavfi", "-i", f"flite=text='{quoted}':voice={voice}", "-f", "wav", "-")


def _espeak(voice: str, text: str) -> tuple[Wave, int]:
    return _wave_from("espeak-ng", "-v", voice, "-s", "155", "--stdout", text)


def _wave_from(*command: str) -> tuple[Wave, int]:
    wav = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=True).stdout
    wave, rate = soundfile.read(io.BytesIO(wav), dtype="float32")
    return wave, rate
