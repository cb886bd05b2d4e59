"""Fits the weights in host/hearing/whisper/verdict.py, and for benchmarks.hearing those without each fold of speakers.

python -m benchmarks.hearing_fit [FOLDER...] [--keep FOLDER]
"""

import argparse
import json
import pickle
from pathlib import Path

import numpy as np

from benchmarks import hearing_contests
from benchmarks.hearing_trials import DEFAULT_FOLDERS, FOLD_WEIGHTS, FOLDS, Recordings
from host.hearing.whisper.model import WhisperModel
from host.hearing.whisper.verdict import Evidence, weigh
from host.models.catalogue import installed_folder, whisper_models
from host.settings import default_settings

IMPORTANCE = {"word": 1.0, "stand-in": 0.5, "run": 0.5, "call": 1.0, "talk": 2.0}
# The odds are set to nought where this share of wrong words would pass.
WRONG_SHARE = 0.028
RIDGE = 0.3


def logistic_regression(features, said, importance=1.0):
    """By Newton's method. The bias comes last."""
    features = np.column_stack([features, np.ones(len(features))])
    weights = np.zeros(features.shape[1])
    for _ in range(30):
        chance = 1 / (1 + np.exp(-features @ weights))
        curvature = (features.T * importance * chance * (1 - chance)) @ features + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, features.T @ (importance * (said - chance)) - RIDGE * weights)
    return weights


def fit(weighed, wrong_words):
    """`weighed` holds cases of one look with their candidates, from trials that had this many wrong words in all."""
    rows = [
        (*one.evidence[:-1], one.meaning in case.said, IMPORTANCE[case.kind])
        for case, candidates in weighed
        for one in candidates
        if one.comparable
    ]
    table = np.array(rows, float)
    weights = logistic_regression(table[:, :-2], table[:, -2], table[:, -1])
    wrong = [
        max((np.dot(one.evidence, weights) for one in candidates if one.comparable), default=-np.inf)
        for case, candidates in weighed
        if case.kind == "word" and not any(case.said)
    ]
    weights[-1] -= sorted(wrong, reverse=True)[int(WRONG_SHARE * wrong_words)]
    return [round(float(weight), 3) for weight in weights]


def cases(models, recordings, with_calls, keep):
    for room in recordings.rooms:
        # Calls need no speakers, so one folder's rooms will do.
        for part in ["words"] if room == "clean" else ["words", "runs", *(["calls"] if with_calls else [])]:
            kept = keep and keep / f"{part}-{recordings.folder.name}-{room}.pickle"
            if kept and kept.exists():
                yield from pickle.loads(kept.read_bytes())
                continue
            found = list(getattr(hearing_contests, part)(models, recordings, room))
            if kept:
                kept.write_bytes(pickle.dumps(found))
            yield from found


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folders", nargs="*", type=Path, default=DEFAULT_FOLDERS)
    parser.add_argument("--keep", type=Path, help="keep the models' scores here, and use those that are there")
    options, settings = parser.parse_args(), default_settings()
    models = [WhisperModel(installed_folder(m, settings), settings.hearing.threads) for m in whisper_models(settings)]
    folders = [Recordings(folder) for folder in options.folders]
    found = [
        case for recordings in folders for case in cases(models, recordings, recordings is folders[0], options.keep)
    ]
    weighed = [(case, weigh(case.contest, models[0].priors)) for case in found]
    trials = [one for each in folders for room in each.rooms for one in hearing_contests.trials_in(each, room)]

    def without(fold):
        wrong_words = sum(not trial.expected and trial.fold != fold for trial in trials)
        rest = [pair for pair in weighed if fold not in pair[0].folds]
        return [fit([pair for pair in rest if pair[0].contest.second_look == look], wrong_words) for look in (0, 1)]

    FOLD_WEIGHTS.write_text(json.dumps([without(fold) for fold in range(FOLDS)]) + "\n", "utf-8")
    for weights in without(None):
        print(f"    {Evidence(*weights)},")


if __name__ == "__main__":
    main()
