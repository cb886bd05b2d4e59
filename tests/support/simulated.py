"""The real table, recogniser and voice, in a simulated room."""

from concurrent.futures import Executor, Future
from functools import cache

from host.audio.mixer import ALL, SPEECH
from host.audio.samples import RATE
from host.packs.library import load_library
from host.paths import home_folder
from host.session.request import Request
from host.settings import default_settings
from host.table.live.simulated import Simulation
from host.table.table import Table
from tests.support import packs
from tests.support.rooms import NoisyRoom, across_the_table
from tests.support.speech import JOHN, say, steady_voice

INS = ["Berlin", "Dublin", "Madrid", "Lisbon", "Vienna", "Warsaw"]
OUTS = ["Sydney", "Chicago", "Toronto", "Barcelona", "Istanbul", "Geneva"]
IN_OR_OUT = Request("in-or-out", ("Ann", "Ben", "Cy"))
COUNTRIES = Request("spit-it-out", (), (("Ann", "Ben"), ("Cy", "Di")), "countries")


def capitals_pack(folder):
    return packs.write(folder / "capitals.toml", packs.category(title="Capital cities", in_=INS, out=OUTS))


class HostVoice:
    """The same for a line every time, and so rendered once for all the tests."""

    @staticmethod
    @cache
    def render(text, speed=1.0):
        return steady_voice(default_settings().voice.name).render(text, speed)


class Slow(Executor):
    """A worker on which each utterance takes this long to recognise, by the room's clock."""

    def __init__(self, room, seconds):
        self._room, self._seconds, self._free = room, seconds, 0.0

    def submit(self, function, /, *arguments):
        future = Future()
        future.set_result(result := function(*arguments))
        ready = self._free = max(self._free, self._room.now) + (self._seconds if getattr(result, "heard", None) else 0)
        future.done = lambda: self._room.now >= ready
        return future


class Sitting(Simulation):
    """Also a Watcher, and keeps when the speaker sounded. Its cards are capitals, unless they are `built_in`."""

    def __init__(self, recogniser, request=IN_OR_OUT, room=None, thinking=0.0, built_in=False, seed=1, **sections):
        room = room or NoisyRoom(0.08)
        self.heard_texts, self.lines, self.warnings, self.state, self.is_listening = [], [], [], {}, False
        # The times of blocks that held the host's speech, and of those that held a cue.
        self.speech_times, self.cue_times = [], []
        self._pull, room.mixer.pull = room.mixer.pull, self._noting_pull
        self.peak = 0.0
        settings, warn = default_settings(**sections), self.warnings.append
        library = load_library([] if built_in else [capitals_pack(home_folder().parent)], warn)
        self.table = Table(request, settings, library, home_folder(), [self], warn, seed=seed)
        super().__init__(self.table, settings, room, recogniser, HostVoice(), warn, Slow(room, thinking))

    def heard(self, text):
        self.heard_texts.append(text)
        print(f"{self.table.now:6.2f} heard: {text}")

    def said(self, text):
        self.lines.append(text)
        print(f"{self.table.now:6.2f} said: {text}")

    def showed(self, state, scene):
        self.state, self.scene = state, scene

    def speaking(self, sentence):
        pass

    def listening(self, on):
        self.is_listening = on

    @property
    def calls(self):
        """Each card that has been turned over, and the side that was called for it."""
        turned = [card for card in self.scene["cards"] if "in" in card]
        return {card["name"]: "in" if card["in"] == card["right"] else "out" for card in turned}

    def speak(self, text, voice=JOHN):
        """Returns at the end of the words, with the room still ringing."""
        words = say(text, voice)
        self.room.say(across_the_table(words))
        self.wait(len(words) / RATE)

    def exchange(self, text, voice=JOHN):
        self.speak(text, voice)
        self.let_host_finish()

    def _noting_pull(self, count):
        played = self._pull(count)
        self.peak = max(self.peak, abs(played).max())
        if played[:, SPEECH].any():
            self.speech_times.append(self.room.now)
        if (played[:, ALL] != played[:, SPEECH]).any():
            self.cue_times.append(self.room.now)
        return played
