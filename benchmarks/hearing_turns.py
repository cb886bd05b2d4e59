"""Timed turns: how many words score, whether verdicts keep up, and what long lists and long evenings cost."""

import random
import statistics
import time
from dataclasses import replace

import numpy as np
import psutil

from benchmarks.hearing_trials import in_a_turn
from benchmarks.hearing_words import answers_in
from host.audio.samples import RATE
from host.audio.silero import FRAME
from host.audio.utterances import Segmenter
from host.hearing.listening import hear_recording
from host.language.text import key_of
from host.paths import CONTENT
from host.table.live.workers import worker

GAPS = (0.4, 0.08)
RIGHT_WORDS, WRONG_WORDS = 20, 4
TURN_SECONDS = 30
_LONGEST_WORD_SECONDS = 2.1


def make_turns(recordings, trials=None, rounds=2):
    """For each list with enough different answers, turns of 20 right words with wrong ones mixed in."""
    chance = random.Random(1)
    for name in sorted(recordings.lists):
        listed = [trial for trial in trials or recordings.trials if trial.list == name]
        right = list({trial.expected: trial for trial in listed if trial.expected}.values())
        wrong = [t for t in listed if not t.expected and len(recordings.clip(t)) < _LONGEST_WORD_SECONDS * RATE]
        for _ in range(rounds * (len(right) // RIGHT_WORDS)):
            turn = chance.sample(right, RIGHT_WORDS) + chance.sample(wrong, min(WRONG_WORDS, len(wrong)))
            yield name, chance.sample(turn, len(turn))


def score_turn(recogniser, recordings, name, trials, gap, number):
    samples, _ = recordings.turn(trials, gap, number)
    words = answers_in(samples, recogniser, recordings.expected[name])
    said = {trial.expected for trial in trials if trial.expected}
    sure = {word.match for word in words if word.sure}
    return {
        "list": name,
        "gap": gap,
        "scored": len(sure & said),
        "offered": len({word.match for word in words} & said - sure),
        "wrong_words": sum(not trial.expected for trial in trials),
        # A wrong word that scored, or a right one that was taken for another answer.
        "never_said": sorted(sure - said),
    }


def turns(recogniser, recordings):
    made = list(enumerate(make_turns(recordings)))
    return [score_turn(recogniser, recordings, *turn, gap, number) for gap in GAPS for number, turn in made]


def long_list(answers, size):
    """The answers, made up to `size` with names from the built-in lists."""
    lines = (line for path in sorted(CONTENT.glob("lists/*.txt")) for line in path.read_text("utf-8").splitlines())
    names = {key_of(name): name for line in lines if not line.startswith("#") and (name := line.split("|")[0].strip())}
    others = sorted(name for key, name in names.items() if key not in set(map(key_of, answers)))
    return in_a_turn([*answers, *random.Random(1).sample(others, size - len(answers))])


def _commonest_list(recordings):
    name = statistics.mode(trial.list for trial in recordings.trials if trial.expected)
    return recordings.lists[name], [trial for trial in recordings.trials if trial.list == name and trial.expected]


def backlog(recogniser, recordings, repeats=3):
    """How late each verdict is at one word a second, against 1,000 answers, with audio arriving in real time."""
    answers, trials = _commonest_list(recordings)
    expected = replace(long_list(answers, 1000), until=TURN_SECONDS + 0.25)
    recogniser.prepare(expected)
    short = [trial for trial in trials if len(recordings.clip(trial)) < RATE]
    results = []
    for number in range(repeats):
        chosen = random.Random(number).choices(short, k=TURN_SECONDS)
        gap = 1 - statistics.mean(len(recordings.clip(trial)) / RATE for trial in chosen)
        samples, _ = recordings.turn(chosen, gap, number)
        segmenter, done, delays = Segmenter(), 0.0, []
        for at in range(0, len(samples) + RATE, FRAME):
            block = samples[at : at + FRAME]
            for utterance in segmenter.feed(block, expected) if len(block) else segmenter.flush():
                began = time.perf_counter()
                heard = recogniser.hear(utterance.samples, utterance.start, expected)
                done = max(done, segmenter.now) + time.perf_counter() - began
                delays += [done - word.end for word in heard.words]
        results.append({"median": statistics.median(delays), "worst": max(delays), "after_buzzer": done - TURN_SECONDS})
    return results


def list_sizes(recogniser, recordings, sizes=(500, 5000)):
    """Seconds for each of the same words, against lists of each size in turn."""
    answers, trials = _commonest_list(recordings)
    lists = {size: long_list(answers, size) for size in sizes}
    seconds = {size: [] for size in sizes}
    for expected in lists.values():
        recogniser.prepare(expected)
    for trial in trials:
        samples = recordings.heard_in("home", trial)
        for size, expected in lists.items():
            began = time.perf_counter()
            answers_in(samples, recogniser, expected)
            seconds[size].append(time.perf_counter() - began)
    return {str(size): times for size, times in seconds.items()}


def memory_over_time(recogniser, recordings, minutes=60):
    """Resident megabytes after each minute of audio: a clip every 12 s, in and out of turns, with changing lists.

    It is heard on a worker, as in live play.
    """
    chance, process, megabytes = random.Random(1), psutil.Process(), []
    with worker() as hearing:
        for minute in range(minutes):
            trials = chance.choices(recordings.trials, k=5)
            samples, _ = recordings.turn(trials, 11, minute)
            answers = recordings.lists[trials[0].list]
            expected = in_a_turn(answers)
            if minute % 2:
                cards = chance.sample(answers, min(12, len(answers)))
                expected = replace(expected, run=False, choices=tuple((f"{c}{s}",) for c in cards for s in ("", " in")))
            heard = hear_recording(np.resize(samples, 60 * RATE), recogniser, lambda expected=expected: expected)
            hearing.submit(list, heard).result()
            megabytes.append(hearing.submit(process.memory_info).result().rss / 1e6)
    return megabytes
