"""The referee for each kind of challenge, and which of its refusals are worth putting to the table."""

from collections.abc import Sequence

from host.items import Challenge
from host.judging.attempts import Attempt, Verdict
from host.judging.referees.base import ActionsReferee, Referee, same_answer
from host.judging.referees.memory import MemoryReferee
from host.judging.referees.open import OpenReferee
from host.judging.referees.orders import ChainReferee, SequenceReferee
from host.judging.referees.parts import PartsReferee
from host.language.sounds import is_word
from host.language.text import words_of

__all__ = ["Referee", "referee_for", "worth_offering"]
OFFERED_IN_REVIEW = 3


def worth_offering(attempts: Sequence[Attempt]) -> tuple[int, ...]:
    """The few refused words that are likeliest to be right: near misses, then those that a player insisted on."""
    doubts = [at for at, attempt in enumerate(attempts) if attempt.verdict in (Verdict.UNSURE, Verdict.UNKNOWN)]
    settled = [attempt.word for attempt in attempts if attempt.verdict in (Verdict.CORRECT, Verdict.STRUCK)]

    def unlikeliness(at: int) -> tuple[bool, int, bool]:
        word = attempts[at].word
        tries = sum(same_answer(word, attempts[other].word) for other in doubts)
        return attempts[at].verdict is Verdict.UNKNOWN, -tries, not all(map(is_word, words_of(word)))

    offered: list[int] = []
    for at in sorted(doubts, key=unlikeliness):
        if not any(same_answer(attempts[at].word, word) for word in settled):
            offered.append(at)
            settled.append(attempts[at].word)
    return tuple(sorted(offered[:OFFERED_IN_REVIEW]))


_REFEREES: dict[str, type[Referee]] = {
    "list": Referee,
    "parts": PartsReferee,
    "chain": ChainReferee,
    "sequence": SequenceReferee,
    "memory": MemoryReferee,
    "open": OpenReferee,
    "actions": ActionsReferee,
}


def referee_for(challenge: Challenge) -> Referee:
    return _REFEREES[challenge.kind](challenge)
