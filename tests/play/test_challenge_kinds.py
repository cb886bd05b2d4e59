"""Each kind of challenge, from a pack that the code has never seen."""

import pytest

from tests.support.table import Playing

BEASTS = 'answers = ["Bear", "Bat", "Tiger", "Rat", "Toad", "Dog", { name = "Bison", also = ["American buffalo"] }]'
PARTS = """kind = "parts"
parts = ["a room", "a thing in it", "its colour"]
answers = [
    { name = "Kitchen", then = [{ name = "Kettle", then = ["Silver"] }, { name = "Oven", then = ["Black"] }] },
    { name = "Garden", then = [{ name = "Rose", then = ["Red", "White"] }] },
]"""
SAME_LETTER = (
    'kind = "parts"\nparts = ["a country", "an animal"]\nfollow = "first-letter"\nfrom = ["countries", "animals"]'
)


def playing(kind):
    game = Playing("spit-it-out", teams="Ann,Ben/Cy,Di", pack=f'[[challenge]]\nid = "x"\nprompt = "Go on"\n{kind}')
    game.say("go")
    return game


@pytest.mark.parametrize(
    ("kind", "turn"),
    [
        (f'kind = "list"\n{BEASTS}', "bears correct, cow unknown, American buffalo correct, bison echo, bear repeat"),
        (f'kind = "list"\nstarts_with = "b"\n{BEASTS}', "bat correct, tiger wrong, bison correct"),
        (PARTS, "kettle wrong, kitchen correct, rose wrong, kettle correct, silver correct, garden correct"),
        (PARTS, "garden correct, tulip unknown, rose correct, black wrong, red correct, garden repeat"),
        (SAME_LETTER, "Peru correct, tiger wrong, panda correct, Kenya correct, koala correct"),
        ('kind = "chain"\nlink = "last-letter"', "cat correct, dog wrong, tap correct, pzzqt unknown, pig correct"),
        (f'kind = "chain"\nlink = "last-letter"\n{BEASTS}', "bear correct, rat correct, turtle unknown, toad correct"),
        ('kind = "chain"\nlink = "rhyme"', "night correct, bite correct, right correct, knit wrong, knight repeat"),
        ('kind = "chain"\nlink = "rhyme"', "2 correct, blue correct, two repeat"),
        ('kind = "chain"\nlink = "alphabet"', "yak correct, zoo correct, bee wrong, ant correct, bee correct"),
        (
            'kind = "sequence"\nstart = 7\nstep = 7\nlength = 9',
            "14 wrong, seven correct, 14 correct, 7 wrong, twenty-one correct",
        ),
        (
            'kind = "sequence"\nanswers = ["Tick", "Tock", "Boom"]\nloop = true',
            "tick correct, tock correct, boom correct, tick correct",
        ),
        (
            'kind = "memory"',
            "hat correct, hat correct, sock correct, pen wrong, hat correct, sock correct, pen correct",
        ),
        ('kind = "memory"', "hat correct, hat correct, sock correct, hat correct, hat echo, sock correct, map correct"),
        (f'kind = "memory"\n{BEASTS}', "bat correct, bat correct, cow unknown, rat correct, rat wrong, bat correct"),
        ('kind = "open"', "fire engine correct, rose correct, roses echo, apple correct, fire engines repeat"),
    ],
)
def test_each_word_gets_its_verdict(kind, turn):
    game = playing(kind)
    said, verdicts = zip(*(attempt.rsplit(" ", 1) for attempt in turn.split(", ")), strict=True)
    game.say(*said)
    ended = game.table.evening.match.history.latest(lambda move: hasattr(move, "verdict"))
    assert tuple(attempt.verdict for attempt in ended.state.timed.attempts) == verdicts


@pytest.mark.parametrize(
    ("kind", "said", "count"),
    [
        ('kind = "chain"\nlink = "rhyme"', "cat hat bat mat rat sat", 6),
        ('kind = "sequence"\nstart = 20\nstep = 1\nlength = 9', "twenty, twenty one twenty two 23", 4),
        ('kind = "open"', "um, haha, oh, that is so hard, I don't know", 0),
        ('kind = "actions"', "yes yes, no, yeah", 3),
    ],
)
def test_several_words_in_a_breath(kind, said, count):
    game = playing(kind)
    game.say(said)
    assert game["count"] == count


def test_a_learned_part_belongs_to_its_parent():
    game = playing(PARTS)
    game.say("garden", "tulip")
    game.wait(30)
    game.say("yes")
    for room, count in (("garden", 2), ("kitchen", 1)):
        later = playing(PARTS)
        later.say(room, "tulip")
        assert later["count"] == count
