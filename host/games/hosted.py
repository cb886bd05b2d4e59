"""The games that the host offers, by name."""

from host.games.in_or_out.talk import IN_OR_OUT
from host.games.pass_out.talk import PASS_OUT
from host.games.scores.talk import SCORES
from host.games.spit_it_out.talk import SPIT_IT_OUT

GAMES = {game.name: game for game in (IN_OR_OUT, SPIT_IT_OUT, PASS_OUT, SCORES)}
