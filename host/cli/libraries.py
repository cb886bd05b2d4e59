"""Finding out that a compiled library cannot run on this computer, and saying what would help."""

import signal
import subprocess
import sys

from host.errors import UserError

_COMPILED = ("numpy", "onnxruntime", "tokenizers", "soxr", "soundfile", "pywebrtc_audio")
_TRIAL = "import sys\nfor name in sys.argv[1:]: print(name, flush=True); __import__(name)"
_ILLEGAL_INSTRUCTION = (-signal.SIGILL, 0xC000001D)
_TYPED = "`tablehost play --text` plays by keyboard."


def require_libraries() -> None:
    """They are tried in another process, since one that was built for a newer processor kills the one that loads it."""
    trial = subprocess.run(
        [sys.executable, "-P", "-c", _TRIAL, *_COMPILED], stdin=subprocess.DEVNULL, capture_output=True, check=False
    )
    if trial.returncode:
        name = (trial.stdout.decode(errors="replace").split() or ["A library"])[-1]
        complaint = trial.stderr.decode(errors="replace")
        if trial.returncode in _ILLEGAL_INSTRUCTION or "baseline optimizations" in complaint:
            raise UserError(f"{name} needs a newer processor than this computer has. Use another computer; {_TYPED}")
        raise cannot_load(name, complaint.strip() or f"it ended with status {trial.returncode}")


def cannot_load(name: str, complaint: str) -> UserError:
    cure = "Reinstall Tablehost: delete .venv and run scripts/play, or use `pip install --force-reinstall`."
    if "DLL load failed" in complaint or "error 0x7e" in complaint:
        cure = "Install the Microsoft Visual C++ Redistributable, from https://aka.ms/vs/17/release/vc_redist.x64.exe"
    cause = "".join(complaint.strip().splitlines()[-1:]).rstrip(".")
    return UserError(f"{name} cannot be loaded ({cause}). {cure}")
