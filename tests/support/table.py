"""A table played by typed lines, in this process."""

from functools import cache
from pathlib import Path

from host.cues import Cue
from host.judging.heard import Heard
from host.packs.library import load_library
from host.paths import home_folder
from host.session.request import Request
from host.settings import default_settings
from host.table.table import Piped, Table


@cache
def built_in():
    return load_library([], print)


@cache
def pack_library(path):
    return load_library([path], print)


class Playing:
    """`say` returns what the host said in reply, as one string."""

    _last = None

    def __init__(
        self,
        game=None,
        players="",
        *,
        teams="",
        start_with=None,
        resume=False,
        seed=1,
        pack=None,
        beside=False,
        **settings,
    ):
        """The host before it lets go of its save, as if killed, unless this one plays `beside` it."""
        if Playing._last and not beside:
            Playing._last.table.evening.close()
        names = tuple(players.split(",")) if players else ()
        sides = tuple(tuple(team.split(",")) for team in teams.split("/")) if teams else ()
        self.lines, self.warnings, self.states, self.cues = [], [], [], []
        library = built_in()
        if isinstance(pack, Path):
            library = pack_library(pack)
        elif pack:
            path = home_folder().parent / "pack.toml"
            path.write_text(pack, encoding="utf-8")
            library = load_library([path], print)
        request = Request(game, names, sides, start_with, resume)
        self.table = Table(
            request, default_settings(**settings), library, home_folder(), [self], self.warnings.append, seed
        )
        Playing._last = self
        self.reply = self._reply(self.table.start())

    def say(self, *lines):
        self.reply = " ".join(filter(None, (self._reply(self.table.type(Piped(line))) for line in lines)))
        return self.reply

    def type(self, line):
        """As at a terminal, where `say` is as if overheard."""
        return self._reply(self.table.type(line))

    def weigh(self, text):
        return self.table.weigh(Heard(text, self.table.now, self.table.now))

    def hear(self, text, **fields):
        now = self.table.now
        self.reply = self._reply(self.table.hear(Heard(text, **{"start": now, "end": now, **fields})))
        return self.reply

    def wait(self, seconds):
        self.reply = self._reply(self.table.wait(seconds))
        return self.reply

    def tick(self, now, settled, busy=False):
        return self._reply(self.table.tick(now, settled, busy))

    def _reply(self, response):
        self.cues = [sound for sound in response.sounds if isinstance(sound, Cue)]
        return " ".join(sound.text for sound in response.sounds if not isinstance(sound, Cue))

    def __getitem__(self, field):
        return self.states[-1][field]

    @property
    def state(self):
        """The rules' own state, which knows the answers."""
        return self.table.evening.match.state

    def heard(self, text):
        pass

    def said(self, text):
        self.lines.append(text)

    def showed(self, state, scene):
        self.states.append(state)
        self.scene = scene

    def speaking(self, sentence):
        pass

    def listening(self, on):
        pass
