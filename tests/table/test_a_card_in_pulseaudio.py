"""A printed card is read aloud and played, with the real command on real devices."""

import pytest

from tests.support.pulse import LiveHost
from tests.support.speech import CORI, JOHN, say

pytestmark = pytest.mark.slow


def test_a_card_that_no_pack_has_is_read_aloud_and_played(room, tmp_path):
    # The turn outlasts the test, so that a slow machine changes nothing.
    (tmp_path / "evening.toml").write_text("[spit_it_out]\nown_cards = true\nseconds = 120\n")
    with LiveHost(room, "spit-it-out", "--teams", "Ann,Ben/Cy,Di", "--config", tmp_path / "evening.toml") as host:
        assert host.listen()["phase"] == "reading"
        assert host.tell(say("Countries with eight letters."))["phase"] == "ready"
        assert any(line.startswith("Countries of 8 letters") for line in host.texts("say"))
        assert host.tell(say("Let's go."))["running"]
        answers = (("Portugal.", JOHN), ("Argentina.", CORI), ("Pakistan.", JOHN))
        assert [host.tell(say(country, voice))["count"] for country, voice in answers] == [1, 1, 2]
