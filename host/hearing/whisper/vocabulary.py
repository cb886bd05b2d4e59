"""Whisper's tokens, and the letters that each adds to a text."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

import numpy as np
from tokenizers import Tokenizer

_PROMPT = ("<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>")
_MARKS = (".", ",", "!", "?", "...", "-", "'")
_WRITING = re.compile(r" ?(?:'?[a-z]+|[0-9]+)")


def letters_of(text: str) -> str:
    """What is left of a text without case, accents, spaces and punctuation."""
    return re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKD", text.casefold()))


class Vocabulary:
    _loaded: ClassVar[dict[int, "Vocabulary"]] = {}

    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        numbers: dict[str, int] = tokenizer.get_vocab()
        self.end = numbers["<|endoftext|>"]
        self.prompt = [numbers[name] for name in _PROMPT]
        self.marks = [numbers[mark] for mark in _MARKS]
        self.endings = np.array([self.end, *(numbers[mark] for mark in (".", "!", "?", "..."))])
        self.joiners = [numbers[mark] for mark in ("-", "'")]
        self.no_speech: int = self.prompt[-1] - 1
        self.pieces: list[str] = [tokenizer.decode([token]) for token in range(self.end)]
        self.letters = [letters_of(piece) for piece in self.pieces]
        self.word_starts = np.array([token for token, piece in enumerate(self.pieces) if piece[:1] == " "])
        # The tokens before which a word is over.
        self.breaks = np.array([self.end, *self.marks, *self.word_starts])
        by_letters = defaultdict(list)
        # Added to log-probabilities, it leaves only English writing: no brackets, music or other alphabets.
        self.writable = np.full(self.end, -np.inf, np.float32)
        self.writable[self.marks] = 0
        for token, piece in enumerate(self.pieces):
            if _WRITING.fullmatch(re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", piece.lower()))):
                by_letters[self.letters[token]].append(token)
                self.writable[token] = 0
        self.by_letters = dict(by_letters)

    @classmethod
    def load(cls, path: Path) -> "Vocabulary":
        """Models of different sizes share one."""
        text = path.read_text("utf-8")
        if hash(text) not in cls._loaded:
            cls._loaded[hash(text)] = cls(Tokenizer.from_str(text))
        return cls._loaded[hash(text)]

    def tokens(self, text: str) -> tuple[int, ...]:
        """The tokens of a text that begins with a new word."""
        return tuple(self._tokenizer.encode(" " + text.replace("<|", ""), add_special_tokens=False).ids)

    def text(self, tokens: Sequence[int]) -> str:
        return "".join(self.pieces[token] for token in tokens).strip()
