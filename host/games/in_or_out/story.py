"""What the host says of each call and each round of In or Out."""

from host.cues import Cue
from host.engine.game import best_of
from host.games.in_or_out import rules
from host.games.in_or_out.rules import Call, Revealed, State
from host.session.match import Match, Undone
from host.session.script import counted, wording


def side_word(is_in: bool) -> str:
    return wording("in-or-out.in" if is_in else "in-or-out.out")


class Story:
    def __init__(self, match: Match[State]) -> None:
        self._match = match

    def verdict(self, shown: Revealed) -> str:
        said, truth = side_word(shown.call.says_in), side_word(shown.is_in)
        key = self._match.key("right" if shown.right else "wrong")
        return self._match.stage.speaker.line(key, about=shown.card.name, card=shown.card.name, side=said, truth=truth)

    def likely_lines(self) -> list[str]:
        calls = [
            (card, Call(card.name, card.is_in == right)) for right in (True, False) for card in self._match.state.cards
        ]
        return [self.verdict(Revealed(self._match.state.turn, card, call)) for card, call in calls]

    def narrate(self, event: object) -> None:
        state, speaker = self._match.state, self._match.stage.speaker
        match event:
            case Revealed():
                speaker.cue(Cue.CORRECT if event.right else Cue.NOT_ACCEPTED)
                speaker.read(self.verdict(event))
                speaker.read("" if event.call.overruled else event.card.entry.fact)
                if not state.tied:
                    speaker.say_first_time(self._match.key("green-chip" if event.right else "red-chip"))
                if len(state.cards) == rules.CARDS_IN_A_ROUND // 2 and not state.tied:
                    self._say_chip_lead()
            case rules.RoundEnded(gold_for, greens):
                key = "gold" if gold_for else "no-gold"
                self._match.say(
                    key, many=len(gold_for) > 1, names=self._match.labels(gold_for), greens=counted(greens, "green")
                )
                if gold_for and not state.winners and not state.tied:
                    self._say_gold_race(gold_for)
            case rules.SuddenDeath(sides):
                self._match.say("sudden-death", names=self._match.labels(sides))
            case rules.KnockedOut(side):
                self._match.say("knocked-out", name=self._match.label(side))
            case Undone(_, moves):
                for call in [move for move in moves if isinstance(move, Call)][:1]:
                    self._match.say("is-back", card=call.card)
            case rules.Rules(gold_to_win):
                self._match.say("first-to", gold=gold_to_win)

    def _say_chip_lead(self) -> None:
        leaders = best_of(self._match.state.chips, self._match.state.playing)
        if (greens := self._match.state.chips[leaders[0]]) > 0:
            self._match.say(
                "halfway", many=len(leaders) > 1, names=self._match.labels(leaders), greens=counted(greens, "green")
            )

    def _say_gold_race(self, gold_for: tuple[int, ...]) -> None:
        state = self._match.state
        leaders = best_of(state.gold, state.playing)
        gold = state.gold[leaders[0]]
        values = {"names": self._match.labels(leaders), "gold": counted(gold, "gold"), "many": len(leaders) > 1}
        if gold == state.rules.gold_to_win - 1:
            self._match.say("one-from-winning", **values)
        elif sum(state.gold) > len(gold_for):
            self._match.say("gold-lead", **values)
        if carrying := [side for side in state.playing if state.chips[side] > 0]:
            self._match.stage.speaker.say_first_time(self._match.key("chips-carry"), names=self._match.labels(carrying))

    def say_score(self) -> None:
        state = self._match.state
        if any(state.gold):
            self._match.say_standings()
        else:
            self._match.say("no-gold-yet")
        held = [
            wording(
                self._match.key("holds"),
                name=self._match.label(side),
                chips=counted(abs(chips), "green" if chips > 0 else "red"),
            )
            for side in sorted(state.playing, key=lambda side: -state.chips[side])
            if (chips := state.chips[side])
        ]
        if held and not state.winners:
            self._match.say("chips", held=", ".join(held))
