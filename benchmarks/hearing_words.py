"""Single words: every trial in one room, judged by the product or by the baseline."""

import json
import time
from contextlib import nullcontext
from unittest.mock import patch

from benchmarks.hearing_trials import DEFAULT_FOLDERS, FOLD_WEIGHTS
from host.hearing.engines import open_recogniser
from host.hearing.listening import hear_recording
from host.hearing.whisper import verdict
from host.judging.heard import Kind
from host.models.catalogue import hearing_models, is_installed, model_folder
from host.models.fetching import fetch
from host.settings import default_settings

BASELINE = "baseline"
SYSTEMS = {
    "default": {},
    **{size: {"whisper_model": size, "second_look": False} for size in ("tiny", "base", "small")},
    "vosk": {"engine": "vosk"},
}


def settings_for(system, threads, vosk_folder=""):
    return default_settings(hearing=SYSTEMS[system] | {"threads": threads, "vosk_folder": vosk_folder})


def missing(settings):
    return [model for model in hearing_models(settings) if not is_installed(model, model_folder(model, settings))]


def open_system(settings):
    for model in missing(settings):
        fetch(model, model_folder(model, settings))
    return open_recogniser(settings)


def answers_in(samples, recogniser, expected):
    """By the path that live play and `tablehost judge` take."""
    heard = hear_recording(samples, recogniser, lambda: expected)
    return [word for utterance in heard for word in utterance.words if word.kind is Kind.ANSWER]


def never_fitted_to(recordings, fold):
    """The verdict as it was fitted without a fold of speakers, if it was fitted on their folder."""
    if recordings.folder.name not in {folder.name for folder in DEFAULT_FOLDERS}:
        return nullcontext()
    return patch.object(verdict, "WEIGHTS", json.loads(FOLD_WEIGHTS.read_bytes())[fold])


def product_judge(recogniser, recordings):
    def judge(samples, trial):
        with never_fitted_to(recordings, trial.fold):
            words = answers_in(samples, recogniser, recordings.expected[trial.list])
        return [word.match for word in words if word.sure], [word.match for word in words if not word.sure]

    for expected in recordings.expected.values():
        recogniser.prepare(expected)
    return judge


def baseline_judge(threads, recordings):
    from benchmarks.hearing_baseline import fuzzy_match, open_baseline

    transcribe = open_baseline(threads)

    def judge(samples, trial):
        answer = fuzzy_match(transcribe(samples), recordings.lists[trial.list])
        return [answer] if answer else [], []

    return judge


def judge_trials(judge, recordings, room, every):
    trials = recordings.trials[::every]
    judge(recordings.heard_in(room, trials[0]), trials[0])  # the first call warms up
    rows = []
    for trial in trials:
        samples = recordings.heard_in(room, trial)
        began = time.perf_counter()
        accepted, unsure = judge(samples, trial)
        seconds = time.perf_counter() - began
        known = {"file": trial.file, "expected": trial.expected, "number": trial.number}
        rows.append(known | {"accepted": accepted, "unsure": unsure, "seconds": seconds})
    return rows
