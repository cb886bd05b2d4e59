"""What the verdict is fitted on: every contest that the recogniser holds over words, runs of words, and calls."""

import random
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from unittest.mock import patch

from benchmarks.hearing_calls import FORMS, open_table
from host.audio.utterances import Segmenter
from host.hearing.whisper.phrases import weigh_whole
from host.hearing.whisper.recogniser import spellings_for
from host.hearing.whisper.runs import find_mendings
from host.hearing.whisper.search import Spellings
from host.hearing.whisper.transcript import Transcript
from host.hearing.whisper.verdict import Contest
from host.packs.library import load_library
from tests.support.speech import ESPEAK_US, JOHN, LINDA, say

LONGEST_NAME = 3
# A listed transcript this likely never gets a second look.
PLAIN = -0.3
RUNS, WORDS_IN_RUN, CALLS = 24, 3, 60
# The loop's benchmark deals from lower seeds.
FIRST_DEAL = 1000


@dataclass(frozen=True)
class Case:
    # "word", "stand-in" (a wrong word, as if it were listed), "run", "call" or "talk".
    kind: str
    contest: Contest
    # The meanings that were said.
    said: tuple[str, ...]
    # Those of the speakers in it.
    folds: tuple[int, ...]
    # The folder, the room and the trial's number.
    source: tuple[str, str, int]


@contextmanager
def contests_held():
    held, real = [], Contest.of

    def noting(*arguments):
        held.append(real(*arguments))
        return held[-1]

    with patch.object(Contest, "of", noting):
        yield held


def looks(models, samples, expected):
    """The longest utterance, as the first model hears it and then as both do."""
    segmenter = Segmenter()
    if found := segmenter.feed(samples, expected) + segmenter.flush():
        first = models[0].encode(max((utterance.samples for utterance in found), key=len))
        yield Transcript(first, expected.run)
        yield Transcript(first.joined_by(models[1]), expected.run)


def held_over(transcript, spellings):
    with contests_held() as held:
        weigh_whole(transcript, spellings)
    return held


def dealt(seed, library):
    with tempfile.TemporaryDirectory() as home:
        table = open_table("in-or-out", home, FIRST_DEAL + seed, library)
        return table.expected(), table.evening.match.state.cards


def trials_in(recordings, room):
    """A clean room gives few errors to learn from."""
    return recordings.trials[:: 2 if room == "clean" else 1]


def words(models, recordings, room):
    vocabulary, (game, _) = models[0].vocabulary, dealt(0, load_library([], print))
    for trial in trials_in(recordings, room):
        text, expected = trial.expected or trial.text, recordings.expected[trial.list]
        if not 0 < len(text.split()) <= LONGEST_NAME:
            continue
        spellings = spellings_for(expected, vocabulary)
        tries = [("word", spellings, trial.expected)]
        if not trial.expected and trial.number % 3 == 0:
            tries.append(("stand-in", Spellings([(text, text)], spellings.choices, vocabulary, [(text, text)]), text))
        elif trial.number % 12 == 1:
            tries.append(("talk", spellings_for(game, vocabulary), ""))
        source = (recordings.folder.name, room, trial.number)
        for transcript in looks(models, recordings.heard_in(room, trial), expected):
            for kind, among, said in tries:
                yield from (Case(kind, one, (said,), (trial.fold,), source) for one in held_over(transcript, among))
            if transcript.texts[0].score > PLAIN:
                break


def runs(models, recordings, room):
    """Words with hardly a pause between them, from speakers of one fold."""
    chance = random.Random(room)
    for number in range(RUNS):
        first = chance.choice([trial for trial in recordings.trials if trial.expected])
        alike = [t for t in recordings.trials if (t.list, t.fold) == (first.list, first.fold) and " " not in t.text]
        trials = [first, *chance.sample(alike, min(len(alike), WORDS_IN_RUN - 1))]
        expected, said = recordings.expected[first.list], tuple(trial.expected for trial in trials)
        for transcript in looks(models, recordings.turn(trials, 0.05, number, room)[0], expected):
            with contests_held() as held:
                find_mendings(transcript, spellings_for(expected, models[0].vocabulary), expected)
            source = (recordings.folder.name, room, number)
            yield from (Case("run", one, said, (first.fold,), source) for one in held if one.partial)


def calls(models, recordings, room):
    """Synthetic players' calls, each also heard at a table that lacks its card."""
    chance, library, vocabulary = (
        random.Random(room + recordings.folder.name),
        load_library([], print),
        models[0].vocabulary,
    )
    for number in range(CALLS):
        if number % 4 == 0:
            (game, cards), (other_game, _) = (dealt(chance.randrange(10**6), library) for _ in range(2))
        card, side = cards[number % 4], chance.choice(("in", "out"))
        text = chance.choice(FORMS[:-1]).format(card=card.entry.say or card.name, side=side)
        choices = [choice[0] for choice in game.choices]
        said = tuple(choice for choice in choices if choice.lower() == f"{card.name}, {side}".lower())
        samples = recordings.in_room(room, say(text, (JOHN, LINDA, JOHN, LINDA, ESPEAK_US)[number % 5]), number)
        source = (recordings.folder.name, room, number)
        for transcript in looks(models, samples, game):
            yield from (
                Case("call", one, said, (), source) for one in held_over(transcript, spellings_for(game, vocabulary))
            )
            if number % 2:
                held = held_over(transcript, spellings_for(other_game, vocabulary))
                yield from (Case("talk", one, said, (), source) for one in held)
