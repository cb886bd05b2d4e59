import csv
import datetime
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from host.errors import UserError
from host.items import Card, Entry
from host.packs import limits
from host.packs.importing import import_spreadsheet
from host.packs.library import load_library
from tests.support.packs import EXAMPLES, INS, OUTS

HEADER = ["category", "card", "answer", "fact"]
FACT = 'Its "day", in French; été.'
CARDS = [["Planets", name, "in", FACT if name == "Venus" else ""] for name in INS]
CARDS += [["Planets", name, "out", ""] for name in OUTS]
ROWS = [HEADER, *CARDS]


def as_csv(rows=ROWS, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def as_xlsx(*sheets, edit=lambda workbook: None):
    workbook = openpyxl.Workbook()
    for number, rows in enumerate(sheets):
        sheet = workbook.create_sheet(f"Tab {number}")
        for row in rows:
            sheet.append(row)
    edit(workbook)
    data = io.BytesIO()
    workbook.save(data)
    return data.getvalue()


def rezipped(data, change):
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.endswith("sheet2.xml") else old.read(name))
    return result.getvalue()


def answering(yes, no):
    return [HEADER, *([title, card, yes if answer == "in" else no, fact] for title, card, answer, fact in CARDS)]


def run_import(folder, data):
    source = folder / "sheet.csv"
    source.write_bytes(data.encode() if isinstance(data, str) else data)
    report = import_spreadsheet(source, folder / "pack.toml", force=True)
    return load_library([folder / "pack.toml"], pytest.fail), report.warnings


def imported_example(folder, name):
    library, warnings = run_import(folder, (EXAMPLES / name).read_bytes())
    assert warnings == []
    return library


