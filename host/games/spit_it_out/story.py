"""What the host says of challenges and of the track in Spit It Out."""

import math

from host.cues import Cue
from host.games.spit_it_out import rules
from host.games.spit_it_out import timed_turn as turn
from host.games.spit_it_out.rules import State
from host.games.spit_it_out.timed_turn import Phase
from host.items import Challenge
from host.session.game_talk import GameTalk
from host.session.script import counted, listed, wording

OWN_CARD = "own-card"


class Story:
    def __init__(self, talk: GameTalk[State]) -> None:
        self._talk = talk
        self._announced: Challenge | None = None

    def welcome(self) -> None:
        teams = wording("table.against").join(listed(names) for names in self._talk.state.sides)
        self._talk.say("welcome", teams=teams)
        self.say_goal()

    def say_goal(self) -> None:
        self._talk.say(
            "own-board" if self._talk.state.rules.own_board else "first-to",
            laps=counted(self._talk.state.rules.laps, "lap"),
        )

    def prompt(self) -> None:
        state = self._talk.state
        if state.timed.phase is Phase.TIMED:
            if state.challenge is not self._announced:
                self.say_challenge()
            self._talk.say("stopped", seconds=counted(math.ceil(state.timed.left), "second"), name=state.speaker)
        elif not state.challenge:
            self._talk.say("read-the-card", name=state.speaker)
        else:
            if state.challenge is not self._announced:
                if state.rules.own_cards:
                    self._talk.say("card-unknown" if state.challenge.id == OWN_CARD else "card-known")
                self.say_challenge()
            first_time = state.turns_played < len(state.sides) and len(state.order) > 2
            self._talk.say(
                "order" if first_time else "starter", name=state.speaker, others=", then ".join(state.order[1:])
            )
            if state.turns_played < 2:
                self._talk.say("say-go")

    def say_challenge(self) -> None:
        assert self._talk.state.challenge
        self._announced = self._talk.state.challenge
        self._talk.say(
            "challenge", prompt=self._talk.state.challenge.prompt, team=self._talk.label(self._talk.state.turn)
        )
        if self._talk.state.challenge.kind in ("actions", "open"):
            self._talk.stage.speaker.say_first_time(self._talk.key(f"how-{self._talk.state.challenge.kind}"))

    def narrate(self, event: object) -> None:
        match event:
            case turn.Ended(ending, word):
                self._talk.say(f"ended-{ending}" + ("-word" if word else ""), word=word)
            case turn.WordStands():
                self._talk.say("word-stands")
            case rules.Scored(side, points):
                key = "scored-total" if self._talk.state.rules.own_board else "scored" if points else "scored-nothing"
                self._talk.say(
                    key,
                    points=counted(points, "point"),
                    team=self._talk.label(side),
                    total=self._talk.state.positions[side],
                )
            case rules.Spun(sign, spaces):
                self._talk.stage.speaker.cue(Cue.DICE)
                as_signed, against = ("forward", "unlucky") if sign == "+" else ("back", "lucky")
                self._talk.say(f"spun-{as_signed if (spaces > 0) == (sign == '+') else against}", spaces=abs(spaces))
            case rules.Lapped(_, laps):
                self._talk.say("last-lap" if laps == self._talk.state.rules.laps - 1 else "lapped", laps=laps)
            case rules.GoAgain():
                self._talk.say("go-again")

    def say_score(self) -> None:
        state = self._talk.state
        if state.rules.own_board:
            GameTalk.say_score(self._talk)
            return
        for side in sorted(state.playing, key=lambda side: -state.positions[side]):
            to_go = counted(state.rules.laps * len(state.board.spaces) - state.positions[side], "space")
            key = "finished" if side in state.winners else "stands" if state.positions[side] else "at-start"
            self._talk.say(key, team=self._talk.label(side), lap=state.laps[side] + 1, to_go=to_go)
