"""Challenges for which no list can be complete."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

from host.judging.attempts import Attempt
from host.judging.chatter import is_a_fragment, is_an_order, is_aside, is_distant, is_noise
from host.judging.fit import Fit, Likeness, fit_of
from host.judging.heard import Heard, Kind, Word
from host.judging.lexicon import is_bare_verb, kinds
from host.judging.referees.base import Referee, Trail, is_compound, spread
from host.judging.runs import GLUE, LONGEST_PHRASE, TALK_WORDS

_LONGEST_TITLE = 7
_BREATH_SECONDS = 1.0
# Words of talk that may also be in an answer such as "brush your teeth".
_IN_A_DEED = frozenset(["your", "my", "it", "go", "have", "do", "be"])


class OpenReferee(Referee):
    # When the last talk that was heard ended.
    _talk_ended = -math.inf
    # Whether the recogniser writes sentences. If so, a small first letter marks the middle of one.
    _punctuated = False

    def warm_up(self) -> None:
        super().warm_up()
        kinds()

    def screened(self, heard: Heard, likeness: Likeness | None) -> Heard:
        """The utterance with only its attempts left in it. Those that fit too poorly to score are marked unsure.

        A run is cut at the shortest pause, so a word just after talk is probably more talk, and must fit well.
        """
        pieces = [piece for word in heard.words for piece in self.pieces(word)]
        attempts = [piece for piece in pieces if self.is_an_attempt(piece)]
        fits = [fit_of(word.heard, heard.text, self.challenge, likeness) for word in attempts]
        if is_distant(heard):
            # Distant speech may have been a quiet player, so a phrase that fits well is offered to the table.
            likely = (word for word, fit in zip(attempts, fits, strict=True) if fit is Fit.GOOD)
            return replace(heard, words=tuple(replace(word, sure=False) for word in likely))
        talk = [one for one in pieces if one not in attempts and len(one.heard.split()) > 1]
        talk = [one for one in talk if not is_noise(one.heard.split())]
        self._punctuated |= not heard.typed and heard.text.endswith((".", "?", "!"))
        mid_sentence = self._punctuated and heard.text[:1].islower() and " " in heard.text
        follows_talk = not heard.typed and (mid_sentence or heard.start - self._talk_ended < _BREATH_SECONDS)
        least = Fit.GOOD if talk or follows_talk else Fit.FAIR
        if talk or (follows_talk and Fit.GOOD not in fits):
            self._talk_ended = heard.end
        kept = ((word, fit) for word, fit in zip(attempts, fits, strict=True) if fit >= least - 1)
        return replace(heard, words=tuple(replace(word, sure=word.sure and fit >= least) for word, fit in kept))

    def pieces(self, word: Word) -> list[Word]:
        """A title stays whole, but "the sun and the moon" are two things."""
        if word.kind is Kind.TALK and self._is_an_answer_after_all(word.heard):
            word = replace(word, kind=Kind.OTHER)
        elif word.kind is Kind.TALK and self.challenge.unlisted == "phrase" and " " in word.heard:
            # An excuse is a sentence like any other, so only the table can tell it from talk.
            word = replace(word, kind=Kind.OTHER, sure=False)
        if word.kind is not Kind.OTHER or self.challenge.unlisted in ("title", "phrase"):
            return [word]
        return spread(word, re.split(" (?:and|or) (?:an?|the) ", word.heard))

    def judge(self, word: Word, earlier: Sequence[Attempt], left: float) -> Attempt | None:
        return super().judge(word, earlier, left) if self.is_an_attempt(word) else None

    def is_an_attempt(self, word: Word) -> bool:
        words = [one for one in word.heard.split() if one not in GLUE]
        if word.kind is not Kind.OTHER or not words or is_noise(words) or is_aside(words):
            return False
        if self.challenge.unlisted in ("title", "phrase"):
            return len(words) <= _LONGEST_TITLE and not (len(words) == 1 and is_a_fragment(words))
        return len(words) <= LONGEST_PHRASE and (is_compound(word.heard) or not is_a_fragment(words))

    def _is_an_answer_after_all(self, said: str) -> bool:
        words = said.split()
        if len(words) < 2 or is_aside(words):
            return False
        if self.challenge.unlisted == "phrase":
            return (is_an_order(words) or is_bare_verb(words[0])) and TALK_WORDS.intersection(words) <= _IN_A_DEED
        return is_compound(said) and not is_a_fragment(words) and words[0] not in TALK_WORDS

    def _known(self, word: Word, trail: Trail) -> bool:
        return True
