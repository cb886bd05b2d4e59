"""The intents that are possible at one point, and what each would do."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from rapidfuzz import fuzz, process

from host.language.declarations import Hint, hint_for, phrases
from host.language.intents import Finder, Intent, Layer
from host.language.mentions import numbers
from host.language.names import new_names, players
from host.language.sounds import is_word
from host.language.text import words_of
from host.language.understanding import Possible, Understanding
from host.session.said import LOBBY, Said

Act = Callable[[], object]
# The ways to say one thing, for the recogniser.
Choice = tuple[str, ...]
_TYPO_RATIO = 80
_COMMONEST = 2
_OF_PEOPLE = ("player", "number")


@dataclass(frozen=True)
class Action:
    act: Act
    # To be checked first: "Did you mean…?"
    doubtful: bool = False
    # What to check, where that is not the words as they were heard.
    meaning: str = ""
    # It asks its own question when the recogniser or the intent is unsure.
    checks_itself: bool = False
    wait_seconds: float = 0.0
    # It leaves an open question open.
    aside: bool = False
    # It answers the host's own question.
    answers: bool = False
    # False for a reply that is not worth cutting the host short for.
    interrupts: bool = True


Handler = Callable[[Intent, Said], Action | None]
Parser = Callable[[Said], Action | None]


@dataclass(frozen=True)
class Option:
    # They all come to the same thing here.
    intents: tuple[str, ...]
    # None where the intent's slots will not do.
    handle: Handler
    steering: tuple[Choice, ...] = ()
    needs_host: bool = False
    # It answers the host's own question, so less is needed to believe it.
    answers: bool = False
    # Hard to undo, so it is checked if it was understood only by meaning.
    costly: bool = False
    # It only tells the table something, which is no worse than asking whether to.
    harmless: bool = False
    # Only a template will do.
    literal: bool = False


@dataclass
class Menu:
    """Earlier entries win."""

    options: list[Option] = field(default_factory=list)
    hints: list[str] = field(default_factory=list)
    # For slots other than names and numbers.
    finders: list[Finder] = field(default_factory=list)
    # For speech that is no intent, such as a twister or a printed card. Tried after templates, and before meaning.
    parsers: list[Parser] = field(default_factory=list)

    def add(
        self, intents: str | Sequence[str], act: Act, *, hint: bool = False, aside: bool = False, **how: bool
    ) -> None:
        """For intents without slots. `how` is as for Option."""
        names = _listed(intents)
        choice = tuple(phrase for name in names for phrase in phrases(name))
        self.handle(names, lambda intent, said: Action(act, aside=aside), [choice], **{"harmless": aside, **how})
        self.hints += [hint_for(name) for name in names if hint and phrases(name)][:1]

    def add_each(
        self,
        intents: str | Sequence[str],
        slot: str,
        values: Iterable[Any],
        act: Callable[[Any], object],
        *,
        aside: bool = False,
        **how: bool,
    ) -> None:
        """For intents that name one of these values."""
        names, allowed = _listed(intents), list(values)

        def handle(intent: Intent, said: Said) -> Action | None:
            value = intent.one(slot)
            return Action(partial(act, value), aside=aside) if value in allowed else None

        self.handle(names, handle, [phrases(names[0], **{slot: value}) for value in allowed], harmless=aside, **how)

    def handle(
        self, intents: str | Sequence[str], handler: Handler, steering: Iterable[Choice] = (), **how: bool
    ) -> None:
        self.options.append(Option(_listed(intents), handler, tuple(steering), **how))

    def __add__(self, other: "Menu") -> "Menu":
        finders = self.finders + [finder for finder in other.finders if finder not in self.finders]
        return Menu(self.options + other.options, self.hints + other.hints, finders, self.parsers + other.parsers)

    def as_answers(self) -> "Menu":
        return replace(self, options=[replace(option, answers=True) for option in self.options])

    def after_host(self, most_phrases: int | None = None) -> "Menu":
        """The same, but only for speech that is addressed to the host."""
        options = [
            replace(option, needs_host=True, steering=tuple(choice[:most_phrases] for choice in option.steering))
            for option in self.options
        ]
        parsers: list[Parser] = [partial(_if_addressed, parse) for parse in self.parsers]
        return Menu(options, [to_host(hint) for hint in self.hints], self.finders, parsers)

    def also_after_host(self) -> "Menu":
        """The same, with its commonest phrases steered with "host" in front too."""

        def both(choice: Choice) -> Choice:
            return (*choice, *map(to_host, choice[:_COMMONEST]))

        return replace(self, options=[replace(one, steering=tuple(map(both, one.steering))) for one in self.options])

    def choices(self) -> tuple[Choice, ...]:
        """For the recogniser. A phrase belongs to the first choice that has it."""
        choices, taken = [], set[tuple[str, ...]]()
        for option in self.options:
            for choice in option.steering:
                ways = map(to_host, choice) if option.needs_host else choice
                if fresh := tuple(dict.fromkeys(way for way in ways if words_of(way) not in taken)):
                    choices.append(fresh)
                    taken.update(map(words_of, fresh))
        return tuple(choices)

    def find(self, said: Said) -> Action | None:
        """None for table talk. Changes nothing."""
        found = next(self.readings(said), None)
        if said.tap or (found and found[0].layer is Layer.TEMPLATE):
            return found[1] if found else None
        parsed = next((action for parse in self.parsers if (action := parse(said))), None)
        return parsed or (found[1] if found else self._misspelled(said))

    def readings(self, said: Said) -> Iterator[tuple[Intent, Action]]:
        """Each intent that the words may be and that would do something, best first."""
        tapped = said.tap.resolved([*self.finders, numbers], said.people) if said.tap else None
        for intent in filter(None, [tapped]) if said.tap else self.understanding(said).intents():
            for option in self._open_to(said):
                fits = intent.name in option.intents and (intent.layer is Layer.TEMPLATE or not option.literal)
                if fits and (action := option.handle(intent, said)):
                    yield intent, _with_doubts(action, intent, option)

    def understanding(self, said: Said) -> Understanding:
        finders: list[Finder] = [*self.finders, partial(players, said.people), numbers]
        mentions = [mention for find in finders for mention in find(said.sentence)]
        # The name of a card, say, is no one's.
        things = [mention for mention in mentions if mention.masks and mention.sure and mention.slot not in _OF_PEOPLE]
        names = new_names(said.sentence, said.heard.typed, expected=said.scope == LOBBY)
        seated = [mention for mention in mentions if mention.slot == "player" and mention.masks]
        for name in (name for name in names if not any(map(name.overlaps, things))):
            mentions.append(replace(name, masks=False) if any(map(name.overlaps, seated)) else name)
        possible = [
            Possible(option.intents, option.answers or said.addressed, option.literal) for option in self._open_to(said)
        ]
        return Understanding(said.sentence, mentions, possible, said.meaning, said.scope)

    def _open_to(self, said: Said) -> list[Option]:
        return [option for option in self.options if said.addressed or not option.needs_host]

    def _misspelled(self, said: Said) -> Action | None:
        if all(word.isdecimal() or is_word(word) for word in words_of(said.sentence.text)):
            return None
        known = [phrase for option in self._open_to(said) for choice in option.steering for phrase in choice]
        near = process.extractOne(
            said.sentence.text, known, scorer=fuzz.ratio, processor=_letters, score_cutoff=_TYPO_RATIO
        )
        phrase = known[near[2]] if near and len(near[0]) > 3 else ""
        found = next(self.readings(said.reworded(phrase)), None) if phrase else None
        return replace(found[1], doubtful=True, meaning=phrase) if found and not found[0].slots else None


def to_host(phrase: str) -> str:
    host = f"{phrases('commands.host')[0]}, "
    addressed = phrase if phrase.startswith(host) else host + phrase
    return Hint(addressed, phrase.intent, phrase.slots) if isinstance(phrase, Hint) else addressed


def _if_addressed(parse: Parser, said: Said) -> Action | None:
    return parse(said) if said.addressed else None


def _listed(intents: str | Sequence[str]) -> tuple[str, ...]:
    return (intents,) if isinstance(intents, str) else tuple(intents)


def _letters(text: str) -> str:
    return "".join(words_of(text))


def _with_doubts(action: Action, intent: Intent, option: Option) -> Action:
    unsure = not (intent.sure or option.harmless) or (option.costly and intent.layer is Layer.MEANING)
    action = replace(action, answers=option.answers and not intent.slots)
    if not unsure or action.checks_itself:
        return action
    slots = {mention.slot: intent.one(mention.slot) or mention.value for mention in intent.slots}
    plain = (phrase for name in (intent.name, *option.intents) for phrase in phrases(name, **slots))
    return replace(action, doubtful=True, meaning=action.meaning or next(plain, ""))
