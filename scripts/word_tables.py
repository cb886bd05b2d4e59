"""The tables by which a printed card is judged: kinds of thing, word classes, opposites, sounds and first names."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path

import pycountry
from list_recipes import CREDITS, Builder
from list_sources import geonames_countries
from wordfreq import zipf_frequency

from host.language.sounds import pronunciations, rhymes
from host.language.text import words_of

CLASSES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_SENSE_KEY_CLASSES = dict(zip("12345", "nvara", strict=True))
LEAST_ZIPF, LEAST_PHRASE_ZIPF, LEAST_CLASSED_ZIPF, EVERYDAY_ZIPF = 1.6, 2.9, 2.0, 3.0
LONGEST_PHRASE = 3
# About as many as a team says in a turn.
ENOUGH_RHYMES = 8
UNWANTED_USAGES = {"ethnic slur", "obscenity", "disparagement"}
NAME_LOCALES = ("en", "en_US", "en_GB", "en_IE", "en_NZ")
SEXES = ("first_names_male", "first_names_female")
CMU = "the CMU Pronouncing Dictionary"


@dataclass(frozen=True)
class Synset:
    words: list[str]
    # The symbol, the other synset, and for a link between two words their places, from 1.
    pointers: list[tuple[str, str, int, int]]

    def linked(self, *symbols: str) -> list[str]:
        return [other for symbol, other, _, _ in self.pointers if symbol in symbols]


def _rows(path: Path) -> Iterator[list[str]]:
    return (line.split("|")[0].split() for line in path.read_text("utf-8").splitlines() if not line.startswith(" "))


def _is_in_use(name: str) -> bool:
    words = re.split("[ -]", name)
    least = LEAST_ZIPF if len(words) == 1 else LEAST_PHRASE_ZIPF
    sayable = re.fullmatch(r"[A-Za-z][A-Za-z' -]+[a-z]", name) and len(name) > 2 and len(words) <= LONGEST_PHRASE
    return (
        bool(sayable) and words[0] not in ("genus", "family") and all(zipf_frequency(w, "en") >= least for w in words)
    )


def _in_use(names: list[str]) -> list[str]:
    """WordNet gives the commoner names first, and a phrase that comes late is seldom said."""
    return [name for at, name in enumerate(names) if _is_in_use(name) and (at < 2 or " " not in name)]


class WordTables:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._synsets: dict[str, Synset] = {}
        self._above = cache(self._all_above)
        for letter, name in CLASSES.items():
            for row in _rows(folder / f"data.{name}"):
                end = 4 + 2 * int(row[3], 16)
                links = (row[at : at + 4] for at in range(end + 1, end + 1 + 4 * int(row[end]), 4))
                self._synsets[letter + row[0]] = Synset(
                    [re.sub(r"\(.*", "", word).replace("_", " ") for word in row[4:end:2]],
                    [
                        (s, pos.replace("s", "a") + to, int(ends[:2], 16), int(ends[2:], 16))
                        for s, to, pos, ends in links
                    ],
                )
        self._senses = {
            row[0].replace("_", " "): ["n" + offset for offset in row[-int(row[2]) :]]
            for row in _rows(folder / "index.noun")
        }

    def _all_above(self, synset: str) -> set[str]:
        parents = self._synsets[synset].linked("@", "@i")
        return set(parents).union(*map(self._above, parents))

    def _is_wanted(self, synset: str) -> bool:
        found, above = self._synsets[synset], self._above(synset)
        usages = {word for usage in found.linked(";u") for word in self._synsets[usage].words}
        # Named people are left to the table, and phrases for people are seldom asked for.
        someone = self._senses["person"][0] in above and (found.linked("@i") or all(" " in w for w in found.words))
        return not (someone or usages & UNWANTED_USAGES or self._senses["taxonomic group"][0] in above)

    def kinds(self) -> Iterator[str]:
        used = {
            synset: names
            for synset, found in self._synsets.items()
            if synset[0] == "n" and (names := _in_use(found.words)) and self._is_wanted(synset)
        }
        numbers: dict[str, int] = {}
        children = defaultdict(list)
        for synset in sorted(set(used).union(*map(self._above, used))):
            for parent in self._synsets[synset].linked("@", "@i") or [""]:
                children[parent].append(synset)

        def visit(synset: str, depth: int) -> Iterator[str]:
            if synset in numbers:
                yield f"{depth} ={numbers[synset]}"
                return
            numbers[synset] = len(numbers)
            ranked = ((name, self._senses[name.lower()].index(synset)) for name in used.get(synset, ()))
            yield f"{depth} {'|'.join(f'{name}{min(rank, 9) or str()}' for name, rank in ranked)}".rstrip()
            for child in children[synset]:
                yield from visit(child, depth + 1)

        for root in children[""]:
            yield from visit(root, 0)

    def classes(self) -> Iterator[str]:
        uses: Counter[tuple[str, str]] = Counter()
        for key, _, count in _rows(self._folder / "cntlist.rev"):
            word, _, sense = key.partition("%")
            uses[word, _SENSE_KEY_CLASSES[sense[0]]] += int(count)
        classes: dict[str, dict[str, int]] = defaultdict(dict)
        for synset, found in self._synsets.items():
            for word in filter(str.islower, found.words):
                classes[word][synset[0]] = uses[word, synset[0]]
        for letter, name in CLASSES.items():
            for form, base, *_ in _rows(self._folder / f"{name}.exc"):
                classes[form].setdefault(letter, uses[base, letter])
        for word, counts in sorted(classes.items()):
            if word.isalpha() and zipf_frequency(word, "en") >= LEAST_CLASSED_ZIPF:
                yield f"{word} {''.join(sorted(counts, key=lambda letter: -counts[letter]))}"

    def forms(self, name: str) -> Iterator[str]:
        """Irregular forms, after the word that each belongs to."""
        pairs = ((base, form) for form, *bases in _rows(self._folder / f"{name}.exc") for base in bases)
        return _grouped(pair for pair in pairs if not pair[1].endswith("ing") and _are_everyday(pair, LEAST_ZIPF))

    def opposites(self) -> Iterator[str]:
        pairs = set()
        for found in self._synsets.values():
            for symbol, other, mine, theirs in found.pointers:
                if symbol == "!":
                    pairs.add((found.words[mine - 1], self._synsets[other].words[theirs - 1]))
                    pairs.update((found.words[mine - 1], word) for word in self._synsets[other].words)
        return _grouped(pair for pair in pairs if _are_everyday(pair))


def _are_everyday(words: Iterable[str], least: float = EVERYDAY_ZIPF) -> bool:
    return all(word.isalpha() and word.islower() and zipf_frequency(word, "en") >= least for word in words)


def _grouped(pairs: Iterable[tuple[str, str]]) -> Iterator[str]:
    groups = defaultdict(set)
    for first, second in pairs:
        groups[first].add(second)
    return (" | ".join([first, *sorted(rest)]) for first, rest in sorted(groups.items()))


def homophones(words: list[str]) -> Iterator[str]:
    by_sound = defaultdict(list)
    for word in words:
        for phones in pronunciations(word):
            by_sound[phones].append(word)
    return _grouped((one, other) for group in by_sound.values() for one in group for other in group if one != other)


def well_rhymed(words: list[str]) -> Iterator[str]:
    """One word for each ending that enough everyday words share."""
    families: dict[tuple[str, ...], list[list[str]]] = defaultdict(list)
    for word in words:
        if len(sounds := pronunciations(word)) == 1:
            phones = next(iter(sounds))
            last_vowel = max((at for at, phone in enumerate(phones) if phone[0] in "AEIOU"), default=0)
            alike = families[phones[last_vowel:]]
            family = next((family for family in alike if rhymes(family[0], word)), None)
            family.append(word) if family else alike.append([word])
    rich = (family for alike in families.values() for family in alike if len(family) >= ENOUGH_RHYMES)
    return iter(sorted(min(family, key=len) for family in rich))


def first_names(attribute: str, opposite: str) -> Iterator[str]:
    providers = [import_module(f"faker.providers.person.{locale}").Provider for locale in NAME_LOCALES]
    names = {name for provider in providers for name in getattr(provider, attribute) if name.isascii()}
    # The longest list goes back to when a few boys were called Emma.
    usual, others = ({name for today in providers[1:] for name in getattr(today, one)} for one in (attribute, opposite))
    names -= others - usual
    known = (name for name in names if name.isalpha() and zipf_frequency(name, "en") >= 2.4 and len(name) > 1)
    return iter(sorted({name.capitalize() for name in known if words_of(name) == (name.lower(),)}))


def country_facts(builder: Builder, fact: str) -> Iterator[str]:
    def values(row: dict[str, str]) -> Iterator[str]:
        if fact == "currencies":
            yield row["currencyname"].lower()
            return
        for code in row["languages"].split(",")[:4]:
            # After the first, a language with no form of its own for this country is only a minority's.
            if "-" not in code and not row["languages"].startswith(code):
                continue
            language = pycountry.languages.get(alpha_2=code.split("-")[0])
            for word in re.findall(r"\w+", language.name) if language else ():
                yield from (builder.answers("languages").find(word) or [])[:1]

    rows = ((builder.country(code), row) for code, row in geonames_countries().items())
    return _grouped((country[0], value) for country, row in rows if country for value in values(row) if value)


def tables(builder: Builder, wordnet: Path, ordinary: Path) -> Iterator[tuple[str, str]]:
    """Each file's name and text."""
    source, credit = WordTables(wordnet), CREDITS["wordnet"]
    everyday = [word for word in ordinary.read_text("utf-8").splitlines()[1:] if _are_everyday([word])]
    kinds = "Kinds of thing, each under the last line of less depth. A digit is a sense after the first; =N is kind N"
    for name, about, origin, lines in (
        ("kinds", kinds, credit, source.kinds()),
        ("classes", "Word classes, commonest first: noun, verb, adjective, adverb (r)", credit, source.classes()),
        ("plurals", "Irregular plurals", credit, source.forms("noun")),
        ("verb-forms", "Irregular forms of verbs", credit, source.forms("verb")),
        ("opposites", "Opposites", credit, source.opposites()),
        ("homophones", "Everyday words that sound the same", CMU, homophones(everyday)),
        ("well-rhymed", "One word for each ending with many rhymes", CMU, well_rhymed(everyday)),
        ("boys-names", "Boys' names", "Faker", first_names(*SEXES)),
        ("girls-names", "Girls' names", "Faker", first_names(*SEXES[::-1])),
        ("country-languages", "Countries' languages", CREDITS["continents"], country_facts(builder, "languages")),
        ("country-currencies", "Countries' currencies", CREDITS["capitals_of"], country_facts(builder, "currencies")),
    ):
        header = f"# {about}.\n# Built by scripts/derive_lists.py: do not edit. From {origin}: see ../lists/NOTICE.\n"
        yield f"{name}.txt", header + "".join(f"{line}\n" for line in lines)
