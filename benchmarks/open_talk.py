"""Points that real talk, laughs and coughs earn in an open challenge, through the recogniser and the game.

Run with: python -m benchmarks.open_talk [../shared/crowd]
"""

import argparse
import tempfile
from collections.abc import Sequence
from pathlib import Path

from benchmarks.coverage import built_in_library
from host.audio.files import read_audio
from host.hearing.engines import open_recogniser
from host.hearing.listening import hear_recording
from host.judging.heard import Heard
from host.session.request import Request
from host.settings import default_settings
from host.table.table import Table

CHALLENGES = ("things-that-are-red", "things-in-a-kitchen", "things-with-buttons", "films", "bands-and-singers")
# Longer than any recording, so that all of it is judged.
SETTINGS = {"spit_it_out": {"seconds": 120, "repeat_ends_turn": False}}


def running_table(challenge: str, home: Path) -> Table:
    request = Request("spit-it-out", (), (("Ann", "Ben"), ("Cy", "Di")), challenge, False)
    table = Table(request, default_settings(**SETTINGS), built_in_library(), home, [], print, seed=1)
    table.start()
    table.type("go")
    return table


def outcome(challenge: str, utterances: Sequence[Heard], home: Path) -> tuple[list[str], int]:
    """What scored, and how often the clock was stopped."""
    table, stops = running_table(challenge, home), 0
    for heard in utterances:
        table.hear(heard)
        if not table.conversation.timing:
            stops += 1
            table.type("play on")
    assert table.evening.match
    timed = table.evening.match.state.timed
    return [timed.attempts[at].word for at in timed.scored], stops


def report(heard: dict[str, list[list[Heard]]], home: Path) -> None:
    print("| Challenge | Recordings | Points | Clock stopped |\n| --- | --- | --- | --- |")
    for challenge in CHALLENGES:
        for kind, files in heard.items():
            results = [outcome(challenge, utterances, home) for utterances in files]
            words = [word for scored, _ in results for word in scored]
            print(f"| {challenge} | {kind} | {len(words)} {words or ''} | {sum(stops for _, stops in results)} |")


def hear_all(crowd: Path, home: Path) -> dict[str, list[list[Heard]]]:
    recogniser, expected = open_recogniser(default_settings()), running_table(CHALLENGES[0], home).expected()
    return {
        kind: [
            list(hear_recording(read_audio(path), recogniser, lambda: expected))
            for path in sorted((crowd / kind).glob("*.flac"))
        ]
        for kind in ("talk", "sounds")
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("crowd", nargs="?", type=Path, default=Path(__file__).parents[2] / "shared" / "crowd")
    crowd = parser.parse_args().crowd
    if not (crowd / "talk").is_dir():
        parser.error(f"there is no folder of talk in {crowd}")
    with tempfile.TemporaryDirectory() as home:
        report(hear_all(crowd, Path(home)), Path(home))


if __name__ == "__main__":
    main()
