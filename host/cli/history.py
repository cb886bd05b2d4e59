"""`tablehost history`: past games and their results."""

import csv
import sys
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any

import typer

from host.cli.output import print_json, warn
from host.errors import UserError
from host.language.text import printable
from host.paths import home_folder

if TYPE_CHECKING:
    from host.session.results import Result

_COLUMNS = ("started", "game", "title", "player", "score", "won")
# A spreadsheet runs a cell that begins with one of these.
_FORMULA_SIGNS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")


def history(
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object for each game.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print a row for each player of each game.")] = False,
) -> None:
    """List finished games and their results, the latest first."""
    from host.engine.saves import Saves
    from host.games.hosted import GAMES
    from host.session.results import results_of

    if as_json and as_csv:
        raise UserError("Choose --json or --csv, not both.")
    saves = Saves(home_folder(), {name: game.rules for name, game in GAMES.items()}, warn)
    results = sorted(results_of(saves.all(), GAMES), key=lambda result: -result.journal.began_at)
    games = [_record(result) for result in results]
    if as_json:
        for game in games:
            print_json(game)
    elif as_csv:
        _print_csv(games)
    elif games:
        _print_table(games)
    else:
        print("No game has been finished yet.")


def _record(result: "Result") -> dict[str, Any]:
    history = result.journal.history
    state = history.head.state
    return {
        "started": datetime.fromtimestamp(result.journal.began_at).astimezone().isoformat(timespec="seconds"),
        "game": history.game.name,
        "title": result.title,
        "sides": {state.sides[side][0]: list(state.sides[side]) for side in state.playing},
        "scores": {state.sides[side][0]: result.standing.scores[side] for side in state.playing},
        "winners": [state.sides[side][0] for side in state.winners if state.sides[side]],
    }


def _print_csv(games: list[dict[str, Any]]) -> None:
    rows = csv.writer(sys.stdout, lineterminator="\n")
    rows.writerow(_COLUMNS)
    for game in games:
        for side, names in game["sides"].items():
            result = (game["scores"][side], "yes" if side in game["winners"] else "no")
            rows.writerows(
                (game["started"], game["game"], _as_text(game["title"]), _as_text(name), *result) for name in names
            )


def _as_text(text: str) -> str:
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_SIGNS) else text


def _print_table(games: list[dict[str, Any]]) -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table("Started", "Game", "Won by", "Scores", box=None, pad_edge=False)
    for game in games:
        labels = {side: " & ".join(names) for side, names in game["sides"].items()}
        winners = ", ".join(labels[side] for side in game["winners"])
        scores = ", ".join(f"{labels[side]} {score}" for side, score in game["scores"].items())
        table.add_row(game["started"][:16].replace("T", " "), *map(printable, (game["title"], winners, scores)))
    Console(markup=False, highlight=False, emoji=False).print(table)
