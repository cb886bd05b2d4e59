"""What a card asks for: one of our lists, a kind of thing that WordNet knows, words or numbers."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations
from typing import Any

from host.items import Entry, Unlisted
from host.judging.lexicon import kinds, singulars, table_lines
from host.judging.runs import GLUE, TALK_WORDS
from host.judging.wordings import PRINTED
from host.language.text import key_of
from host.packs.printed.phrases import compiled, wording
from host.packs.printed.readback import piece
from host.packs.wordlists import joined, list_files, read_list
from host.paths import CONTENT

Entries = tuple[Entry, ...]
# A kind with fewer members is too patchy to judge by, and one with more is too broad to refuse anything.
_FEWEST_MEMBERS, _FEWEST_IN_A_SENSE, _MOST_MEMBERS = 20, 10, 2500
_SENSES_OF_A_SUBJECT = 3
_MOST_WORDS_OF_BOTH, _FEWEST_SHARED = 8, 10


@dataclass(frozen=True)
class Subject:
    # Empty for one that is not in content/printed/subjects.
    id: str
    says: str
    answers: Entries = ()
    unlisted: Unlisted | None = None
    ordered: bool = False
    any_start: bool = False
    # For a subject of numbers: "all", "odd", "prime" and so on.
    series: str = ""


@cache
def declared() -> dict[str, dict[str, Any]]:
    files = sorted((PRINTED / "subjects").glob("*.toml"))
    return {name: table for path in files for name, table in tomllib.loads(path.read_text("utf-8")).items()}


@cache
def subject(name: str) -> Subject:
    table = declared()[name]
    sources = [entries_in(table.get("add", ""))]
    sources += [read_list(list_files(CONTENT)[listed]) for listed in table.get("lists", "").split()]
    sources += [tuple(map(Entry, table_lines(names))) for names in table.get("tables", "").split()]
    sources += [subject(other).answers for other in table.get("subjects", "").split()]
    for kind in table.get("kinds", "").split():
        word, _, number = kind.replace("_", " ").partition("#")
        sources.append(tuple(_members(kinds().senses(word)[int(number or 1) - 1])))
    if "seconds" in table:
        from host.packs.printed.pairs import tree

        sources += [entry.then for entry in tree(table["seconds"])]
    unwanted = (*entries_in(table.get("drop", "")), *(subject(table["without"]).answers if "without" in table else ()))
    dropped = {key_of(entry.name) for entry in unwanted}
    sources = list(filter(None, sources))
    answers = sources[0] if len(sources) == 1 and "kinds" not in table else joined(sources)
    answers = tuple(entry for entry in answers if not dropped or dropped.isdisjoint(map(key_of, entry.names)))
    flags = (table.get("ordered", False), table.get("any-start", False), table.get("series", ""))
    return Subject(name, table["says"], answers, table.get("any"), *flags)


def entries_in(text: str) -> Entries:
    groups = ([name.strip() for name in answer.split("|")] for answer in re.split(r"[,\n]", text) if answer.strip())
    return tuple(Entry(names[0], tuple(names[1:])) for names in groups)


def _members(sense: int) -> Iterator[Entry]:
    """Synonyms count as one answer only in their commonest sense, since saying both would be called a repeat."""
    for member in kinds().below(sense):
        names = [(name, commonest) for name, commonest in kinds().names(member) if name not in GLUE | TALK_WORDS]
        if synonyms := [name for name, commonest in names if commonest]:
            yield Entry(synonyms[0], tuple(synonyms[1:]))
        yield from (Entry(name) for name, commonest in names if not commonest)


def trimmed(text: str) -> str:
    """Without "name some different" before it, or a stray "and" after it."""
    # The letter A keeps its mark, or it would be taken for the article.
    text = wording("anywhere").sub("", re.sub(r"_(?!a\b)", "", text))
    asking, small = wording("asking").pattern, wording("articles").pattern
    text = re.sub(f"^(?:{small})*(?:{asking}(?!$| of| for| boy| girl))?(?:{small})*", "", text)
    return re.sub(f"(?:{small})+$", "", text)


def singular_forms(text: str) -> str:
    def stem(word: str) -> str:
        is_singular = word in ("as", "means", "clothes", "athletics") or word.endswith(("us", "is"))
        return word if is_singular else (*singulars(word), word)[0]

    return "".join(f" {stem(word)}" for word in text.split() if word not in ("a", "an", "the"))


@cache
def _names() -> list[tuple[str, re.Pattern[str]]]:
    return [(name, compiled(table["names"])) for name, table in declared().items()]


def _declared_as(text: str) -> Subject | None:
    rest, _, last = text.rpartition(" ")
    plainer = re.sub(r" (?:that|which) (?:is|are)\b| (?:that|which)(?= you\b)", "", singular_forms(text))
    plainer = re.sub(f"^{wording('things').pattern}(?= )", " thing", plainer)
    forms = (
        singular_forms(text),
        plainer,
        wording("found").sub("", plainer),
        text,
        *(f"{rest} {form}" for form in singulars(last)),
    )
    return next((subject(name) for name, names in _names() if any(map(names.fullmatch, forms))), None)


def find_subject(text: str) -> Subject | None:
    """The subject that these plain words name, if they say nothing else."""
    text = trimmed(text)
    opening = wording("kinds").match(text)
    bare = trimmed(text[opening.end() :]) if opening else re.sub(r"(?<=\w) (?:names?|types|varieties)$", "", text)
    bare = re.sub(r"^ \d+(?= \w+s\b)", "", bare)
    if not bare:
        return None
    if found := _declared_as(text) or _declared_as(bare):
        return found
    from host.packs.printed.places import places_within

    of_kinds = bool(opening and not opening[0].startswith(" name"))
    found = _with_exceptions(bare) or places_within(bare) or _in_wordnet(bare.strip(), of_kinds)
    return found or _either(bare) or _both(bare)


def mentioned_subject(text: str) -> Subject | None:
    """The first list that a text names as what is wanted: "the animals" or "each country", but not "my bag"."""
    words = re.sub(r"[,;_]", "", text).split()
    for at in range(len(words)):
        before = "".join(f" {word}" for word in words[max(0, at - 2) : at])
        if wording("going-to").search(before):
            continue
        is_asked = re.search(f"{wording('one-of').pattern}$", before)
        for span in (words[at : at + size] for size in (3, 2, 1)):
            found = _declared_as("".join(f" {word}" for word in span)) if is_asked or singulars(span[-1]) else None
            if found and (found.answers or found.series) and not found.ordered and span not in (["name"], ["names"]):
                return found
    return None


def _in_wordnet(name: str, of_kinds: bool, fewest: int = _FEWEST_MEMBERS) -> Subject | None:
    if any(wording(vague).fullmatch(f" {name}") for vague in ("things", "phrases")) or (
        not of_kinds and wording("titles").search(f" {name}")
    ):
        return None
    singular = next((form for form in (*singulars(name), name) if kinds().senses(form)), "")
    senses = [sense for rank, sense in kinds().senses(singular).items() if rank < _SENSES_OF_A_SUBJECT and singular]
    # "Poets" are particular people, whom WordNet hardly knows.
    if not senses or (not of_kinds and senses[0] in kinds().within("person")):
        return None
    members = [tuple(_members(sense)) for sense in senses]
    answers = joined(entries for entries in members if len(entries) >= min(fewest, _FEWEST_IN_A_SENSE))
    return Subject("", piece("kinds", name=singular), answers) if fewest <= len(answers) <= _MOST_MEMBERS else None


def _with_exceptions(text: str) -> Subject | None:
    """For "colours other than red and blue", or "cities that are not capitals"."""
    cut = wording("except").search(text)
    whole = find_subject(text[: cut.start()]) if cut else None
    if not (cut and whole and whole.answers) or whole.ordered:
        return None
    rest = text[cut.end() :]
    group = find_subject(rest)
    named = _named_in(rest, whole.answers)
    unwanted = named or (group.answers if group else ())
    keys = {key_of(name) for entry in unwanted for name in entry.names}
    answers = tuple(entry for entry in whole.answers if keys.isdisjoint(map(key_of, entry.names)))
    if len(answers) in (0, len(whole.answers)):
        return None
    others = group.says if group and not named else piece("or").join(entry.name for entry in named)
    return Subject("", whole.says + piece("except") + others, answers)


def _named_in(text: str, entries: Entries) -> Entries:
    """The entries that a text names one after another, or none if it holds anything else."""
    known = {key_of(name): entry for entry in entries for name in entry.names}
    words, found = [word for word in text.split() if word not in GLUE], []
    while words:
        size = next((size for size in range(len(words), 0, -1) if key_of(" ".join(words[:size])) in known), 0)
        if not size:
            return ()
        found.append(known[key_of(" ".join(words[:size]))])
        words = words[size:]
    return tuple(found)


def _both(text: str) -> Subject | None:
    """What two lists share: "elements that are metals", "mammals that live in the sea", "African birds"."""
    words, general = [f" {word}" for word in text.split()], subject("animals").says
    for first, after in combinations(range(len(words) + 1), 2) if len(words) <= _MOST_WORDS_OF_BOTH else ():
        before, rest = "".join(words[:first]), "".join(words[after:])
        whole = _declared_as("".join(words[first:after])) if bool(before) != bool(rest) else None
        if not (whole and whole.answers) or whole.ordered:
            continue
        ways = [f"{before} {general}{rest}"]
        ways += [said[1]] if (said := re.fullmatch(" (?:that|which) are( .+)", rest)) else []
        for other in filter(None, map(_declared_as, ways)):
            keys = {key_of(name) for entry in other.answers for name in entry.names}
            shared = tuple(entry for entry in whole.answers if not keys.isdisjoint(map(key_of, entry.names)))
            if len(shared) >= _FEWEST_SHARED:
                narrower = other.says.replace(general, whole.says)
                return Subject("", narrower if general in other.says else whole.says + piece("both") + narrower, shared)
    return None


def _either(text: str) -> Subject | None:
    names = re.split(r" (?:or|and)\b", text)
    # A WordNet kind that is too small alone will do as one of several.
    each = (
        find_subject(name) or _in_wordnet(trimmed(name).strip(), False, fewest=2) for name in names if len(names) > 1
    )
    found = [one for one in each if one and one.answers]
    if len(found) < len(names):
        # "Shellfish and other seafood with a shell" are much the same.
        return find_subject(names[0]) if len(names) == 2 and names[1].startswith(" other ") else None
    says = piece("or").join(dict.fromkeys(one.says for one in found))
    return replace(found[0], id="", says=says, answers=joined(one.answers for one in found), ordered=False)
