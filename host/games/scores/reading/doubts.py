"""Scores that are worded like other talk."""

from collections.abc import Sequence

from host.games.scores import ledger
from host.games.scores.reading.tokens import Token
from host.games.scores.state import State

_LEAST_ALONE = 10
_SHORT_LINE = 6


def is_a_description(token: Token) -> bool:
    """As in "Ann is forty" and "Ann has a point"."""
    if token.term:
        return token.after == {"has"} and token.term.weak and token.term.points == 1
    return token.kind == "number" and token.value >= 0 and token.after == {"is"}


def is_slight(token: Token) -> bool:
    """By itself, it is as likely to be about something else: "two", "that's a four"."""
    if token.term:
        return token.term.weak
    return token.kind == "number" and token.value < _LEAST_ALONE


def side_to_ask_about(state: State, tokens: Sequence[Token]) -> int | None:
    """For a line that could not be read, but has a number for someone whose score is due, and no sign of talk."""
    # A number before a strange word counts something else.
    scores = [
        one
        for one, after in zip(tokens, [*tokens[1:], None], strict=True)
        if one.kind == "number" and not (after and after.kind == "unknown")
    ]
    if not scores or any(token.kind == "talk" for token in tokens):
        return None
    has_turns = state.sheet.rounds == "turns"
    if tokens[0].kind == "player":
        side = state.side_of(tokens[0].value)
        awaited = ledger.missing(state, state.round) if ledger.row_at(state, state.round) else ()
        return side if (side == state.turn if has_turns else side in awaited) else None
    ends_on_it = scores[-1] is tokens[-1] and not is_slight(tokens[-1]) and len(tokens) <= _SHORT_LINE
    return state.turn if has_turns and ends_on_it else None
