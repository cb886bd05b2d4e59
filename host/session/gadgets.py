"""Dice, a coin and a timer, for whoever asks."""

import math
import random
from collections.abc import Callable, Iterator
from functools import partial

from host.cues import Cue
from host.language.declarations import Hint, phrases
from host.language.intents import Intent, Mention
from host.language.mentions import durations, numbers
from host.language.sentence import Sentence
from host.session.menu import Action, Menu
from host.session.said import Said
from host.session.script import length_of_time, listed, wording
from host.session.stage import Stage
from host.session.timer import Timer

_MOST_DICE, _MOST_FACES, _LONGEST_TIMER = 20, 1000, 86_400


class Gadgets:
    def __init__(self, stage: Stage, seed: Callable[[], int]) -> None:
        self._stage = stage
        self._seed = seed
        self._timer: Timer | None = None
        self._held_at: float | None = None

    @property
    def seconds_left(self) -> float | None:
        return self._timer.left(self._stage.now) if self._timer else self._held_at

    @property
    def timer_is_held(self) -> bool:
        return self._held_at is not None

    def menu(self) -> Menu:
        menu = Menu(finders=[durations, _faces])
        menu.handle("commands.roll-dice", self._hear_dice, harmless=True)
        menu.add("commands.flip-coin", self._flip, aside=True)
        menu.handle("commands.set-timer", self._hear_timer)
        if self.seconds_left is not None:
            menu.add("commands.stop-timer", self._cancel_timer)
            menu.add(("commands.time-left", "commands.left"), self._say_time_left, aside=True)
        return menu

    def _hear_dice(self, intent: Intent, said: Said) -> Action:
        words = said.sentence.words
        several = "dice" in words and not intent.all("faces") and words[words.index("dice") - 1] != "a"
        faces = intent.one("faces")
        counts = (one for one in intent.mentions("number") if not any(map(one.overlaps, intent.mentions("faces"))))
        count = next((one.value for one in counts), None)
        count, faces = (1 + several if count is None else count), (6 if faces is None else faces)
        if count not in range(1, _MOST_DICE + 1) or faces not in range(2, _MOST_FACES + 1):
            return Action(partial(self._stage.say, "table.too-many-dice", dice=_MOST_DICE, faces=_MOST_FACES))
        return Action(partial(self._roll, int(count), int(faces)), aside=True)

    def _roll(self, count: int, faces: int) -> None:
        chance = random.Random(self._seed())
        dice = [chance.randint(1, faces) for _ in range(count)]
        self._stage.speaker.cue(Cue.DICE)
        self._stage.say("table.dice", many=count > 1, dice=listed([str(die) for die in dice]), total=sum(dice))

    def _flip(self) -> None:
        self._stage.say(random.Random(self._seed()).choice(("table.heads", "table.tails")))

    def _hear_timer(self, intent: Intent, said: Said) -> Action | None:
        seconds = intent.one("duration")
        if seconds is None:
            # "An alarm for seven" is a time of day.
            return None if intent.all("number") and not said.addressed else Action(self._ask_how_long)
        if not 1 <= seconds <= _LONGEST_TIMER:
            return Action(partial(self._stage.say, "table.bad-timer"))
        meaning = phrases("commands.set-timer", duration=length_of_time(seconds))[0]
        return Action(partial(self._start_timer, seconds), meaning=meaning)

    def _ask_how_long(self) -> None:
        example = wording("table.example-duration")
        menu = Menu(finders=[durations], hints=[Hint(example, "commands.duration", {"duration": example})])
        menu.handle("commands.duration", self._hear_timer)
        menu.add(("answers.no", "answers.never-mind"), partial(self._stage.say, "table.okay"))
        self._stage.ask("table.how-long", menu)

    def _start_timer(self, seconds: float) -> None:
        self._timer, self._held_at = Timer(self._stage.now, seconds), None
        self._stage.say("table.timer-set", length=length_of_time(seconds))

    def _cancel_timer(self) -> None:
        self._timer = self._held_at = None
        self._stage.say("table.timer-stopped")

    def _say_time_left(self) -> None:
        self._stage.say(
            "table.timer-held" if self.timer_is_held else "table.time-left",
            length=length_of_time(self.seconds_left or 1),
        )

    def tick(self) -> bool:
        """True if the timer ran out."""
        if not self._timer or self._timer.due(self._stage.now) is not Cue.TIME_UP:
            return False
        self._timer = None
        self._stage.speaker.cue(Cue.TIME_UP)
        self._stage.say("table.time-up")
        return True

    def hold_timer(self) -> None:
        if self._timer:
            self._held_at, self._timer = self.seconds_left, None

    def recover_timer(self, seconds: float) -> None:
        self._timer, self._held_at = None, seconds
        self._say_time_left()

    def release_timer(self) -> bool:
        if self._held_at is None:
            return False
        self._start_timer(max(1, math.ceil(self._held_at)))
        return True


def _faces(sentence: Sentence) -> Iterator[Mention]:
    """A "d20", or "twenty sided"."""
    words = sentence.words
    for at, word in enumerate(words):
        if word[0] == "d" and word[1:].isdecimal() and len(word) < 9:
            yield Mention("faces", at, at + 1, int(word[1:]), masks=False)
    for number in numbers(sentence):
        if words[number.end : number.end + 1] in (("sided",), ("sides",)):
            yield Mention("faces", number.start, number.end + 1, number.value, masks=False)
        elif number.start and words[number.start - 1] == "d":
            yield Mention("faces", number.start - 1, number.end, number.value, masks=False)
