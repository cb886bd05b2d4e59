"""A private PulseAudio server whose microphone hears its own speaker, and the real host playing in it."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter, deque
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from host.audio.samples import RATE

# Only a failing test waits this long.
PATIENCE = 90
PROGRAMS = ("pulseaudio", "pactl", "pacat", "parec")
_RAW = ("--raw", "--format=float32le", f"--rate={RATE}", "--channels=1")
_STEP = RATE // 100
AUDIBLE = 0.003
_QUIET_STEPS = 80
# Longer than the beat before a close verdict.
_SILENT_STEPS = 140
# Longer than the host holds an unfinished utterance, in case more of it is coming.
_HOLD_STEPS = 250
TABLEHOST = (sys.executable, "-c", "from host.cli.main import run; run()")


def available():
    return sys.platform == "linux" and all(map(shutil.which, PROGRAMS))


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what() if callable(what) else what}"
        time.sleep(0.01)
    return result


def private_sound(folder):
    """An environment whose only sound is a server in this folder. Until one runs there, it has no devices."""
    (folder / "alsa.conf").write_text("pcm.default { type pulse }\nctl.default { type pulse }\n")
    server = {"PULSE_SERVER": f"unix:{folder}/socket", "PULSE_SINK": "room", "PULSE_SOURCE": "room.monitor"}
    return {**os.environ, **server, "ALSA_CONFIG_PATH": str(folder / "alsa.conf"), "JACK_NO_START_SERVER": "1"}


class PulseRoom:
    """One null sink, `room`. Its monitor is the microphone, which hears the host and the players."""

    def __init__(self):
        # A socket's path must be short.
        self._folder = Path(tempfile.mkdtemp(prefix="pulse-"))
        self.environment = private_sound(self._folder)
        self._processes = []
        # The loudest sample in each 10 ms that the microphone has heard.
        self.levels = []
        # The same below 250 Hz, where a voice has its pitch and no cue sounds.
        self.low_levels = []
        self.start()

    def start(self):
        modules = [
            f"--load=module-native-protocol-unix socket={self._folder}/socket auth-anonymous=1",
            "--load=module-null-sink sink_name=room rate=48000 channels=1 norewinds=1",
        ]
        private = {"HOME": str(self._folder), "XDG_RUNTIME_DIR": str(self._folder), "PATH": os.environ["PATH"]}
        command = ["pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm", *modules]
        self._processes = [subprocess.Popen(command, env=private, stderr=subprocess.DEVNULL)]
        wait_until(lambda: b"room.monitor" in self._run("pactl", "list", "short", "sources").stdout, "PulseAudio")
        meter = subprocess.Popen(["parec", *_RAW, "--latency-msec=20"], env=self.environment, stdout=subprocess.PIPE)
        self._processes.append(meter)
        threading.Thread(target=self._meter, args=(meter.stdout,), daemon=True).start()

    def stop(self):
        """Both devices go away."""
        while self._processes:
            process = self._processes.pop()
            process.kill()
            process.wait()

    def close(self):
        self.stop()
        shutil.rmtree(self._folder, ignore_errors=True)

    def say(self, samples):
        self._run("pacat", *_RAW, "--latency-msec=100", data=samples.astype("<f4").tobytes()).check_returncode()

    def pactl(self, *arguments):
        done = self._run("pactl", *arguments)
        done.check_returncode()
        return done.stdout.decode().strip()

    def sounds_since(self, mark):
        """The steps of 10 ms with sound in them, since `mark = len(room.levels)`."""
        return mark + np.flatnonzero(np.array(self.levels[mark:]) > AUDIBLE)

    def _run(self, *command, data=None):
        return subprocess.run(command, input=data, env=self.environment, capture_output=True, timeout=PATIENCE)

    def _meter(self, stream):
        with stream:
            while len(data := stream.read(4 * _STEP)) == 4 * _STEP:
                samples = np.frombuffer(data, "<f4")
                self.low_levels.append(float(np.abs(np.fft.rfft(samples * np.hanning(_STEP))[1:3]).max()) * 4 / _STEP)
                self.levels.append(float(np.abs(samples).max()))


class Response(NamedTuple):
    state: dict
    lines: list
    # The utterance or typed line that it answers, if any.
    heard: str | None


class LiveHost:
    """`tablehost play ... --json`, with a terminal for a keyboard.

    An utterance may draw no response, or one for each of its parts, so responses are never paired off by counting.
    """

    def __init__(self, room, *arguments, prefix=()):
        self.room = room
        self.events = []
        self.complaints = deque()
        self._unread = deque()
        self._latest = None
        self._spoke_until = -_HOLD_STEPS
        self._keyboard, terminal = os.openpty()
        command = [*prefix, *TABLEHOST, "play", *map(str, arguments), "--json"]
        pipes = {"stdin": terminal, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        self.process = subprocess.Popen(
            command, env={**room.environment, "PYTHONFAULTHANDLER": "1"}, text=True, **pipes
        )
        os.close(terminal)
        self._readers = [
            threading.Thread(target=self._read, daemon=True),
            threading.Thread(target=self.complaints.extend, args=(self.process.stderr,), daemon=True),
        ]
        for reader in self._readers:
            reader.start()

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        # An abort prints what each thread was doing.
        self.process.send_signal(signal.SIGABRT if failure else signal.SIGKILL)
        self.wait()
        os.close(self._keyboard)
        print(self.transcript())

    def texts(self, event):
        return [found["text"] for found in self.events if found["event"] == event]

    def transcript(self):
        lines = [f"{found['event']}: {found['text']}" for found in self.events if "text" in found]
        return "\n".join([*lines, *map(str.rstrip, self.complaints)])

    def response(self):
        """The next state and the lines that came with it, without waiting for them to be spoken."""
        return self._next()[:2]

    def let_finish(self):
        """Until the room is silent, and the host is neither holding an utterance nor at work on another sentence."""
        working = deque(maxlen=_QUIET_STEPS)

        def finished():
            working.append(self._running_threads())
            busiest = max(Counter(thread for threads in working for thread in threads).values(), default=0)
            idle = len(working) == _QUIET_STEPS and busiest < _QUIET_STEPS / 2
            sounds, now = self.room.sounds_since(0), len(self.room.levels)
            return idle and len(sounds) and now > max(sounds[-1] + _SILENT_STEPS, self._spoke_until + _HOLD_STEPS)

        wait_until(finished, "the host to finish speaking")

    def listen(self):
        """The latest state, once the host has responded and finished speaking."""
        self.reply = self._next().lines
        return self._settled()

    def say(self, samples):
        """Say it once. Returns whether the host responded."""
        self._skip_unread()
        self.room.say(samples)
        self._spoke_until, deadline = len(self.room.levels), time.monotonic() + PATIENCE / 4
        wait_until(lambda: self._unread or time.monotonic() > deadline, "a response")
        return bool(self._unread)

    def tell(self, samples):
        """The state once the host has made all that it will of this."""
        self.reply = self._next().lines if self.say(samples) else []
        return self._settled()

    def type(self, line):
        """The next response is the one to this line."""
        self._skip_unread()
        os.write(self._keyboard, f"{line}\n".encode())
        while (response := self._next()).heard != line:
            pass
        self._unread.appendleft(response)

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        return self.wait()

    def wait(self):
        status = self.process.wait(PATIENCE)
        for reader in self._readers:
            reader.join()
        for pipe in (self.process.stdout, self.process.stderr):
            pipe.close()
        return status

    def _next(self):
        wait_until(lambda: self._unread or not self._readers[0].is_alive(), self.transcript)
        assert self._unread, self.transcript()
        self._latest = self._unread.popleft()
        return self._latest

    def _skip_unread(self):
        while self._unread:
            self._next()

    def _settled(self):
        self.let_finish()
        while self._unread:
            self._skip_unread()
            self.let_finish()
        return self._latest.state

    def _running_threads(self):
        """Besides the main one."""
        running = []
        for thread in Path(f"/proc/{self.process.pid}/task").glob("*"):
            with suppress(OSError):
                if thread.name != str(self.process.pid) and ") R " in (thread / "stat").read_text():
                    running.append(thread.name)
        return running

    def _read(self):
        heard, lines = None, []
        for event in map(json.loads, self.process.stdout):
            self.events.append({**event, "at": time.monotonic()})
            if event["event"] == "heard":
                # Lines before it, such as a reminder, came with no state.
                heard, lines = event["text"], []
            elif event["event"] == "say":
                lines.append(event["text"])
            elif event["event"] == "state":
                self._unread.append(Response(event, lines, heard))
                heard, lines = None, []
