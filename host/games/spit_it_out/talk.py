"""Hosting Spit It Out: dealing and the timer. Settling a turn is in spit_it_out_review.py."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from host.cues import Cue
from host.engine.game import Sides
from host.engine.history import History
from host.errors import UserError
from host.games.spit_it_out import rules
from host.games.spit_it_out import timed_turn as turn
from host.games.spit_it_out.learned import with_lessons
from host.games.spit_it_out.review import TurnReview
from host.games.spit_it_out.rules import Deal, State
from host.games.spit_it_out.story import OWN_CARD, Story
from host.games.spit_it_out.timed_turn import Attempt, Phase, Verdict
from host.items import Challenge
from host.judging.challenges import Referee, referee_for
from host.judging.heard import Expected, Word
from host.judging.prompts import known_challenge
from host.judging.runs import TALK_WORDS
from host.session.boards import spit_it_out_board
from host.session.game_talk import GameTalk
from host.session.menu import Action, Menu, Said
from host.session.script import counted, phrases
from host.session.stage import Stage
from host.session.timer import Timer
from host.settings import Settings

_LAPS_BY_NAME = {"short-game": 4, "average-game": 7, "full-game": 10}
_CUES = {Verdict.CORRECT: Cue.CORRECT, Verdict.REPEAT: Cue.REPEAT, Verdict.ECHO: None}


def rules_from(settings: Settings) -> turn.Rules:
    return turn.Rules(**settings.spit_it_out.model_dump())


class SpitItOutTalk(GameTalk[State]):
    game = rules.GAME
    wants_teams = True

    def __init__(self, stage: Stage, history: History[State]) -> None:
        super().__init__(stage, history)
        self._review = TurnReview(self)
        self._story = Story(self)
        self._timer: Timer | None = None
        self._referee: Referee | None = None

    @classmethod
    def sides_for(cls, players: Sequence[str]) -> Sides:
        half = (len(players) + 1) // 2
        return (tuple(players[:half]), tuple(players[half:])) if len(players) >= 4 else super().sides_for(players)

    @classmethod
    def setup(cls, stage: Stage, sides: Sides, in_order: bool) -> rules.Setup:
        return rules.Setup(sides, rules_from(stage.settings), spit_it_out_board())

    @classmethod
    def start_with(cls, stage: Stage, item_id: str) -> None:
        if item_id not in stage.library.challenges:
            raise UserError(f"There is no challenge {item_id!r}. `tablehost packs list` shows them all.")
        stage.dealer.put_on_top("challenge", item_id)

    @property
    def unit(self) -> str:
        return "point" if self.state.rules.own_board else "lap"

    def say_rules(self) -> None:
        self.say("rules", seconds=counted(round(self.state.rules.seconds), "second"))

    # Dealing

    def follow_up(self, state: State) -> Deal | None:
        return None if state.challenge or state.rules.own_cards else self._deal()

    def _deal(self, chosen: Challenge | None = None) -> Deal:
        chosen = chosen or self.stage.dealer.draw("challenge", self.stage.library.challenges)
        return Deal(with_lessons(self.stage.library.dealt(chosen.id), self.stage.memory.lessons("answer", chosen.id)))

    def withdrawn(self, move: object) -> None:
        if isinstance(move, Deal) and move.challenge and not self.state.rules.own_cards:
            self.stage.dealer.put_back("challenge", move.challenge.id)

    def skip(self) -> None:
        if self.state.timed.phase is Phase.READY:
            self.play(Deal(None))
        else:
            self.say("no-skip")
            self.go_on()

    def taste_changed(self) -> None:
        state = self.state
        ours = state.timed.phase is Phase.READY and not state.rules.own_cards
        if ours and state.challenge and any(self.stage.dealer.taste.objections(state.challenge)):
            self.skip()

    def _hear_own_card(self, said: Said) -> Action | None:
        words = said.core.split()
        if known := known_challenge(said.written, self.stage.library.challenges.values()):
            return Action(lambda: self.play(self._deal(known)), checks_itself=True, wait_seconds=0.8)
        # Once a card is taken, only what is plainly another replaces it.
        instructs = bool(words) and words[0] in phrases(self.key("card-openings"))
        if len(words) < 2 or not (instructs or (words[0] not in TALK_WORDS and not self.state.challenge)):
            return None
        challenge = Challenge(id=OWN_CARD, kind="open", prompt=said.written.rstrip(". "))
        return Action(partial(self.play, Deal(challenge)), checks_itself=True, wait_seconds=0.8)

    # Listening

    def menu(self) -> Menu:
        state, menu = self.state, Menu()
        if self.timing:
            menu.add(phrases(self.key("protest")), self._protest, hint=True)
            menu.hints.append(phrases(self.key("example-pause"))[0])
            if state.challenge and state.challenge.kind == "actions":
                menu.add(phrases(self.key("action-done")), self._count_action, hint=True)
            return menu
        if state.timed.phase in (Phase.PROTEST, Phase.REVIEW):
            return self._review.menu(self._start_timer)
        if state.challenge:
            menu.add(phrases(self.key("go")), self._start_timer, hint=True)
            menu.add(phrases(self.key("challenge-again")), self._story.say_challenge, hint=True, aside=True)
        else:
            menu.hints.append(phrases(self.key("example-card"))[0])
        if state.timed.phase is Phase.TIMED:
            menu.add(phrases(self.key("play-on")), self._start_timer)
            menu.add(phrases(self.key("protest")), self._protest)
            return menu
        return menu + self._before_a_turn()

    def _before_a_turn(self) -> Menu:
        state, menu = self.state, Menu()
        if state.rules.own_cards and (not state.challenge or state.challenge.id == OWN_CARD):
            menu.parsers.append(self._hear_own_card)
        for name in state.sides[state.turn] if state.turns_played else state.people:
            menu.add(phrases("table.starts", name=name), partial(self.play, rules.Starts(name)))
        for key, own in (("own-cards", True), ("host-cards", False)):
            menu.add(phrases(self.key(key)), partial(self.play, replace(state.rules, own_cards=own), Deal(None)))
        if state.rules.own_board:
            menu.add(phrases("scores.game-over"), partial(self.play, rules.End()))
        else:
            menu.add(phrases(self.key("own-board-please")), partial(self._change_rules, own_board=True))
        if not state.turns_played:
            for laps in range(1, 11):
                named = [name for name, length in _LAPS_BY_NAME.items() if length == laps]
                ways = [
                    phrase for key in ("laps", *named) for phrase in phrases(self.key(key), laps=counted(laps, "lap"))
                ]
                menu.add(ways, partial(self._change_rules, laps=laps))
        return menu

    def _change_rules(self, **changes: Any) -> None:
        self.commit(replace(self.state.rules, **changes))
        self._story.say_goal()
        self.go_on()

    def corrections(self) -> Menu:
        return self._review.corrections()

    def dispute(self) -> None:
        if self.on and isinstance(self.history.head.move, Deal) and self.state.rules.own_cards and self.state.challenge:
            self.skip()
        else:
            self._review.dispute()

    def expected(self, choices: tuple[tuple[str, ...], ...]) -> Expected:
        if not self._timer:
            # The answers are named early so that the recogniser can get ready for them.
            return Expected(
                choices, answers=self.referee.answers if self.state.challenge else None, names=self.state.people
            )
        return Expected(choices, run=True, answers=self.referee.answers, until=self._timer.ends_at + turn.GRACE_SECONDS)

    # The timer

    @property
    def referee(self) -> Referee:
        assert self.state.challenge
        if not self._referee or self._referee.challenge is not self.state.challenge:
            self._referee = referee_for(self.state.challenge)
        return self._referee

    @property
    def timing(self) -> bool:
        return self._timer is not None

    @property
    def seconds_left(self) -> float:
        return self._timer.left(self.stage.now) if self._timer else self.state.timed.left

    def _start_timer(self) -> None:
        self.commit(turn.Clock(self.state.timed.left), minor=self.state.timed.phase is Phase.TIMED)
        self._timer = Timer(self.stage.now, self.state.timed.left)
        self.stage.speaker.cue(Cue.START)

    def stop_clock(self) -> None:
        if self._timer:
            left = self._timer.left(self.stage.moment)
            self._timer = None
            self.commit(turn.Clock(left), minor=True)

    def drop_clock(self) -> None:
        self._timer = None

    def resume(self) -> None:
        if self.state.timed.phase is Phase.TIMED:
            self._start_timer()
        else:
            self.prompt()

    def tick(self, settled: float, quiet_seconds: float) -> bool:
        if not self._timer:
            return False
        if cue := self._timer.due(self.stage.now):
            self.stage.speaker.cue(cue)
        if self._timer.left(self.stage.now) or settled < self._timer.ends_at + turn.GRACE_SECONDS:
            return False
        self._timer = None
        self._review.after(self.commit(turn.TimeUp()))
        return True

    def hear_word(self, word: Word) -> None:
        for piece in self.referee.pieces(word):
            if self._timer and (
                attempt := self.referee.judge(piece, self.state.timed.attempts, self._timer.ends_at - piece.end)
            ):
                self._attempt(attempt)

    def _count_action(self) -> None:
        assert self._timer
        self._attempt(Attempt("", Verdict.CORRECT, self._timer.ends_at - self.stage.moment))

    def _attempt(self, attempt: Attempt) -> None:
        if not turn.in_time(attempt.left):
            return
        events = self.commit(attempt, minor=attempt.verdict is Verdict.ECHO)
        if cue := _CUES.get(attempt.verdict, Cue.NOT_ACCEPTED):
            self.stage.speaker.cue(cue)
        if self.state.timed.phase is Phase.REVIEW:
            self._timer = None
            self._review.after(events)

    def _protest(self) -> None:
        left = self._timer.left(self.stage.moment) if self._timer else self.state.timed.left
        self._timer = None
        self.play(turn.Protest(left))

    # Speaking

    def welcome(self) -> None:
        self._story.welcome()

    def prompt(self) -> None:
        (self._review if self.state.timed.phase in (Phase.PROTEST, Phase.REVIEW) else self._story).prompt()

    def narrate(self, event: object) -> None:
        self._story.narrate(event)

    def say_score(self) -> None:
        self._story.say_score()

    def say_again(self) -> bool:
        ready = self.state.challenge is not None and self.state.timed.phase in (Phase.READY, Phase.TIMED)
        if ready:
            self._story.say_challenge()
        return ready

    def say_left(self) -> None:
        if self.state.timed.phase in (Phase.TIMED, Phase.PROTEST):
            self.say("time-left", seconds=counted(math.ceil(self.seconds_left), "second"))
        else:
            self.say_score()

    # Showing

    def speaker_name(self) -> str:
        return self.state.speaker

    def scores(self, state: State) -> Sequence[int]:
        return state.positions if state.rules.own_board else state.laps

    def progress(self, state: State) -> Sequence[int]:
        return state.positions

    def phase(self) -> str:
        if self.state.timed.phase is Phase.TIMED:
            return "running" if self.timing else "stopped"
        return self.state.timed.phase.value if self.state.challenge else "reading"

    def fields(self) -> dict[str, Any]:
        state = self.state
        return {
            "team": next(iter(state.sides[state.turn]), None),
            "challenge": state.challenge.id if state.challenge else None,
            "count": state.timed.count,
            "running": self.timing,
            "seconds_left": round(self.seconds_left, 2),
            "positions": self.by_name(state.positions),
        }

    def scene(self) -> dict[str, Any]:
        state = self.state
        return {
            "heading": state.challenge.prompt if state.challenge else "",
            "words": _shown_words(state.timed),
            "last_turn": self._last_turn(),
            "order": list(state.order) if self.on else [],
            "track": [] if state.rules.own_board else list(state.board.spaces),
            "goal": state.rules.laps,
            "seconds": state.rules.seconds,
        }

    def _last_turn(self) -> dict[str, Any] | None:
        advance = self.history.latest(lambda move: isinstance(move, rules.Advance))
        if not advance or not advance.before:
            return None
        ended = advance.before.state
        return {"team": self.label(ended.turn), "count": ended.timed.count, "words": _shown_words(ended.timed)}


def _shown_words(timed: turn.Turn) -> list[dict[str, str]]:
    return [{"word": attempt.word, "verdict": attempt.verdict.value} for attempt in timed.attempts]
