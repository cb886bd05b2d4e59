"""Lists as people type and paste them, in a file of answers or in a spreadsheet."""

import pytest

from host.errors import UserError
from host.items import Entry
from host.judging.answers import AnswerList
from host.packs.answer_files import read_answers
from host.packs.importing import import_spreadsheet
from host.packs.library import load_library
from host.textfiles import read_text
from tests.packs.test_importing import ROWS, as_csv, as_xlsx, rezipped

PLAIN = ["Peru", "New Zealand", "Chad"]
ONE_A_LINE = {
    "numbers": "1. Peru\n2. New Zealand\n3. Chad",
    "numbers that restart": "1) Peru\n1) New Zealand\n(2) Chad",
    "numbers with no space": "1.Peru\n2.New Zealand\n10.Chad",
    "numbers and tabs": "1.\tPeru\n2.\tNew Zealand\n3.\tChad",
    "numbers and dashes": "1 - Peru\n2 - New Zealand\n3 - Chad",
    "letters": "a) Peru\nb) New Zealand\nc) Chad",
    "bullets": "• Peru\n- New Zealand\n* [x] Chad",
    "HTML": '<li><b>Peru</b></li>\n<a href="/nz">New&nbsp;Zealand</a>\nChad<br/>',
    "Markdown": "**Peru**\n[New Zealand](https://example.org/NZ_(country))\n`Chad`",
    "footnotes": "Peru[1]\nNew Zealand[citation needed]\nChad [sound:chad.mp3]",
}
IN_A_FILE = {
    "commas": "Peru, New Zealand, and Chad\n",
    "semicolons": "Peru;New Zealand;Chad",
    "tabs": "Peru\tNew Zealand\tChad",
    "numbers on one line": "1. Peru 2. New Zealand 3. Chad",
    "commas at the ends": "Peru,\nNew Zealand,\nChad",
    "headings": "# Countries\nPeru\n\nFurther away:\nNew Zealand\nChad",
    "a code fence": "```text\nPeru\nNew Zealand\nChad\n```",
}


def from_a_file(folder, text):
    (folder / "answers.txt").write_text(text, "utf-8")
    return read_answers(folder / "answers.txt")


def imported(folder, data):
    (folder / "sheet.csv").write_bytes(data.encode() if isinstance(data, str) else data)
    report = import_spreadsheet(folder / "sheet.csv", folder / "pack.toml", force=True)
    return load_library([folder / "pack.toml"], pytest.fail), report


def from_a_sheet(folder, text):
    library, report = imported(folder, as_csv([["challenge", "answer"], *(["Ours", a] for a in text.splitlines())]))
    return library.dealt("ours").answers, report.changes + report.warnings


@pytest.fixture(params=[from_a_file, from_a_sheet])
def read(request, tmp_path):
    return lambda text: request.param(tmp_path, text)


@pytest.mark.parametrize("form", ONE_A_LINE)
def test_numbering_and_markup_are_no_part_of_an_answer(read, form):
    assert read(ONE_A_LINE[form])[0] == tuple(map(Entry, PLAIN))


@pytest.mark.parametrize("form", IN_A_FILE)
def test_a_file_of_answers_may_be_laid_out_otherwise(tmp_path, form):
    assert from_a_file(tmp_path, IN_A_FILE[form])[0] == tuple(map(Entry, PLAIN))


def test_names_that_only_look_marked_up_are_left_alone(read):
    names = ["50 Cent", "A. A. Milne", "M*A*S*H", "AC/DC", "24/7", "3.14", "R&B", "cut&copy", "x < y", "<b>", "1,000"]
    names += ["2001: A Space Odyssey", "-5", "snake_case_name", "Oregon"]
    assert read("\n".join(names)) == (tuple(map(Entry, names)), [])


@pytest.mark.parametrize(
    ("written", "right", "wrong"),
    [
        ("(Marie) Curie", ["Curie", "Marie Curie"], ["Marie"]),
        ("the (River) Nile", ["Nile", "the River Nile"], ["river"]),
        ("Mumbai (Bombay)", ["Mumbai", "Bombay"], []),
        ("aubergine (eggplant)", ["aubergine", "eggplant"], []),
        ("World Health Organization (WHO)", ["World Health Organization", "WHO"], []),
        ("Zog (aka Ahmet)", ["Zog", "Ahmet"], ["aka"]),
        ("Venus (goddess)", ["Venus"], ["goddess"]),
        ("Paris (France)", ["Paris"], ["France"]),
        ("bat (animal or toy)", ["bat"], ["animal", "toy"]),
        ("colo(u)r", ["color", "colour"], []),
        ("frog or toad", ["frog", "toad"], ["or"]),
        ("sofa/couch | settee", ["sofa", "couch", "settee"], []),
        ("Truth or Dare", ["Truth or Dare"], []),
    ],
)
def test_brackets_and_or_give_the_names_that_were_meant_and_say_so(read, written, right, wrong):
    entries, remarks = read(f"Peru\n{written}")
    answers = AnswerList(entry.names for entry in entries)
    assert [answers.exact(said) for said in right + wrong] == [written] * len(right) + [None] * len(wrong)
    assert remarks and all("line 2" in remark or "row 3" in remark for remark in remarks)


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("Peru\nParis (France)", 'took "France" for a note'),
        ("Ajax\n1. FC Köln\nCeltic", "kept the number"),
        ("Mercury (planet)\nMercury (metal)", '"Mercury" alone will not count'),
        ("Peru\nChad, Mali, Togo\nLaos", "was read as one answer"),
    ],
)
def test_what_is_in_doubt_names_its_line_and_loses_nothing(read, text, remark):
    entries, remarks = read(text)
    assert [entry.name for entry in entries] == text.splitlines()
    assert any(remark in each and ("line 2" in each or "row 3" in each) for each in remarks)


