"""Turn-taking, with scripted events and no models."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from host.audio.samples import RATE
from host.audio.utterances import Utterance
from host.judging.heard import Expected, Heard
from host.table.live.turns import BargeIn, Endpoint, Found, Leak, Recognise, Recognised, Taken, Tick, Turns, step
from host.table.port import Interest

CALLS, QUESTION, RUN = Expected((("Mars, in",),)), Expected((("yes",),)), Expected(run=True)
MOVE, TALK, HALF = Interest(True), Interest(False), Interest(True, wait_seconds=1.5)
MARGIN = 0.2


def speech(start, end, final=True):
    return Utterance(np.ones(round((end - start + 2 * MARGIN) * RATE), np.float32), start - MARGIN, start, end, final)


class Script:
    def __init__(self, expected=CALLS, answered_at=0.0):
        self.turns, self.actions = Turns(), []
        self.expected, self.answered_at = expected, answered_at

    def send(self, event):
        self.turns, actions = step(self.turns, event)
        self.actions += actions

    def at(self, now, speaking=False):
        self.send(Tick(now, speaking, self.expected, self.answered_at))

    def finds(self, start, end, final=True):
        self.send(Found(speech(start, end, final)))
        self.at(end + (0.55 if final else MARGIN), speaking=not final)

    def hears(self, text, interest=MOVE, matched=True, sure=True, **flags):
        """Answers the latest request."""
        asked = self.did(Recognise)[-1]
        whole = asked.held.utterance.joined(asked.found) if asked.held else asked.found
        heard = Heard(text, whole.start, whole.end, matched=matched, sure=sure)
        self.send(Recognised(Taken(whole, asked.expected, heard, interest) if text else None, **flags))

    def did(self, kind):
        return [action for action in self.actions if isinstance(action, kind)]

    @property
    def given(self):
        return [taken.heard.text for taken in self.did(Taken)]


def test_a_complete_call_is_taken_early_in_its_pause():
    script = Script()
    script.finds(1, 2, final=False)
    script.hears("Mars, in")
    assert len(script.did(Endpoint)) == 1
    script.at(2.25)
    assert (script.given, script.turns.unsettled) == (["Mars, in"], ())


def test_talk_waits_for_the_end_of_its_pause_and_is_recognised_once():
    script = Script()
    script.finds(1, 2, final=False)
    script.hears("Nice cake", TALK)
    assert script.given == []
    script.finds(1, 2)
    assert (script.given, len(script.did(Recognise)), script.did(BargeIn)) == (["Nice cake"], 1, [])


def test_an_answer_is_thrown_away_if_the_speaker_went_on():
    script = Script()
    script.finds(1, 2, final=False)
    script.finds(1, 3)
    assert len(script.did(Recognise)) == 1
    script.hears("Mars, in")
    assert (script.given, script.did(Recognise)[-1].found.speech_end) == ([], 3)


def test_an_answer_is_thrown_away_if_the_table_has_moved_on():
    script = Script()
    script.finds(1, 2)
    script.expected = QUESTION
    script.at(2.6)
    script.hears("Mars, in")
    assert (script.given, script.did(Recognise)[-1].expected) == ([], QUESTION)


@pytest.mark.parametrize(("interest", "matched", "due"), [(HALF, True, 3.5), (MOVE, False, 2.6)])
def test_half_a_call_and_free_speech_wait_for_more(interest, matched, due):
    script = Script()
    script.finds(1, 2, final=False)
    script.hears("Mars", interest, matched)
    script.at(due - 0.05)
    assert script.given == []
    script.at(due)
    assert script.given == ["Mars"]


@pytest.mark.parametrize(("first", "interest"), [("Mars", HALF), ("Mars, in", MOVE)])
def test_what_follows_a_held_move_is_heard_with_it(first, interest):
    script = Script()
    script.finds(1, 2)
    script.at(2.7, speaking=True)
    script.hears(first, interest)
    script.finds(2.6, 3.2)
    script.hears("Mars, out")
    assert script.given == ["Mars, out"]
    assert script.did(Taken)[0].utterance.speech_start == 1


@pytest.mark.parametrize(("joined", "interest", "sure"), [("Mars in more tea", TALK, True), ("Mars, in", MOVE, False)])
@pytest.mark.parametrize(("then", "requests"), [(QUESTION, 2), (RUN, 3)])
def test_a_move_stands_when_what_follows_adds_nothing(joined, interest, sure, then, requests):
    script = Script()
    script.finds(1, 2)
    script.finds(2.6, 3.2)
    script.hears("Mars, in")
    script.hears(joined, interest, sure=sure)
    assert [(taken.heard.text, taken.heard.sure) for taken in script.did(Taken)] == [("Mars, in", True)]
    script.expected = then
    script.at(4)
    assert len(script.did(Recognise)) == requests, "only a timed turn wants what was said before the reply"


@pytest.mark.parametrize(
    ("earlier", "text", "sure"),
    [((3, 4), "in", False), ((3, 4), "Mars, in", True), ((2, 3), "in", True), ((1, 4), "in", True)],
)
def test_a_bare_decisive_word_is_doubted_straight_after_a_few_unexplained_words(earlier, text, sure):
    script = Script(Expected(names=("Mars", "Venus"), decisive=frozenset(["in", "out"])))
    script.finds(*earlier)
    script.hears("Wheatness", TALK)
    script.finds(4.7, 5)
    script.hears(text)
    assert script.did(Taken)[-1].heard.sure == sure


def test_endless_chatter_does_not_hold_a_move_for_ever():
    script = Script()
    script.finds(1, 2)
    script.at(2.6, speaking=True)
    script.hears("Mars, in")
    script.at(4.4, speaking=True)
    assert script.given == []
    script.at(4.6, speaking=True)
    assert script.given == ["Mars, in"]


@pytest.mark.parametrize(
    ("expected", "interest", "answered_at", "cuts"),
    [(CALLS, MOVE, 0.5, 1), (CALLS, TALK, 0.5, 0), (CALLS, MOVE, 2.1, 0), (RUN, MOVE, 0.5, 0)],
)
def test_only_a_move_made_during_the_reply_barges_in(expected, interest, answered_at, cuts):
    script = Script(expected, answered_at)
    script.finds(1, 2)
    script.hears("words", interest)
    assert (len(script.did(BargeIn)), script.given) == (cuts, ["words"])


def test_a_word_in_a_timed_turn_is_never_held():
    script = Script(RUN)
    script.finds(1, 2)
    script.at(2.6, speaking=True)
    script.hears("France", matched=False)
    assert script.given == ["France"]


def test_a_player_still_speaking_under_the_host_is_looked_for_again():
    script = Script()
    script.finds(1, 2)
    script.hears("", unfinished=True)
    script.at(2.7)
    assert len(script.did(Recognise)) == 1
    script.at(2.9)
    assert len(script.did(Recognise)) == 2


@pytest.mark.parametrize(("end", "text", "leaks"), [(2, "", 1), (1.1, "", 0), (2, "Mars, in", 0)])
def test_a_leak_is_a_lasting_echo_with_no_move_in_it(end, text, leaks):
    script = Script()
    script.finds(1, end)
    script.hears(text, leaked=True)
    assert len(script.did(Leak)) == leaks


def test_sound_that_has_been_heard_is_not_heard_again():
    script = Script()
    script.finds(1, 2)
    script.hears("Nice cake", TALK)
    script.finds(1.5, 2.02)
    assert len(script.did(Recognise)) == 1
    script.finds(1.5, 3)
    assert script.did(Recognise)[-1].found.start == 2


def test_a_slow_computer_lets_old_talk_go_but_not_the_first_or_the_newest():
    script = Script()
    for start in (1, 3, 5, 20, 22):
        script.finds(start, start + 1)
    script.at(30)
    assert [one.speech_start for one in script.turns.waiting] == [1, 20, 22]
    script.at(60)
    assert [one.speech_start for one in script.turns.waiting] == [1, 22]


@given(st.lists(st.tuples(st.floats(0.6, 3), st.booleans(), st.sampled_from([MOVE, TALK, HALF, None])), max_size=12))
def test_whatever_is_said_is_given_out_in_order_once_and_nothing_stays_held(said):
    script, now = Script(), 0.0
    interests = [interest for _, _, interest in said]

    def answer():
        if script.turns.request and not script.turns.answer:
            interest = interests[len(script.did(Recognise)) % len(interests)]
            script.hears("words" if interest else "", interest)
        script.at(now + 0.55)

    for pause, in_time, _ in said:
        now += pause + 1
        script.finds(now - 1, now)
        if in_time:
            answer()
    for _ in range(3 * len(said)):
        now += 1
        answer()
    times = [time for taken in script.did(Taken) for time in (taken.utterance.speech_start, taken.utterance.speech_end)]
    assert (times, script.turns.unsettled) == (sorted(set(times)), ())
