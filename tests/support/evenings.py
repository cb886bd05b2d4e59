"""Random evenings, in typed lines: play, corrections, joining and leaving, rematches and changes of game."""

import json
import os
import random
import tempfile
from pathlib import Path

from tests.support.table import Playing

GAMES = {"in-or-out": "In or Out", "spit-it-out": "Spit It Out", "pass-out": "Pass-Out", "scores": "keep score"}
SHORT = {"in_or_out": {"gold_to_win": 1}, "spit_it_out": {"laps": 1}, "pass_out": {"elephants_to_win": 2}}
SHEET_LINES = {
    "darts": ["one eighty", "treble {number}", "{name}, treble twenty, {number}, tops", "{name} 140", "bust"],
    "cribbage": ["{name}, fifteen two and a pair is four", "{name} {number} in the crib", "{name} 24"],
    "hearts": ["{name} took {number}", "{name} got the rest", "{name} shot the moon"],
    "scrabble": ["zebra for 3{number}", "{name} {number} plus the bingo", "{name} passes"],
    "yahtzee": ["three fives", "{name}, full house", "{name}, {number} in chance", "Yahtzee", "two twos"],
    "golf": ["par four", "{name} took {number}", "birdie for {name}"],
    "quiz": ["{name} {number} and a half", "next round"],
    "rounds": ["{name} {number}", "{name} went out", "everyone else {number}"],
}
STRANGE_WORDS = ["zorb", "flimble", "quorn"]
NEWCOMERS = ["Eve", "Flo", "Hal"]


def new_home():
    os.environ["TABLEHOST_HOME"] = tempfile.mkdtemp(dir=Path(os.environ["TABLEHOST_HOME"]).parent)


def new_evening(name, seed):
    new_home()
    players = ",".join(["Ann", "Ben", "Cy", "Di", "Gus", "Ivy"][: 4 + seed % 3])
    if name in SHEET_LINES:
        return Playing("scores", players, start_with=name, seed=seed, **SHORT)
    return Playing(name, players, seed=seed, **SHORT)


def remembered():
    path = Path(os.environ["TABLEHOST_HOME"]) / "memory.json"
    stored = json.loads(path.read_text()) if path.exists() else {"played": {}, "lessons": []}
    return {kind: ids for kind, ids in stored["played"].items() if ids}, sorted(map(json.dumps, stored["lessons"]))


def take(game, line):
    return game.wait(line) if isinstance(line, int) else game.say(line)


def positions(game):
    """Oldest first, without the start."""
    return list(game.table.evening.match.history.head.backwards())[-2::-1]


def moves_named(game, name):
    return [position for position in positions(game) if type(position.move).__name__ == name]


def last_turn(game):
    """Of Spit It Out: the one that corrections are about."""
    advances = moves_named(game, "Advance")
    settled = advances and (game.state.timed.phase == "ready" or game["winners"])
    return advances[-1].before.state.timed if settled else game.state.timed


def a_score_on_a_sheet(game, chance):
    name = chance.choice(list(game["scores"]))
    lines = [line.format(name=name, number=chance.randint(3, 12)) for line in SHEET_LINES[game["sheet"]]]
    return "game over" if chance.random() < 0.03 else chance.choice(lines)


def a_move(game, chance):
    """One ordinary line, or seconds of silence, that moves the game on."""
    if game["game"] == "scores" and game["sheet"]:
        return a_score_on_a_sheet(game, chance)
    if game["game"] == "scores":
        names = chance.sample(list(game["scores"]), chance.randint(1, min(3, len(game["scores"]))))
        return "game over" if chance.random() < 0.1 else ", ".join(f"{one} {chance.randint(3, 99)}" for one in names)
    if game["phase"] == "twister" and chance.random() < 0.3:
        return " ".join(["banana", *game["twister"].split()[1:]])
    if not game.states[-1].get("running"):
        return chance.choice(game["expects"][: 2 if game["phase"] in ("calling", "review", "protest") else 1])
    answers = [entry.name for entry in game.state.challenge.answers[:40]] or ["yes", "cat", "tap", "hat"]
    return chance.choices([40, 3, chance.choice(STRANGE_WORDS), chance.choice(answers)], [2, 1, 2, 8])[0]


def a_correction(game, chance):
    """Its lines, and the card, word or player that it names. None where there is nothing to correct."""
    if game["game"] == "in-or-out" and (calls := moves_named(game, "Call")[-5:]):
        shown = chance.choice(calls).state.revealed[-1]
        card, call, truth = shown.card.name, "out" if shown.call.says_in else "in", "out" if shown.is_in else "in"
        return chance.choice([[f"I said {card} {call}"], [f"{card} should be {truth}", "yes"]]), card
    if game["game"] == "spit-it-out" and (game["phase"] == "ready" or game["winners"]):
        words = [attempt.word for attempt in last_turn(game).attempts if attempt.word]
        if not words:
            return None
        word = chance.choice(words)
        named = [([f"strike {word}"], word), ([f"count {word}"], word), (["protest", "upheld"], words[-1])]
        return chance.choice([*named, (["make it ten"], None), (["that wasn't a repeat"], None)])
    if game["game"] == "pass-out" and moves_named(game, "Attempt"):
        return [chance.choice(["that was a slip", "that was right"])], None
    if game["game"] == "scores" and game["sheet"] and (scores := moves_named(game, "Score")):
        mark = chance.choice(chance.choice(scores).move.marks)
        row = next((row["name"] for row in game.scene["rows"] if row["row"] == mark.row), None)
        for name in game.state.sides[mark.side] if row else ():
            return [f"{name}'s {row} was {chance.randint(3, 12)}", "yes"], name
    if game["game"] == "scores" and (awards := moves_named(game, "Award")):
        names = [name for change in awards[-1].move.changes for name in game.state.sides[change.sides[0]]]
        return ([f"no, {(name := chance.choice(names))} {chance.randint(3, 99)}"], name) if names else None
    return None


def an_aside(game, chance):
    """Something that happens at a table, other than a move or a correction."""
    people = game.state.people
    if game["game"] == "pass-out" and chance.random() < 0.5:
        return f"{chance.choice(people)} lit up"
    leaving = [f"{chance.choice(people)} is leaving"] * (len(people) > 4)
    wishes = ["something easier", "no sport", "skip", "flip a coin", "roll a d20", "give me one", "first to 200"]
    return chance.choice([f"{chance.choice(NEWCOMERS)} is joining", *leaving, *wishes])


def another_game(game, chance):
    if game.states[-1].get("sheet"):
        return f"let's play {chance.choice(list(SHEET_LINES))}"
    name = chance.choice(list(GAMES))
    return f"let's {'play ' * (name != 'scores')}{GAMES[name]}"


def lines_of_an_evening(game, seed, count):
    """Each line is chosen once the one before has been taken."""
    chance = random.Random(seed)
    for _ in range(count):
        luck, running = chance.random(), game.states[-1].get("running")
        if luck < 0.15 and not running and (correction := a_correction(game, chance)):
            yield from correction[0]
        elif luck > 0.98 or (game["phase"] == "over" and luck > 0.3):
            yield "host, " + chance.choice(["rematch", another_game(game, chance)])
            while game.scene["question"] or game["phase"] == "setup":
                yield "yes"
        elif luck < 0.22 or game["phase"] == "over":
            yield "host, undo"
        elif luck < 0.35 and not running:
            yield an_aside(game, chance)
        else:
            yield a_move(game, chance)
