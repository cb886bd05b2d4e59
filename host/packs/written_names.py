"""What a list's author meant by its numbers, brackets, slashes and "or": the names that players will say."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cache

from host.language.text import key_of, words_of
from host.packs.markup import looks_numbered, may_be_counted, without_numbering
from host.packs.problems import quoted
from host.packs.wordlists import list_files, read_list
from host.paths import CONTENT

_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_LAST_BRACKET = re.compile(r"(.*\S) [(\[]([^()\[\]]+)[)\]]")
_ALSO_CALLED = re.compile(r"(?:or|aka|a\.k\.a\.?|also(?: called| known as)?|formerly|now|accept):? (.+)", re.IGNORECASE)
# A bare slash parts only whole words, which leaves AC/DC and 24/7 alone. None of these counts inside brackets.
_EITHER = re.compile(r"(?:,? (?:or|OR|aka) | / | ?\| ?|(?<=[^\W\d]{3})/(?=[^\W\d]{3}))(?![^(\[]*[)\]])")
_MOST_OTHERS = 10


@dataclass
class Name:
    text: str
    also: list[str] = field(default_factory=list)
    # Where the author may have meant something else.
    doubts: list[str] = field(default_factory=list)


def names_in(lines: Sequence[str], taken: Collection[str] = ()) -> list[Name]:
    """One for each line of a list. No line gains a name that another has, or that is `taken`."""
    distinct = list(dict.fromkeys(lines))
    names = {line: _name(line, text) for line, text in zip(distinct, without_numbering(distinct), strict=True)}
    claims = Counter(key_of(name) for name in taken)
    for name in {name.text: name for name in names.values()}.values():
        claims.update({key_of(each) for each in (name.text, *name.also)})
    for name in names.values():
        for other in [other for other in name.also if claims[key_of(other)] > 1]:
            name.also.remove(other)
            if other not in taken:
                name.doubts.append(f"{quoted(other)} alone will not count for {quoted(name.text)}, as it fits another")
    return [names[line] for line in lines]


def _name(line: str, text: str) -> Name:
    name = Name(text)
    if looks_numbered(text):
        name.doubts.append(f"kept the number in {quoted(text)}, as most of the list has none")
    forms = [line] if may_be_counted(line) else []
    for choice in _EITHER.split(text):
        forms += _forms(choice, name.doubts)
    by_key = {key_of(form): " ".join(form.split()) for form in reversed(forms)}
    name.also = [form for key, form in reversed(by_key.items()) if key and key != key_of(text)][:_MOST_OTHERS]
    return name


def _forms(text: str, doubts: list[str]) -> list[str]:
    """Words in brackets may be left out. At the end they are another name, or else only a note."""
    if not (last := _LAST_BRACKET.fullmatch(text)):
        return [_BRACKETED.sub(r"\1", text), _BRACKETED.sub("", text)]
    main, aside = last[1], last[2].strip()
    forms = [_BRACKETED.sub(r"\1", main), _BRACKETED.sub("", main)]
    if called := _ALSO_CALLED.fullmatch(aside):
        return [*forms, *_EITHER.split(called[1])]
    if _are_one_thing(forms[-1], aside):
        return [*forms, aside]
    doubts.append(f'took {quoted(aside)} for a note on {quoted(main)}. If it is another name, write "(or {aside})"')
    return forms


def _are_one_thing(name: str, other: str) -> bool:
    return _abbreviates(name, other) or _abbreviates(other, name) or key_of(other) in _synonyms().get(key_of(name), ())


def _abbreviates(short: str, name: str) -> bool:
    initials = "".join(word[0] for word in words_of(name) if word not in ("of", "the", "and"))
    return short.isupper() and len(initials) > 1 and key_of(short) == initials


@cache
def _synonyms() -> dict[str, set[str]]:
    """From the built-in lists, which know that Burma is Myanmar and that France is not Paris."""
    synonyms: dict[str, set[str]] = defaultdict(set)
    for path in list_files(CONTENT).values():
        for keys in ({key_of(name) for name in entry.names} for entry in read_list(path) if entry.also):
            for key in keys:
                synonyms[key] |= keys
    return synonyms
