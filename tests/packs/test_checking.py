import pytest
from hypothesis import given
from hypothesis import strategies as st

from host.packs import limits
from host.packs.checking import check_files
from host.packs.library import load_library
from host.packs.schema import TABLES, keys_of
from tests.support.packs import INS, OUTS, category, challenge, table, write

PARTS = {"kind": "parts", "parts": ["a land", "a town"]}


@pytest.fixture
def check(tmp_path):
    return lambda *tables: check_files([write(tmp_path / "pack.toml", *tables)])


def test_the_smallest_pack_is_clean(check):
    report = check(category(), challenge(answers=["France", {"name": "United States", "also": ["USA"]}]))
    assert (report.problems, report.warnings, len(report.sound)) == ([], [], 1)


def test_every_problem_comes_at_once_even_within_one_item(check, tmp_path):
    faulty = category(title=None, titel="Planets", in_=["Mars", {"name": "Venus", "fcat": "Hot"}], out=["mars", True])
    assert check(faulty, category()).problems == [
        f'{tmp_path / "pack.toml"}: category "ours": {cause}'
        for cause in [
            'in, "Venus": unknown key "fcat" (did you mean "fact"?)',
            "out, entry 2 should be text in quotes",
            'unknown key "titel" (did you mean "title"?)',
            "title is missing",
            "too few cards: it has 3, and a round needs 12",
            'the card "mars" is on both sides, in and out',
            "duplicate id; an earlier category has it too",
        ]
    ]


PROBLEMS = [
    ("", "holds no [[category]]"),
    ("[[category]\n", "not valid TOML"),
    ("[[twister]]\nid = “a”", "not curly ones"),
    ("format = 2\n[[riddle]]", "needs a newer Tablehost"),
    ('format = "one"', "format should be the number 1"),
    ("[[categories]]", 'did you mean "category"'),
    ("[category]", "double brackets"),
    (category(id=None), "category number 1: id is missing"),
    (category(title=" "), "title is empty"),
    (category(difficulty="tough"), '"easy", "medium" or "hard", not "tough"'),
    (category(kids="perhaps"), "kids should be true or false"),
    (category(in_=[*INS, "MARS "]), '"MARS" is listed twice'),
    (category(in_=[*INS, {"name": "Hades", "also": ["Pluto"]}]), 'both sides, in and out (as a name of "Hades"'),
    (category(in_=[*INS, {"fact": "Nameless"}]), "entry 7, name is missing"),
    (category(in_=[*INS, "???"]), "no letter or digit"),
    (category(in_=[*INS, "Io\x1b[2J"]), "control character (U+001B)"),
    (category(title="Planets\u202e"), "control character (U+202E)"),
    (category(in_=[*INS, "x" * 121]), "limit of 120 characters"),
    (category(title="x" * 501), "limit of 500 characters"),
    (category(in_="Mars, Venus"), "in should be a list in square brackets"),
    (category(in_=["x"] * 1001), "in has more than the limit of 1,000 entries"),
    (challenge(kind="chian", link="rhyme"), 'not "chian"'),
    (challenge(), "it has no answers"),
    (challenge(answers=["x"] * (limits.ANSWERS + 1)), "limit of 20,000 entries"),
    (challenge(from_="animlas"), 'did you mean "animals"'),
    (challenge(from_="../../config"), "neither a built-in list nor a challenge"),
    (challenge(from_="ours"), "circle"),
    (challenge(from_="animals", starts_with="qq"), "no answer is left after narrowing by starts_with"),
    (challenge(from_="free") + challenge(id="free", kind="open"), "which has no answers"),
    (challenge(kind="open", answers=["a"]), 'answers does not go with kind = "open"'),
    (challenge(kind="chain"), "link is missing"),
    (challenge(kind="memory", letters=3), "no list to narrow"),
    (challenge(kind="sequence"), "either answers in order or a number"),
    (challenge(kind="sequence", start=1, step=0), "step cannot be 0"),
    (challenge(kind="sequence", start=1, step=-5), "at least two answers"),
    (challenge(kind="parts", parts=["one"]), "two or three"),
    (challenge(**PARTS, answers=["Peru"]), '"Peru" has no answer for the part "a town"'),
    (challenge(**PARTS, follow="first-letter", from_="animals"), "2 lists"),
    (challenge(answers=[{"name": "Peru", "then": ["Lima"]}]), "then goes only with"),
    (table("twister", id="t", text="Word"), "at least two words"),
    (table("card", id="c", text="{plyer} waves"), '"{plyer}" (did you mean "player"?)'),
    (table("card", id="c", text="{player.__class__}"), "unknown placeholder"),
    (table("card", id="c", text="Smile :}"), "stray }"),
    (table("card", id="c", text="Sip", effect="drink", amount=0), "at least 1"),
    ("#" * (limits.FILE_BYTES + 1), "limit of 10,000,000 bytes"),
    ("[[card]]\n" * (limits.ITEMS + 1), "limit of 10,000 items"),
    ("a = [" + "1," * limits.VALUES + "]", "limit of 500,000 values"),
    ("a = " + "[ " * 5000 + "]" * 5000, "nested more deeply"),
    ("a" + '."a"' * 50_000 + " = 1", "nested more deeply"),
    ("a = " + "9" * 5000, "not valid TOML"),
]


