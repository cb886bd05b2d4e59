"""The sentence encoder: sentences that mean the same get vectors that point the same way."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from host.runtime import open_session

_MOST_TOKENS = 96


class Encoder:
    def __init__(self, folder: Path) -> None:
        # A sentence is too little work to share out, and the recogniser wants the other cores.
        self._session = open_session(folder / "model_quantized.onnx", threads=1)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_TOKENS)

    def vector(self, text: str) -> NDArray[np.float32]:
        """Of length 1. Texts are not batched, since the model's rounding would then depend on their company."""
        ids = np.array([self._tokenizer.encode(text).ids])
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = self._session.run(None, inputs)[0][0].mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean), np.float32)
