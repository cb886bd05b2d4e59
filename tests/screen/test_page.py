"""The page in real Chromium, with a real table behind it."""

import json
import re
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from host.session.script import wording
from host.session.taps import Tap
from tests.support.browser import both_sizes
from tests.support.table import Playing

pytestmark = pytest.mark.slow

CROWD = "Bartholomew Featherstonehaugh the Second," + "W" * 40 + ",Anna-Maria,Ann,Zoë,Grandma Josephine,Player 7,Di"

NOTE_TURNED_CARDS = """() => {
  window.turned = [];
  const note = () => turned.push(document.querySelectorAll(".turned").length);
  new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
}"""


@both_sizes
def test_in_or_out(host, view, size):
    table = host("in-or-out", "Ann,Ben", in_or_out={"gold_to_win": 2})
    see = view(table, size)
    see(".card .front .name").to_have_text(table["cards"])
    see(".whose").to_contain_text("Ann")
    card = table.state.cards[0]
    side = "in" if card.is_in else "out"
    see.press(f"{card.name}, {side}")
    see(".turned .verdict").to_have_text(f"{side.title()}Called right byAnn")
    see(".heard").to_contain_text(f"{card.name}, {side}")
    see(".spoken").to_contain_text(table.lines[-1])
    table.call(right=False)
    see.page.reload()
    see(".turned").to_have_count(2)
    see(".detail").to_have_text(["1 green", "1 red"])
    see.check_layout()
    for _ in range(9):
        table.call(right=table["turn"] == "Ann")
    see(".turned").to_have_count(11)
    see.page.evaluate(NOTE_TURNED_CARDS)
    table.call(right=False)
    see(".card .front .name").to_have_text(table["cards"])
    assert 12 in see.page.evaluate("turned"), "the last card is seen to turn, although the host has dealt again"
    expect(see.page.get_by_role("img", name="1 gold")).to_be_visible()
    while not table["winners"]:
        table.call(right=table["turn"] == "Ann")
    see(".winner h2").to_have_text("Ann wins!")
    see.check_layout()
    see.press("rematch", within=".hints")
    see(".card").to_have_count(12)


@both_sizes
def test_spit_it_out(host, view, size):
    table = host("spit-it-out", teams="Ann,Ben/Cy,Di", start_with="countries")
    see = view(table, size)
    see(".turn h2").to_have_text(table.state.challenge.prompt)
    see(".square").to_have_count(len(table.state.board.spaces))
    see.press("go")
    see.type("France")
    see.type("Narnia")
    table.say("Peru")
    see(".word").to_have_text(["France: correct", re.compile("[Nn]arnia: not on the list"), "Peru: correct"])
    see(".count").to_have_text("2 scored")
    see.press("protest")
    see(".spoken").to_contain_text("Peru")
    see.check_layout()
    see.press("play on")
    table.say("/wait 31")
    see.press("none")
    see(".said").to_contain_text("Last turn: 2 points for Ann's team")
    see(".piece >> nth=0").to_have_attribute("data-square", "2")
    see.press("France : correct")
    see(".piece >> nth=0").to_have_attribute("data-square", "1")
    see(".word >> nth=0").to_have_text("France: struck")
    see.check_layout()


def test_the_countdown_runs_in_the_page_survives_a_reload_and_stops_for_a_pause(host, view):
    table = host("spit-it-out", teams="Ann,Ben/Cy,Di", start_with="mime-animals", spit_it_out={"seconds": 300})
    see = view(table)
    table.say("go")
    with table.replying(2):
        see.page.locator("main").get_by_role("button", name="yes").dblclick()
    assert table["count"] == 2
    earliest = time.monotonic()
    table.say("/wait 100")
    see(".clock").to_have_text(re.compile(r"^1(9[0-8]|[0-8]\d)$"))
    see.page.reload()
    left = int(see.page.locator(".clock").inner_text())
    assert 200 - (time.monotonic() - earliest) <= left <= 198
    see.command("pause")
    see(".clock").to_have_text("200")
    see.press("Resume")
    assert table["running"]


