"""The simulations that size the two boards: `python -m benchmarks.boards`.

The games are played by the real rules. How long people take, and how well they do, are the estimates below.
"""

import random
import statistics
from dataclasses import replace

from host.games.pass_out import pieces
from host.games.pass_out import rules as pass_out
from host.games.pass_out.board import pass_out_board
from host.games.pass_out.pieces import Square
from host.games.spit_it_out import rules as spit_it_out
from host.games.spit_it_out import timed_turn
from host.games.spit_it_out.board import spit_it_out_board
from host.games.spit_it_out.talk import rules_from
from host.items import Challenge
from host.packs.library import load_library
from host.settings import default_settings

# Spit It Out: hearing the challenge, getting ready, the review and the move.
SECONDS_AROUND_A_TURN = 30
POINTS_MEAN, POINTS_SPREAD = 10, 4
# Pass-Out.
SECONDS_A_ROLL = 8
SECONDS_A_CARD = 8
SECONDS_AN_ATTEMPT = 12
ATTEMPTS_PASSED = 0.6


def spit_it_out_minutes(board: spit_it_out.Board, games: int) -> float:
    """The median for two teams, with the default laps."""
    chance, rules = random.Random(1), rules_from(default_settings())
    deal = spit_it_out.Deal(Challenge(id="any", kind="actions", prompt=""))
    lengths = []
    for _ in range(games):
        state, turns = spit_it_out.start(spit_it_out.Setup((("A", "B"), ("C", "D")), rules, board)), 0
        while not state.winners:
            points = timed_turn.Review(total=max(0, round(chance.gauss(POINTS_MEAN, POINTS_SPREAD))))
            advance = spit_it_out.Advance(chance.choice(board.spinner))
            for move in (deal, timed_turn.Clock(rules.seconds), timed_turn.TimeUp(), points, advance):
                state, _ = spit_it_out.step(state, move)
            turns += 1
        lengths.append(turns * (rules.seconds + SECONDS_AROUND_A_TURN) / 60)
    return statistics.median(lengths)


def pass_out_minutes(board: tuple[Square, ...], games: int) -> float:
    """The median for four markers, with the default number of Pink Elephants."""
    chance, cards = random.Random(1), list(load_library([], print).cards.values())
    rules = pieces.Rules(default_settings().pass_out.elephants_to_win, minutes=0)
    lengths = []
    for _ in range(games):
        deck = tuple(chance.sample(cards, len(cards)))
        state, seconds = pass_out.start(pieces.Setup((("A",), ("B",), ("C",), ("D",)), rules, board, deck)), 0
        while not state.winners:
            move: object
            if state.twister:
                move, seconds = pieces.Attempt(chance.random() < ATTEMPTS_PASSED), seconds + SECONDS_AN_ATTEMPT
            elif state.after_twister:
                move = pieces.DealTwister("any", "any")
            elif state.marker.in_bar and state.marker.holding("get-out-of-bar"):
                move = pieces.LeaveBar(with_card=True)
            else:
                move, seconds = pieces.Roll(chance.randint(1, 6) + chance.randint(1, 6)), seconds + SECONDS_A_ROLL
            state, events = pass_out.step(state, move)
            seconds += SECONDS_A_CARD * sum(isinstance(event, pieces.Drew) for event in events)
        lengths.append(seconds / 60)
    return statistics.median(lengths)


def resized(board: tuple[Square, ...], side: int) -> tuple[Square, ...]:
    """The same corners, with the squares between them cut short or repeated."""
    was = len(board) // 4
    rows = [board[at : at + was] for at in range(0, len(board), was)]
    return tuple(square for row in rows for square in (row[0], *(row[1:] * side)[: side - 1]))


def main() -> None:
    track, board = spit_it_out_board(), pass_out_board()
    print("Spit It Out: spaces, median minutes")
    for spaces in sorted({20, 24, 28, 32, 36, len(track.spaces)}):
        minutes = spit_it_out_minutes(replace(track, spaces=(track.spaces * 3)[:spaces]), games=500)
        print(f"{spaces:4} {minutes:6.1f}{'  ours' if spaces == len(track.spaces) else ''}")
    print("Pass-Out: squares, median minutes")
    for side in range(3, 8):
        minutes = pass_out_minutes(resized(board, side), games=200)
        print(f"{side * 4:4} {minutes:6.1f}{'  ours' if side * 4 == len(board) else ''}")


if __name__ == "__main__":
    main()
