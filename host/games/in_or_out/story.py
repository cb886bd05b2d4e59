"""What the host says of each call and each round of In or Out."""

from host.cues import Cue
from host.engine.game import best_of
from host.games.in_or_out import rules
from host.games.in_or_out.rules import Call, Revealed, State
from host.session.game_talk import GameTalk
from host.session.script import counted, wording


def side_word(is_in: bool) -> str:
    return wording("in-or-out.in" if is_in else "in-or-out.out")


class Story:
    def __init__(self, talk: GameTalk[State]) -> None:
        self._talk = talk

    def verdict(self, shown: Revealed) -> str:
        said, truth = side_word(shown.call.says_in), side_word(shown.is_in)
        key = self._talk.key("right" if shown.right else "wrong")
        return self._talk.stage.speaker.line(key, about=shown.card.name, card=shown.card.name, side=said, truth=truth)

    def likely_lines(self) -> list[str]:
        calls = [
            (card, Call(card.name, card.is_in == right)) for right in (True, False) for card in self._talk.state.cards
        ]
        return [self.verdict(Revealed(self._talk.state.turn, card, call)) for card, call in calls]

    def narrate(self, event: object) -> None:
        state, speaker = self._talk.state, self._talk.stage.speaker
        match event:
            case Revealed():
                speaker.cue(Cue.CORRECT if event.right else Cue.NOT_ACCEPTED)
                speaker.read(self.verdict(event))
                speaker.read("" if event.call.overruled else event.card.entry.fact)
                if not state.tied:
                    speaker.say_first_time(self._talk.key("green-chip" if event.right else "red-chip"))
                if len(state.cards) == rules.CARDS_IN_A_ROUND // 2 and not state.tied:
                    self._say_chip_lead()
            case rules.RoundEnded(gold_for, greens):
                key = "gold" if gold_for else "no-gold"
                self._talk.say(
                    key, many=len(gold_for) > 1, names=self._talk.labels(gold_for), greens=counted(greens, "green")
                )
                if gold_for and not state.winners and not state.tied:
                    self._say_gold_race(gold_for)
            case rules.SuddenDeath(sides):
                self._talk.say("sudden-death", names=self._talk.labels(sides))
            case rules.KnockedOut(side):
                self._talk.say("knocked-out", name=self._talk.label(side))
            case rules.Rules(gold_to_win):
                self._talk.say("first-to", gold=gold_to_win)

    def _say_chip_lead(self) -> None:
        leaders = best_of(self._talk.state.chips, self._talk.state.playing)
        if (greens := self._talk.state.chips[leaders[0]]) > 0:
            self._talk.say(
                "halfway", many=len(leaders) > 1, names=self._talk.labels(leaders), greens=counted(greens, "green")
            )

    def _say_gold_race(self, gold_for: tuple[int, ...]) -> None:
        state = self._talk.state
        leaders = best_of(state.gold, state.playing)
        gold = state.gold[leaders[0]]
        values = {"names": self._talk.labels(leaders), "gold": counted(gold, "gold"), "many": len(leaders) > 1}
        if gold == state.rules.gold_to_win - 1:
            self._talk.say("one-from-winning", **values)
        elif sum(state.gold) > len(gold_for):
            self._talk.say("gold-lead", **values)
        if carrying := [side for side in state.playing if state.chips[side] > 0]:
            self._talk.stage.speaker.say_first_time(self._talk.key("chips-carry"), names=self._talk.labels(carrying))

    def say_score(self) -> None:
        state = self._talk.state
        if any(state.gold):
            GameTalk.say_score(self._talk)
        else:
            self._talk.say("no-gold-yet")
        held = [
            wording(
                self._talk.key("holds"),
                name=self._talk.label(side),
                chips=counted(abs(chips), "green" if chips > 0 else "red"),
            )
            for side in sorted(state.playing, key=lambda side: -state.chips[side])
            if (chips := state.chips[side])
        ]
        if held and not state.winners:
            self._talk.say("chips", held=", ".join(held))
