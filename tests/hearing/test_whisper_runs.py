"""Timed turns: synthetic players for what must always hold, and human ones for how often it does."""

import numpy as np
import pytest

from benchmarks.hearing_trials import Recordings
from benchmarks.hearing_turns import make_turns, score_turn
from benchmarks.hearing_words import product_judge
from host.audio.cues import cue_sound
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


_MERGES = pytest.mark.xfail(reason="in this voice 'France Spain' is heard as one word, and Spain is lost")


@pytest.mark.parametrize("player", [LINDA, pytest.param(JOHN, marks=_MERGES)])
def test_run_on_speech_is_split_into_answers(recogniser, player):
    words = words_in(recogniser, say("France Spain New Zealand Peru", player))
    assert scored(words) == ["France", "Spain", "New Zealand", "Peru"]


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


@pytest.fixture(scope="module")
def accepted(recogniser, recordings):
    """What scores for a sample of the held-out clips, in the home room."""
    folder = Recordings(recordings)
    judge, trials = product_judge(recogniser, folder), [trial for trial in folder.trials if trial.held_out][::4]
    return {trial: judge(folder.heard_in("home", trial), trial)[0] for trial in trials}


def test_human_answers_are_taken(accepted):
    assert np.mean([answers == [trial.expected] for trial, answers in accepted.items() if trial.expected]) >= 0.85


def test_human_sentences_score_nothing(accepted):
    sentences = [answers for trial, answers in accepted.items() if "chatter" in trial.file]
    assert sentences and not any(sentences)


@pytest.mark.xfail(reason="'crown' passes for crow and 'night' for nine: see the wrong words in docs/hearing.md")
def test_other_human_words_are_not_taken(accepted):
    wrong = [trial.text for trial, answers in accepted.items() if answers and not trial.expected]
    assert len(wrong) <= 1, wrong


@pytest.mark.parametrize(("gap", "least"), [(0.4, 18), (0.08, 17)])
def test_a_human_turn_of_twenty(recogniser, recordings, gap, least):
    folder = Recordings(recordings)
    turn = score_turn(recogniser, folder, *next(make_turns(folder, held_out=True)), gap, 0)
    assert turn["scored"] >= least
    assert len(turn["never_said"]) <= 1
