"""Setting up by voice, the commands that are always there, and moving between games."""

import pytest

from host.judging.heard import Heard
from tests.support.table import Playing, built_in

GAMES = ["in-or-out", "spit-it-out", "pass-out"]
FOUR = "Ann,Ben,Cy,Di"


def test_setting_up_asks_the_game_the_names_and_whether_to_read_the_rules():
    game = Playing()
    assert (game["game"], game["phase"]) == (None, "setup")
    assert "Who's playing" in game.say("let's play In or Out")
    assert not game.say("hang on, I need a chair", "Pass the crisps.")
    assert "Ann, Ben and Sid" in game.hear("It's Ann, um, Ben and Sid.")
    assert "Ann, Ben and Cy" in game.say("no, it's Cy, not Sid")
    assert "Cy and Aunt May" in game.say("and Aunt May")
    assert "rules" in game.say("Yes, that's right.")
    assert "green chip" in game.say("yes")
    assert list(game["scores"]) == ["Ann", "Ben", "Cy", "Aunt May"]


@pytest.mark.parametrize(("names", "problem"), [("Ann, Ben and Ann", "twice"), ("Ann", "at least two")])
def test_names_that_will_not_do_are_asked_for_again(names, problem):
    game = Playing("in-or-out")
    assert problem in game.say(names)
    assert "Di and Ed" in game.say("Di and Ed")


def test_teams_can_be_given_by_voice():
    game = Playing("spit-it-out")
    game.say("Ann and Cy against Ben and Di", "yes", "no")
    assert game.scene["sides"] == {"Ann": ["Ann", "Cy"], "Ben": ["Ben", "Di"]}


@pytest.mark.parametrize("first", [(), ("change the teams",), ("game over", "yes")])
def test_teams_can_be_changed_while_no_turn_is_at_stake(first):
    game = Playing("spit-it-out", "Ann,Ben,Cy,Di")
    game.say(*first, "Ann and Cy against Ben and Sue", "yes")
    assert game.state.sides == (("Ann", "Cy"), ("Ben", "Sue"))
    assert not game["winners"]


def test_new_teams_may_bring_new_players():
    game = Playing("spit-it-out", teams="Ann/Ben")
    game.say("Ann and Cy against Ben and Di", "yes")
    assert game.state.sides == (("Ann", "Cy"), ("Ben", "Di"))


def test_teams_stay_through_talk_of_other_contests_a_change_of_mind_and_a_turn():
    game = Playing("spit-it-out", "Ann,Ben,Cy,Di")
    sides = game.state.sides
    assert not game.say("England versus France") and not game.say("Ann against Ben")
    game.say("we want different teams", "never mind")
    assert game.state.sides == sides
    game.say("go", "/wait 31", "Ann and Cy against Ben and Di", "yes")
    assert game.state.sides == sides


@pytest.mark.parametrize("name", [*GAMES, "scores"])
@pytest.mark.parametrize(
    "command",
    [
        "repeat",
        "score",
        "whose turn",
        "what's left",
        "help",
        "rules",
        "undo",
        "skip",
        "pause",
        "resume",
        "louder",
        "quieter",
        "slower",
        "faster",
        "quit",
    ],
)
def test_every_command_is_answered_in_every_game(name, command):
    assert Playing(name, FOUR).say(f"host, {command}")
    assert name == "scores" or Playing(name, FOUR).say(f"{command.capitalize()}, please.")
    assert not Playing(name, FOUR).say(f"my brother never says {command} at home")


def test_repeat_says_the_last_lines_again():
    game = Playing("in-or-out", FOUR)
    reply = game.say(game["expects"][0])
    assert game.say("lovely weather", "repeat") == reply


def test_volume_and_speed_move_within_limits():
    game = Playing("in-or-out", FOUR)
    game.say("quieter", "slower")
    assert game.table.volume < 0.7 and game.table.speed < 1
    assert "as far as" in game.say(*["louder"] * 4)
    assert game.table.volume == 1


def test_a_paused_game_takes_no_moves_and_gives_no_reminders():
    game = Playing("pass-out", FOUR)
    game.say("pause")
    assert "paused" in game.say("roll")
    assert not game.wait(600)
    assert set(game["positions"].values()) == {0}
    game.say(game["expects"][0], "roll")
    assert game.state.rolls == 1


