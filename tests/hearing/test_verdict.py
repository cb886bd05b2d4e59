"""The verdict on given scores, with no model."""

import pytest

from host.hearing.whisper.verdict import SURE, UNSURE, Contest, weigh


def priors(texts):
    """Much as Whisper's are: a longer word is rarer."""
    return [-6.0 - len(text) for text in texts]


def odds(listed, free, choices=10, second_look=True):
    contest = Contest([(name, name, score) for name, score in listed], free, choices, True, False, second_look)
    return {one.name: one.odds for one in weigh(contest, priors)}


@pytest.mark.parametrize("second_look", [False, True])
def test_a_clear_other_word_is_not_overruled(second_look):
    found = odds([("nine", -8.0), ("north", -9.0)], [("No.", -0.2), ("know", -4.0)], second_look=second_look)
    assert max(found.values()) < SURE


def test_a_name_close_behind_a_misspelling_is_taken():
    assert odds([("berlin", -4.0)], [("Burluin", -2.5), ("Burloin", -3.0)], choices=200)["berlin"] > SURE


def test_a_second_name_that_fits_as_well_lowers_the_odds():
    free = [("Ostria", -2.0)]
    assert odds([("austria", -4.0), ("australia", -4.1)], free)["austria"] < odds([("austria", -4.0)], free)["austria"]


@pytest.mark.parametrize("written", ["Six six", "6", "Six."])
def test_another_way_to_write_the_name_is_no_rival(written):
    assert odds([("six", -3.0)], [(written, -1.0)])["six"] > SURE


def test_a_word_written_as_a_filler_can_still_be_taken():
    assert odds([("up", -2.5)], [("Uh", -1.5)])["up"] > SURE


@pytest.mark.parametrize(("name", "written"), [("Sierra Leone", "Sierra"), ("skip", "don't skip")])
def test_half_a_name_or_its_denial_is_at_most_asked_about(name, written):
    assert UNSURE < odds([(name, -1.2)], [(written, -1.0)])[name] < SURE
