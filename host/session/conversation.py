"""Deciding what each utterance is: a move, a command, something to check, or table talk."""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

from rapidfuzz import fuzz

from host.cues import Cue
from host.engine.game import Join, Leave, Rename
from host.engine.notes import Cause
from host.judging.heard import Expected, Heard
from host.language.declarations import phrases
from host.language.intents import Layer
from host.language.sentence import read_sentence
from host.language.understanding import Meaning
from host.session.commands import Commands
from host.session.din import Din
from host.session.evening import Evening
from host.session.menu import Action, Menu
from host.session.roster import ask_who_menu, roster_menu
from host.session.said import LOBBY, Said
from host.session.script import listed, wording
from host.session.taps import Tap
from host.session.timed_talk import TimedTalk

# How long "host" on its own holds the host's attention.
_ATTENTION_SECONDS = 8
_AFTER_HOST_WAIT_SECONDS = 1.0
_PHRASES_IN_A_RUN = 2
_SAID_AGAIN_RATIO = 75


class Conversation:
    def __init__(self, evening: Evening, meaning: Meaning | None) -> None:
        self.evening = evening
        self._meaning = meaning
        self._stage = evening.stage
        self._commands = Commands(evening, lambda: self.menu.hints)
        self._timed = TimedTalk(evening, lambda: self._commands.menu() + self._roster(), self._fresh_menu)
        self._attending_until = -1.0
        self._reminded = False
        # The host has already said that it could not make out the reply to its question.
        self._puzzled = False
        self._ignored = ""
        self._din = Din()

    @property
    def timing(self) -> bool:
        return bool(self.evening.match and self.evening.match.talk.clock.timing)

    @cached_property
    def menu(self) -> Menu:
        evening, match = self.evening, self.evening.match
        commands = self._commands.menu()
        if match and self.timing:
            return match.talk.menu() + commands.after_host(_PHRASES_IN_A_RUN)
        commands = evening.gadgets.menu() + commands
        menu = self._stage.question.menu if self._stage.question else Menu()
        if evening.paused:
            resume = Menu()
            resume.add(("commands.resume", "answers.carry-on"), evening.resume, hint=True, aside=True, harmless=False)
            return resume + menu + self._roster() + commands
        if not match:
            return menu + evening.lobby.menu() + commands
        game = self._roster() + match.talk.corrections() + (match.talk.menu() if match.on else Menu())
        if match.on and match.kind.onlooker and self._stage.settings.scores.needs_host:
            return menu + (game + commands).after_host()
        return menu + game + commands

    def _roster(self) -> Menu:
        match = self.evening.match
        if not match or match.state.winners:
            return Menu()

        def change(moves: Sequence[Join | Leave | Rename]) -> None:
            for move in moves:
                match.change_seats(move, prompt=move is moves[-1] and not self.evening.paused)

        menu = roster_menu(match.state.people, change, wary=match.kind.onlooker)
        return menu if match.kind.onlooker else menu + ask_who_menu(self._stage, match.state.people, change)

    @cached_property
    def expected(self) -> Expected:
        match = self.evening.match
        choices = self.menu.choices()
        if not self.timing:
            choices += (phrases("commands.host"),)
        if match and match.on and not self.evening.paused:
            return match.talk.expected(choices)
        titles = (wording(f"{name}.title") for name, game in self.evening.games.items() if not game.onlooker)
        return Expected(choices, names=(*self.evening.people, *titles))

    def warm_up(self) -> None:
        from host.language.templates import load_templates

        load_templates()
        Menu().find(Said(Heard("Is Ann there?", 0, 0), self._meaning, LOBBY, ("Ben",)))
        if self._meaning:
            self._meaning.weigh("hello", LOBBY)

    def start(self) -> None:
        self.evening.start()
        self._ask_as_before()

    def _ask_as_before(self) -> None:
        causes, self.evening.open_question = self.evening.open_question, ()
        with self._stage.speaker.muted():
            for cause in causes:
                self._refresh()
                heard = Heard(cause.text, 0, 0, sure=cause.sure, rivals=cause.rivals, typed=cause.typed)
                if action := self.understand(heard, cause.direct):
                    self.act(action, heard, cause.direct)
        if causes and self._stage.question:
            self.evening.prompt()

    def take_sounds(self) -> list[str | Cue]:
        """What there is to say. Whatever led to it may have changed what comes next."""
        self._refresh()
        sounds = self._stage.speaker.take()
        if not self._puzzled:
            self._commands.note(sounds)
        return sounds

    def said(self, heard: Heard) -> Said:
        scope = self.evening.match.kind.name if self.evening.match else LOBBY
        return Said(heard, self._meaning, scope, self.evening.people, heard.start <= self._attending_until)

    def understand(self, heard: Heard, direct: bool = False) -> Action | None:
        """None for table talk, which a `direct` line never is. Changes nothing."""
        said = self.said(heard)
        attending = said.attending
        if said.tap:
            return self._understand_tap(said, said.tap)
        if self.timing and said.names_the_host and not attending and not said.sentence.words:
            # A run is cut at the shortest pause, even the one in "host, pause".
            return Action(partial(self._attend_until, heard.end + _AFTER_HOST_WAIT_SECONDS))
        if self.timing:
            return self._timed.understand(said) or (Action(self._refuse) if direct else None)
        said = replace(said, attending=attending or direct)
        if not said.sentence.words and said.names_the_host and not attending and heard.sure:
            return Action(self._attend, wait_seconds=_AFTER_HOST_WAIT_SECONDS, aside=True)
        if not said.sentence.words and not direct:
            return None
        action = self.menu.find(said) or self._while_paused(said)
        if not action:
            return self._not_understood(said)
        if not action.doubtful and (heard.sure or action.checks_itself):
            return action
        if action.answers and (action.doubtful or self._stage.question):
            return Action(self._ask_again, aside=True)
        line = "table.did-you-mean" if action.doubtful and action.meaning else "table.did-you-say"
        text = action.meaning if action.doubtful and action.meaning else said.sentence.text.rstrip(".?!")
        return Action(partial(self._stage.confirm, line, action.act, text=text))

    @property
    def moment(self) -> str:
        """Changes whenever a "yes", a call or a roll would come to mean something else."""
        match = self.evening.match
        where = (match.journal.path.name, match.history.head.depth) if match else self.evening.lobby.question
        return str(zlib.crc32(repr((where, self._stage.questions_asked)).encode()))

    def _understand_tap(self, said: Said, tap: Tap) -> Action:
        if tap.moment not in (None, self.moment):
            return Action(self._refuse if self.timing else partial(self._stage.say, "table.too-late"), aside=True)
        if self.timing:
            return self._timed.command(said) or Action(self._refuse)
        refusal = Action(partial(self._stage.say, "table.cannot-tap"), aside=True)
        return self.menu.find(said) or self._while_paused(said) or refusal

    def ignore(self, heard: Heard) -> None:
        self._ignored = read_sentence(heard.text).plain()
        self._din.note_talk(heard)

    def act(self, action: Action, heard: Heard, direct: bool = False) -> None:
        asked, position = self._stage.question, self._position
        cause = Cause(str(heard.text), heard.sure, heard.rivals, heard.typed, direct or self.said(heard).attending)
        self._stage.heard_at = heard.start
        self._attending_until = -1.0
        self._reminded, self._puzzled, self._ignored = False, False, ""
        if not action.aside:
            self._stage.question = None
        self._din.note_answered(heard)
        if not self.timing and self._din.has_become_too_loud():
            self._stage.say("table.too-loud")
        try:
            action.act()
        finally:
            self._stage.heard_at = None
        question = self._stage.question
        if question and question is not asked and self._position == position:
            self._stage.question = replace(question, causes=(*(asked.causes if asked else ()), cause))
        self._ask_as_before()

    @property
    def _position(self) -> object:
        match = self.evening.match
        return (match, match.history.steps) if match else None

    def tick(self, settled: float, quiet_seconds: float) -> tuple[bool, bool]:
        """Whether anything has changed, and whether a timer ran out."""
        stage, match = self._stage, self.evening.match
        question = stage.question
        lapsed = bool(question and question.lapses_at is not None and question.lapses_at < min(settled, stage.now))
        if lapsed:
            stage.question = None
        if self.evening.paused:
            return lapsed, False
        ran_out = not self.timing and self.evening.gadgets.tick()
        if match and not match.on:
            return lapsed or ran_out, ran_out
        ran_out |= bool(match and match.talk.clock.tick(settled, quiet_seconds))
        waiting = not (self._reminded or self.timing or (match and match.kind.onlooker) or ran_out)
        if waiting and quiet_seconds >= stage.settings.table.reminder_seconds:
            self._reminded = True
            name = match.talk.view().speaker if match else None
            stage.say("table.reminder-to" if name else "table.reminder", name=name)
        return lapsed or ran_out or stage.speaker.has_more, ran_out

    def _refresh(self) -> None:
        for cached in ("menu", "expected"):
            self.__dict__.pop(cached, None)

    def _fresh_menu(self) -> Menu:
        self._refresh()
        return self.menu

    def _attend(self) -> None:
        self._attend_until(self._stage.now + _ATTENTION_SECONDS)
        self._stage.say("table.attending")

    def _attend_until(self, moment: float) -> None:
        self._attending_until = moment

    @property
    def _is_asking(self) -> bool:
        # "What next?" after a game waits for no answer.
        over = self.evening.match and not self.evening.match.on and not self._stage.question
        return not over and any(option.answers for option in self.menu.options)

    def _not_understood(self, said: Said) -> Action | None:
        if said.addressed:
            return Action(self._ask_again, aside=True)
        # People say a thing again when they think that they were not heard.
        again = fuzz.ratio(said.sentence.plain(), self._ignored) >= _SAID_AGAIN_RATIO
        if self._is_asking and not self._puzzled and (again or not self.menu.understanding(said).is_plainly_talk):
            return Action(self._ask_again, aside=True, interrupts=False)
        match = self.evening.match
        waiting = match and match.on and not (match.kind.onlooker or self.evening.paused)
        if waiting and self._din.may_be_a_move(said.heard):
            return Action(self._beg_pardon, aside=True, interrupts=False)
        return None

    def _beg_pardon(self) -> None:
        self._puzzled = True
        self._stage.say("table.pardon")

    def _ask_again(self) -> None:
        self._puzzled = True
        hints = self._stage.question.menu.hints if self._stage.question else []
        hints = (hints or self.menu.hints)[:2]
        # Two are clear by ear only if both are short answers.
        both = self._is_asking and not any("," in hint for hint in hints)
        self._stage.say("table.not-understood", hint=listed(hints if both else hints[:1], "or"))

    def _refuse(self) -> None:
        self._stage.speaker.cue(Cue.NOT_ACCEPTED)

    def _while_paused(self, said: Said) -> Action | None:
        match = self.evening.match
        if not (self.evening.paused and match and match.on and said.heard.sure):
            return None
        found = next(match.talk.menu().readings(said), None)
        if not found or found[0].layer is not Layer.TEMPLATE:
            return None
        return Action(partial(self._stage.say, "table.still-paused"), aside=True)