@both_sizes
def test_pass_out(host, view, size):
    table = host("pass-out", "Ann,Ben")
    see = view(table, size, motion="no-preference" if size == "tv" else "reduce")
    see(".square").to_have_count(len(table.state.board))
    see.press("I rolled 4")
    see(".piece >> nth=0").to_have_attribute("data-square", "4")
    see.press("roll")
    assert table.state.rolls == 2
    while not table["twister"]:
        table.say("roll")
    twister, name = table["twister"], table["turn"]
    see(".twister").to_have_text(twister)
    first, slipped, rest = twister.split(" ", 2)
    table.say(f"{first} banana {rest}")
    see(".twister mark >> nth=0").to_contain_text(slipped.strip(","))
    see.check_layout()
    drinks = table["drinks"][name]
    see.press("Slipped")
    assert (table["twister"], table["drinks"][name], table["scores"][name]) == (twister, drinks + 1, 0)
    see.press("Passed")
    expect(see.page.get_by_role("img", name="1 Pink Elephant")).to_be_visible()
    see(".last-attempt").to_contain_text(twister)
    see.check_layout()
    see.press("That was a slip")
    see(".twisting").to_contain_text("try 4")


@both_sizes
def test_scorekeeping(host, view, size):
    table = host("scores", CROWD, scores={"needs_host": True})
    see = view(table, size)
    see.press("1 point to Anna-Maria")
    see.page.get_by_role("button", name="10", exact=True).click()
    see.press("10 points to Player 7")
    see.press("take 10 points from Ann")
    see(".total").to_have_text(["0", "0", "1", "\N{MINUS SIGN}10", "0", "0", "10", "0"])
    see("polyline >> nth=3").to_have_attribute("points", re.compile(r"^0,50 \S+,50 \S+,50 100,100$"))
    see.type("host, set a timer for ten minutes")
    see(".timer").to_contain_text(re.compile(r"9:\d\d"))
    see.check_layout()
    see.press("Stop the timer")
    see(".timer").to_have_count(0)
    see.command("game over")
    see(".winner h2").to_have_text("Player 7 wins!")
    see.check_layout()


@both_sizes
def test_eight_long_names_and_the_longest_texts_fit(host, view, size):
    table = host("in-or-out", CROWD)
    see = view(table, size)
    library = table.table.evening.stage.library
    for game, kind, items, length in (
        ("In or Out", "category", library.categories, lambda item: max(len(e.name) for e in item.ins + item.outs)),
        ("Spit It Out", "challenge", library.challenges, lambda item: len(item.prompt)),
        ("Pass-Out", "twister", library.twisters, lambda item: len(item.text)),
    ):
        table.table.evening.stage.dealer.put_on_top(kind, max(items.values(), key=length).id)
        table.say("skip" if kind == "category" else f"let's play {game}")
        if table.table.evening.stage.question:
            table.say("yes")
        while kind == "twister" and not table["twister"]:
            table.say("roll")
        see("h1").to_have_text(game)
        see(".spoken").to_contain_text(table.lines[-1])
        see.check_layout()


def test_a_long_speech_rolls_through_the_subtitles(host, view):
    table = host("in-or-out", "Ann,Ben")
    see = view(table)
    see.page.clock.install()
    see.page.reload()
    see(".card").to_have_count(12)
    table.feed.said("There is a great deal to say. " * 40)
    see(".spoken").to_contain_text("a great deal")
    words, unseen = see.page.locator(".spoken p"), "box => box.scrollHeight - box.clientHeight - box.scrollTop"
    assert words.evaluate(unseen) > 100
    see.page.clock.fast_forward("02:00")
    assert words.evaluate(unseen) <= 1


def test_an_evening_by_keyboard_alone(host, view):
    table = host()
    see = view(table)
    keyboard = see.page.keyboard

    def tab_to(label):
        for _ in range(40):
            keyboard.press("Tab")
            if see.page.evaluate("document.activeElement.innerText").lower().startswith(label):
                see(":focus").to_have_css("outline-style", "solid")
                with table.replying():
                    keyboard.press("Enter")
                return
        pytest.fail(f"Tab never reaches {label}")

    tab_to("pass-out")
    with table.replying():
        keyboard.type("Ann, Ben\n")
    see(".lobby h2").to_contain_text("Ann and Ben")
    tab_to("yes")
    see(".lobby h2").to_contain_text("rules")
    tab_to("no")
    see(".rolling").to_be_visible()
    tab_to("4")
    see(".whose").to_contain_text("Ben")
    see(":focus").to_have_text("4")


