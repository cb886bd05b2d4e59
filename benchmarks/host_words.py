"""Counts what the host says in whole games of Pass-Out, for four players who slip on one twister in four.

python -m benchmarks.host_words [--games N] [--show]
"""

import argparse
import random
import tempfile
from pathlib import Path

from host.cues import Cue
from host.packs.library import load_library
from host.session.request import Request
from host.settings import default_settings
from host.table.table import Table

SLIPS = 0.25


def transcript(library, seed):
    """The lines of one game, and its number of turns."""
    chance = random.Random(seed)
    with tempfile.TemporaryDirectory() as home:
        request = Request("pass-out", ("Ann", "Ben", "Cy", "Di"))
        table = Table(request, default_settings(), library, Path(home), [], print, seed)
        exchanges = [("", table.start())]
        while not (state := table.evening.match.state).winners:
            words = (state.twister or "roll").split()
            if state.twister and chance.random() < SLIPS:
                words[len(words) // 2] = "banana"
            exchanges.append((" ".join(words), table.type(" ".join(words))))
        table.leave()
    spoken = [(line, [one.text for one in reply.sounds if not isinstance(one, Cue)]) for line, reply in exchanges]
    return [(line, " ".join(said)) for line, said in spoken], sum(marker.turns_taken for marker in state.markers) + 1


def words_a_turn(games):
    library = load_library([], print)
    played = [transcript(library, seed) for seed in range(games)]
    return sum(len(said.split()) for lines, _ in played for _, said in lines) / sum(turns for _, turns in played)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--show", action="store_true", help="print the first game")
    options = parser.parse_args()
    if options.show:
        for line, said in transcript(load_library([], print), 0)[0]:
            print(f"> {line}\n{said}")
    print(f"{words_a_turn(options.games):.1f} words a turn")


if __name__ == "__main__":
    main()
