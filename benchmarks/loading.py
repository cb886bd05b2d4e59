"""How loading grows with content, how soon a typed game starts, and how soon an oversized file is refused.

Run with: python -m benchmarks.loading
Exits 1 if loading grows faster than linearly, or a typed game takes a second to start.
"""

import json
import os
import platform
import re
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from host.packs import limits
from host.packs.builtin import FOLDERS
from host.paths import CONTENT

RUNS = 5
SCALES = (1, 2, 4, 8)
# The cost of each copy at eight copies, over its cost at two. Linear growth gives 1 or less, and quadratic gives 5.
MOST_GROWTH = 1.5
START_SECONDS = 1.0
COMMAND = [sys.executable, "-c", "from host.cli.main import run; run()"]
GAMES = {
    "in-or-out": ["--players", "Ann,Ben"],
    "spit-it-out": ["--teams", "Ann,Ben/Cy,Di"],
    "pass-out": ["--players", "Ann,Ben"],
}
# Run in a new process each time, so that no cache is warm.
LOAD = """
import sys, time
from pathlib import Path
from host.packs.library import load_library
began = time.process_time()
library = load_library([Path(sys.argv[1])], sys.exit)
items = sum(map(len, (library.categories, library.challenges, library.twisters, library.cards)))
print(items, time.process_time() - began)
"""


def copies_of_content(count: int) -> str:
    """One pack that holds all the built-in items so many times, under new ids."""
    files = [path for folder in FOLDERS.values() for path in sorted((CONTENT / folder).glob("*.toml"))]
    text = re.sub(r"(?m)^format = .*$", "", "\n".join(path.read_text(encoding="utf-8") for path in files))
    return "\n".join(re.sub(r'(?m)^id = "', f'id = "copy-{copy}-', text) for copy in range(count))


def loading_is_linear(scratch: Path) -> bool:
    print(
        "| Times the built-in content | Items | MB | Processor seconds to load and check |\n| --- | --- | --- | --- |"
    )
    seconds = {}
    for scale in SCALES:
        pack = scratch / f"times-{scale}.toml"
        pack.write_text(copies_of_content(scale), encoding="utf-8")
        runs = [subprocess.check_output([sys.executable, "-c", LOAD, pack], text=True).split() for _ in range(RUNS)]
        seconds[scale] = statistics.median(float(taken) for _, taken in runs)
        print(f"| {scale} | {int(runs[0][0]):,} | {pack.stat().st_size / 1e6:.1f} | {seconds[scale]:.2f} |")
    growth = (seconds[8] / 8) / (seconds[2] / 2)
    print(f"\nCost of each copy at eight over its cost at two: {growth:.2f} (at most {MOST_GROWTH})\n")
    return growth <= MOST_GROWTH


def children_seconds() -> float:
    return os.times().children_user + os.times().children_system


def seconds_to_first_state(game: str) -> tuple[float, float]:
    """By the clock; and of processor time for the whole process, which a busy machine changes less."""
    began, used = time.perf_counter(), children_seconds()
    command = [*COMMAND, "play", game, *GAMES[game], "--text", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        for line in process.stdout or ():
            if json.loads(line)["event"] == "state":
                seconds = time.perf_counter() - began
                process.communicate()
                return seconds, children_seconds() - used
    raise SystemExit(f"{game} did not start")


def games_start_in_time() -> bool:
    print("| Typed game | Seconds from launch to the first state | Processor seconds |\n| --- | --- | --- |")
    slowest = 0.0
    for game in GAMES:
        runs = [seconds_to_first_state(game) for _ in range(RUNS)]
        clock, processor = map(statistics.median, zip(*runs, strict=True))
        print(f"| {game} | {clock:.2f} | {processor:.2f} |")
        slowest = max(slowest, clock)
    return slowest < START_SECONDS


def time_refusals(scratch: Path) -> None:
    files = {
        "too-many-bytes.toml": "#" * (limits.FILE_BYTES + 1),
        "too-many-values.toml": "a = [" + '"word",' * (limits.FILE_BYTES // 8) + "]",
        "too-deep.toml": "a" + ".a" * (limits.FILE_BYTES // 4) + " = 1",
        "too-many-rows.csv": "category,card,answer\n" + "Title,Card,in\n" * (limits.FILE_BYTES // 16),
    }
    for name, text in files.items():
        (scratch / name).write_text(text, encoding="utf-8")
    with zipfile.ZipFile(scratch / "zip-bomb.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 2 * limits.UNZIPPED_BYTES)
    print("\n| File | Seconds from launch to refusal |\n| --- | --- |")
    for name in [*files, "zip-bomb.xlsx"]:
        action = ["check"] if name.endswith(".toml") else ["import", "--out", str(scratch / "out.toml")]
        began = time.perf_counter()
        result = subprocess.run([*COMMAND, "packs", *action, scratch / name], capture_output=True, text=True)
        if result.returncode != 2 or "limit" not in result.stderr:
            raise SystemExit(f"{name} was not refused for its size: {result.stderr}")
        print(f"| {name} | {time.perf_counter() - began:.2f} |")


def main() -> None:
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}; medians of {RUNS}\n")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TABLEHOST_HOME"] = str(Path(folder) / "home")
        linear = loading_is_linear(Path(folder))
        prompt = games_start_in_time()
        time_refusals(Path(folder))
    sys.exit(0 if linear and prompt else 1)


if __name__ == "__main__":
    main()