def test_a_long_silence_gets_one_reminder_and_no_timeout():
    game = Playing("pass-out", FOUR)
    assert not game.wait(30)
    assert "Ann" in game.wait(30)
    assert not game.wait(3000)
    assert game["turn"] == "Ann"


def test_quitting_and_starting_over_are_confirmed_once():
    game = Playing("pass-out", FOUR)
    game.say("roll", "quit", "no", "start over", "no")
    assert (game.table.over, game.state.rolls) == (False, 1)
    game.say("start over", "yes")
    assert game.state.rolls == 0
    game.say("quit", "yes")
    assert game.table.over


def test_an_unsure_command_is_checked_and_only_moves_cut_the_host_short():
    game = Playing("pass-out", FOUR)
    assert game.hear("roll", sure=False) == "Did you say: roll?"
    game.say("yes")
    assert game.state.rolls == 1
    assert game.table.weigh(Heard("undo", 0, 1)).for_host
    assert not game.table.weigh(Heard("any more crisps", 0, 1)).for_host


def test_whatever_follows_host_gets_an_answer():
    game = Playing("pass-out", FOUR)
    assert "roll" in game.say("host, make me a sandwich")


def test_a_misheard_name_can_be_changed_in_play():
    game = Playing("in-or-out", "Ann,Ben")
    game.say(game["expects"][0], "change Ann to Jan")
    assert abs(game["chips"]["Jan"]) == 1
    assert "already" in game.say("Ben is joining")


def test_the_host_asks_who_it_is_that_joins_or_leaves():
    game = Playing("in-or-out", "Ann,Ben")
    assert "name" in game.say("can I join?")
    game.say("I'm Cy", "I'm leaving", "it's Ben")
    assert list(game["scores"]) == ["Ann", "Cy"]


def test_an_evening_moves_between_games_and_knows_who_has_won():
    game = Playing("scores", FOUR)
    assert "Nobody" in game.say("who has won tonight")
    game.say("Ben gets 5", "game over", "rematch", "Ben gets 1", "game over", "let's play something else", "Pass-Out")
    assert (game["game"], list(game["scores"])) == ("pass-out", FOUR.split(","))
    while not game["winners"]:
        game.say(game["expects"][0])
    winner, said = game["winners"][0], game.say("who has won what tonight")
    assert said.startswith(
        f"Ben won Scorekeeping twice. {winner} won Pass-Out. At the end of Pass-Out: {winner} has 10"
    )


def test_a_game_left_for_another_can_be_gone_back_to():
    game = Playing("pass-out", FOUR)
    game.say("roll", "let's play something else", "yes", "resume")
    assert game.state.rolls == 1
    game.say("let's keep score", "yes")
    assert game["game"] == "scores"


@pytest.mark.parametrize(
    ("said", "setting", "suits"),
    [
        ("something easier", {"difficulty": "easy"}, lambda item: item.difficulty == "easy"),
        ("a kids' game", {"kids": True}, lambda item: item.kids),
        ("no sport", {"avoid_topics": ["sport"]}, lambda item: "sport" not in item.topics),
    ],
)
@pytest.mark.parametrize(
    ("name", "field", "kind"), [("in-or-out", "category", "categories"), ("spit-it-out", "challenge", "challenges")]
)
def test_tastes_work_by_voice_and_as_settings(said, setting, suits, name, field, kind):
    items = getattr(built_in(), kind)
    by_voice = Playing(name, FOUR, start_with=next(item.id for item in items.values() if not suits(item)))
    by_voice.say(said)
    for game in (by_voice, Playing(name, FOUR, content=setting)):
        for _ in range(12):
            assert suits(items[game[field]])
            game.say("skip")


def test_a_lost_microphone_pauses_the_timer_until_it_returns():
    game = Playing("spit-it-out", FOUR)
    game.say("go")
    game.wait(10)
    game.table.microphone_lost()
    game.wait(100)
    game.table.microphone_back()
    assert (game["running"], game["seconds_left"], game["expects"][0]) == (False, 20, "go")
