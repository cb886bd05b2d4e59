"""How well any spelling fits an utterance, by wav2vec 2.0. It hears letters, and unlike Whisper tidies nothing."""

import json
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from host.audio.samples import RATE, Samples
from host.errors import UserError
from host.runtime import open_session

Floats = NDArray[np.float32]
# The first stands for no letter: quiet, a space, or the middle of a sound.
ALPHABET = "_abcdefghijklmnopqrstuvwxyz"
_LONGEST_SECONDS = 20
# In samples. A piece is a whole number of the model's 20 ms steps.
_FIRST_STRIDE, _FRAME_WIDTH, _PIECE = 5, 400, 8000
# How likely one letter is to be written for another, through an accent, a room or English spelling.
_ALIKE = {
    0.1: ("ckq", "csz", "gj", "iy", "xk", "xs"),
    0.02: ("aeiouy", "mn", "pb", "td", "kgc", "fv", "uw", "ow"),
    0.004: ("ptkcf", "bdgv", "lrw", "fsh", "bm", "ar", "er", "jdc"),
}
_UNLIKE, _VOWEL_UNHEARD = 0.0005, 0.004
# The price, in nats, of each frame that holds a letter of other talk, before or after the reading.
_OTHER_TALK = 2.0
_IMPOSSIBLE = np.float32(-1e9)


class LetterModel:
    """Loaded on first use, so that games without twisters never pay its memory."""

    def __init__(self, folder: Path, threads: int) -> None:
        self.load = cache(lambda: _Network(folder, threads))

    def listen(self, samples: Samples) -> "Letters":
        samples = samples[: _LONGEST_SECONDS * RATE]
        samples = np.pad(samples, (0, max(0, _FRAME_WIDTH - len(samples))))
        return self.load().letters((samples - samples.mean()) / (samples.std() + 1e-7))


class _Network:
    def __init__(self, folder: Path, threads: int) -> None:
        try:
            self._features, self._letters = (
                open_session(folder / name, threads) for name in ("features.onnx", "letters.onnx")
            )
            self._filters = np.load(folder / "filters.npy").astype(np.float64)
            self._tokens = json.loads((folder / "vocab.json").read_bytes())
        except Exception as error:  # onnxruntime's errors share no base class
            raise UserError(f"The model in {folder} is damaged. Delete it and run `tablehost setup`.") from error

    def letters(self, samples: Samples) -> "Letters":
        # The first layers take much memory, so they run piece by piece, on the whole utterance's statistics.
        windows = np.lib.stride_tricks.sliding_window_view(samples, self._filters.shape[1])[::_FIRST_STRIDE]
        mean = self._filters @ windows.mean(axis=0)
        variance = ((self._filters @ np.cov(windows.T, bias=True)) * self._filters).sum(axis=1)
        whole = {"mean": mean.astype(np.float32), "variance": variance.astype(np.float32)}
        pieces = [
            self._features.run(None, whole | {"samples": samples[None, None, at : at + _PIECE + _FRAME_WIDTH - 1]})[0]
            for at in range(0, len(samples) - _FRAME_WIDTH + 1, _PIECE)
        ]
        return Letters(self._letters.run(None, {"features": np.concatenate(pieces, axis=1)})[0][0], self._tokens)


class Letters:
    """One utterance, as the likelihood of each letter every 20 ms."""

    def __init__(self, scores: Floats, tokens: dict[str, int]) -> None:
        likely = np.exp(scores)
        letters = likely[:, [tokens[letter.upper()] for letter in ALPHABET[1:]]]
        heard = np.column_stack([np.maximum(1 - letters.sum(axis=1), 0), letters])
        spelled = np.where(likely.argmax(axis=1) == tokens["|"], " ", np.array([*ALPHABET])[heard.argmax(axis=1)])
        # What was heard, spelled by ear.
        self.text = " ".join("".join(letter for letter, _ in groupby(spelled)).replace("_", "").split())
        fits = np.log(heard @ _confusions())
        self._fits: Floats = fits - fits.max(axis=1, keepdims=True)

    def fit(self, texts: Sequence[str]) -> Floats:
        """The log-likelihood of each text's best alignment. What was heard scores about 0, and the rest less."""
        labels, lengths = _labels(texts)
        best = self._align(labels, lengths)[-1]
        rows = np.arange(len(texts))
        result: Floats = np.maximum(best[rows, lengths - 1], best[rows, np.maximum(lengths - 2, 0)])
        return result

    def losses(self, words: Sequence[str]) -> list[float]:
        """What each word of a text loses in the text's best alignment, in nats."""
        labels, _ = both = _labels(["".join(words)])
        owners = [at for at, word in enumerate(words) for letter in word if letter in ALPHABET[1:]]
        history = [best[0] for best in self._align(*both, keep=True)]
        last = labels.shape[1] - 1
        state = last - int(history[-1][::-1][:2].argmax())
        losses = [0.0] * len(words)
        for frame in reversed(range(len(self._fits))):
            if 0 < state < last:
                # What lies between two words is shared by both.
                sharers = {owners[(state - 1) // 2], owners[state // 2]}
                for owner in sharers:
                    losses[owner] -= float(self._fits[frame, labels[0, state]]) / len(sharers)
            earliest = max(0, state - (2 if labels[0, state] else 1))
            state = earliest + int(history[frame][earliest : state + 1].argmax())
        return losses

    def _align(self, labels: NDArray[np.intp], lengths: NDArray[np.intp], keep: bool = False) -> list[Floats]:
        """Viterbi over CTC's states for all texts at once. Gives the scores after the last frame, or around each."""
        rows = np.arange(len(labels))
        # A letter may follow the last without a gap. That goes for a doubled one too, which sounds like one.
        skips = np.where(labels > 0, np.float32(0), _IMPOSSIBLE)
        best = np.full(labels.shape, _IMPOSSIBLE)
        best[:, 0] = 0
        history = [best]
        for fits in self._fits:
            gains = fits[labels]
            gains[:, 0] = gains[rows, lengths - 1] = max(fits[0], -_OTHER_TALK)
            arrived = best.copy()
            np.maximum(arrived[:, 1:], best[:, :-1], out=arrived[:, 1:])
            np.maximum(arrived[:, 2:], best[:, :-2] + skips[:, 2:], out=arrived[:, 2:])
            best = arrived + gains
            history = [*history, best] if keep else [best]
        return history


def _labels(texts: Sequence[str]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Each text's letters, with no-letter around each, and how many states that makes."""
    spelled = [[ALPHABET.index(letter) for letter in text if letter in ALPHABET[1:]] for text in texts]
    lengths = np.array([2 * len(letters) + 1 for letters in spelled])
    labels = np.zeros((len(texts), lengths.max()), np.intp)
    for row, letters in zip(labels, spelled, strict=True):
        row[1 : 2 * len(letters) : 2] = letters
    return labels, lengths


@cache
def _confusions() -> Floats:
    """From the letter that was heard to the letter that was meant."""
    table = np.full((len(ALPHABET), len(ALPHABET)), _UNLIKE, np.float32)
    for chance, groups in _ALIKE.items():
        for group in groups:
            places = [ALPHABET.index(letter) for letter in group]
            table[np.ix_(places, places)] = np.maximum(table[np.ix_(places, places)], chance)
    vowels = [ALPHABET.index(letter) for letter in "aeiouyh"]
    table[0, vowels] = table[vowels, 0] = _VOWEL_UNHEARD
    np.fill_diagonal(table, 1)
    return table
