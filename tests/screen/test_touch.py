"""Playing by touch and keyboard alone, in Chromium at the size of a TV and of a phone."""

import time

import pytest
from playwright.sync_api import expect

from tests.support.browser import BETWEEN_TAPS_SECONDS, both_sizes

pytestmark = pytest.mark.slow
TEAMS = {"teams": "Ann,Ben/Cy,Di"}
LONG_NAMES = (
    "Bartholomew,Christopher Robinson,Christopher Robertson,Alexandria Montgomery,Maximiliana,Grandma Josephine"
)
LONG_NAMES += ",Jean-Baptiste de la Fontaine,Wilhelmina Featherstonehaugh the Second"
SMALLEST_LETTERS = """() => Math.min(...[...document.querySelectorAll(".label, .pill")].map(
  (name) => parseFloat(getComputedStyle(name).fontSize)))"""


@pytest.mark.parametrize("size", ["tv", "small-tv", "phone"])
@pytest.mark.parametrize("game", ["in-or-out", "spit-it-out", "pass-out", "scores"])
def test_every_one_of_eight_long_names_can_be_read(host, view, game, size):
    table = host(game, LONG_NAMES)
    see = view(table, size)
    for name in LONG_NAMES.split(","):
        see("main .sides").to_contain_text(name)
    see.check_layout()
    assert see.page.evaluate(SMALLEST_LETTERS) >= 11


@both_sizes
def test_the_focus_passes_to_a_neighbour_when_its_button_goes(host, view, size):
    table = host(players="Ann,Ben")
    see = view(table, size)

    def enter(selector):
        see.page.locator(selector).first.focus()
        time.sleep(BETWEEN_TAPS_SECONDS)
        with table.replying():
            see.page.keyboard.press("Enter")

    enter(".tiles button")
    see(".lobby .moves :focus").to_have_text("no")
    enter(":focus")
    see(".cards :focus").to_have_count(1)
    enter(".card button")
    see(":focus").to_have_attribute("aria-label", f"{table['cards'][0]}, in")
    enter(".hints button:text('give me one')")
    see(".question :focus").to_have_text("in")


@both_sizes
def test_a_question_stays_in_view_with_its_answers(host, view, size):
    table = host("in-or-out", "Ann,Ben")
    see = view(table, size)
    table.call()
    see(".turned").to_have_count(1)
    see.page.locator(".hints").evaluate("row => row.scrollLeft = row.scrollWidth")
    table.say("the card is wrong")
    asked = table.lines[-1]
    table.say("help")
    see(".spoken").to_contain_text("You can say")
    see(".question p").to_have_text(asked)
    for part in (".question p", ".question button >> nth=0", ".question button >> nth=1"):
        see(part).to_be_in_viewport(ratio=1)
    see.check_layout()
    see.press("no", within=".question")
    see(".hints button >> nth=0").to_be_in_viewport()


@both_sizes
def test_setting_up_shows_the_chosen_game_keeps_its_question_and_has_a_way_back(host, view, size):
    table = host(players="Ann,Ben")
    see = view(table, size)
    with table.replying():
        see.page.locator(".tiles button", has_text="Pass-Out").click()
    see(".chosen").to_contain_text("Pass-Out")
    table.say("/wait 50", "louder")
    see(".spoken").to_contain_text("speak up")
    see(".lobby h2").to_have_text("Would you like the rules?")
    see.check_layout()
    see.press("Change the game")
    see(".tiles button").to_have_count(4)


def test_a_phone_keeps_chips_and_gold_in_view_and_starts_each_game_at_the_top(host, view):
    table = host("in-or-out", "Ann,Ben,Cy,Di")
    see = view(table, "phone")
    table.call()
    see(".strip .chip").to_be_in_viewport()
    see(".strip .gold >> nth=3").to_be_in_viewport()
    assert see.page.locator("main").evaluate("main => { main.scrollTop = 400; return main.scrollTop }") > 100
    table.say("let's play Pass-Out", "yes")
    see(".rolling h2").to_be_in_viewport()
    assert see.page.locator("main").evaluate("main => main.scrollTop") == 0


@both_sizes
def test_a_typed_line_that_is_not_understood_gets_an_answer(host, view, size):
    see = view(host("pass-out", "Ann,Ben"), size)
    see.type("the weather was shocking last week")
    see(".spoken").to_contain_text("I didn't get that")


