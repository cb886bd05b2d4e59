"""What the host says of each call and each round of In or Out."""

from dataclasses import replace

from host.cues import Cue
from host.engine.game import best_of
from host.engine.history import Position
from host.games.in_or_out import rules
from host.games.in_or_out.feats import COMEBACK_GOLD, NOTABLE_STREAK, calls_to, outcomes_to, perfect_sides
from host.games.in_or_out.rules import Call, Revealed, State
from host.session.feats import deficits, is_first_to_reach, latest_streak, made_up
from host.session.match import Match, Undone
from host.session.script import counted, wording

_STREAKS_NOTICED = (NOTABLE_STREAK, 2 * NOTABLE_STREAK, 4 * NOTABLE_STREAK)


def side_word(is_in: bool) -> str:
    return wording("in-or-out.in" if is_in else "in-or-out.out")


def _is_close(called: Position[State]) -> bool:
    """Whether the other call would have given the gold or the game to someone else."""
    call, before = called.state.revealed[-1].call, called.earlier.state
    other, _ = rules.step(before, replace(call, says_in=not call.says_in))
    return (other.gold, other.winners) != (called.state.gold, called.state.winners)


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
                called = self._match.history.latest(lambda move: move is event.call)
                if called and _is_close(called):
                    self._match.hold_back_verdict("close-game" if called.earlier.state.tied else "close-round")
                speaker.cue(Cue.CORRECT if event.right else Cue.NOT_ACCEPTED)
                speaker.read(self.verdict(event))
                speaker.read("" if event.call.overruled else event.card.entry.fact)
                if not state.tied:
                    speaker.say_first_time(self._match.key("green-chip" if event.right else "red-chip"))
                if called and not state.winners:
                    self._remark_on_call(called)
                if len(state.cards) == rules.CARDS_IN_A_ROUND // 2 and not state.tied:
                    self._say_chip_lead()
            case rules.RoundEnded(gold_for, greens):
                key = "gold" if gold_for else "no-gold"
                self._match.say(
                    key, many=len(gold_for) > 1, names=self._match.labels(gold_for), greens=counted(greens, "green")
                )
                if gold_for and not state.winners and not state.tied:
                    self._remark_on_comeback(gold_for)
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

    def _remark_on_call(self, called: Position[State]) -> None:
        match, revealed, outcomes = self._match, called.state.revealed, outcomes_to(called)
        streak, name = latest_streak(outcomes), match.label(revealed[-1].side)
        if len(revealed) == rules.CARDS_IN_A_ROUND and all(shown.right for shown in revealed):
            match.remark("all-perfect")
        elif perfect := perfect_sides(revealed):
            match.remark("perfect", names=match.labels(perfect))
        elif match.record_beaten_by(streak) == streak - 1:
            match.remark("new-record", name=name, streak=streak)
        elif is_first_to_reach(outcomes, _STREAKS_NOTICED):
            match.remark("streak", name=name, streak=streak)

    def _remark_on_comeback(self, gold_for: tuple[int, ...]) -> None:
        states = [call.state for call in calls_to(self._match.history.head)]
        for side in gold_for:
            if (behind := made_up(deficits(states, lambda state: state.gold, side))) >= COMEBACK_GOLD:
                self._match.remark("comeback", name=self._match.label(side), behind=counted(behind, "gold"))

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
