"""How the players' voices stand against the noise of the room, and against their own talk."""

import math
from collections import deque

from host.judging.chatter import is_distant
from host.judging.heard import Heard

# Under this many decibels above the room, words get lost.
_DROWNED = 23.0
_LATEST, _TOO_MANY = 5, 3
# Speech this soon after other talk is more of it.
_LULL_SECONDS = 4.0
_MOST_PARDONS = 2


class Din:
    def __init__(self) -> None:
        self._drowned: deque[bool] = deque(maxlen=_LATEST)
        self._talk_ended = -math.inf
        self._unclear_in_a_row = 0
        self._told = False

    def may_be_a_move(self, heard: Heard) -> bool:
        """Something short that could not be made out, said at the table and not in the middle of its talk."""
        alone = heard.start - self._talk_ended > _LULL_SECONDS
        return heard.unclear and not is_distant(heard) and alone and self._unclear_in_a_row < _MOST_PARDONS

    def note_talk(self, heard: Heard) -> None:
        if not is_distant(heard):
            self._talk_ended = heard.end

    def note_answered(self, heard: Heard) -> None:
        self._unclear_in_a_row = self._unclear_in_a_row + 1 if heard.unclear else 0
        self._drowned.append((heard.unclear or not heard.sure) and heard.above_room < _DROWNED)

    def has_become_too_loud(self) -> bool:
        """True once in an evening."""
        if self._told or sum(self._drowned) < _TOO_MANY:
            return False
        self._told = True
        return True
