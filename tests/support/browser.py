"""Looking at the page and pressing its buttons."""

import time

import pytest
from playwright.sync_api import expect

# Longer than the page's allowance for a double tap.
BETWEEN_TAPS_SECONDS = 0.45
both_sizes = pytest.mark.parametrize("size", ["tv", "phone"])

LAYOUT_FAULTS = """wide => {
  const faults = [];
  const spills = (box) => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1;
  const whole = "html, .moves, .whose, .question .fit, main .fit" + (wide ? ", #screen, main .sides" : "");
  for (const box of document.querySelectorAll(whole)) if (spills(box)) faults.push(`cut off: ${box.textContent}`);
  const footer = document.querySelector("footer").getBoundingClientRect();
  for (const part of document.querySelectorAll("header > *, main button, main .side, main .square")) {
    const { left, right, bottom, height } = part.getBoundingClientRect();
    if (left < 0 || right > innerWidth || (wide && bottom > footer.top)) faults.push(`outside: ${part.textContent}`);
    if (!wide && part.tagName === "BUTTON" && height < 40) faults.push(`too small to tap: ${part.textContent}`);
  }
  return faults;
}"""


class Viewer:
    def __init__(self, page, table, size):
        self.page, self.table, self.size = page, table, size
        self._last_tap = (None, 0)

    def __call__(self, selector):
        return expect(self.page.locator(selector))

    def press(self, name, within="main"):
        button = self.page.locator(within).get_by_role("button", name=name, exact=True)
        if self.size == "phone" or name == self._last_tap[0]:
            time.sleep(max(0, self._last_tap[1] + BETWEEN_TAPS_SECONDS - time.monotonic()))
        with self.table.replying():
            button.tap() if self.size == "phone" else button.click()
        self._last_tap = (name, time.monotonic())

    def command(self, name):
        self.page.get_by_role("button", name="More").click()
        self.press(name, within="dialog")

    def type(self, line):
        with self.table.replying():
            self.page.get_by_role("textbox").fill(line)
            self.page.keyboard.press("Enter")

    def check_layout(self):
        self.page.evaluate("async () => { await document.fonts.ready; await new Promise(requestAnimationFrame); }")
        faults = self.page.evaluate(LAYOUT_FAULTS, self.size != "phone")
        assert faults == [], faults
