"""`tablehost history`."""

import csv
import io
import json

from typer.testing import CliRunner

from host.cli.main import app
from tests.support.table import Playing


def history(*flags):
    result = CliRunner().invoke(app, ["history", *flags], catch_exceptions=False)
    assert result.exit_code == 0
    return result.stdout


def test_with_no_games():
    assert (history(), history("--json")) == ("No game has been finished yet.\n", "")


def test_finished_games_are_listed_in_each_form():
    Playing("scores", teams="Ann,Ben/Cy,Di", start_with="quiz").say("Ben seven and a half, Cy six", "game over")
    Playing("scores", "Eve").say("Eve five")
    (game,) = map(json.loads, history("--json").splitlines())
    assert (game["title"], game["scores"], game["winners"]) == ("Quiz", {"Ann": 7.5, "Cy": 6}, ["Ann"])
    rows = [(row["player"], row["score"], row["won"]) for row in csv.DictReader(io.StringIO(history("--csv")))]
    assert rows == [("Ann", "7.5", "yes"), ("Ben", "7.5", "yes"), ("Cy", "6", "no"), ("Di", "6", "no")]
    assert "Ann & Ben 7.5" in history() and "Eve" not in history()


def test_names_stay_text_and_scores_stay_numbers():
    Playing("scores", "=SUM(A1),@Ann,[red]Ben,Cy").say("Cy loses two", "game over")
    rows = {row["player"]: row["score"] for row in csv.DictReader(io.StringIO(history("--csv")))}
    assert rows == {"'=SUM(A1)": "0", "'@Ann": "0", "[red]Ben": "0", "Cy": "-2"}
    assert "[red]Ben" in history()
