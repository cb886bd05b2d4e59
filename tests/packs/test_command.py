import json
import sys

import pytest

from host.cli.main import run
from tests.support.packs import EXAMPLES, INS, category, table, write
from tests.support.table import Playing


@pytest.fixture
def packs(monkeypatch, capsys):
    def packs(*arguments):
        monkeypatch.setattr(sys, "argv", ["tablehost", "packs", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            run()
        return ending.value.code, *capsys.readouterr()

    return packs


def test_list_prints_only_json_even_beside_a_broken_pack(packs, home):
    write(home / "packs" / "broken.toml", "[")
    status, out, err = packs("list", "--json", "--pack", EXAMPLES / "pack.toml")
    items = [json.loads(line) for line in out.splitlines()]
    assert status == 0
    assert items[0] == {"kind": "category", "id": "cheeses", "title": "Cheeses"}
    assert [item["kind"] for item in items] == ["category", "challenge", "challenge", "twister", "card", *["sheet"] * 8]
    assert "broken.toml" in err


def test_text_is_printed_as_text(packs, tmp_path):
    path = write(tmp_path / "pack.toml", category(title="[bold]Loud[/] :smile:"))
    assert "[bold]Loud[/] :smile:" in packs("list", "--pack", path)[1]
    write(path, table("card", id="\x1b]0;title\x07", text="Hello"), '"\\u001b[2J" = 1')
    status, _, err = packs("check", path)
    assert status == 2
    assert all(line.isprintable() for line in err.split("\n"))


def test_check_passes_the_example(packs):
    summary = f"{EXAMPLES / 'pack.toml'}: 1 category, 2 challenges, 1 twister, 1 card.\n"
    assert packs("check", EXAMPLES / "pack.toml") == (0, summary, "")


def test_warnings_alone_pass_and_problems_fail(packs, tmp_path):
    risky = write(tmp_path / "risky.toml", category(in_=[*INS, "Skip"]))
    thin = write(tmp_path / "thin.toml", category(id="thin", out=[]))
    status, _, err = packs("check", risky)
    assert (status, err.startswith("Warning: ")) == (0, True)
    status, out, err = packs("check", thin, risky)
    assert status == 2
    assert "thin.toml" not in out
    assert "too few cards" in err
    assert "sounds like the command" in err


def test_a_flood_of_problems_is_cut_short(packs, tmp_path):
    lines = packs("check", write(tmp_path / "pack.toml", "[[card]]\n" * 150))[2].splitlines()
    assert (len(lines), lines[-1]) == (201, "...and 100 more.")


def test_import_asks_before_replacing(packs, tmp_path):
    arguments = ("import", EXAMPLES / "twisters.csv", "--out", tmp_path / "new" / "pack.toml")
    assert "3 twisters" in packs(*arguments)[1]
    assert packs(*arguments)[0] == 2
    assert packs(*arguments, "--force")[0] == 0


def test_import_shows_what_it_changed_and_how_it_read_accents(packs, tmp_path):
    sheet = write(tmp_path / "sheet.csv", "challenge,answer\nCars,Citro&euml;n\n")
    status, out, _ = packs("import", sheet, "--out", tmp_path / "pack.toml")
    assert (status, 'row 2: "Citro&euml;n" became "Citroën"' in out, "like this: Citroën." in out) == (0, True, True)


def test_check_says_how_a_challenge_that_is_only_a_prompt_will_be_judged(packs, tmp_path):
    prompts = {"m": "Animals that begin with M", "bag": "Things in a handbag"}
    path = write(tmp_path / "pack.toml", *(table("challenge", id=name, prompt=text) for name, text in prompts.items()))
    status, out, err = packs("check", path)
    assert (status, err) == (0, "")
    assert out.splitlines()[1:] == [
        """  challenge "m": Animals beginning with M. I'll check each one.""",
        """  challenge "bag": Things in a handbag. I can't check these, so listen out.""",
    ]
    game = Playing("spit-it-out", teams="Ann,Ben/Cy,Di", pack=path, start_with="m")
    game.say("go", "tiger", "moose")
    assert (game["challenge"], game["count"]) == ("m", 1)
