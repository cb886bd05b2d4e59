"""Opening the recogniser and the voice that the settings choose, from disk alone."""

from collections.abc import Callable
from pathlib import Path

from host.hearing.recogniser import Recogniser
from host.models.catalogue import LETTERS, catalogue, installed_folder, voice_model, vosk_folder, whisper_models
from host.settings import Settings
from host.voice.voices import FallbackVoice, PiperVoice, SystemVoice, Voice


def open_recogniser(settings: Settings) -> Recogniser:
    if settings.hearing.engine == "vosk":
        from host.hearing.vosk.recogniser import VoskRecogniser

        return VoskRecogniser(vosk_folder(settings))

    from host.hearing.whisper.recogniser import WhisperRecogniser

    main, *larger = (installed_folder(model, settings) for model in whisper_models(settings))
    second_look: Path | None = larger[0] if larger else None
    letters = installed_folder(catalogue()[LETTERS], settings)
    return WhisperRecogniser(main, second_look, settings.hearing.threads, letters)


def open_voice(settings: Settings, warn: Callable[[str], None]) -> Voice:
    if settings.voice.engine == "system":
        return SystemVoice()
    model = voice_model(settings.voice.name)
    return FallbackVoice(lambda: PiperVoice(installed_folder(model, settings), settings.hearing.threads), warn)
