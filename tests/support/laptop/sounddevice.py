"""A stand-in for sounddevice on macOS and Windows, as PortAudio's source describes them.

The devices that are plugged in are in the JSON file named by LAPTOP_DEVICES, and are listed only at start-up. A stream
whose device is unplugged stops calling back. Errors are printed to standard output, and closing can hang.
"""

import json
import os
import threading
import time
from pathlib import Path
from types import SimpleNamespace

default = SimpleNamespace(device=[-1, -1])
streams = []
may_close, closing = threading.Event(), threading.Event()
may_close.set()
_devices = []


class PortAudioError(Exception):
    pass


def _plugged_in():
    return json.loads(Path(os.environ["LAPTOP_DEVICES"]).read_bytes())


def _initialize():
    os.write(1, b"||PaMacCore (AUHAL)|| Error on line 2523: err='-50'\n")
    _devices[:] = [{**device, "index": index} for index, device in enumerate(_plugged_in())]
    default.device = [
        next((device["index"] for device in _devices if device[f"max_{side}_channels"]), -1)
        for side in ("input", "output")
    ]


def _terminate():
    assert not streams, "PortAudio was restarted under an open stream"


def _exit_handler():
    pass


def query_devices(index=None):
    return list(_devices) if index is None else _devices[index]


class InputStream:
    def __init__(self, device, samplerate, channels, blocksize, latency, callback):
        self.name, self._shape, self._callback = _devices[device]["name"], (blocksize, channels), callback
        self._seconds = blocksize / samplerate
        if not any(each["name"] == self.name and not each.get("busy") for each in _plugged_in()):
            raise PortAudioError("Device unavailable")

    def start(self):
        streams.append(self)
        threading.Thread(target=self._run, daemon=True).start()

    def close(self):
        closing.set()
        may_close.wait()
        if self in streams:
            streams.remove(self)

    def _run(self):
        import numpy as np

        status = SimpleNamespace(input_overflow=False, output_underflow=False)
        while self in streams and any(device["name"] == self.name for device in _plugged_in()):
            self._callback(np.full(self._shape, 0.1, np.float32), self._shape[0], None, status)
            time.sleep(self._seconds)


OutputStream = InputStream
_initialize()
