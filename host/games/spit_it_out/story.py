"""What the host says of challenges and of the track in Spit It Out."""

import math

from host.cues import Cue
from host.games.spit_it_out import rules
from host.games.spit_it_out import timed_turn as turn
from host.games.spit_it_out.own_cards import warm_up
from host.games.spit_it_out.rules import State
from host.games.spit_it_out.timed_turn import Phase
from host.items import Challenge
from host.session.match import Match
from host.session.script import counted, listed, wording

_CLOSE_SPACES = 2


def how_judged(challenge: Challenge) -> str:
    """What the host has made of a card, and how much of it the host can check."""
    checks = (
        "actions"
        if challenge.kind == "actions"
        else challenge.checks or ("none" if challenge.kind == "open" else "all")
    )
    prompt = challenge.prompt.rstrip(".?!")
    text = wording(f"spit-it-out.card-{checks}", prompt=prompt, reading=challenge.reading or prompt)
    return text[0].upper() + text[1:]


class Story:
    def __init__(self, match: Match[State]) -> None:
        self._match = match
        self._announced: Challenge | None = None

    def welcome(self) -> None:
        teams = wording("table.against").join(listed(names) for names in self._match.state.sides)
        self._match.say("welcome", teams=teams)
        self.say_goal()

    def say_goal(self) -> None:
        self._match.say(
            "own-board" if self._match.state.rules.own_board else "first-to",
            laps=counted(self._match.state.rules.laps, "lap"),
        )

    def prompt(self) -> None:
        state = self._match.state
        if state.timed.phase is Phase.TIMED:
            if state.challenge is not self._announced:
                self.say_challenge()
            self._match.say("stopped", seconds=counted(math.ceil(state.timed.left), "second"), name=state.speaker)
        elif not state.challenge:
            warm_up(self._match.stage.library)
            self._match.say("read-the-card", name=state.speaker)
        else:
            if state.challenge is not self._announced and state.rules.own_cards:
                self._announced = state.challenge
                self._match.stage.speaker.read(how_judged(state.challenge))
            elif state.challenge is not self._announced:
                self.say_challenge()
            first_time = state.turns_played < len(state.sides) and len(state.order) > 2
            self._match.say(
                "order" if first_time else "starter", name=state.speaker, others=", then ".join(state.order[1:])
            )
            if state.turns_played < 2:
                self._match.say("say-go")

    def say_challenge(self) -> None:
        assert self._match.state.challenge
        self._announced = self._match.state.challenge
        self._match.say(
            "challenge", prompt=self._match.state.challenge.prompt, team=self._match.label(self._match.state.turn)
        )
        if self._match.state.challenge.kind in ("actions", "open"):
            self._match.stage.speaker.say_first_time(self._match.key(f"how-{self._match.state.challenge.kind}"))

    def narrate(self, event: object) -> None:
        match event:
            case turn.Ended(ending, word):
                self._match.say(f"ended-{ending}" + ("-word" if word else ""), word=word)
            case turn.WordStands():
                self._match.say("word-stands")
            case turn.Rules():
                self.say_goal()
            case rules.Scored(side, points):
                if self._was_close(side, points):
                    self._match.hold_back_verdict("close")
                key = "scored-total" if self._match.state.rules.own_board else "scored" if points else "scored-nothing"
                self._match.say(
                    key,
                    points=counted(points, "point"),
                    team=self._match.label(side),
                    total=self._match.state.positions[side],
                )
                if self._match.record_beaten_by(points):
                    self._match.remark("new-record")
            case rules.Spun(sign, spaces):
                self._match.stage.speaker.cue(Cue.DICE)
                as_signed, against = ("forward", "unlucky") if sign == "+" else ("back", "lucky")
                self._match.say(f"spun-{as_signed if (spaces > 0) == (sign == '+') else against}", spaces=abs(spaces))
            case rules.Lapped(_, laps):
                self._match.say("last-lap" if laps == self._match.state.rules.laps - 1 else "lapped", laps=laps)
            case rules.GoAgain():
                self._match.say("go-again")

    def _was_close(self, side: int, points: int) -> bool:
        """Whether the turn ended within a word or two of the finish."""
        moved = self._match.history.latest(lambda move: isinstance(move, rules.Advance))
        assert moved
        before = moved.earlier.state
        to_go = before.rules.laps * len(before.board.spaces) - before.positions[side]
        return not before.rules.own_board and points > 0 and abs(to_go - points) <= _CLOSE_SPACES

    def say_score(self) -> None:
        state = self._match.state
        if state.rules.own_board:
            self._match.say_standings()
            return
        for side in sorted(state.playing, key=lambda side: -state.positions[side]):
            to_go = counted(state.rules.laps * len(state.board.spaces) - state.positions[side], "space")
            key = "finished" if side in state.winners else "stands" if state.positions[side] else "at-start"
            self._match.say(key, team=self._match.label(side), lap=state.laps[side] + 1, to_go=to_go)
