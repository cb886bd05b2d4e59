"""Scores that are worded like other talk."""

from host.games.scores.reading.tokens import Token

_LEAST_ALONE = 10


def is_a_description(token: Token) -> bool:
    """As in "Ann is forty" and "Ann has a point"."""
    if token.term:
        return token.after == {"has"} and token.term.weak and token.term.points == 1
    return token.kind == "number" and token.after == {"is"}


def is_slight(token: Token) -> bool:
    """By itself, it is as likely to be about something else: "two", "that's a four"."""
    if token.term:
        return token.term.weak
    return token.kind == "number" and token.value < _LEAST_ALONE
