"""The table of known names, by which the judge tells "apple pie" from an apple."""

from collections import defaultdict
from collections.abc import Iterator

from list_recipes import CREDITS, Builder
from list_sources import WordNet
from wordfreq import zipf_frequency

from host.language.text import words_of

# A phrase with a rarer word than this is too unlikely to be said.
LEAST_ZIPF = 2.7
LONGEST_WORDNET_PHRASE = 3
LEAST_COMPOUND_ZIPF = 2.3
LEAST_HALF_ZIPF = 3.5
SHORTEST_HALF = 3
# Within one of these, a phrase may stand for its last word: a sea robin is no robin, but it is an animal.
CLASSES = ("animal", "plant#2", "fungus", "produce", "clothing", "person", "sport", "musical instrument")
HEADER = """\
# Every name on the lists, and the phrases that hold one. After a bar: the part that the whole may stand for.
# Built by scripts/derive_lists.py: do not edit.
# Derived in part from {credits}: see lists/NOTICE.
"""


def plain(name: str) -> str:
    return " ".join(words_of(name))


def parts_of(name: str) -> set[str]:
    words = name.split()
    return {" ".join(words[first:after]) for after in range(len(words) + 1) for first in range(after)} - {name}


def opened(word: str) -> Iterator[str]:
    """A closed compound as two words: "barber shop"."""
    if word.isalpha() and zipf_frequency(word, "en") >= LEAST_COMPOUND_ZIPF:
        for cut in range(SHORTEST_HALF, len(word) - SHORTEST_HALF + 1):
            if min(zipf_frequency(half, "en") for half in (word[:cut], word[cut:])) >= LEAST_HALF_ZIPF:
                yield f"{word[:cut]} {word[cut:]}"


class Kinds:
    def __init__(self, wordnet: WordNet) -> None:
        self.senses = {name: synsets for word, synsets in wordnet.senses.items() for name in opened(word)}
        self.senses |= {plain(word): synsets for word, synsets in wordnet.senses.items()}
        self._classes = [wordnet.below([root]) for root in CLASSES]
        self._above: dict[str, list[str]] = defaultdict(list)
        for synset, hyponyms in wordnet.hyponyms.items():
            for hyponym in hyponyms:
                self._above[hyponym].append(synset)

    def may_stand_for(self, name: str, part: str) -> bool:
        pending, wanted = list(self.senses[name]), self.senses.get(part, [])
        if name.endswith(part) and wanted and any({pending[0], wanted[0]} <= members for members in self._classes):
            return True
        while pending and pending[-1] not in wanted:
            pending += self._above[pending.pop()]
        return bool(pending)


def _lines(builder: Builder) -> Iterator[str]:
    stands_for: dict[str, set[str]] = defaultdict(set)
    for list_id in builder.recipes:
        for line in builder.answers(list_id).lines:
            names = set(map(plain, line))
            for name in names:
                stands_for[name] |= parts_of(name) & names
    listed, kinds = set(stands_for), Kinds(builder.wordnet)
    for phrase in kinds.senses.keys() - listed:
        words, held = phrase.split(), parts_of(phrase) & listed
        if held and len(words) <= LONGEST_WORDNET_PHRASE and all(zipf_frequency(w, "en") >= LEAST_ZIPF for w in words):
            wholes = {part for part in held if kinds.may_stand_for(phrase, part)}
            if wholes != held:
                stands_for[phrase] = wholes
    return (" | ".join([name, *sorted(parts)]) for name, parts in sorted(stands_for.items()))


def known_names_text(builder: Builder) -> str:
    credits = "; ".join(CREDITS[source] for source in ("wordnet", "continents"))
    return HEADER.format(credits=credits) + "".join(f"{line}\n" for line in _lines(builder))
