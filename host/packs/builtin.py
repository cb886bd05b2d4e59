"""The content that ships with Tablehost. Each kind is read when first wanted, and its rules are left to the tests."""

from functools import cached_property
from pathlib import Path

from host.items import Card, Category, Sheet, Twister
from host.packs.dealing import Dealer
from host.packs.problems import refuse
from host.packs.reading import AnyItem, Pack, read_pack
from host.packs.schema import WrittenChallenge
from host.paths import CONTENT

FOLDERS = {Category: "categories", WrittenChallenge: "challenges", Twister: "twisters", Card: "cards", Sheet: "sheets"}


class BuiltIn:
    def __init__(self, content: Path = CONTENT) -> None:
        self._content = content

    def items(self, kind: type[AnyItem]) -> dict[str, AnyItem]:
        packs = [read_pack(path) for path in sorted((self._content / FOLDERS[kind]).glob("*.toml"))]
        refuse([problem for pack in packs for problem in pack.problems])
        return {item.id: item for pack in packs for item in pack.items(kind).values()}

    @cached_property
    def dealer(self) -> Dealer:
        return Dealer(self.items(WrittenChallenge), self._content)

    def dealer_for(self, pack: Pack) -> Dealer:
        return Dealer(pack.items(WrittenChallenge), self._content, lambda: self.dealer)
