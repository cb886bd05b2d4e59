"""Weighing a sentence against the examples of each intent and of table talk.

A small network is fitted to the examples. It reads the encoder's vector, and the words and pairs of words as well:
the vector alone hardly tells "in" from "out", or "say" from "said".
"""

import hashlib
import os
import re
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import fields
from itertools import pairwise
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from host.language.declarations import INTENTS
from host.language.encoder import Encoder
from host.language.examples import EXAMPLES, Example, read_examples
from host.language.network import Floats, Input, Network, fit

Arrays = dict[str, np.ndarray]
# What the encoder reads in place of a slot.
_STAND_INS = {"player": "john", "name": "mary", "names": "mary and paul", "number": "7", "duration": "7 minutes"}
_ANY_OTHER = "x"
_VECTOR_SCALE, _STEM_LETTERS, _FEWEST_USES = 4, 4, 2


class ExampleMeaning:
    def __init__(self, folder: Path, fitted: Path, before_fitting: Callable[[], None]) -> None:
        """`folder` holds the encoder. The fit takes a while, so it is kept in `fitted` until the examples change."""
        self._encoder = Encoder(folder)
        if not (kept := _load(fitted)):
            before_fitting()
        self._fit = kept or _save(fitted, self._fit_examples(read_examples()))
        self._reader = _Reader(self._fit)
        self._network = Network(*(self._fit[field.name] for field in fields(Network)))
        self._intents, self._scopes = self._fit["intents"].tolist(), self._fit["scopes"].tolist()

    def weigh(self, text: str, scope: str) -> dict[str, float]:
        vector, allowed = self._vector(text), self._fit["allowed"][self._scopes.index(scope)]
        chances = self._network.probabilities(self._reader.read(text, scope, vector), allowed)
        return dict(zip(self._intents, chances.tolist(), strict=True))

    def likeness(self, one: str, other: str) -> float:
        return float(self._encoder.vector(one) @ self._encoder.vector(other))

    def _vector(self, text: str) -> Floats:
        text = re.sub(r"\{(\w+)\}", lambda slot: _STAND_INS.get(slot[1], _ANY_OTHER), text.replace(" ,", ""))
        return self._encoder.vector(re.sub(r" s\b", "'s", text))

    def _fit_examples(self, examples: list[Example]) -> Arrays:
        with ThreadPoolExecutor(os.cpu_count()) as workers:
            vectors = np.array(list(workers.map(self._vector, (example.text for example in examples))))
        scopes = sorted({example.scope for example in examples} - {""})
        intents, labels = np.unique([example.intent for example in examples], return_inverse=True)
        # What can be said anywhere is shared out among the scopes.
        where = [example.scope or scopes[at % len(scopes)] for at, example in enumerate(examples)]
        allowed = np.array(
            [np.isin(intents, [one.intent for one in examples if one.scope in ("", scope)]) for scope in scopes]
        )
        uses = Counter(word for one, scope in zip(examples, where, strict=True) for word in _words(one.text, scope))
        words = sorted(word for word, count in uses.items() if count >= _FEWEST_USES)
        arrays: Arrays = {
            "words": np.frombuffer("\n".join(words).encode(), np.uint8),
            "rarity": np.log(len(examples) / np.array([uses[word] for word in words], np.float32)) + 1,
            "centre": vectors.mean(axis=0),
            "intents": intents,
            "scopes": np.array(scopes),
            "allowed": allowed,
        }
        inputs = list(map(_Reader(arrays).read, (example.text for example in examples), where, vectors))
        return arrays | fit(inputs, labels, allowed[[scopes.index(scope) for scope in where]], len(words)).arrays()


class _Reader:
    def __init__(self, arrays: Arrays) -> None:
        self._numbers = {word: at for at, word in enumerate(arrays["words"].tobytes().decode().split("\n"))}
        self._rarity, self._centre = arrays["rarity"], arrays["centre"]

    def read(self, text: str, scope: str, vector: Floats) -> Input:
        words = np.array([self._numbers[word] for word in _words(text, scope) if word in self._numbers], np.intp)
        weights = self._rarity[words]
        return Input(_VECTOR_SCALE * (vector - self._centre), words, weights / np.linalg.norm(weights))


def _words(text: str, scope: str) -> list[str]:
    words = text.replace(",", "").split()
    stems = [word[:_STEM_LETTERS] + "~" for word in words if len(word) >= _STEM_LETTERS and word[0] != "{"]
    pairs = map(" ".join, pairwise(["^", *words, "$"]))
    # A name that a comma sets apart is someone who is being spoken to.
    spoken_to = re.findall(r"^\{\w+\} ,|, \{\w+\}$", text)
    return list(dict.fromkeys([f"#{scope}", *words, *stems, *pairs, *spoken_to]))


def _digest() -> str:
    """Of all that the fit depends on, this code included."""
    code = [Path(__file__).with_name(name) for name in ("meaning.py", "network.py", "examples.py")]
    paths = sorted([*EXAMPLES.glob("*.toml"), *INTENTS.glob("*.toml"), *code])
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()


def _load(path: Path) -> Arrays | None:
    with suppress(OSError, ValueError, KeyError, EOFError, BadZipFile), np.load(path) as kept:
        if str(kept["digest"]) == _digest():
            return dict(kept)
    return None


def _save(path: Path, arrays: Arrays) -> Arrays:
    # In a read-only folder the fit is made afresh each time.
    with suppress(OSError):
        partial = path.with_name(f".{os.getpid()}-{path.name}")
        np.savez(partial, allow_pickle=False, digest=_digest(), **arrays)
        partial.replace(path)
    return arrays