@both_sizes
def test_a_tap_strikes_and_restores_that_very_word(host, view, size):
    table = host("spit-it-out", **TEAMS, start_with="memory-zoo")
    see = view(table, size)
    table.say("go", "lion", "lion", "tiger", "lion", "tiger", "bear", "/wait 31")
    for verdict in ("struck", "correct"):
        time.sleep(BETWEEN_TAPS_SECONDS)
        with table.replying():
            see.page.locator(".word button").first.click()
        others = [f"{word}: correct" for word in ("lion", "tiger", "lion", "tiger", "bear")]
        see(".word").to_have_text([f"lion: {verdict}", *others], ignore_case=True)


@both_sizes
def test_a_double_or_late_tap_never_lands_on_another_move(host, view, size):
    table = host("spit-it-out", **TEAMS, start_with="mime-animals")
    see = view(table, size)

    def middle_of(name):
        box = see.page.locator("main .moves").get_by_role("button", name=name, exact=True).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    go = middle_of("go")
    see.press("go")
    see(".clock.running").to_be_visible()
    time.sleep(BETWEEN_TAPS_SECONDS)
    see.page.mouse.click(*go)
    see.press("yes")
    assert table["count"] == 1
    protest = middle_of("protest")
    table.say("/wait 31", "all good")
    see(".said").to_contain_text("Last turn")
    time.sleep(BETWEEN_TAPS_SECONDS)
    with table.replying():
        see.page.mouse.click(*protest)
    assert (table["phase"], table["team"]) == ("protest", "Ann")


@both_sizes
def test_people_join_leave_and_are_renamed_by_touch(host, view, size):
    table = host("in-or-out", "Ann,Ben,Cy")
    see = view(table, size)
    for button, player, (box, name) in (
        ("joins", None, ("New player", "So yeah")),
        ("leaves", "Ben", (None, None)),
        ("rename", "Cy", ("New name", "Si")),
    ):
        see.page.get_by_role("button", name="More").click()
        form = see.page.locator("dialog form", has=see.page.get_by_role("button", name=button, exact=True))
        if player:
            form.get_by_role("combobox").select_option(player)
        if box:
            form.get_by_label(box).fill(name)
        see.press(button, within="dialog")
    assert list(table["scores"]) == ["Ann", "Si", "So yeah"]


@both_sizes
def test_an_earlier_card_is_overruled_by_touch(host, view, size):
    table = host("in-or-out", "Ann,Ben")
    see, card = view(table, size), table.state.cards[0]
    for _ in range(3):
        table.call()
    see.press(f"{card.name} should be {'out' if card.is_in else 'in'}")
    see.press("yes", within=".question")
    assert table["chips"] == {"Ann": 0, "Ben": 1}


@both_sizes
def test_a_partner_is_fined_by_touch_and_a_timed_game_shows_its_clock(host, view, size):
    table = host("pass-out", "Ann,Ben,Cy,Di,Eve", pass_out={"minutes": 20})
    see = view(table, size)
    see.command("Eve lit up")
    assert table["drinks"]["Ann"] == 7
    table.say("/wait 300", "pause")
    see(".game-clock").to_have_text("15:00 left")
    see(".game-clock").to_be_in_viewport()
    table.say("resume")
    see(".game-clock").to_contain_text("14:5")
    see.check_layout()


@both_sizes
def test_the_recap_is_shown_and_a_word_of_the_winning_turn_can_be_struck(host, view, size):
    table = host("spit-it-out", **TEAMS, start_with="countries", spit_it_out={"laps": 1})
    see = view(table, size)
    countries = [entry.name for entry in table.state.challenge.answers[: len(table.state.board.spaces)]]
    table.say("go", *countries, "/wait 31")
    see(".honours li >> nth=0").to_have_text(f"Ann and Ben had a best turn of {len(countries)} points.")
    see(".honours").to_contain_text("Cy and Di")
    see.check_layout()
    see.press(f"{countries[0]} : correct")
    assert not table["winners"]
    expect(see.page.locator(".winner")).to_have_count(0)


@both_sizes
def test_a_category_is_chosen_from_three_by_touch(host, view, size):
    table = host("in-or-out", "Ann,Ben")
    see = view(table, size)
    see.command("give us a choice")
    see(".question button").to_have_count(3)
    see.check_layout()
    title = table["expects"][2]
    see.press(title, within=".question")
    see(".round h2").to_have_text(title)
