"""A real table behind the real server, and a real browser to look at it."""

import contextlib
import queue
import re
import shutil
import sys
import threading
import time

import pytest

from host.packs.library import load_library
from host.paths import home_folder
from host.screen.server import serving
from host.session.request import Request
from host.settings import default_settings
from host.table.table import Piped, Table
from host.table.typed import play_typed
from tests.support.table import built_in

SIZES = {
    "tv": {"viewport": {"width": 1920, "height": 1080}},
    "small-tv": {"viewport": {"width": 1280, "height": 720}},
    "phone": {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True},
}
PATIENCE_SECONDS = 30


def until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return result


def link_in(messages):
    return re.search(r"http://127\.0\.0\.1:\S+", messages)[0]


class Hosting:
    """As `tablehost play --text --screen` with piped input: the clock moves only on /wait."""

    def __init__(self, game=None, players="", *, teams="", start_with=None, pack=None, port=0, seed=1, **settings):
        names = tuple(players.split(",")) if players else ()
        sides = tuple(tuple(team.split(",")) for team in teams.split("/")) if teams else ()
        library = built_in()
        if pack:
            path = home_folder().parent / "pack.toml"
            path.write_text(pack, encoding="utf-8")
            library = load_library([path], print)
        chosen, request = default_settings(**settings), Request(game, names, sides, start_with)
        self.lines, self.utterances, self.states, warnings = [], [], [], []
        self._inbox, ended = queue.Queue(), threading.Event()
        with contextlib.ExitStack() as stack:
            self.feed = stack.enter_context(serving(port, chosen.screen.home_network, self._inbox, warnings.append))
            self.table = Table(request, chosen, library, home_folder(), [self.feed, self], warnings.append, seed)
            game = threading.Thread(
                target=play_typed, args=(self.table, self._inbox, ended.is_set, print, False), daemon=True
            )
            game.start()
            stack.callback(game.join)
            stack.callback(ended.set)
            until(lambda: self.states)
            self.close = stack.pop_all().close
        self.link = link_in(warnings[0])

    def say(self, *lines):
        """As if spoken at the table."""
        for line in lines:
            with self.replying():
                self._inbox.put(Piped(line))

    @contextlib.contextmanager
    def replying(self, times=1):
        wanted = len(self.states) + times
        yield
        until(lambda: len(self.states) >= wanted)

    def __getitem__(self, field):
        return self.states[-1][field]

    @property
    def state(self):
        """The rules' own state, which knows the answers."""
        return self.table.evening.match.state

    def call(self, right=True):
        card = self.state.cards[0]
        self.say(f"{card.name}, {'in' if card.is_in == right else 'out'}")

    def heard(self, text):
        self.utterances.append(text)

    def said(self, text):
        self.lines.append(text)

    def showed(self, state, scene):
        self.states.append(state)

    def speaking(self, sentence):
        pass

    def listening(self, on):
        pass


def launch_chromium(playwright):
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome", "chrome"))), None)
    if not found:
        give_up = pytest.fail if sys.platform == "linux" else pytest.skip
        give_up("The screen's tests need Chromium on PATH.")
    flags = [
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--no-proxy-server",
    ]
    return playwright.chromium.launch(executable_path=found, args=flags)
