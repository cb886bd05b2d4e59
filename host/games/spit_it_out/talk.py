"""Hosting Spit It Out: dealing, and what can be said before and during a turn. Settling one is in review.py."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from host.engine.game import Sides
from host.engine.history import Position
from host.games.spit_it_out import rules
from host.games.spit_it_out import timed_turn as turn
from host.games.spit_it_out.board import spit_it_out_board
from host.games.spit_it_out.clock import TurnClock
from host.games.spit_it_out.corrections import Corrections
from host.games.spit_it_out.feats import feats
from host.games.spit_it_out.learned import lessons_of
from host.games.spit_it_out.own_cards import own_cards_menu, taught
from host.games.spit_it_out.review import TurnReview
from host.games.spit_it_out.rules import Deal, State
from host.games.spit_it_out.running import RunningTurn
from host.games.spit_it_out.story import Story
from host.games.spit_it_out.timed_turn import Phase
from host.judging.challenges import worth_offering
from host.judging.heard import Expected
from host.language.declarations import hint_for, phrases, slot_values, word_list
from host.language.intents import Intent, Layer
from host.language.mentions import declared
from host.session.game_talk import GameKind, GameTalk, Standing, View, one_each
from host.session.match import Match
from host.session.memory import Played, Trace
from host.session.menu import Action, Choice, Menu
from host.session.said import Said
from host.session.script import counted, wording
from host.session.stage import Stage
from host.settings import Settings

_LAPS = range(1, 11)
_SHORT_GAME_LAPS, _LONG_GAME_LAPS = 4, 10
_USUAL_SECONDS = 30
_LENGTHS = declared("laps")


def rules_from(settings: Settings) -> turn.Rules:
    return turn.Rules(**settings.spit_it_out.model_dump())


def _sides_for(players: Sequence[str]) -> Sides:
    half = (len(players) + 1) // 2
    return (tuple(players[:half]), tuple(players[half:])) if len(players) >= 4 else one_each(players)


def _setup(stage: Stage, sides: Sides, in_order: bool, seed: int) -> rules.Setup:
    return rules.Setup(sides, rules_from(stage.settings), spit_it_out_board())


def _resized(state: State, long: bool) -> turn.Rules:
    return replace(state.rules, laps=max(_LONG_GAME_LAPS if long else _SHORT_GAME_LAPS, max(state.laps) + 1))


class SpitItOutTalk(GameTalk[State]):
    def __init__(self, match: Match[State]) -> None:
        super().__init__(match)
        self._review = TurnReview(match)
        self._story = Story(match)
        self.clock = self._turn_clock = TurnClock(match, self._review.after)

    def say_rules(self) -> None:
        self.match.say("rules", seconds=counted(round(self.match.state.rules.seconds), "second"))

    # Dealing

    def follow_up(self, state: State) -> Deal | None:
        return None if state.challenge or state.rules.own_cards else self._deal()

    def _deal(self) -> Deal:
        library, seed = self.stage.library, self.match.journal.notes.seed
        return taught(self.stage, library.dealt(self.stage.dealer.draw("challenge", library.challenges, seed).id))

    def traces(self, position: Position[State]) -> Iterator[Trace]:
        move, before = position.move, position.earlier.state
        if isinstance(move, Deal) and move.challenge and not before.rules.own_cards:
            yield Played("challenge", move.challenge.id)
        elif isinstance(move, rules.Advance) and before.challenge:
            yield from lessons_of(before.challenge, before.timed)
            # Longer turns, and totals that the table gave by itself, would not compare.
            if before.timed.count and before.rules.seconds <= _USUAL_SECONDS and before.challenge.kind != "actions":
                yield self.match.record(before.turn, before, before.timed.count)

    def _skip(self) -> None:
        if self.match.state.timed.phase is Phase.READY:
            self.match.play(Deal(None))
        else:
            self.match.say("no-skip")
            self.match.go_on()

    def taste_changed(self) -> None:
        state = self.match.state
        ours = state.timed.phase is Phase.READY and not state.rules.own_cards
        taste = self.stage.dealer.taste
        if ours and state.challenge and (taste.topic or any(taste.objections(state.challenge))):
            self._skip()

    # Listening

    def menu(self) -> Menu:
        state, clock, menu = self.match.state, self._turn_clock, Menu()
        if self.clock.timing:
            return RunningTurn(self.match, clock).menu()
        if state.timed.phase in (Phase.PROTEST, Phase.REVIEW):
            menu = self._review.menu(clock.start)
        elif state.challenge:
            stopped = ("spit-it-out.play-on",) * (state.timed.phase is Phase.TIMED)
            starts = ("spit-it-out.go", *stopped)
            menu.handle(starts, self._hear_go, [tuple(phrase for intent in starts for phrase in phrases(intent))])
            menu.hints.append(hint_for(starts[0]))
            again = ("spit-it-out.challenge-again", *("commands.repeat",) * (not self.stage.question))
            menu.add(again, self._story.say_challenge, hint=True, aside=True)
        else:
            menu.hints.append(wording(self.match.key("example-card")))
        if state.timed.phase is Phase.TIMED:
            menu.add("spit-it-out.protest", clock.protest)
        elif state.timed.phase is Phase.READY:
            menu += self._before_a_turn()
        menu.add("commands.skip", self._skip)
        menu.add(("commands.time-left", "commands.left"), self._say_left, aside=True)
        return menu

    def _hear_go(self, intent: Intent, said: Said) -> Action | None:
        """Not with a bare word on its heels: that is the first answer, which the loop then hears apart."""
        sentence = said.sentence
        opening = max(at for at in sentence.breaks if at < len(sentence))
        bare_word_follows = opening > 0 and not word_list("small").intersection(sentence.words[opening:])
        if bare_word_follows and intent.layer is not Layer.TEMPLATE and not said.heard.typed:
            return None
        # A team that only thinks it may be ready would lose its first seconds.
        hedged = not (said.addressed or word_list("hedges").isdisjoint(sentence.words))
        return Action(self._turn_clock.start, doubtful=hedged, meaning=wording(self.match.key("start-the-clock")))

    def _before_a_turn(self) -> Menu:
        state, menu = self.match.state, Menu()
        if state.rules.own_cards:
            menu += own_cards_menu(self.match)
        starters = state.sides[state.turn] if state.turns_played else state.people
        menu.add_each("roster.starts", "player", starters, lambda name: self.match.play(rules.Starts(name)))
        for intent, own in (("spit-it-out.own-cards", True), ("spit-it-out.host-cards", False)):
            menu.add(intent, partial(self._change_cards, own))
        if state.rules.own_board:
            menu.add("spit-it-out.game-over", partial(self.match.play, rules.End()), costly=True)
        else:
            menu.add("spit-it-out.own-board", partial(self._change_rules, own_board=True))
        if not state.turns_played:
            menu.finders.append(_LENGTHS)
            lengths = [(phrase,) for phrase in slot_values("laps")]
            numbered = [phrases("spit-it-out.laps", number=laps) for laps in _LAPS]
            menu.handle(("spit-it-out.laps", "spit-it-out.length"), self._hear_laps, [*lengths, *numbered])
        return menu

    def _hear_laps(self, intent: Intent, said: Said) -> Action | None:
        laps = intent.one("number") or intent.one("laps")
        return Action(partial(self._change_rules, laps=int(laps))) if laps in _LAPS else None

    def _change_rules(self, **changes: Any) -> None:
        self.match.play(replace(self.match.state.rules, **changes))

    def _change_cards(self, own: bool) -> None:
        self.match.commit(replace(self.match.state.rules, own_cards=own), Deal(None))
        self.match.go_on()

    def corrections(self) -> Menu:
        menu = Menu()
        if (
            self.match.on
            and isinstance(self.match.history.head.move, Deal)
            and self.match.state.rules.own_cards
            and self.match.state.challenge
        ):
            menu.add("commands.wrong", self._skip)
        return menu + Corrections(self.match, self._review).menu()

    def expected(self, choices: tuple[Choice, ...]) -> Expected:
        clock = self._turn_clock
        # The answers are named early so that the recogniser can get ready for them.
        answers = clock.referee.answers if self.match.state.challenge else None
        if clock.timing:
            return Expected(choices, run=True, answers=answers, until=clock.last_moment)
        return Expected(choices, answers=answers, names=self.match.state.people)

    # Speaking

    def welcome(self) -> None:
        self._story.welcome()

    def prompt(self) -> None:
        (self._review if self.match.state.timed.phase in (Phase.PROTEST, Phase.REVIEW) else self._story).prompt()

    def narrate(self, event: object) -> None:
        self._story.narrate(event)

    def say_score(self) -> None:
        self._story.say_score()

    def _say_left(self) -> None:
        if self.match.state.timed.phase in (Phase.TIMED, Phase.PROTEST):
            self.match.say("time-left", seconds=counted(math.ceil(self._turn_clock.seconds_left), "second"))
        else:
            self.say_score()

    # Showing

    def view(self) -> View[State]:
        state = self.match.state
        fields = {
            "team": next(iter(state.sides[state.turn]), None),
            "challenge": state.challenge.id if state.challenge else None,
            "count": state.timed.count,
            "running": self.clock.timing,
            "seconds_left": round(self._turn_clock.seconds_left, 2),
            "positions": self.match.by_name(state.positions),
        }
        speaker = state.speaker if self.match.on else None
        return View(self._phase(), speaker, self._scene(), fields, lambda state: state.positions)

    def _phase(self) -> str:
        if self.match.state.timed.phase is Phase.TIMED:
            return "running" if self.clock.timing else "stopped"
        return self.match.state.timed.phase.value if self.match.state.challenge else "reading"

    def _scene(self) -> dict[str, Any]:
        state = self.match.state
        return {
            "heading": state.challenge.prompt if state.challenge else "",
            "words": _shown_words(state.timed),
            "last_turn": self._last_turn(),
            "order": list(state.order) if self.match.on else [],
            "track": [] if state.rules.own_board else list(state.board.spaces),
            "actions": bool(state.challenge and state.challenge.kind == "actions"),
            "offers": state.timed.phase is Phase.REVIEW and bool(worth_offering(state.timed.attempts)),
            "own_cards": state.rules.own_cards,
            "goal": state.rules.laps,
            "seconds": state.rules.seconds,
        }

    def _last_turn(self) -> dict[str, Any] | None:
        advance = self.match.history.latest(lambda move: isinstance(move, rules.Advance))
        if not advance or not advance.before:
            return None
        ended = advance.before.state
        return {"team": self.match.label(ended.turn), "count": ended.timed.count, "words": _shown_words(ended.timed)}


def _shown_words(timed: turn.Turn) -> list[dict[str, str]]:
    return [{"word": attempt.word, "verdict": attempt.verdict.value} for attempt in timed.attempts]


def _standing(state: State) -> Standing:
    return Standing("point", state.positions) if state.rules.own_board else Standing("lap", state.laps)


SPIT_IT_OUT = GameKind(
    rules.GAME,
    SpitItOutTalk,
    _setup,
    _standing,
    _sides_for,
    wants_teams=True,
    feats=feats,
    resized=_resized,
    deals="challenge",
)
