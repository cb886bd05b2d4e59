"""Fits the weights in host/hearing/whisper/verdict.py, on the tuning part of the recordings alone.

    python -m benchmarks.hearing_fit [FOLDER]

Each clip is weighed twice: against its list without its own text, which gives wrong names, and as its own text.
"""

import sys
from dataclasses import astuple, fields

import numpy as np

from benchmarks.hearing_trials import Recordings
from host.audio.utterances import Segmenter
from host.hearing.whisper.model import WhisperModel
from host.hearing.whisper.phrases import weigh_whole
from host.hearing.whisper.search import Spellings
from host.hearing.whisper.transcript import Transcript
from host.hearing.whisper.verdict import Evidence
from host.models.catalogue import installed_folder, whisper_models
from host.settings import default_settings

# A word from no list stands in for an answer, but counts for less than a real one.
STAND_IN_WEIGHT = 0.3
LONGEST_NAME = 5
RIDGE = 0.3


def weighings(recordings, model, larger, room):
    """For each clip and each look at it: the candidate that is right, if it was in reach, and the wrong ones."""
    for trial in recordings.trials:
        text, answers = trial.expected or trial.text, recordings.lists[trial.list]
        if trial.held_out or not 0 < len(text.split()) <= LONGEST_NAME:
            continue
        segmenter = Segmenter()
        found = segmenter.feed(recordings.heard_in(room, trial), recordings.expected[trial.list]) + segmenter.flush()
        if not found:
            continue
        first = model.encode(max((utterance.samples for utterance in found), key=len))
        lists = ([text], [answer for answer in answers if answer != text])
        spellings = [Spellings([(name, name) for name in names], len(answers), model.vocabulary) for names in lists]
        for look, decoding in enumerate([first, first.joined_by(larger)] if room != "clean" else [first]):
            transcript = Transcript(decoding)
            yield trial, look, *(weigh_whole(transcript, one) for one in spellings)


def fit(weighed):
    rows = []
    for trial, _, right, wrong in weighed:
        rows += [(*astuple(one.evidence), 1, 1 if trial.expected else STAND_IN_WEIGHT) for one in right]
        rows += [(*astuple(one.evidence), 0, 1) for one in wrong[:2]]
    table = np.array(rows)
    return logistic_regression(table[:, :-2], table[:, -2], table[:, -1])


def logistic_regression(features, said, importance=1.0):
    """By Newton's method. The bias comes last."""
    features = np.column_stack([features, np.ones(len(features))])
    weights = np.zeros(features.shape[1])
    for _ in range(30):
        chance = 1 / (1 + np.exp(-features @ weights))
        curvature = (features.T * importance * chance * (1 - chance)) @ features + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, features.T @ (importance * (said - chance)) - RIDGE * weights)
    return weights


def main():
    recordings, settings = Recordings(*sys.argv[1:2]), default_settings()
    models = [WhisperModel(installed_folder(m, settings), settings.hearing.threads) for m in whisper_models(settings)]
    *weights, bias = fit([row for room in recordings.rooms for row in weighings(recordings, *models, room)])
    print(", ".join(f"{field.name}={weight:.2f}" for field, weight in zip(fields(Evidence), weights, strict=True)))
    print(f"bias={bias:.2f}")


if __name__ == "__main__":
    main()
