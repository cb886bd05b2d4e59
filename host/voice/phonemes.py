"""Piper's espeak-ng, in a process of its own, because it ends whichever process it fails in."""

import json
import subprocess
import sys
import threading
import weakref
from contextlib import suppress
from pathlib import Path

from host.errors import UserError


class Phonemiser:
    def __init__(self, voice_config: Path) -> None:
        command = [sys.executable, "-P", str(Path(__file__).with_name("phoneme_worker.py")), str(voice_config)]
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        self._lock = threading.Lock()
        weakref.finalize(self, _end, self._process)

    def __call__(self, text: str) -> list[list[str]]:
        """The phonemes of each sentence."""
        assert self._process.stdin and self._process.stdout
        complaint = b"it gave no reason"
        with self._lock:
            with suppress(OSError):  # If it has ended, its last words say why.
                self._process.stdin.write(json.dumps(text).encode() + b"\n")
                self._process.stdin.flush()
            for line in self._process.stdout:
                if line.startswith((b"[[", b"[]")):
                    sentences: list[list[str]] = json.loads(line)
                    return sentences
                complaint = line.strip() or complaint
        cause = complaint.decode(errors="replace").rstrip(".")
        raise UserError(f"espeak-ng has stopped ({cause}). Run `pip install --force-reinstall --no-deps piper-tts`.")


def _end(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    with suppress(OSError), process:
        pass
