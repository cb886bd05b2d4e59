"""A network with one hidden layer, which gives each class a probability from a vector and a bag of words."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Numbers = NDArray[np.intp]
_HIDDEN, _EPOCHS, _BATCH = 192, 9, 128
_DENSE_RATE, _WORDS_RATE = 0.003, 0.15
# The shares of the vector, the words and the hidden layer that each step of the fit must do without.
_VECTOR_DROPPED, _WORDS_DROPPED, _HIDDEN_DROPPED = 0.2, 0.35, 0.4


@dataclass(frozen=True)
class Input:
    vector: Floats
    # The words' numbers, and how much each counts.
    words: Numbers
    weights: Floats


@dataclass(frozen=True)
class Network:
    from_vector: Floats
    hidden_bias: Floats
    to_classes: Floats
    class_bias: Floats
    from_words: Floats

    def probabilities(self, one: Input, allowed: NDArray[np.bool_]) -> Floats:
        hidden = one.vector @ self.from_vector + one.weights @ self.from_words[one.words] + self.hidden_bias
        return _softmax(np.maximum(hidden, 0) @ self.to_classes + self.class_bias, allowed)

    def arrays(self) -> dict[str, Floats]:
        return {field.name: getattr(self, field.name) for field in fields(self)}


def fit(inputs: Sequence[Input], labels: Numbers, allowed: NDArray[np.bool_], word_count: int) -> Network:
    """`allowed` gives, for each input, the classes that compete for it. The same inputs give the same network."""
    chance, vectors = np.random.default_rng(0), np.array([one.vector for one in inputs])
    size, classes = vectors.shape[1], allowed.shape[1]
    network = Network(
        chance.standard_normal((size, _HIDDEN), np.float32) / np.float32(2 * size**0.5),
        np.zeros(_HIDDEN, np.float32),
        chance.standard_normal((_HIDDEN, classes), np.float32) / np.float32(50),
        np.zeros(classes, np.float32),
        np.zeros((word_count, _HIDDEN), np.float32),
    )
    dense = _Adam([network.from_vector, network.hidden_bias, network.to_classes, network.class_bias])
    squares = np.full(word_count, 1e-8, np.float32)

    def kept(shape: tuple[int, ...], dropped: float) -> Floats:
        return (chance.random(shape, np.float32) > dropped).astype(np.float32) / np.float32(1 - dropped)

    orders = (chance.permutation(len(inputs)) for _ in range(_EPOCHS))
    batches = [batch for order in orders for batch in np.array_split(order, len(order) // _BATCH + 1)]
    for step, batch in enumerate(batches):
        words, columns = np.unique(np.concatenate([inputs[at].words for at in batch]), return_inverse=True)
        bags = np.zeros((len(batch), len(words)), np.float32)
        rows = np.repeat(np.arange(len(batch)), [len(inputs[at].words) for at in batch])
        bags[rows, columns] = np.concatenate([inputs[at].weights for at in batch]) * kept(rows.shape, _WORDS_DROPPED)
        seen = vectors[batch] * kept((len(batch), size), _VECTOR_DROPPED)
        active = kept((len(batch), _HIDDEN), _HIDDEN_DROPPED)
        hidden = active * np.maximum(
            seen @ network.from_vector + bags @ network.from_words[words] + network.hidden_bias, 0
        )
        errors = _softmax(hidden @ network.to_classes + network.class_bias, allowed[batch])
        errors[np.arange(len(batch)), labels[batch]] -= 1
        errors /= len(batch)
        blame = (errors @ network.to_classes.T) * active * (hidden > 0)
        gradients = [seen.T @ blame, blame.sum(axis=0), hidden.T @ errors, errors.sum(axis=0)]
        dense.step(gradients, _DENSE_RATE * (1 - step / len(batches)))
        # Adagrad, since a batch touches few of the words.
        gradient = bags.T @ blame
        squares[words] += (gradient**2).mean(axis=1)
        network.from_words[words] -= _WORDS_RATE * gradient / np.sqrt(squares[words])[:, None]
    return network


def _softmax(scores: Floats, allowed: NDArray[np.bool_]) -> Floats:
    scores = np.where(allowed, scores, -np.inf)
    # The floor keeps clear of subnormal numbers, which are slow.
    odds = np.exp(np.maximum(scores - scores.max(axis=-1, keepdims=True), -25)) * allowed
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True), np.float32)


class _Adam:
    def __init__(self, arrays: list[Floats]) -> None:
        self._arrays, self._steps = arrays, 0
        self._means, self._squares = ([np.zeros_like(array) for array in arrays] for _ in range(2))

    def step(self, gradients: list[Floats], rate: float) -> None:
        self._steps += 1
        rate *= (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for array, gradient, mean, square in zip(self._arrays, gradients, self._means, self._squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            array -= rate * mean / (np.sqrt(square) + 1e-8)
