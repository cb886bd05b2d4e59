"""The page beside a host that is really speaking."""

from types import SimpleNamespace

import numpy as np
import pytest

from host.table.live.speaking import sentences
from tests.support.pulse import LiveHost, wait_until
from tests.support.screen import link_in

pytestmark = pytest.mark.slow


def test_the_subtitles_keep_pace_with_the_voice(room, view):
    with LiveHost(room, "in-or-out", "--players", "Ann,Ben", "--screen", "--port", 0) as host:
        host.listen()
        see = view(SimpleNamespace(link=link_in("".join(host.complaints))))
        shown, mark = {}, len(room.levels)
        host.type("rules")
        (rules,) = host.response()[1]
        parts = sentences(rules)

        def all_is_said():
            text = see.page.locator(".spoken p").inner_text()
            shown.setdefault(text, len(room.levels))
            return parts[-1] in shown and text == rules

        wait_until(all_is_said, lambda: f"the rules to be read: {shown}")
        host.let_finish()
    assert [text for text in shown if text in parts] == parts
    # Going by the sound itself, so that a slow machine changes nothing.
    voiced = room.sounds_since(mark)
    share_heard = [np.mean(voiced < shown[part]) for part in parts]
    share_of_text = np.cumsum([0, *map(len, parts[:-1])]) / sum(map(len, parts))
    assert share_heard == pytest.approx(share_of_text, abs=0.1)
