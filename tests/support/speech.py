"""Synthetic players. A line sounds the same every time, so tests of hearing are repeatable."""

import io
import subprocess
from functools import cache

import numpy as np
import soundfile
import soxr

from host.audio.samples import RATE, Sound
from host.models.catalogue import is_installed, model_folder, voice_model
from host.models.fetching import fetch
from host.settings import default_settings
from host.voice.voices import PiperVoice

JOHN, CORI, LINDA = PLAYERS = ("en_US-john-medium", "en_GB-cori-high", "en_US-ljspeech-medium")
# Another engine, and far less like a person.
ESPEAK_US, ESPEAK_GB = ESPEAK = ("en-us", "en-gb+f3")
LEVEL = 0.05


@cache
def steady_voice(name):
    model = voice_model(name)
    folder = model_folder(model, default_settings())
    if not is_installed(model, folder):
        fetch(model, folder)
    return PiperVoice(folder, steady=True)


def _espeak(text, voice, speed):
    command = ["espeak-ng", "-v", voice, "-s", str(round(160 * speed)), "--stdout"]
    wav = subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout
    samples, rate = soundfile.read(io.BytesIO(wav), dtype="float32")
    return Sound(np.trim_zeros(samples), rate)


@cache
def _rendered(text, voice, speed):
    sound = _espeak(text, voice, speed) if voice in ESPEAK else steady_voice(voice).render(text, speed)
    samples = soxr.resample(sound.samples, sound.rate, RATE)
    return (samples * (LEVEL / np.sqrt(np.mean(samples**2)))).astype(np.float32)


def say(text, voice=JOHN, speed=1.0):
    """16 kHz samples at an RMS of 0.05, with no silence around them. LINDA is also the host's default voice."""
    return _rendered(text, voice, speed).copy()


def silence(seconds):
    return np.zeros(round(seconds * RATE), np.float32)


def padded(samples, seconds=0.2):
    return np.concatenate([silence(seconds), samples, silence(seconds)])