def test_a_number_that_may_belong_to_the_name_may_be_said_or_not(read):
    entries, _ = read("1 partridge\n2 turtle doves\n3 French hens")
    assert entries[1] == Entry("turtle doves", ("2 turtle doves",))


def test_an_import_cleans_every_column_and_shows_each_change(tmp_path):
    rows = [["Stars &amp; planets", *row[1:]] for row in ROWS[1:]]
    rows += [["Stars &amp; planets", "<i>Ch&acirc;ron</i> (moon)", "out", "It&#039;s -220&deg;C."]]
    library, report = imported(tmp_path, "#separator:tab\n#html:true\n" + as_csv([ROWS[0], *rows], delimiter="\t"))
    [category] = library.categories.values()
    assert category.title == "Stars & planets"
    assert category.outs[-1] == Entry("Châron (moon)", ("Châron",), "It's -220°C.")
    assert sum("Stars &amp; planets" in change for change in report.changes) == 1
    assert any('row 16: "It&#039;s -220&deg;C." became "It\'s -220°C."' in change for change in report.changes)


def test_a_title_that_reads_like_the_header_does_not_hide_the_delimiter(tmp_path):
    library, _ = imported(tmp_path, 'Twister\n"twister",\n"Red lorry, yellow lorry",\n')
    assert [twister.text for twister in library.twisters.values()] == ["Red lorry, yellow lorry"]


def test_numbered_items_and_later_parts_are_read_too(tmp_path):
    library, _ = imported(tmp_path, "twister\n1. Red lorry\n2. Toy boat\n")
    assert [twister.text for twister in library.twisters.values()] == ["Red lorry", "Toy boat"]
    library, _ = imported(tmp_path, "challenge,parts,answer,then\nOurs,a|b,India,Mumbai (Bombay)\n")
    assert library.dealt("ours").answers[0].then == (Entry("Mumbai (Bombay)", ("Mumbai", "Bombay")),)


@pytest.mark.parametrize(
    ("name", "encoding", "shown"),
    [("Zoë", "cp1252", "Zoë"), ("Zoë", "mac_roman", "Zo\u2018"), ("Płock", "cp1250", "P³ock")],
)
def test_an_import_shows_how_it_read_accents(tmp_path, name, encoding, shown):
    _, report = imported(tmp_path, f"challenge,answer\nOurs,Ann\nOurs,{name}\n".encode(encoding))
    assert f": {shown}. If they look wrong, save the file as UTF-8" in report.accents[0]


def test_a_stray_zero_byte_is_refused_and_not_taken_for_utf_16(tmp_path):
    with pytest.raises(UserError, match="not a text file"):
        from_a_file(tmp_path, "Peru\nNew\0Zealand\nChad\n")


def with_formulas(column, result):
    rows = [ROWS[0], *([*row[:column], "=1=1", *row[column + 1 :]] for row in ROWS[1:])]
    return rezipped(as_xlsx(rows), lambda xml: xml.replace(b"<v></v>", result).replace(b"<v />", result))


@pytest.mark.parametrize("result", [b"<v>0</v>", b"<v></v>"])
def test_formulas_that_were_never_worked_out_are_refused_with_the_cause(tmp_path, result):
    with pytest.raises(UserError, match=r"row 2: answer is a formula with no saved result.*recalculate"):
        imported(tmp_path, with_formulas(2, result))


def test_formulas_with_results_are_read_and_empty_optional_ones_only_warn(tmp_path):
    assert len(imported(tmp_path, with_formulas(2, b"<v>1</v>"))[0].categories["planets"].ins) == 12
    assert "no saved results" in imported(tmp_path, with_formulas(3, b"<v></v>"))[1].warnings[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("text", ["", "Ü\n", "Rome\nÜ;Paris", "½,,,,,,,,\n", "CAFÉ\u2019S é", "BMW\nAudi", "• Oslo\n"])
def test_short_texts_are_not_misread(tmp_path, encoding, text):
    (tmp_path / "short.txt").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "short.txt", 100) == text
