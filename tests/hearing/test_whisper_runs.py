"""Timed turns: synthetic players for what must always hold, and human ones for how often it does."""

import numpy as np
import pytest

from benchmarks.hearing_trials import Recordings
from benchmarks.hearing_turns import make_turns, score_turn
from benchmarks.hearing_words import product_judge
from host.audio.cues import cue_sound
from host.audio.files import read_audio
from host.audio.samples import RATE
from host.cues import Cue
from host.hearing.listening import hear_recording
from host.judging.answers import AnswerList
from host.judging.heard import Expected, Kind
from tests.support.rooms import across_the_table
from tests.support.speech import JOHN, LINDA, padded, say, silence

pytestmark = pytest.mark.slow
NAMES = "France/Spain/New Zealand/Peru/Niger/Nigeria/Sierra Leone/Dominica/Dominican Republic/Kyrgyzstan/South Africa"
COUNTRIES = AnswerList([*([name] for name in NAMES.split("/")), ["United States", "USA", "America"]])


def words_in(recogniser, samples, answers=COUNTRIES, until=None):
    expected = Expected((("protest",), ("host, pause",)), run=True, answers=answers, until=until)
    heard = hear_recording(across_the_table(padded(samples)), recogniser, lambda: expected)
    return [word for utterance in heard for word in utterance.words]


def scored(words):
    return [word.match for word in words if word.kind is Kind.ANSWER and word.sure]


@pytest.mark.parametrize(("player", "most_lost"), [(LINDA, 0), (JOHN, 1)])
def test_run_on_speech_is_split_into_answers(recogniser, player, most_lost):
    said, words = (
        ["France", "Spain", "New Zealand", "Peru"],
        words_in(recogniser, say("France Spain New Zealand Peru", player)),
    )
    assert scored(words) == [name for name in said if name in scored(words)]
    assert len(scored(words)) >= len(said) - most_lost


def test_each_word_has_its_own_time(recogniser):
    clips = [say(name) for name in ("Nigeria", "Spain", "New Zealand")]
    words = words_in(recogniser, np.concatenate(clips))
    edges = 0.2 + np.cumsum([0, *map(len, clips)]) / RATE
    assert [word.start for word in words] == pytest.approx(edges[:-1], abs=0.25)
    assert [word.end for word in words] == pytest.approx(edges[1:], abs=0.25)


@pytest.mark.parametrize(
    ("said", "answers"),
    [
        ("Nigeria.", ["Nigeria"]),
        ("Niger.", ["Niger"]),
        ("America.", ["United States"]),
        ("Um, Kyrgyzstan.", ["Kyrgyzstan"]),
        ("Sierra.", []),
        ("Dominican.", []),
        ("South America.", []),
        ("Paris.", []),
        ("She already said France.", []),
    ],
)
def test_what_scores(recogniser, said, answers):
    assert scored(words_in(recogniser, say(said, LINDA))) == answers


def test_plurals_and_numbers(recogniser):
    answers = AnswerList([["wolf"], ["monkey"], ["14"], ["twenty-one"]])
    words = words_in(recogniser, say("Wolves, monkeys, fourteen, twenty-one.", LINDA), answers)
    assert scored(words) == ["wolf", "monkey", "14", "twenty-one"]


@pytest.mark.parametrize(("said", "command"), [("Peru. Protest!", "protest"), ("Peru. Host pause.", "host, pause")])
def test_a_command_is_told_from_an_answer(recogniser, said, command):
    words = words_in(recogniser, say(said))
    assert [(word.kind, word.match) for word in words] == [(Kind.ANSWER, "Peru"), (Kind.COMMAND, command)]


def test_without_a_list_any_phrase_is_an_attempt(recogniser):
    words = words_in(recogniser, np.concatenate([say("Fire engine."), silence(0.5), say("Strawberry.")]), None)
    assert [(word.kind, word.heard) for word in words] == [(Kind.OTHER, "fire engine"), (Kind.OTHER, "strawberry")]


def test_a_word_before_the_buzzer_is_in_time_though_speech_runs_on(recogniser):
    first = say("Nigeria")
    until = 0.3 + len(first) / RATE
    words = words_in(recogniser, np.concatenate([first, say("New Zealand")]), until=until)
    assert scored(word for word in words if word.end <= until + 0.04) == ["Nigeria"]


def test_a_cue_over_a_word_costs_nothing(recogniser):
    sound = cue_sound(Cue.CORRECT)
    cue, samples = sound.samples[:: sound.rate // RATE] / 2, say("France, Spain, Peru.")
    for at in (RATE // 2, RATE):
        samples[at : at + len(cue)] += cue
    assert scored(words_in(recogniser, samples)) == ["France", "Spain", "Peru"]


@pytest.mark.parametrize(
    ("name", "sample", "least_right", "most_wrong"),
    [("recordings", slice(1, None, 4), 0.8, 2), ("crowd", slice(None, None, 5), 0.8, 4)],
)
def test_human_words_at_home(recogniser, recordings, name, sample, least_right, most_wrong):
    """Each speaker is judged by a verdict that was fitted without them."""
    folder = Recordings(recordings.with_name(name))
    judge = product_judge(recogniser, folder)
    accepted = {trial: judge(folder.heard_in("home", trial), trial)[0] for trial in folder.trials[sample]}
    wrong = [trial for trial, answers in accepted.items() if answers and not trial.expected]
    right = np.mean([answers == [trial.expected] for trial, answers in accepted.items() if trial.expected])
    assert right >= least_right
    assert len(wrong) <= most_wrong, wrong
    assert not [trial for trial in wrong if "chatter" in trial.file]


@pytest.mark.parametrize(("gap", "least"), [(0.4, 18), (0.08, 17)])
def test_a_human_turn_of_twenty(recogniser, recordings, gap, least):
    folder = Recordings(recordings)
    turn = score_turn(recogniser, folder, *next(make_turns(folder, folder.trials[1::2])), gap, 0)
    assert turn["scored"] >= least
    assert len(turn["never_said"]) <= 1


def test_no_laugh_cough_or_sneeze_is_a_sure_answer_where_any_word_would_do(recogniser, recordings):
    sounds = sorted((recordings.with_name("crowd") / "sounds").glob("*.flac"))
    if not sounds:
        pytest.skip("needs the sounds in ../shared/crowd")
    for path in sounds:
        for heard in hear_recording(read_audio(path), recogniser, lambda: Expected(run=True)):
            assert not [word for word in heard.words if word.sure and word.kind is Kind.OTHER], path.name
