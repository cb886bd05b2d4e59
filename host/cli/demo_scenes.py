"""The demo's players, who speak into a simulated room where the real host listens."""

import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import soxr

from host.audio.card import Block
from host.audio.room import AtOnce, Room
from host.audio.samples import RATE, Samples
from host.hearing.engines import open_recogniser, open_voice
from host.packs.library import load_library
from host.session.request import Request
from host.settings import Settings, default_settings
from host.table.live.simulated import Simulation
from host.table.table import Table
from host.voice.voices import Voice

# Setup fetches one voice, so each player is that voice at another pitch.
_PITCHES = {"Ann": 1.1, "Ben": 0.88, "Cy": 0.94}
_PLAYER_VOLUME = 0.6
_SEED = 1
_MOST_ROLLS = 6
_COUNTRIES = ("France", "Brazil", "New Zealand", "Japan", "Portugal", "Mexico")


@dataclass(frozen=True)
class Stretch:
    """Part of one game: its sound, and the transcript's lines with their times."""

    samples: Samples
    lines: list[tuple[float, str]]


class _TapedRoom(Room):
    def __init__(self) -> None:
        # The host's voice comes back into its microphone 50 ms later.
        super().__init__(np.pad(np.ones(1, np.float32), (RATE // 20, 0)))
        self.tape: list[Samples] = []

    def read(self) -> Block:
        block = super().read()
        self.tape.append(block.heard)
        return block


class _Players:
    """A Watcher that takes part."""

    simulation: Simulation

    def __init__(self, voice: Voice, room: Room) -> None:
        self._voice, self._room = voice, room
        self.state: dict[str, Any] = {}
        self.lines: list[tuple[float, str]] = []

    def heard(self, text: str) -> None:
        self.note("", f"(heard: {text})")

    def said(self, text: str) -> None:
        self.note("Host:", text)

    def showed(self, state: dict[str, Any], scene: dict[str, Any]) -> None:
        self.state = state

    def speaking(self, sentence: str | None) -> None:
        pass

    def listening(self, on: bool) -> None:
        pass

    def note(self, who: str, text: str) -> None:
        self.lines.append((self._room.now, f"{who:<6}{text}"))

    def begin(self, text: str, name: str | None = None) -> None:
        name = name or self.state["turn"] or "Ann"
        sound = self._voice.render(text, 1 / _PITCHES[name])
        self.note(f"{name}:", text)
        self.simulation.say(soxr.resample(sound.samples, sound.rate * _PITCHES[name], RATE) * _PLAYER_VOLUME)

    def say(self, text: str, name: str | None = None) -> None:
        self.begin(text, name)
        self.simulation.let_host_finish()


def _in_or_out(players: _Players) -> None:
    for call in ("{}, in.", "I'll say {} is out.", "{} is in."):
        players.say(call.format(players.state["cards"][0]))
        if players.state["expects"][0] == "yes":
            players.say("Yes.")
    players.say("Could you pass the crisps?", "Ben")
    players.say("What's the score?", "Cy")


def _spit_it_out(players: _Players) -> None:
    players.say("Let's go!")
    for turn, country in enumerate(_COUNTRIES):
        players.begin(f"{country}.", ("Ann", "Ben")[turn % 2])
        players.simulation.wait(0.9)
    while players.state["running"]:
        players.simulation.wait(0.1)
    players.simulation.let_host_finish()
    if players.state["phase"] == "review":
        players.say("All of them.", "Cy")


def _pass_out(players: _Players) -> None:
    for _ in range(_MOST_ROLLS):
        players.say("Roll the dice.")
        if players.state["twister"]:
            players.say(players.state["twister"])
            return


def _scores(players: _Players) -> None:
    players.say("Five points to Ann.", "Ben")
    players.say("Ben gets twenty-three.", "Ann")
    players.say("Ann had two slices.", "Ben")
    players.say("Who's winning?", "Ann")


_SCENES = (
    ("In or Out", Request("in-or-out", ("Ann", "Ben", "Cy")), _in_or_out),
    ("Spit It Out", Request("spit-it-out", (), (("Ann", "Ben"), ("Cy", "Di")), "countries"), _spit_it_out),
    ("Pass-Out", Request("pass-out", ("Ann", "Ben")), _pass_out),
    ("Keeping score", Request("scores", ("Ann", "Ben")), _scores),
)


def stretches(own: Settings, warn: Callable[[str], None]) -> Iterator[Stretch]:
    """With the user's recogniser and voice, but none of their rules, saves or memory."""
    recogniser, voice = open_recogniser(own), open_voice(own, warn)
    settings = default_settings(voice=own.voice.model_dump(), spit_it_out={"seconds": 12})
    library = load_library([], warn)
    for title, request, play in _SCENES:
        room = _TapedRoom()
        players = _Players(voice, room)
        players.note("", f"== {title} ==")
        with tempfile.TemporaryDirectory() as home:
            table = Table(request, settings, library, Path(home), [players], warn, _SEED)
            players.simulation = Simulation(table, settings, room, recogniser, voice, warn, AtOnce())
            players.simulation.let_host_finish()
            play(players)
        yield Stretch(np.concatenate(room.tape).clip(-1, 1), players.lines)
