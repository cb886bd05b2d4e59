"""One Whisper model: encode an utterance once, then ask how likely any text is."""

import json
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from host.audio.samples import RATE, Samples
from host.errors import UserError
from host.hearing.whisper.features import FRAME_SECONDS, frame_power, log_mel
from host.hearing.whisper.vocabulary import Vocabulary
from host.runtime import open_session

Floats = NDArray[np.float32]
# The decoder's inputs by name: what it attends to in the audio, and its cache of the tokens so far.
Memory = dict[str, Floats]
FORMAT = 2
LONGEST_SECONDS = 30.0
_MASKED = -1e9
# The frames of the padding are much alike, so after the first few, one stands for many.
# They must span the whole window: in a shorter one, Whisper stops early or repeats itself.
_PADDING_FRAMES_KEPT, _THINNING = 25, 20
# Past the sound, the spectrogram is made for this many frames. The last but one is plain silence.
_MARGIN_FRAMES = 6
_LOUD = 0.15
_MOST_PRIORS = 20_000
_SECOND_MODELS_SHARE = 0.6


@dataclass(eq=False)
class Node:
    """A text so far, as its last token."""

    token: int
    # Tokens since the prompt, this one included.
    tokens: tuple[int, ...]
    # The log-probability of those tokens.
    score: float
    # Where this node and its ancestors are in the decoder's cache.
    slots: tuple[int, ...]
    # The log-probability of each token that could come next, and the frames in which it is being listened for.
    following: Floats
    attention: Floats
    # The frame in which its last letters were heard.
    reached: int = 0
    children: dict[int, "Node"] = field(default_factory=dict)


