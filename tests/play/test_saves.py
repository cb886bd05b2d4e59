"""Nothing is lost: saves, resuming, a full disk, and files from earlier releases."""

import errno
import json
import os
import shutil
from pathlib import Path

import pytest

from host.errors import UserError
from tests.play.test_in_or_out import PACK
from tests.support.table import Playing

FORMAT_1 = Path(__file__).with_name("format_1")


def two_calls():
    game = Playing("in-or-out", "Ann,Ben", pack=PACK)
    game.say("Mars in", "Pluto in")
    return game


def only_save(home):
    (path,) = (home / "saves").iterdir()
    return path


def test_a_move_is_in_the_journal_before_it_is_announced(home):
    game = Playing("in-or-out", "Ann,Ben", pack=PACK)
    saved = []
    game.said = lambda text: saved.append(only_save(home).read_text().splitlines()[-1])
    game.say("Mars in")
    assert '"Call"' in saved[0]


def test_a_save_outlives_its_pack_and_keeps_its_undo():
    game = two_calls()
    later = Playing(resume=True)
    assert later.states[-1] == game.states[-1]
    later.say("undo", "undo")
    assert later.states[-1] == game.states[0]


def test_a_half_written_last_line_is_dropped_and_play_goes_on(home):
    game = two_calls()
    path = only_save(home)
    path.write_bytes(path.read_bytes()[:-20])
    later = Playing(resume=True)
    assert later.states[-1] == game.states[-2]
    later.say("Venus in")
    assert Playing(resume=True)["chips"] == {"Ann": 1, "Ben": 1}


def test_the_host_offers_to_resume_when_no_game_is_named():
    game = two_calls()
    later = Playing()
    assert "unfinished game of In or Out, with Ann and Ben" in later.reply
    later.say("yes")
    assert later.states[-1] == game.states[-1]
    assert "What shall we play" in Playing().say("no")


def test_a_new_game_never_overwrites_a_save_and_a_finished_one_is_not_resumed():
    with pytest.raises(UserError, match="no unfinished game"):
        Playing(resume=True)
    two_calls()
    Playing("scores", "Cy").say("game over")
    assert Playing(resume=True)["chips"] == {"Ann": 1, "Ben": -1}


@pytest.mark.parametrize(
    ("old", "new", "cause"), [('"setup"', '"upset"', "line 1 is damaged"), ('"format": 2', '"format": 9', "newer")]
)
def test_a_save_that_cannot_be_read_is_skipped_and_left_alone(home, old, new, cause):
    two_calls()
    path = only_save(home)
    path.write_text(path.read_text().replace(old, new))
    before = path.read_bytes()
    game = Playing()
    assert cause in game.warnings[0]
    assert "What shall we play" in game.reply and path.read_bytes() == before


@pytest.mark.parametrize("damage", [b"", b"\0\0\xff", b"[]", b'{"keep": 1, "moves": [["Shout", {}]]}', b"[" * 5000])
def test_a_damaged_save_opens_up_to_the_line_that_is_named_and_is_kept(home, damage):
    Playing("scores", "Older").say("Older 5")
    game = two_calls()
    (path,) = (home / "saves").glob("*in-or-out*")
    *lines, last = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(damaged := b"".join([*lines, damage + b"\n", last]))
    later = Playing(resume=True)
    assert later.states[-1] == game.states[-2]
    assert f"Line {len(lines) + 1} of the save {path}" in later.warnings[0]
    assert [kept.read_bytes() for kept in path.parent.glob("*.damaged-*")] == [damaged]
    later.say("Venus in")
    again = Playing(resume=True)
    assert (again["chips"], again.warnings) == ({"Ann": 1, "Ben": 1}, [])


def test_a_link_to_nowhere_among_the_saves_is_named_and_skipped(home):
    game = two_calls()
    (home / "saves" / "gone.jsonl").symlink_to(home / "nowhere")
    later = Playing(resume=True)
    assert later.states[-1] == game.states[-1]
    assert "gone.jsonl" in later.warnings[0]


def test_a_game_started_again_by_its_flags_does_not_hide_the_real_one():
    game = two_calls()
    again = Playing("in-or-out", "Ann,Ben", pack=PACK)
    assert (again["phase"], len(again["cards"])) == ("calling", 12)
    assert "go back to the last game" in again.reply
    assert Playing(resume=True).states[-1] == game.states[-1]
    again = Playing("in-or-out", "Ann,Ben", pack=PACK)
    again.say("Venus in", "go back to the last game")
    assert again.states[-1] == game.states[-1]


def test_a_save_has_one_writer():
    game = two_calls()
    with pytest.raises(UserError, match="Another Tablehost"):
        Playing(resume=True, beside=True)
    other = Playing(beside=True)
    assert "unfinished" not in other.reply
    assert "no earlier game" in other.say("go back to the last game")
    game.table.leave()
    assert Playing(resume=True).states[-1] == game.states[-1]


def test_two_hosts_add_to_one_memory(home):
    one, other = (Playing("in-or-out", "Ann,Ben", pack=PACK, beside=True) for _ in range(2))
    one.say("Pluto in", "the card is wrong", "yes")
    other.say("Mars out", "the card is wrong", "yes")
    one.say("Venus out", "the card is wrong", "yes", "undo")
    assert [lesson["name"] for lesson in json.loads((home / "memory.json").read_text())["lessons"]] == ["Pluto", "Mars"]


def test_a_full_disk_is_named_and_the_move_can_be_made_again(monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    game = two_calls()
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        assert "No space left" in game.say("Venus in")
    assert "Venus" in game["cards"]
    game.say("resume", "Venus out")
    assert Playing(resume=True)["chips"] == game["chips"] == {"Ann": 0, "Ben": -1}
    assert Playing(resume=True).table.evening.match.history.steps == 3


@pytest.mark.parametrize("text", ["{broken", "[" * 5000])
def test_a_damaged_memory_is_set_aside_and_not_lost(home, text):
    home.mkdir()
    (home / "memory.json").write_text(text)
    assert "damaged" in two_calls().warnings[0]
    assert [path.read_text() for path in home.glob("memory-damaged-*")] == [text]


@pytest.mark.parametrize("game", ["in-or-out", "spit-it-out", "pass-out", "scores"])
def test_saves_of_format_1_open_whole(home, game):
    shutil.copytree(FORMAT_1, home)
    later = Playing(game, resume=True)
    expected = json.loads((FORMAT_1 / "expected.json").read_text())[game]
    assert {field: later[field] for field in expected} == expected
    history = later.table.evening.match.history
    steps = [json.loads(line) for line in (FORMAT_1 / "saves" / f"{game}.jsonl").read_text().splitlines()[1:]]
    assert history.steps == sum(-1 if step.get("undo") else not step["minor"] for step in steps)
    while history.can_undo:
        assert "Undone" in later.say("undo")
    assert Playing(game, resume=True).state == later.state
    assert set(later["scores"].values()) == {0}
    assert not later.warnings


def test_learned_answers_of_format_1_still_count(home):
    shutil.copytree(FORMAT_1, home)
    game = Playing("spit-it-out", teams="Ann/Ben", start_with="countries")
    game.say("go", "Kenyaland")
    assert game["count"] == 1
