"""All the content that a game can draw on: what is built in, the user's own folder, and --pack files."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from host.errors import UserError
from host.items import Card, Category, Challenge, Sheet, Twister
from host.judging.prompts import known_challenge
from host.language.text import printable
from host.packs.builtin import BuiltIn
from host.packs.dealing import Dealer
from host.packs.printed.cards import built_from
from host.packs.problems import did_you_mean, quoted, refuse
from host.packs.reading import SPREADSHEETS, AnyItem, Pack, read_pack
from host.packs.rules import clashes_between, problems_in
from host.packs.schema import WrittenChallenge
from host.paths import CONTENT, home_folder


class Library:
    """Each mapping is from id to item, in file order, and is read on first use."""

    def __init__(self, built_in: BuiltIn, own: Sequence[Pack], named: Sequence[Pack]) -> None:
        self._built_in = built_in
        self._own = own
        self._named = named

    @cached_property
    def categories(self) -> Mapping[str, Category]:
        return self._items(Category)

    @cached_property
    def twisters(self) -> Mapping[str, Twister]:
        return self._items(Twister)

    @cached_property
    def cards(self) -> Mapping[str, Card]:
        return self._items(Card)

    @cached_property
    def sheets(self) -> Mapping[str, Sheet]:
        return self._items(Sheet)

    @cached_property
    def challenges(self) -> Mapping[str, Challenge]:
        """Good for choosing one. Its answers may be missing until it is `dealt`."""
        return {name: dealer.challenges[name] for name, dealer in self._dealers.items()}

    def dealt(self, challenge_id: str) -> Challenge:
        if challenge_id not in self._dealers:
            hint = did_you_mean(challenge_id, self._dealers)
            raise UserError(printable(f"There is no challenge {quoted(challenge_id)}{hint}."))
        dealer = self._dealers[challenge_id]
        return dealer.deal(dealer.challenges[challenge_id])

    def read_aloud(self, text: str) -> Challenge:
        """For a printed card: the challenge that is worded like it, or else one that is built from its words."""
        known = known_challenge(text, self.challenges.values())
        if not known:
            return built_from(text)
        dealt = self.dealt(known.id)
        return replace(dealt, prompt=text.strip().rstrip(". "), reading=dealt.reading or dealt.prompt)

    @cached_property
    def _dealers(self) -> dict[str, Dealer]:
        named = [pack for pack in self._named if pack.items(WrittenChallenge)]
        dealers = [] if named else [self._built_in.dealer]
        dealers += [self._built_in.dealer_for(pack) for pack in named or self._own]
        return {name: dealer for dealer in dealers for name in dealer.challenges}

    def _items(self, kind: type[AnyItem]) -> dict[str, AnyItem]:
        return _merged(self._named, kind) or self._built_in.items(kind) | _merged(self._own, kind)


def load_library(pack_files: Sequence[Path], warn: Callable[[str], None], content: Path = CONTENT) -> Library:
    """Named files are all there is of the kinds that they define. The user's folder adds to the other kinds."""
    built_in = BuiltIn(content)
    named = [read_pack(path) for path in distinct(pack_files)]
    problems = [problem for pack in named for problem in problems_in(pack, built_in.dealer_for(pack))]
    refuse(problems + clashes_between(named))
    own = list(_own_packs(built_in, warn))
    for clash in clashes_between(own):
        warn(printable(f"{clash}, and gives way to this one."))
    return Library(built_in, own, named)


def distinct(paths: Sequence[Path]) -> list[Path]:
    return list({path.absolute(): path for path in paths}.values())


def _own_packs(built_in: BuiltIn, warn: Callable[[str], None]) -> Iterator[Pack]:
    for path in sorted((home_folder() / "packs").glob("*")):
        # Editors and macOS leave hidden companions beside a file.
        if path.suffix.lower() not in (".toml", *SPREADSHEETS) or path.name.startswith((".", "~")):
            continue
        if path.suffix.lower() in SPREADSHEETS and path.with_suffix(".toml").exists():
            continue
        pack = read_pack(path)
        if problems := problems_in(pack, built_in.dealer_for(pack)):
            more = f" (and {len(problems) - 1} more: see tablehost packs check)" if problems[1:] else ""
            warn(printable(f"Skipped a pack. {problems[0]}{more}"))
        else:
            yield pack


def _merged(packs: Sequence[Pack], kind: type[AnyItem]) -> dict[str, AnyItem]:
    return {item.id: item for pack in packs for item in pack.items(kind).values()}
