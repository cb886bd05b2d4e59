"""What can be said at one point, and finding what an utterance asks for."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from rapidfuzz import fuzz, process

from host.judging.heard import Heard
from host.language.sounds import is_word
from host.language.text import spoken_words, with_digits

Act = Callable[[], object]
_HOST = re.compile(r"(?:(?:hey|hi|okay|so|right) )?(?:table ?)?host(?: |$)")
_POLITE = re.compile(
    r"^(?:(?:okay|alright|all right|right|so|well|and|now|please|sorry|hey|(?:can|could) (?:you|we)) )+"
    r"|(?: (?:please|thanks|thank you|then|now|host))+$"
)
_CONTRACTED = re.compile(r"\b(what|who|that|it|where|he|she|how) is\b|\b(let) us\b")
_TYPO_RATIO = 80
_LONGEST_SAID_OVER = 8


@lru_cache(maxsize=8192)
def plain(text: str) -> str:
    """Lower-case words with single spaces, without fillers, and with the usual contractions."""
    return _CONTRACTED.sub(lambda found: f"{found[1] or found[2]}s", " ".join(spoken_words(text)))


@lru_cache(maxsize=8192)
def _key(text: str) -> str:
    return "".join(with_digits(tuple(plain(text).split())))


@dataclass(frozen=True)
class Said:
    heard: Heard
    # "Host" was said on its own just before.
    attending: bool = False

    @property
    def addressed(self) -> bool:
        return self.attending or _HOST.match(plain(self.heard.text)) is not None

    @cached_property
    def words(self) -> str:
        """In plain form, without "host"."""
        words = plain(self.heard.text)
        return words[address.end() :] if (address := _HOST.match(words)) else words

    @cached_property
    def core(self) -> str:
        """Without "okay", "please" and the like."""
        return _POLITE.sub("", self.words)

    @cached_property
    def numbered(self) -> str:
        """The core, with numbers as digits."""
        return " ".join(with_digits(tuple(self.core.split())))

    @cached_property
    def written(self) -> str:
        """As it was written, with capitals and commas, but without "host"."""
        return re.sub(r"^\W*(?:\w+\W+)?(?:table ?)?host\b\W*", "", self.heard.text.strip(), flags=re.IGNORECASE)


@dataclass(frozen=True)
class Action:
    act: Act
    # To be checked first: "Did you say…?"
    doubtful: bool = False
    # What to check, where that is not the words as they were heard.
    meaning: str = ""
    # It asks its own question when the recogniser is unsure.
    checks_itself: bool = False
    wait_seconds: float = 0.0
    # It leaves an open question open.
    aside: bool = False


@dataclass(frozen=True)
class Option:
    phrases: tuple[str, ...]
    act: Act
    hint: bool = False
    needs_host: bool = False
    aside: bool = False
    # Say it to the recogniser with "host" in front as well.
    command: bool = False


Parser = Callable[[Said], Action | None]


@dataclass
class Menu:
    """Set phrases, then parsers for freer speech. Earlier entries win."""

    options: list[Option] = field(default_factory=list)
    parsers: list[Parser] = field(default_factory=list)
    # Choices and hints for what the parsers take.
    steering: list[tuple[str, ...]] = field(default_factory=list)
    hints: list[str] = field(default_factory=list)

    def add(self, phrases: Iterable[str], act: Act, *, hint: bool = False, aside: bool = False) -> None:
        self.include(Option(tuple(phrases), act, hint, aside=aside))

    def include(self, option: Option) -> None:
        self.options.append(option)
        if option.hint:
            self.hints.append(_addressed(option.phrases[0]) if option.needs_host else option.phrases[0])

    def __add__(self, other: "Menu") -> "Menu":
        return Menu(
            self.options + other.options,
            self.parsers + other.parsers,
            self.steering + other.steering,
            self.hints + other.hints,
        )

    def choices(self) -> tuple[tuple[str, ...], ...]:
        """For the recogniser. A phrase belongs to the first choice that has it."""
        choices, taken = [], set[str]()
        for phrases in [*map(_as_heard, self.options), *self.steering]:
            if fresh := tuple(dict.fromkeys(phrase for phrase in phrases if plain(phrase) not in taken)):
                choices.append(fresh)
                taken.update(map(plain, fresh))
        return tuple(choices)

    def find(self, said: Said) -> Action | None:
        options = {
            _key(phrase): option
            for option in reversed(self.options)
            if said.addressed or not option.needs_host
            for phrase in option.phrases
        }
        for words in (said.words, said.core):
            if option := options.get(_key(words)) or _said_over(words.split(), options):
                return Action(option.act, aside=option.aside)
        if action := next((action for parse in self.parsers if (action := parse(said))), None):
            return action
        if said.addressed or not all(word.isdecimal() or is_word(word) for word in said.core.split()):
            near = process.extractOne(_key(said.core), list(options), scorer=fuzz.ratio, score_cutoff=_TYPO_RATIO)
            if near and len(near[0]) > 3:
                return Action(options[near[0]].act, doubtful=True, meaning=options[near[0]].phrases[0])
        return None


def _addressed(phrase: str) -> str:
    return f"host, {phrase}"


def _as_heard(option: Option) -> tuple[str, ...]:
    if option.needs_host:
        return tuple(map(_addressed, option.phrases))
    return (*option.phrases, *map(_addressed, option.phrases[:2])) if option.command else option.phrases


def _said_over(words: list[str], options: dict[str, Option]) -> Option | None:
    """One thing said several ways at once: "yes, that's right", "undo, undo"."""
    for cut in range(1, len(words)) if len(words) <= _LONGEST_SAID_OVER else ():
        first = options.get(_key(" ".join(words[:cut])))
        if first and first is (options.get(_key(" ".join(words[cut:]))) or _said_over(words[cut:], options)):
            return first
    return None
