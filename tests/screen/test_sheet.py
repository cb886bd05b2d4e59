"""A score sheet in real Chromium."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.screen import PATIENCE_SECONDS, SIZES, launch_chromium

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("size", SIZES)
def test_the_sheet_is_drawn_and_a_tapped_cell_is_corrected(host, size):
    table = host("scores", "Ann,<b>Ben</b>", start_with="darts")
    table.say("sixty", "forty-five", "one hundred", "bust")
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        page, faults = launch_chromium(playwright).new_context(**SIZES[size]).new_page(), []
        page.on("pageerror", faults.append)
        page.goto(table.link)
        expect(page.locator(".sheet thead th")).to_have_text(["Ann", "<b>Ben</b>"])
        expect(page.locator(".sheet tbody button")).to_have_text(["60", "45", "100", "Bust", "", ""])
        cell = page.get_by_role("button", name="Ann, visit 1: 60")
        assert cell.bounding_box()["height"] >= 40
        cell.click()
        expect(page.get_by_label("Ann, visit 1", exact=True)).to_be_focused()
        page.keyboard.type("26")
        with table.replying():
            page.get_by_role("button", name="Save").click()
        expect(page.locator(".sheet tfoot td")).to_have_text(["375", "456"])
        expect(page.locator(".cell-editor")).to_be_hidden()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert (table["turn"], faults) == ("Ann", [])
