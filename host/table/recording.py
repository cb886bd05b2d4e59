"""Judging a recording as one timed turn or one twister, with the referee and the rules of live play."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from host.games.spit_it_out import timed_turn
from host.games.spit_it_out.timed_turn import Phase, Rules, Turn
from host.judging.attempts import Attempt, Verdict
from host.judging.challenges import Referee
from host.judging.heard import Expected, Heard, Kind, Reading, Word
from host.judging.twisters import read_twister

# The verdicts of `tablehost judge`. The word that has just scored, said again, is ignored.
_PUBLIC = {Verdict.CORRECT: "correct", Verdict.UNSURE: "unsure", Verdict.REPEAT: "repeat"}


@dataclass(frozen=True)
class JudgedWord:
    start: float
    end: float
    heard: str
    answer: str | None
    verdict: str


def expected_in_turn(referee: Referee, rules: Rules, action_calls: tuple[str, ...]) -> Expected:
    choices = (action_calls,) if referee.challenge.kind == "actions" else ()
    return Expected(choices, run=True, answers=referee.answers, until=rules.seconds + timed_turn.GRACE_SECONDS)


def judge_turn(utterances: Iterable[Heard], referee: Referee, rules: Rules) -> tuple[int, list[JudgedWord]]:
    """The score, and the words up to the end of the turn."""
    turn, judged = Turn(rules.seconds, Phase.TIMED), []
    for word in _pieces(utterances, referee):
        left = rules.seconds - word.end
        if turn.phase is not Phase.TIMED or not timed_turn.in_time(left):
            break
        success = word.kind is Kind.COMMAND and word.sure
        attempt = Attempt("", Verdict.CORRECT, left) if success else referee.judge(word, turn.attempts, left)
        if attempt:
            turn, _ = timed_turn.step(turn, attempt, rules)
        if attempt and attempt.verdict is not Verdict.ECHO:
            verdict = _PUBLIC.get(attempt.verdict, "unknown")
            answer = (word.match or word.heard) if verdict != "unknown" else None
            judged.append(JudgedWord(round(word.start, 2), round(word.end, 2), word.heard, answer, verdict))
    return turn.count, judged


def _pieces(utterances: Iterable[Heard], referee: Referee) -> Iterator[Word]:
    return (piece for heard in utterances for word in heard.words for piece in referee.pieces(word))


def judge_twister(utterances: Iterable[Heard], twister: str) -> Reading:
    """The first attempt. Without one, every word is missed."""
    attempts = (heard.reading for heard in utterances if heard.reading and heard.reading.attempt)
    return next(attempts, None) or read_twister(twister, "")
