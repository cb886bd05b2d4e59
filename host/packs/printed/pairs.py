"""Second parts that depend on the first: its capital, a city in it, its young."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache

from host.items import Entry, Tie
from host.judging.lexicon import related
from host.judging.wordings import pairs_in, printed
from host.language.text import key_of
from host.packs.printed.phrases import compiled
from host.packs.printed.subjects import Entries, Subject, subject
from host.packs.reading import read_pack
from host.packs.schema import WrittenChallenge
from host.packs.wordlists import joined
from host.paths import CONTENT


@dataclass(frozen=True)
class Pairing:
    says: str = ""
    # The first parts, each with its `then`. Or else a tie, which works on any word.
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
    for name, table in printed("pairs").items():
        if compiled(table["ways"]).fullmatch(text):
            if "link" in table:
                return Pairing(tie=table["link"])
            # "A country, next a city" may be any city.
            is_bare = table.get("bare") is False and len(text.split()) <= 2
            if not is_bare and (firsts := _among(first, tree(name), table["of"])):
                return Pairing(table["says"], firsts)
        is_back = "back" in table and compiled(table["back"]).fullmatch(text)
        if is_back and (firsts := _among(first, _reversed(tree(name)), table["back-of"])):
            return Pairing(table["back-says"], firsts)
    return None


def _among(first: Subject, firsts: Entries, usual: str) -> Entries:
    """Those that the card's own subject allows, such as countries in Europe, if that is most of what it allows."""
    if first.id == usual.split()[0]:
        return firsts
    allowed = by_name(first.answers)
    kept = tuple(entry for entry in firsts if any(key_of(name) in allowed for name in entry.names))
    return kept if kept and (first.id in usual.split() or 3 * len(kept) >= min(len(first.answers), len(firsts))) else ()