SAVED = {
    "clean": as_csv(),
    "semicolons": as_csv(delimiter=";"),
    "tabs in UTF-16": as_csv(delimiter="\t").encode("utf-16"),
    "UTF-16 with no mark": as_csv().encode("utf-16-be"),
    "Windows-1252": as_csv(delimiter=";").encode("cp1252"),
    "a mark and a sep line": ("sep=;\r\n" + as_csv(delimiter=";")).encode("utf-8-sig"),
    "old Mac line ends": as_csv(lineterminator="\r"),
    "all quoted": as_csv(quoting=csv.QUOTE_ALL),
    "spaces around quotes": as_csv(quoting=csv.QUOTE_ALL).replace('","', '" , "'),
    "a title with commas": "Quiz, cards, and more\n\n" + as_csv(delimiter=";"),
    "commas in the headings": as_csv([["category", "card", "answer (in, out, y, n)", "fact"], *CARDS], delimiter=";"),
    "a heading on two lines": as_csv([["Category\n(its title)", *HEADER[1:]], *CARDS], delimiter="|"),
    "a title that is a heading": as_csv([["Categories"], *ROWS]),
    "pasted from a chat": f"```csv\n{as_csv()}```\n",
    "full stops and wide letters": as_csv(answering("In.", "\uff4f\uff55\uff54")),
    "empty rows": as_csv([[], HEADER, [" ", ""], *CARDS[:3], [], *CARDS[3:], ["", "", "", ""]]),
    "empty columns": as_csv([["", *row, "", ""] for row in ROWS]),
    "columns reordered": as_csv([row[::-1] for row in ROWS]),
    "short rows": as_csv([[cell for cell in row if cell] for row in ROWS]),
    "case and spaces": as_csv(
        [[" CATEGORY", "Card\u00a0", "Answer (in/out)", "Fact"], ["PLANETS ", " Mercury", " In"], *CARDS[1:]]
    ),
    "header repeated": as_csv([*ROWS[:5], HEADER, *ROWS[5:]]),
    "category named once": as_csv([*ROWS[:2], *(["", *row[1:]] for row in ROWS[2:])]),
    "yes and no": as_csv(answering("Yes", "no")),
    "true and false": as_csv(answering("TRUE", "FALSE")),
    "German Excel": as_csv(answering("WAHR", "FALSCH"), delimiter=";"),
    "ones and noughts": as_csv(answering("1", "0.0")),
    "workbook": as_xlsx(ROWS),
    "workbook of booleans": as_xlsx([["Our quiz"], [], *answering(True, False)]),
    "workbook of numbers": as_xlsx(answering(1, 0)),
    "workbook in two sheets": as_xlsx(ROWS[:5], [HEADER, *ROWS[5:]]),
    "workbook of the wrong size": rezipped(as_xlsx(ROWS), lambda xml: xml.replace(b"A1:D13", b"A1:A1")),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_people_save_it_gives_the_same_pack(tmp_path, form):
    library, warnings = run_import(tmp_path, SAVED[form])
    [category] = library.categories.values()
    assert (category.id, category.title, warnings) == ("planets", "Planets", [])
    assert category.ins == tuple(Entry(name, fact=FACT if name == "Venus" else "") for name in INS)
    assert category.outs == tuple(map(Entry, OUTS))


REFUSED = [
    (as_csv([*ROWS, ["Planets", "Io", "maybe"]]), 'row 14: answer should be in or out.*not "maybe"'),
    ("sep=,\n\n" + as_csv([*ROWS, ["Planets", "Io"]]), "row 16: answer is empty"),
    (as_csv([*ROWS, ["Planets", "", "in"]]), "row 14: card is empty"),
    (as_csv([*ROWS, ["", "Io", "out"]]), "row 14: category is empty"),
    (as_csv([*ROWS, ["Planets", "pluto", "in"]]), "row 14: .* both sides, in and out; see row 8"),
    (as_csv([*ROWS, CARDS[0]]), "row 14: .* listed twice; see row 2"),
    (as_csv([*ROWS, ["Plants", "Io", "out"]]), 'row 14: category "Plants": too few cards'),
    (as_csv() + "Planets,Io,out,Hot, and yellow", 'row 14: "and yellow" is beyond the last column'),
    (as_csv() + 'Planets,Io,out,"Hot\nPlanets,Eris,out,', "row 14: a quotation mark is unclosed"),
    (as_csv([*ROWS, ["Planets", "Io\x1b", "out"]]), "row 14: card has a control character"),
    (as_csv([*ROWS, ["Planets", "#REF!", "out"]]), "row 14: card holds the formula error"),
    (as_csv([*ROWS, ["Planets", "x" * 121, "out"]]), "row 14: card is longer than the limit of 120"),
    (as_csv([*ROWS, ["Planets", "x" * 200_000, "out"]]), "row 14: a cell is longer than the limit"),
    (as_csv([["category", "card", "anser", "fact"], *CARDS]), 'row 1: .* no column "answer" .is "anser"'),
    (as_csv([[*HEADER, "Card"], *CARDS]), 'more than one column is headed "card"'),
    (as_csv(CARDS), "no header row"),
    ("", "no header row"),
    (as_csv([HEADER]), "no rows below its header"),
    ("challenge,answer,difficulty\nPets,cat,easy\nPets,dog,hard", "row 3: difficulty disagrees with row 2"),
    ("challenge,kind\nPets,lsit", "row 2: .*kind should be"),
    ("challenge,kind,start\nCount,Sequence.,1.000", "row 2: start should be a whole number"),
    ("challenge,answer,also\nPets,,kitty", "row 2: answer is empty, but also is not"),
    ("twister\n" + "a b\n" * (limits.ROWS + 1), "limit of 100,000 rows"),
    ("twister\n" + "a b\n" * (limits.ITEMS + 1), "limit of 10,000 items"),
    (as_csv([*ROWS, ["x"] * 101]), "row 14: more than the limit of 100 columns"),
    (as_xlsx([*ROWS, ["Planets", datetime.date(2020, 1, 2), "in"]]), 'sheet "Tab 0", row 14: card was turned into a'),
    (as_xlsx(ROWS)[:900], "damaged"),
    (rezipped(as_xlsx(ROWS), lambda xml: xml[:-400]), "damaged"),
    (rezipped(as_xlsx(ROWS), lambda xml: xml + b" " * limits.UNZIPPED_BYTES), "unzips to more than"),
    (rezipped(as_xlsx(ROWS), lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml), "XML entities"),
    (rezipped(as_xlsx(ROWS), lambda xml: xml.replace(b'<row r="13"', b'<row r="999999999"')), "over the limit"),
    (b"\xd0\xcf\x11\xe0" + bytes(100), "Save it as XLSX or CSV"),
]


@pytest.mark.parametrize(("data", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_a_failed_import_gives_the_one_cause_and_writes_nothing(tmp_path, data, cause):
    with pytest.raises(UserError, match=cause) as failure:
        run_import(tmp_path, data)
    assert len(str(failure.value).splitlines()) == 1
    assert [path.name for path in tmp_path.iterdir()] == ["sheet.csv"]


def test_every_bad_row_is_named_at_once(tmp_path):
    with pytest.raises(UserError, match=r"(?s)row 14.*row 15"):
        run_import(tmp_path, as_csv([*ROWS, ["Planets", "Io", "?"], ["Planets", "Eris", ""]]))


def hide(workbook):
    workbook["Tab 1"].sheet_state = "hidden"


@pytest.mark.parametrize(
    ("data", "warning"),
    [
        (as_csv([["category", "card", "answer", "fatc"], *CARDS]), 'column "fatc" (did you mean "fact"?)'),
        (as_csv([["", *HEADER], *(["x", *row] for row in CARDS)]), "column 1, which has no heading"),
        (as_csv([["Planets", "Io", "out"], *ROWS]), "rows above this header"),
        (as_xlsx(ROWS, [["Buy crisps"]]), '"Tab 1": left out, as it has no header row'),
        (as_xlsx(ROWS, ROWS, edit=hide), '"Tab 1": left out, as it is hidden'),
        ("challenge,start\nCount,9\nTotal,9", "row 3: left out the row of totals"),
        ('challenge,answer\nPets,"cat, dog, newt"', "read as one answer"),
    ],
    ids=lambda value: value if len(value) < 50 else "",
)
def test_nothing_is_left_out_in_silence(tmp_path, data, warning):
    [given_warning] = run_import(tmp_path, data)[1]
    assert warning in given_warning


def test_a_workbook_gives_numbers_as_it_shows_them(tmp_path):
    def edit(workbook):
        workbook["Tab 0"]["B4"].number_format = "0%"
        workbook["Tab 0"]["B5"].number_format = "000"

    rows = [["challenge", "answer"], *(["Numbers", number] for number in (1984.0, 3.14, 0.5, 7))]
    library, _ = run_import(tmp_path, as_xlsx(rows, edit=edit))
    assert [answer.name for answer in library.dealt("numbers").answers] == ["1984", "3.14", "50%", "007"]


def test_a_workbook_may_hold_a_sheet_of_each_kind(tmp_path):
    library, _ = run_import(tmp_path, as_xlsx(ROWS, [["Twisters"], ["Twister"], ["Red lorry"]]))
    assert (list(library.categories), list(library.twisters)) == (["planets"], ["red-lorry"])


def test_a_single_column_keeps_its_commas_and_ids_stay_apart(tmp_path):
    library, _ = run_import(tmp_path, 'twister\nRed lorry, yellow lorry\n"Red lorry; yellow lorry"\n')
    assert {name: twister.text for name, twister in library.twisters.items()} == {
        "red-lorry-yellow-lorry": "Red lorry, yellow lorry",
        "red-lorry-yellow-lorry-2": "Red lorry; yellow lorry",
    }


@given(fact=st.text("aé😀\\\"',;#=[]{}", min_size=1, max_size=20), delimiter=st.sampled_from(",;\t"))
def test_any_text_survives_the_trip(tmp_path, fact, delimiter):
    library, _ = run_import(tmp_path, as_csv([*ROWS, ["Planets", "Io", "out", fact]], delimiter=delimiter))
    assert library.categories["planets"].outs[-1] == Entry("Io", fact=fact)


def test_an_existing_file_is_replaced_only_when_forced_and_only_by_a_good_pack(tmp_path):
    target = tmp_path / "pack.toml"
    target.write_text("precious")
    with pytest.raises(UserError, match="already exists"):
        import_spreadsheet(EXAMPLES / "twisters.csv", target)
    with pytest.raises(UserError, match="no header row"):
        run_import(tmp_path, "nonsense")
    with pytest.raises(UserError, match="not the spreadsheet"):
        import_spreadsheet(target, target, force=True)
    assert target.read_text() == "precious"
    import_spreadsheet(EXAMPLES / "twisters.csv", target, force=True)
    assert target.read_text().startswith("format = 1\n\n[[twister]]\n")


def test_the_example_of_challenges_has_every_kind(tmp_path):
    library = imported_example(tmp_path, "challenges.csv")
    dealt = [library.dealt(name) for name in library.challenges]
    drinks, animals, rainbow, nines, rhymes, cities, picnic, *_ = dealt
    assert {item.kind for item in dealt} == {"list", "sequence", "chain", "parts", "memory", "open", "actions"}
    assert drinks.answers[1] == Entry("Coffee", ("espresso", "latte"))
    assert {answer.name[0].lower() for answer in animals.answers} == {"p"}
    assert [answer.name for answer in rainbow.answers[:2] + nines.answers[:2]] == ["Red", "Orange", "9", "18"]
    assert rhymes.link == "rhyme"
    assert cities.parts == ("a country", "a city in it")
    assert cities.answers[0] == Entry("France", then=(Entry("Paris"), Entry("Lyon")))
    assert len(picnic.answers) > 20


def test_the_kind_of_a_challenge_may_go_unsaid(tmp_path):
    rows = "challenge,answer,link,start,parts,then,and then\nA,cat\nB\nC,,Last letter\nD,,,0\nE,Asia,,,x|y|z,Laos,Pakse"
    library, _ = run_import(tmp_path, rows)
    assert [library.dealt(name).kind for name in library.challenges] == ["list", "open", "chain", "sequence", "parts"]
    assert library.dealt("e").answers == (Entry("Asia", then=(Entry("Laos", then=(Entry("Pakse"),)),)),)


def test_the_other_examples_import(tmp_path):
    assert list(imported_example(tmp_path, "categories.csv").categories) == ["rivers-of-europe", "things-in-our-shed"]
    twisters = imported_example(tmp_path, "twisters.csv").twisters.values()
    assert [(item.difficulty, item.kids) for item in twisters] == [("easy", True), ("medium", True), ("hard", False)]
    gate = list(imported_example(tmp_path, "cards.csv").cards.values())[1]
    assert gate == Card(id=gate.id, text="You left the gate open. Go back three squares.", effect="move", amount=-3)
