"""A score sheet in real Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import both_sizes

pytestmark = pytest.mark.slow


def correct(see, cell, points):
    see.page.get_by_role("button", name=cell).click()
    expect(see.page.get_by_label(cell.partition(":")[0], exact=True)).to_be_focused()
    see.page.keyboard.type(points)
    see.press("Save", within=".cell-editor")
    see(".cell-editor").to_be_hidden()


@both_sizes
def test_a_sheet_is_chosen_and_drawn_and_a_tapped_cell_is_corrected(host, view, size):
    table = host("scores", "Ann,<b>Ben</b>")
    see = view(table, size)
    see.command("Darts")
    table.say("sixty", "forty-five", "one hundred", "bust")
    see(".sheet thead th").to_have_text(["Ann", "<b>Ben</b>"])
    see(".sheet tbody button").to_have_text(["60", "45", "100", "Bust", "", ""])
    see.check_layout()
    correct(see, "Ann, visit 1: 60", "26")
    see(".sheet tfoot td").to_have_text(["375", "456"])
    assert table["turn"] == "Ann"


@both_sizes
def test_plain_scores_have_rounds_to_correct_too(host, view, size):
    table = host("scores", "Ann,Ben")
    table.say("Ann 12, Ben 7", "Ann 3, Ben 20")
    see = view(table, size)
    see.page.get_by_role("button", name="Show the rounds").click()
    correct(see, "Ben, round 1: 7", "-7.5")
    assert table["scores"] == {"Ann": 15, "Ben": 12.5}
