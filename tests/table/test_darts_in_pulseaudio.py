"""A leg of darts is called aloud, with the real command on real devices."""

import pytest

from tests.support.pulse import LiveHost
from tests.support.speech import CORI, JOHN, say

pytestmark = pytest.mark.slow

LEG = [
    ("One hundred and eighty.", JOHN, [321, 501]),
    ("Forty-five.", CORI, [321, 456]),
    ("Treble twenty, treble twenty, treble twenty.", JOHN, [141, 456]),
    ("Twenty-six.", CORI, [141, 430]),
    ("Treble twenty.", JOHN, [81, 430]),
    ("Treble nineteen.", JOHN, [24, 430]),
    ("Double twelve.", JOHN, [0, 430]),
]


def test_a_leg_of_darts(room):
    with LiveHost(room, "scores", "--players", "Ann,Ben") as host:
        host.listen()
        assert host.tell(say("We're playing darts."))["sheet"] == "darts"
        for call, voice, left in LEG:
            state = host.tell(say(call, voice))
            assert list(state["scores"].values()) == left, (host.texts("heard"), host.texts("say")[-2:])
        assert state["winners"] == ["Ann"]
        assert "Ann needs 141: treble 20, treble 19, double 12." in host.texts("say")
