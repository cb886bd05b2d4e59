"""Checks that every dependency resolves to a wheel on each system, so that installing never needs a compiler.

pip install -e '.[wheels]' && python scripts/check_wheels.py
"""

import os
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1] / "pyproject.toml"
SYSTEMS = {
    "Linux, x86-64": "x86_64-manylinux_2_28",
    "Linux, 64-bit ARM (Raspberry Pi OS 12)": "aarch64-manylinux_2_36",
    "macOS 13, Intel": "x86_64-apple-darwin",
    "macOS 13, Apple silicon": "aarch64-apple-darwin",
    "Windows, x86-64": "x86_64-pc-windows-msvc",
}
PYTHONS = ("3.11", "3.12", "3.13")
# Vosk needs it. It is one file of plain Python, published only as source.
PLAIN_SOURCE = "srt"


def complaint(platform: str, python: str) -> str:
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", str(PROJECT)]
    command += ["--python-platform", platform, "--python-version", python]
    command += ["--only-binary", ":all:", "--no-binary", PLAIN_SOURCE]
    done = subprocess.run(
        command, env={**os.environ, "MACOSX_DEPLOYMENT_TARGET": "13.0"}, capture_output=True, text=True
    )
    return (done.stderr or "uv failed") if done.returncode else ""


def main() -> int:
    failures = 0
    for system, platform in SYSTEMS.items():
        for python in PYTHONS:
            problem = complaint(platform, python)
            print(f"{system}, Python {python}: {problem or 'ok'}", flush=True)
            failures += bool(problem)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