@pytest.mark.parametrize(("text", "cause"), PROBLEMS, ids=[cause for _, cause in PROBLEMS])
def test_a_problem_names_the_file_and_the_cause(check, text, cause):
    [problem] = check(text).problems
    assert "pack.toml" in problem
    assert cause in problem


def test_punctuation_inside_text_and_comments_is_not_nesting(check):
    noise = "[{." * 40
    pack = f'# {noise}\n[[card]]\nid = \'{noise}\'\ntext = """It\'s "\\"{"[." * 40}""""\n'
    assert check(pack, category(title='"' + noise)).problems == []


def test_a_long_chain_of_from_is_refused(check):
    chain = [challenge(id=f"c{number}", from_=f"c{number + 1}") for number in range(2000)]
    assert "limit of 5 challenges" in check(*chain, challenge(id="c2000", answers=["end"])).problems[0]


def test_one_list_cannot_be_multiplied_without_bound(check):
    big = challenge(id="big", answers=[f"w{number}" for number in range(limits.ANSWERS)])
    copies = [challenge(id=f"c{number}", from_="big") for number in range(200)]
    assert "limit of 3,000,000 answers" in check(big, *copies).problems[0]


def test_a_file_that_cannot_be_read_does_not_hide_the_others(tmp_path):
    problems = check_files([tmp_path / "gone.toml", tmp_path, write(tmp_path / "a.toml", category(out=[]))]).problems
    assert [problem.startswith("Cannot read") for problem in problems] == [True, True, False]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        (category(in_=[*INS, "Chile", "Chilly"]), '"Chile" and "Chilly" sound alike'),
        (category(in_=[*INS, "Three"], out=[*OUTS, "Free"]), '"Three" and "Free" sound alike'),
        (category(in_=[*INS, "8", "Ate"]), '"8" and "Ate" sound alike'),
        (category(in_=[*INS, "Thirteen", "30"]), '"Thirteen" and "30" sound alike'),
        (category(in_=[*INS, "Zorblax", "Zorblacks"]), "sound alike"),
        (category(in_=[*INS, "Moons", "Moon"]), "sound alike"),
        (category(in_=[*INS, "Paws"]), '"Paws" sounds like the command "pause"'),
        (category(in_=[*INS, {"name": "Tavern", "also": ["Inn"]}]), '"Inn" sounds like the command "in"'),
        (category(in_=INS + OUTS, out=[]), "every card is in"),
        (category(topics=["sports"]), 'did you mean "sport"'),
        (challenge(answers=["Peru", "peru"]), "listed twice"),
        (table("twister", id="t", text="Six slithy swans"), '"slithy" is not in the pronouncing dictionary'),
    ],
)
def test_what_may_go_wrong_at_the_table_is_only_a_warning(check, text, advice):
    report = check(text)
    assert report.problems == []
    [warning] = report.warnings
    assert advice in warning


def test_a_card_may_sound_like_its_own_other_name(check):
    assert check(category(in_=[*INS, {"name": "Grey", "also": ["Gray"]}, "Hat", "Hate"])).warnings == []


KEYS = st.sampled_from(sorted({"name", "also", "then"}.union(*map(keys_of, TABLES.values()))))
VALUES = st.recursive(
    st.booleans() | st.integers() | st.text("a {\x07", max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)


@given(keys=st.dictionaries(KEYS, VALUES, max_size=8))
def test_any_keys_and_values_give_a_report_and_never_a_crash(tmp_path, keys):
    path = write(tmp_path / "pack.toml", *(table(kind, **keys) for kind in TABLES))
    problems = check_files([path]).problems
    assert problems
    assert all(problem.startswith(f"{path}: ") for problem in problems)


def test_cards_that_differ_only_in_a_special_letter_still_open(tmp_path):
    path = write(tmp_path / "towns.toml", category(in_=[*INS, "Tromso", "Tromsø"]))
    (towns,) = load_library([path], print).categories.values()
    assert [entry.name for entry in towns.ins[-2:]] == ["Tromso", "Tromsø"]
