"""config.toml, as the reference and as people paste it."""

import re
from typing import get_args

from host.items import Topic
from host.paths import SHIPPED
from host.settings import load_settings


def test_settings_pasted_with_their_code_fence_are_read(tmp_path):
    (tmp_path / "own.toml").write_text("```toml\n[in_or_out]\ngold_to_win\u00a0= 5\n```\n", "utf-8")
    assert load_settings(tmp_path / "own.toml").in_or_out.gold_to_win == 5


def test_the_comment_on_avoid_topics_lists_every_topic():
    comment = (SHIPPED / "config.toml").read_text("utf-8").partition("avoid_topics = []")[2].partition("\n\n")[0]
    assert re.findall(r"\w+", comment) == list(get_args(Topic))
