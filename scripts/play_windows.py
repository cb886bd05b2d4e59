"""What scripts/play does, for Windows. Run by play.cmd, with any Python. Arguments go to `tablehost play`."""

import argparse
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(*command: object) -> None:
    """Everything but the game writes to standard error, which leaves standard output to --json."""
    if status := subprocess.call([*map(str, command)], stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(status)


def install() -> None:
    stamp, project = VENV / "installed-play", (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == project:
        return
    if not PYTHON.exists():
        if sys.version_info < (3, 11) or sys.maxsize < 2**32:
            sys.exit("Tablehost needs a 64-bit Python, 3.11 or newer: https://www.python.org/downloads/")
        run(sys.executable, "-m", "venv", VENV)
    print("Installing Tablehost into .venv. The first time takes a few minutes.", file=sys.stderr, flush=True)
    run(PYTHON, "-m", "pip", "install", "--quiet", "--editable", ROOT)
    stamp.write_bytes(project)


def main() -> None:
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--config")
    parser.add_argument("--text", "--help", dest="silent", action="store_true")
    options, _ = parser.parse_known_args()
    # Ctrl-C reaches each child too, and the host needs a moment to save. A handler, unlike SIG_IGN, is not inherited.
    signal.signal(signal.SIGINT, lambda *_: None)
    install()
    if not options.silent:
        run(PYTHON, "-m", "host", "setup", *(["--config", options.config] if options.config else []))
    sys.exit(subprocess.call([str(PYTHON), "-m", "host", "play", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