@pytest.mark.parametrize(
    ("game", "opening"),
    [("in-or-out", ["give me one", "in"]), ("spit-it-out", []), ("pass-out", []), ("scores", [])],
)
def test_the_host_understands_every_button_under_more(host, view, game, opening):
    table = host(game, "Ann,Ben,Cy,Di")
    table.say(*opening)
    buttons = view(table).page.locator("dialog [data-tap]")
    taps = [json.loads(tap) for tap in buttons.evaluate_all("all => all.map((button) => button.dataset.tap)")]
    assert len(taps) > 20
    for tap in taps:
        fresh = Playing(game, "Ann,Ben,Cy,Di", beside=True)
        fresh.say(*opening)
        if "card" in tap["slots"]:
            tap["slots"] = {
                "card": (shown := fresh.state.revealed[0]).card.name,
                "side": "out" if shown.is_in else "in",
            }
        assert fresh.type(Tap(**tap)) not in ("", wording("table.cannot-tap")), tap


def test_markup_in_names_and_packs_stays_text(host, view):
    name, title = "<img src=x onerror=alert(1)>", "<script>alert(1)</script> & <u>more</u>"
    cards = [f"<u>{word}</u>" for word in ("ant", "bee", "cat", "dog", "elk", "fox")]
    others = [f'"><u>{word}' for word in ("gnu", "hen", "jay", "koi", "owl", "pig")]
    pack = f'[[category]]\nid = "t"\ntitle = "{title}"\nin = {json.dumps(cards)}\nout = {json.dumps(others)}'
    table = host("in-or-out", f"{name},__proto__", pack=pack)
    see = view(table)
    see.press(f"{others[0]}, out")
    table.say("<u>chatter</u>")
    see(".heard").to_contain_text("<u>chatter</u>")
    see(".round h2").to_have_text(title)
    see(".label").to_have_text([name, "__proto__"])
    see(".turned .back").to_contain_text(others[0])
    see("body u, body script, img:not(.logo)").to_have_count(0)


def test_a_double_tap_is_one_move_and_a_refused_line_is_kept(host, view):
    table = host("pass-out", "Ann,Ben")
    see = view(table)
    with table.replying():
        see.page.locator("main").get_by_role("button", name="I rolled 4").dblclick()
    see.page.get_by_role("textbox").fill("/wait 5")
    see.page.keyboard.press("Enter")
    see("[role=alert]").to_contain_text("slash")
    see(".typing input").to_have_value("/wait 5")
    see.type("score")
    assert table.utterances == ["I rolled 4", "score"]


def test_a_question_leaves_the_page_when_it_lapses(host, view):
    table = host("scores", "Ann,Ben")
    see = view(table)
    table.say("host, quit")
    see(".question button").to_have_text(["no", "yes"])
    table.say("/wait 29")
    see(".question").to_have_count(0)


def test_the_page_shows_the_microphone_and_finds_a_host_that_starts_again(host, view):
    table = host("scores", "Ann,Ben")
    see = view(table)
    see(".ear").to_have_text("Not listening")
    table.feed.listening(True)
    see(".ear").to_have_text("Listening")
    table.close()
    see(".stage").to_have_text("Thanks for playing")
    host("pass-out", "Cy,Di", port=urlsplit(table.link).port)
    see("h1").to_have_text("Pass-Out")


def test_the_key_in_the_link_is_all_that_a_page_needs(host, view, monkeypatch):
    monkeypatch.setattr("host.screen.server._network_addresses", lambda: ["127.0.0.1"])
    table = host("scores", "Ann,Ben", screen={"home_network": True})
    see = view(table)
    see("footer .qr").to_have_attribute("alt", f"QR code to join at {table.link}")
    see.page.locator("footer .qr").evaluate("picture => picture.decode()")
    see.press("1 point to Ben")
    assert table["scores"] == {"Ann": 0, "Ben": 1}
