"""Deciding what an utterance is while a timer runs, when speech comes as single words."""

from collections.abc import Callable

from host.judging.heard import Kind
from host.language.declarations import phrases
from host.session.evening import Evening
from host.session.menu import Action, Menu
from host.session.said import Said


class TimedTalk:
    def __init__(self, evening: Evening, commands: Callable[[], Menu], fresh_menu: Callable[[], Menu]) -> None:
        """`fresh_menu` gives all that can be said once the clock has stopped."""
        self._evening, self._commands, self._fresh_menu = evening, commands, fresh_menu

    def understand(self, said: Said) -> Action | None:
        match, words = self._evening.match, said.heard.words
        assert match
        clock = match.talk.clock
        if said.addressed and said.heard.sure and (action := self.command(said)):
            return action
        parsed = (parse(said) for parse in match.talk.menu().parsers)
        if action := next(filter(None, parsed), None):
            return action
        if all(word.kind is Kind.TALK and " " in word.heard for word in words):
            return None

        def hear_words() -> None:
            for word in words:
                self._evening.stage.heard_at = word.start
                if not clock.timing:
                    break
                if word.kind is not Kind.COMMAND:
                    clock.hear_word(word)
                elif word.sure and (command := self.command(said.reworded(word.match or ""))):
                    command.act()

        return Action(hear_words)

    def command(self, said: Said) -> Action | None:
        """The host never talks over a running timer, so a command stops it first."""
        evening, match = self._evening, self._evening.match
        assert match
        game = match.talk.menu()
        own = {intent for option in game.options if not option.needs_host for intent in option.intents}
        commands = self._commands().after_host()
        # "Host, stop the clock" is no protest, whatever follows, and a pause that was not meant costs nothing.
        opening = next((way for way in phrases("commands.pause") if said.sentence.plain().startswith(way)), None)
        for reading, command in commands.readings(said.reworded(opening) if opening else said):
            if reading.name == "commands.pause":
                return Action(command.act)
        intent, action = next((game + commands).readings(said), (None, None))
        if not intent or not action or action.doubtful:
            return None
        if intent.name in own:
            return action

        def stop_and_act() -> None:
            match.talk.clock.stop()
            # With the clock stopped, the game may have its own way to do it.
            (self._fresh_menu().find(said) or action).act()
            if action.aside and not (evening.paused or match.talk.clock.timing or self._evening.stage.question):
                match.go_on()

        return Action(stop_and_act)
