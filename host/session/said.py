"""An utterance on its way to being understood."""

from dataclasses import dataclass, replace
from functools import cached_property

from host.judging.heard import Heard
from host.language.declarations import declaration
from host.language.sentence import Sentence, read_sentence
from host.language.understanding import Meaning
from host.session.taps import Tap

# The scope before there is a game.
LOBBY = "lobby"


@dataclass(frozen=True)
class Said:
    heard: Heard
    meaning: Meaning | None
    # The game whose examples it is compared with.
    scope: str
    people: tuple[str, ...]
    # It is for the host whatever its words: "host" came just before, or it was typed at a terminal.
    attending: bool = False

    @cached_property
    def _parts(self) -> tuple[bool, Sentence]:
        from host.language.templates import expansions

        whole = read_sentence(self.heard.text)
        addresses = expansions(*declaration("shared.address").templates)
        for size in range(min(len(whole), max(map(len, addresses))), 0, -1):
            if whole.words[:size] in addresses:
                return True, read_sentence(whole.text[whole.places[size - 1][1] :].lstrip(" ,.:!?"))
        for at, word in enumerate(whole.words):
            if (word,) in addresses and {at, at + 1} <= whole.breaks:
                return True, whole
        spoken_of = whole.words[-2:-1] in (("the",), ("a",), ("our",), ("to",), ("good",))
        return whole.words[-1:] in addresses and not spoken_of, whole

    @property
    def names_the_host(self) -> bool:
        return self._parts[0]

    @property
    def addressed(self) -> bool:
        return self.attending or self.names_the_host or bool(self.tap)

    @property
    def sentence(self) -> Sentence:
        """Without a "host" in front."""
        return self._parts[1]

    @property
    def tap(self) -> Tap | None:
        return self.heard.text if isinstance(self.heard.text, Tap) else None

    def reworded(self, text: str) -> "Said":
        return replace(self, heard=replace(self.heard, text=text, rivals=(), sure=True), attending=self.addressed)
