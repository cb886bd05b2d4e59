"""One Vosk model: which words it knows, and what it hears, freely or within a grammar."""

import json
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
import vosk

from host.audio.samples import RATE, Samples
from host.errors import UserError
from host.language.numbers import MAX_DIGITS, spell
from host.language.text import words_of

UNKNOWN = "[unk]"
_ALTERNATIVES = 5
_GRAMMARS_KEPT = 4
# Vosk loses the first and last sound of speech that has no quiet around it.
_PADDING_SECONDS = 0.1
_FILLERS = ("um", "uh", "er", "oh")


@dataclass(frozen=True)
class Timed:
    word: str
    start: float
    end: float


@dataclass(frozen=True)
class Guess:
    """One way to hear an utterance. Scores are log-likelihoods, and compare across grammars."""

    words: tuple[Timed, ...]
    score: float

    @property
    def text(self) -> str:
        return " ".join(timed.word for timed in self.words)


class _Decoder:
    """Kept between utterances, because Vosk builds its graph as it goes and a used one is quicker."""

    def __init__(self, model: vosk.Model, grammar: Sequence[str]) -> None:
        given = [json.dumps(grammar, ensure_ascii=False)] if grammar else []
        self._kaldi = vosk.KaldiRecognizer(model, RATE, *given)
        self._kaldi.SetWords(True)
        self._kaldi.SetMaxAlternatives(_ALTERNATIVES)
        self._fed = 0

    def guesses(self, samples: Samples) -> list[Guess]:
        padded = np.pad(np.clip(samples, -1, 1), round(_PADDING_SECONDS * RATE))
        # Vosk's times run on from one utterance to the next.
        origin, seconds = self._fed / RATE + _PADDING_SECONDS, len(samples) / RATE
        self._fed += len(padded)
        self._kaldi.AcceptWaveform((padded * 32767).astype("<i2").tobytes())

        def within(time: float) -> float:
            return min(max(time - origin, 0.0), seconds)

        return [
            Guess(
                tuple(
                    Timed(word["word"], within(word["start"]), within(word["end"])) for word in way.get("result", ())
                ),
                way["confidence"],
            )
            for way in json.loads(self._kaldi.FinalResult()).get("alternatives", ())
        ] or [Guess((), -np.inf)]


class VoskModel:
    def __init__(self, folder: Path) -> None:
        vosk.SetLogLevel(-1)
        try:
            # Given a language and no path, Vosk would download a model.
            self._model = vosk.Model(str(folder))
        except Exception:  # Vosk raises nothing narrower
            raise UserError(f"The Vosk model in {folder} is damaged or incomplete.") from None
        self._extras = [word for word in (*_FILLERS, UNKNOWN) if self._knows(word)]
        self._free = _Decoder(self._model, ())
        self.ready = lru_cache(_GRAMMARS_KEPT)(self._decoder)

    def written(self, text: str) -> str | None:
        """The text in the model's own words. None if it lacks one, which a grammar would drop in silence."""
        plain = text.casefold().replace("\u2019", "'").replace("&", " and ")
        words = [self._known_form(word) for word in re.findall(r"[^\W_]+(?:'[^\W_]+|,\d{3}\b)*", plain)]
        return " ".join(words) if words and all(words) else None

    def hear_freely(self, samples: Samples) -> list[Guess]:
        """Best first, and never none."""
        return self._free.guesses(samples)

    def hear_within(self, grammar: tuple[str, ...], samples: Samples) -> list[Guess]:
        """Vosk takes a grammar as a hint at word order, so a guess may mix its phrases."""
        return self.ready(grammar).guesses(samples)

    def _decoder(self, grammar: tuple[str, ...]) -> _Decoder:
        return _Decoder(self._model, [*grammar, *self._extras])

    def _knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)

    def _known_form(self, word: str) -> str:
        bare = unicodedata.normalize("NFC", "".join(words_of(word)))
        spoken = spell(int(bare)).replace("-", " ") if bare.isdecimal() and len(bare) <= MAX_DIGITS else bare
        forms = (spoken, word) if "'" not in word else (word, spoken)
        return next((form for form in forms if form and all(map(self._knows, form.split()))), "")
