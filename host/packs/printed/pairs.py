"""Second parts that depend on the first: its capital, a city in it, its young."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from host.items import Entry, Tie
from host.judging.lexicon import related
from host.judging.wordings import pairs_in, printed
from host.language.text import key_of
from host.packs.printed.phrases import compiled, wording
from host.packs.printed.readback import piece
from host.packs.printed.subjects import Entries, Subject, subject
from host.packs.reading import read_pack
from host.packs.schema import WrittenChallenge
from host.packs.wordlists import joined
from host.paths import CONTENT

_FEWEST_FIRSTS = 15


@dataclass(frozen=True)
class Pairing:
    says: str = ""
    # Either the first parts, each with its second parts in `then`, or a tie that works on any word.
    firsts: Entries = ()
    tie: Tie | None = None


@cache
def _built_in() -> dict[str, WrittenChallenge]:
    packs = map(read_pack, sorted((CONTENT / "challenges").glob("parts*.toml")))
    return {name: item for pack in packs for name, item in pack.items(WrittenChallenge).items()}


def by_name(entries: Entries) -> dict[str, Entry]:
    return {key_of(name): entry for entry in entries for name in entry.names}


@cache
def tree(name: str) -> Entries:
    table = printed("pairs")[name]
    if "challenge" in table:
        return _built_in()[table["challenge"]].answers
    pairs = [*(related(table["table"]).items() if "table" in table else ()), *pairs_in(table.get("add", "")).items()]
    for second, members in table.get("groups", {}).items():
        pairs += [(entry.name, (second,)) for entry in subject(members).answers]
    known, seconds = by_name(subject(table["of"].split()[0]).answers), defaultdict(list)
    for first, names in pairs:
        seconds[known.get(key_of(first), Entry(first))].append(tuple(map(Entry, names)))
    return tuple(replace(first, then=joined(then)) for first, then in seconds.items())


def _reversed(firsts: Entries) -> Entries:
    found: dict[str, Entry] = {}
    for first in firsts:
        for second in first.then:
            so_far = found.get(second.name, second)
            found[second.name] = replace(so_far, then=(*so_far.then, replace(first, then=())))
    return tuple(found.values())


def pairing(first: Subject, text: str) -> Pairing | None:
    """`text` is the plain words of the second part."""
    for way, step in (("following", 1), ("preceding", -1)):
        if first.ordered and wording(way).fullmatch(text):
            terms = first.answers
            firsts = (replace(term, then=(terms[(at + step) % len(terms)],)) for at, term in enumerate(terms))
            return Pairing(piece(way, "parts"), tuple(firsts))
    # "The country it is in" follows a capital and any other city alike, so the pair that covers most wins.
    return max(_pairings(first, text), key=lambda found: len(found.firsts), default=None)


def _pairings(first: Subject, text: str) -> Iterator[Pairing]:
    for name, table in printed("pairs").items():
        # "A country, next a city" may be any city.
        is_bare = table.get("bare") is False and len(text.split()) <= 2
        if compiled(table["ways"]).fullmatch(text) and not is_bare:
            if "link" in table:
                yield Pairing(tie=table["link"])
            elif firsts := _among(first, tree(name), table["of"]):
                yield Pairing(table["says"], firsts)
        is_back = "back" in table and compiled(table["back"]).fullmatch(text)
        if is_back and (firsts := _among(first, _reversed(tree(name)), table["back-of"])):
            yield Pairing(table["back-says"], firsts)


def _among(first: Subject, firsts: Entries, usual: str) -> Entries:
    """The first parts that the card's subject allows, such as countries in Europe, unless they are too few to play."""
    if first.id == usual.split()[0]:
        return firsts
    allowed = by_name(first.answers)
    kept = tuple(entry for entry in firsts if any(key_of(name) in allowed for name in entry.names))
    return kept if len(kept) >= min(_FEWEST_FIRSTS, len(first.answers) / 2) else ()
