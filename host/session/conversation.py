"""Deciding what each utterance is: a move, a command, something to check, or table talk."""

from dataclasses import replace
from functools import cached_property, partial

from host.cues import Cue
from host.judging.heard import Expected, Heard, Kind
from host.session.commands import Commands
from host.session.evening import Evening
from host.session.menu import Action, Menu, Said
from host.session.roster import ask_who_menu, roster_menu
from host.session.script import phrases

# How long "host" on its own holds the host's attention.
_ATTENTION_SECONDS = 8
_AFTER_HOST_WAIT_SECONDS = 1.0
_PHRASES_IN_A_RUN = 2


class Conversation:
    def __init__(self, evening: Evening) -> None:
        self.evening = evening
        self._stage = evening.stage
        self._commands = Commands(evening, lambda: self.menu.hints)
        self._attending_until = -1.0
        self._reminded = False

    @property
    def timing(self) -> bool:
        return bool(self.evening.talk and self.evening.talk.timing)

    @cached_property
    def menu(self) -> Menu:
        evening, talk = self.evening, self.evening.talk
        commands = self._commands.menu()
        if talk and talk.timing:
            return talk.menu() + _only_after_host(commands, _PHRASES_IN_A_RUN)
        menu = self._stage.question.menu if self._stage.question else Menu()
        if evening.paused:
            resume = Menu()
            resume.add(phrases("commands.resume") + phrases("table.go-on"), evening.resume, hint=True, aside=True)
            return resume + menu + commands
        if not talk:
            return menu + evening.lobby.menu() + commands
        game = talk.corrections() + talk.menu() if talk.on else talk.corrections()
        if not talk.state.winners:
            game = roster_menu(talk.state.people, talk.change_seats) + game
        if not talk.state.winners and not talk.onlooker:
            game += ask_who_menu(self._stage, talk.state.people, talk.change_seats)
        if talk.on and talk.onlooker and self._stage.settings.scores.needs_host:
            return menu + _only_after_host(game + commands)
        return menu + game + commands

    @cached_property
    def expected(self) -> Expected:
        talk = self.evening.talk
        choices = self.menu.choices()
        if not self.timing:
            choices += (phrases("table.host"),)
        return talk.expected(choices) if talk and talk.on and not self.evening.paused else Expected(choices)

    def take_sounds(self) -> list[str | Cue]:
        """What there is to say. Whatever led to it may have changed what comes next."""
        self._refresh()
        sounds = self._stage.speaker.take()
        self._commands.note(sounds)
        return sounds

    def understand(self, heard: Heard) -> Action | None:
        """None for table talk. Changes nothing."""
        said = Said(heard, attending=heard.start <= self._attending_until)
        if self.timing:
            return self._understand_run(said)
        if not said.words:
            called = said.addressed and not said.attending and heard.sure
            return Action(self._attend, wait_seconds=_AFTER_HOST_WAIT_SECONDS, aside=True) if called else None
        action = self.menu.find(said) or self._while_paused(said)
        if not action:
            not_understood = partial(self._stage.say, "table.not-understood", hint=self.menu.hints[0])
            return Action(not_understood, aside=True) if said.addressed else None
        if action.doubtful or not (heard.sure or action.checks_itself):
            if self._stage.question and self._stage.question.menu.find(said):
                return Action(partial(self._stage.say, "table.say-again"), aside=True)
            text = action.meaning or said.written.rstrip(".?!")
            return Action(partial(self._stage.confirm, "table.did-you-say", action.act, lapses=True, text=text))
        return action

    def act(self, action: Action, heard: Heard) -> None:
        self._stage.heard_at = heard.start
        self._attending_until = -1.0
        self._reminded = False
        if not action.aside:
            self._stage.question = None
        try:
            action.act()
        finally:
            self._stage.heard_at = None

    def tick(self, settled: float, quiet_seconds: float) -> tuple[bool, bool]:
        """Whether anything has changed, and whether a timer ran out."""
        stage, talk = self._stage, self.evening.talk
        question = stage.question
        lapsed = bool(question and question.lapses_at is not None and question.lapses_at < min(settled, stage.now))
        if lapsed:
            stage.question = None
        if self.evening.paused or (talk and not talk.on):
            return lapsed, False
        ran_out = bool(talk and talk.tick(settled, quiet_seconds))
        waiting = not (self._reminded or self.timing or (talk and talk.onlooker) or ran_out)
        if waiting and quiet_seconds >= stage.settings.table.reminder_seconds:
            self._reminded = True
            name = talk.speaker_name() if talk else None
            stage.say("table.reminder-to" if name else "table.reminder", name=name)
        return lapsed or ran_out or stage.speaker.has_more, ran_out

    def _refresh(self) -> None:
        for cached in ("menu", "expected"):
            self.__dict__.pop(cached, None)

    def _attend(self) -> None:
        self._attend_until(self._stage.now + _ATTENTION_SECONDS)
        self._stage.say("table.attending")

    def _attend_until(self, time: float) -> None:
        self._attending_until = time

    def _while_paused(self, said: Said) -> Action | None:
        talk = self.evening.talk
        if not (self.evening.paused and talk and talk.on and said.heard.sure and talk.menu().find(said)):
            return None
        return Action(partial(self._stage.say, "table.still-paused"), aside=True)

    def _understand_run(self, said: Said) -> Action | None:
        talk = self.evening.talk
        assert talk
        if said.addressed and not said.attending and not said.words:
            # A run is cut at the shortest pause, even the one in "host, pause".
            return Action(partial(self._attend_until, said.heard.end + _AFTER_HOST_WAIT_SECONDS))
        if said.addressed and said.heard.sure and (action := self._command_in_run(said)):
            return action
        if all(word.kind is Kind.TALK and " " in word.heard for word in said.heard.words):
            return None

        def hear_words() -> None:
            for word in said.heard.words:
                self._stage.heard_at = word.start
                if not talk.timing:
                    break
                if word.kind is not Kind.COMMAND:
                    talk.hear_word(word)
                elif word.sure and (command := self._command_in_run(Said(replace(said.heard, text=word.match or "")))):
                    command.act()

        return Action(hear_words)

    def _command_in_run(self, said: Said) -> Action | None:
        """The host never talks over a running timer, so a command stops it first."""
        evening, talk = self.evening, self.evening.talk
        assert talk
        if action := talk.menu().find(said):
            return action
        action = self._commands.menu().find(said) or roster_menu(talk.state.people, talk.change_seats).find(said)
        if not action or action.doubtful or not said.addressed:
            return None

        def stop_and_act() -> None:
            talk.stop_clock()
            self._refresh()
            action.act()
            if action.aside and not (evening.paused or talk.timing or self._stage.question):
                talk.go_on()

        return Action(stop_and_act)


def _only_after_host(menu: Menu, most_phrases: int | None = None) -> Menu:
    return Menu(
        [replace(option, phrases=option.phrases[:most_phrases], needs_host=True) for option in menu.options],
        [lambda said: menu.find(said) if said.addressed else None],
        [tuple(f"host, {phrase}" for phrase in choice) for choice in menu.steering],
        [hint if hint.startswith("host, ") else f"host, {hint}" for hint in menu.hints],
    )
