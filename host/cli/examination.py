"""The checks that `tablehost doctor` makes. One that fails never stops the others."""

import os
import sys
import tempfile
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from pathlib import Path

from host.audio.checkup import ECHO_LINE, PLAYER_LINE, Checkup
from host.audio.choosing import Direction, choose
from host.audio.devices import Devices, try_microphone
from host.audio.finding import Finding
from host.audio.listing import Lister
from host.audio.problems import NoMicrophone, NoSpeaker
from host.audio.samples import Sound
from host.cli.awake import staying_awake
from host.errors import UserError
from host.hearing.engines import open_recogniser, open_voice
from host.hearing.recogniser import Recogniser
from host.hearing.speed import WORD, recommendation, seconds_to_hear
from host.judging.heard import Expected
from host.models.catalogue import missing_models
from host.packs.library import load_library
from host.paths import home_folder, models_folder
from host.settings import Settings, default_settings, load_settings

_NO_DEVICE = {
    "input": "Plug a microphone in. Until then, `tablehost play --text` plays by keyboard.",
    "output": "Plug a speaker in. Until then, the host's lines are only printed.",
}


def examine(config: Path | None, tell: Callable[[str], None]) -> Iterator[Finding]:
    yield _folder()
    settings = yield from _settings(config)
    yield from _packs()
    recogniser = yield from _models(settings)
    line, word = yield from _voice(settings)
    yield _speed(settings, recogniser, word)
    yield _sleep()
    microphone = yield from _devices("Microphone", "input", settings.audio.microphone, tell)
    speaker = yield from _devices("Speaker", "output", settings.audio.speaker, tell)
    if microphone:
        yield from _room(settings, line if speaker else None, recogniser, tell)
    else:
        yield Finding("Room", "noise, echo and level cannot be checked without a microphone", checked=False)


def _folder() -> Finding:
    home = home_folder()
    try:
        home.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=home, buffering=0) as file:
            file.write(b"check")
    except OSError as error:
        fix = "Games cannot be saved. Make room or allow writing there, or name another folder in TABLEHOST_HOME."
        return Finding("Folder", f"{home} cannot be written to: {error.strerror}", fix)
    return Finding("Folder", f"{home} holds your saves, config.toml and packs")


def _settings(config: Path | None) -> Generator[Finding, None, Settings]:
    try:
        settings = load_settings(config)
    except UserError as error:
        yield Finding("Settings", str(error), "Correct or remove that. The checks below use the defaults.")
        return default_settings()
    files = [str(path) for path in (home_folder() / "config.toml", config) if path and path.exists()]
    yield Finding("Settings", ", then ".join(["the defaults", *files]))
    return settings


def _packs() -> Iterator[Finding]:
    warnings: list[str] = []
    try:
        library = load_library([], warnings.append)
        counts = len(library.categories), len(library.challenges), len(library.twisters), len(library.cards)
        yield Finding("Packs", "{} categories, {} challenges, {} twisters and {} cards".format(*counts))
    except UserError as error:
        warnings.append(str(error))
    for warning in warnings:
        yield Finding("Packs", warning, "`tablehost packs check FILE` lists every problem in a pack.")


def _models(settings: Settings) -> Generator[Finding, None, Recogniser | None]:
    folder = models_folder(settings.models.folder)
    try:
        if missing := ", ".join(model.name for model in missing_models(settings)):
            yield Finding("Models", f"{missing}: not in {folder}", "Run `tablehost setup`.")
            return None
        recogniser = open_recogniser(settings)
    except UserError as error:
        yield Finding("Models", str(error), "Correct the setting, then run `tablehost setup`.")
        return None
    yield Finding("Models", f"ready, in {folder}")
    return recogniser


def _voice(settings: Settings) -> Generator[Finding, None, tuple[Sound | None, Sound | None]]:
    warnings: list[str] = []
    line = word = None
    try:
        voice = open_voice(settings, warnings.append)
        line, word = voice.render(ECHO_LINE), voice.render(f"{WORD}.")
    except UserError as error:
        warnings.append(str(error))
    if warnings:
        yield Finding("Voice", " ".join(warnings), "Check the [voice] settings, then run `tablehost setup`.")
    else:
        yield Finding("Voice", settings.voice.name if settings.voice.engine == "piper" else "this computer's own")
    return line, word


def _speed(settings: Settings, recogniser: Recogniser | None, word: Sound | None) -> Finding:
    if not (recogniser and word):
        return Finding("Speed", "cannot be measured without the models and a voice", checked=False)
    seconds = seconds_to_hear(recogniser, word)
    fix = recommendation(seconds, settings.hearing, os.cpu_count() or 1)
    return Finding("Speed", f"hearing a word takes {seconds:.2f} s", fix)


def _sleep() -> Finding:
    with staying_awake(display=False) as agreed:
        if agreed:
            return Finding("Sleep", "is put off during a game")
    return Finding("Sleep", "cannot be put off here. If this computer sleeps when idle, turn that off", checked=False)


def _devices(
    topic: str, direction: Direction, name: str, tell: Callable[[str], None]
) -> Generator[Finding, None, bool]:
    try:
        devices = Lister().known()[direction]
    except NoMicrophone as problem:
        fix = "Install it." if sys.platform == "linux" else "Run `pip install --force-reinstall sounddevice`."
        yield Finding(topic, str(problem), fix)
        return False
    try:
        chosen = choose(devices, name, direction)
    except (NoMicrophone, NoSpeaker) as problem:
        yield Finding(topic, str(problem), _NO_DEVICE[direction])
        return False
    except UserError as error:
        yield Finding(topic, f"{name!r} was not found", str(error))
        return False
    yield Finding(topic, chosen.name)
    if others := dict.fromkeys(repr(device.name) for device in devices if device.name != chosen.name):
        tell(f"audio.{topic.lower()} could also name: {', '.join(others)}")
    return True


def _room(
    settings: Settings, line: Sound | None, recogniser: Recogniser | None, tell: Callable[[str], None]
) -> Iterator[Finding]:
    warnings: list[str] = []
    audio = settings.audio if line else settings.audio.model_copy(update={"speaker": ""})
    try:
        try_microphone(audio.microphone)
    except NoMicrophone as problem:
        yield Finding("Microphone", str(problem), "Close other programs that use it, or set audio.microphone.")
        return
    with closing(Devices(audio, warnings.append)) as card:
        checkup = Checkup(card)
        tell("Stay quiet for a few seconds.")
        yield checkup.noise()
        if line and card.has_speaker:
            yield checkup.echo(line, settings.voice.volume)
        elif line:
            yield Finding("Speaker", " ".join(warnings), "Close other programs that use it, or set audio.speaker.")
        else:
            yield Finding("Echo", "cannot be checked without a voice and a speaker", checked=False)
        tell(f'Now, from your seat, say: "{PLAYER_LINE}"')
        yield checkup.level()
    if checkup.player and recogniser:
        heard = recogniser.hear(checkup.player.samples, 0.0, Expected(choices=((PLAYER_LINE,),)))
        fix = "" if heard.matched else "If you said the sentence above, move the microphone closer and try again."
        yield Finding("Hearing", f'heard "{heard.text}"', fix)