class WhisperModel:
    def __init__(self, folder: Path, threads: int) -> None:
        try:
            description = json.loads((folder / "whisper.json").read_text("utf-8"))
            if description["format"] != FORMAT:
                raise ValueError("it was converted by another version of Tablehost")
            self._encoder = open_session(folder / "encoder.onnx", threads)
            self._memory = open_session(folder / "memory.onnx", threads)
            self._decoder = open_session(folder / "decoder.onnx", threads)
            self._embeddings_path = folder / "tokens.npy"
            self._embeddings_offset = np.load(self._embeddings_path, mmap_mode="r").offset
            self._positions = np.load(folder / "positions.npy")
            self.vocabulary = Vocabulary.load(folder / "tokenizer.json")
        except Exception as error:  # each library has errors of its own, some derived from nothing narrower
            raise UserError(
                f"The Whisper model in {folder} cannot be loaded ({error}). Run `tablehost setup`."
            ) from None
        self._layers, self._heads = description["layers"], description["heads"]
        self._priors: dict[str, float] = {}

    def encode(self, samples: Samples) -> "Decoding":
        return Decoding([(self, self.listen(samples), 1.0)], samples)

    def listen(self, samples: Samples) -> Memory:
        samples = samples[: int(LONGEST_SECONDS * RATE)]
        last, sounding = round(LONGEST_SECONDS / FRAME_SECONDS), int(len(samples) / RATE / FRAME_SECONDS)
        kept = min(last, sounding + _PADDING_FRAMES_KEPT)
        places = np.concatenate([np.arange(kept), np.arange(kept + _THINNING // 2, last, _THINNING)])
        mask = np.where(places < kept, 0, math.log(_THINNING)).astype(np.float32)
        mel = log_mel(samples, round((sounding + _MARGIN_FRAMES) * FRAME_SECONDS * RATE))[None]
        frames = np.minimum(places, sounding + _MARGIN_FRAMES - 2)
        (encoded,) = self._encoder.run(None, {"mel": mel, "frames": frames, "places": places, "mask": mask})
        return self._remember(encoded) | {"audio_mask": mask}

    def priors(self, texts: Sequence[str]) -> list[float]:
        """The log-probability of each text with no audio at all: how much the decoder leans towards it."""
        if len(self._priors) > _MOST_PRIORS:
            self._priors.clear()
        if new := [text for text in texts if text not in self._priors]:
            nothing = self._remember(np.zeros((1, self._positions.shape[1]), np.float32))
            decoding = Decoding([(self, nothing, 1.0)], np.zeros(0, np.float32))
            cased = (self.vocabulary.tokens(case) for text in new for case in (text.lower(), _capitalised(text)))
            scores = np.reshape([node.score for node in decoding.nodes(cased)], (-1, 2))
            self._priors.update(zip(new, np.logaddexp.reduce(scores, axis=1).tolist(), strict=True))
        return [self._priors[text] for text in texts]

    def _remember(self, encoded: Floats) -> Memory:
        names = [output.name for output in self._memory.get_outputs()]
        memory = dict(zip(names, self._memory.run(None, {"encoded": encoded}), strict=True))
        memory["audio_mask"] = np.zeros(len(encoded), np.float32)
        for layer in range(self._layers):
            memory[f"keys{layer}"] = np.zeros((self._heads, 64, 0), np.float32)
            memory[f"values{layer}"] = np.zeros((self._heads, 0, 64), np.float32)
        return memory

    def _embeddings(self, tokens: list[int]) -> NDArray[np.float16]:
        """Read from the file as needed: mapped, it would all be in memory by the end of an evening."""
        size = 2 * self._positions.shape[1]
        with self._embeddings_path.open("rb", buffering=0) as file:
            rows = []
            for token in tokens:
                file.seek(self._embeddings_offset + token * size)
                rows.append(np.frombuffer(file.read(size), np.float16))
        return np.array(rows)

    def step(self, memory: Memory, tokens: list[int], slots: list[tuple[int, ...]]) -> tuple[Floats, Floats]:
        """Add tokens to the cache in `memory`. Each sees only its own slots."""
        mask = np.full((len(tokens), slots[-1][-1] + 1), _MASKED, np.float32)
        for row, seen in enumerate(slots):
            mask[row, seen] = 0
        embedded = self._embeddings(tokens) + self._positions[[len(seen) - 1 for seen in slots]]
        *cache, following, attention = self._decoder.run(None, memory | {"embedded": embedded, "mask": mask})
        names = (f"{part}{layer}" for layer in range(self._layers) for part in ("keys", "values"))
        memory.update(zip(names, cache, strict=True))
        return following, attention


class Decoding:
    """The tree of texts that have been tried against one utterance. No node is computed twice."""

    def __init__(self, listeners: Sequence[tuple[WhisperModel, Memory, float]], samples: Samples) -> None:
        """Each model has a share in every log-probability."""
        self._listeners, self._samples = listeners, samples
        self._memories = [dict(memory) for _, memory, _ in listeners]
        self.model = listeners[0][0]
        self.vocabulary = self.model.vocabulary
        self.seconds = min(LONGEST_SECONDS, len(samples) / RATE)
        power = frame_power(samples[: int(LONGEST_SECONDS * RATE) - 1])
        self._loud = power > _LOUD * np.percentile(power, 90)
        self.second_look = len(listeners) > 1
        prompt = self.vocabulary.prompt
        self._size = len(prompt)
        slots = [tuple(range(at + 1)) for at in range(self._size)]
        following, attention = self._step(prompt, slots)
        self.no_speech = math.exp(following[0, self.vocabulary.no_speech])
        self.root = Node(prompt[-1], (), 0.0, slots[-1], following[-1], attention[-1])

    def joined_by(self, other: WhisperModel) -> "Decoding":
        """A fresh tree in which a text must please both models. They seldom mishear in the same way."""
        earlier = [(model, memory, share * (1 - _SECOND_MODELS_SHARE)) for model, memory, share in self._listeners]
        return Decoding([*earlier, (other, other.listen(self._samples), _SECOND_MODELS_SHARE)], self._samples)

    def _step(self, tokens: list[int], slots: list[tuple[int, ...]]) -> tuple[Floats, Floats]:
        totals: list[Floats] = []
        for (model, _, share), memory in zip(self._listeners, self._memories, strict=True):
            parts = model.step(memory, tokens, slots)
            # In place, since a pass over many names gives tens of megabytes.
            for part in parts:
                part *= share
            for total, part in zip(totals, parts, strict=False):
                total += part
            totals = totals or list(parts)
        following, attention = totals
        return following, attention

    def nodes(self, texts: Iterable[Sequence[int]]) -> list[Node]:
        """The node of each text, given as tokens, in one pass of the decoder."""
        pending: list[tuple[Node, Node]] = []
        found = []
        for text in texts:
            node = self.root
            for token in text:
                if token not in node.children:
                    slots = (*node.slots, self._size + len(pending))
                    node.children[token] = Node(
                        token, (*node.tokens, token), 0.0, slots, node.following, node.attention
                    )
                    pending.append((node, node.children[token]))
                node = node.children[token]
            found.append(node)
        if pending:
            new = [child for _, child in pending]
            rows = self._step([child.token for child in new], [child.slots for child in new])
            self._size += len(new)
            for (parent, child), following, attention in zip(pending, *rows, strict=True):
                child.score = parent.score + float(parent.following[child.token])
                child.following, child.attention = following, attention
                heard_at = int(np.argmax(parent.attention[: len(self._loud)]))
                child.reached = (
                    max(parent.reached, heard_at) if self.vocabulary.letters[child.token] else parent.reached
                )
        return found

    def scores(self, texts: Sequence[Sequence[int]]) -> list[float]:
        """The log-probability of each text, given as tokens, whatever follows it."""
        nodes = self.nodes(text[:-1] for text in texts)
        return [node.score + float(node.following[text[-1]]) for node, text in zip(nodes, texts, strict=True)]

    def unheard_seconds(self, node: Node) -> float:
        """How much loud sound is left after the last token of a text began."""
        return int(self._loud[node.reached :].sum()) * FRAME_SECONDS

    def ended(self, node: Node) -> float:
        """The log-probability that this text is all that was said, whatever mark closes it."""
        return node.score + float(np.logaddexp.reduce(node.following[self.vocabulary.endings]))

    def score(self, texts: Sequence[str]) -> list[float]:
        """The log-probability of each text, exactly as it is written, being all that was said."""
        nodes = self.nodes([[*self.vocabulary.tokens(text)] for text in texts])
        return [self.ended(node) for node in nodes]


def _capitalised(text: str) -> str:
    """A name as it is listed, and any other phrase as a sentence."""
    return text.capitalize() if text.islower() or text.isupper() else text[:1].upper() + text[1:]
