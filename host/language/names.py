"""People's names: finding new ones in a sentence, and knowing the players' in any spelling that sounds the same."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import dropwhile

from host.language.declarations import word_list
from host.language.intents import Mention
from host.language.mentions import named
from host.language.numbers import read_number
from host.language.sentence import APOSTROPHE_S, Sentence
from host.language.sounds import is_word, sound_alike
from host.language.text import key_of, words_of
from host.paths import CONTENT

MAX_NAME_LENGTH = 40
# Stands in a list of names for "me".
SPEAKER = ""
_LONGEST_ALIKE, _LONGEST_DESCRIPTION, _SHORTEST_INFLECTED = 2, 3, 5


@cache
def _table(name: str) -> frozenset[str]:
    return frozenset((CONTENT / "words" / f"{name}.txt").read_text(encoding="utf-8").splitlines()[1:])


def is_ordinary(word: str) -> bool:
    """Whether a word is likelier to be itself than someone's name."""
    is_name = word in _table("given-names") or word in word_list("family")
    listed = word in _table("ordinary") or (len(word) > _SHORTEST_INFLECTED and word.endswith(("ted", "ing", "ally")))
    return word in word_list("small") or (listed and not is_name) or word.isdecimal()


def players(people: Sequence[str], sentence: Sentence) -> list[Mention]:
    """By a whole name, by a part that only one of them has, or by its sound."""
    parts: dict[str, list[str]] = {}
    for name in people:
        for word in set(words_of(name)) - word_list("titles") - word_list("small"):
            parts.setdefault(word, []).append(name)
    known = {
        word: names[0] for word, names in parts.items() if len(names) == 1 and len(word) > 2 and not is_ordinary(word)
    }
    known |= {key_of(name): name for name in people}

    def mention(start: int, end: int) -> Mention | None:
        said, words = sentence.written(start, end), sentence.words[start:end]
        if said[:1] in "'\u2019" or any(start < at < end for at in sentence.breaks):
            return None
        small = any(word in word_list("small") for word in words)
        if (name := known.get(key_of(said))) and not (small and len(words) > len(words_of(name)) + name.count("'")):
            return Mention("player", start, end, name, masks=not _is_the_word(said, sentence))
        if len(words) == 1 and words[0].endswith("s") and words[0][:-1] in known and not is_ordinary(words[0]):
            # With its apostrophe left out.
            return Mention("player", start, end, known[words[0][:-1]])
        if small or end - start > _LONGEST_ALIKE:
            return None
        alike = [name for name in people if sound_alike(name, said)]
        masks = not all(map(is_ordinary, words))
        return Mention("player", start, end, alike[0], masks=masks) if len(alike) == 1 else None

    return named(sentence, max((len(name.split()) + 2 for name in people), default=0), mention)


def _is_the_word(said: str, sentence: Sentence) -> bool:
    """Whether "will" or "mark" is only that: it lacks a capital, in a sentence that has others."""
    word = said.lower() in _table("ordinary") or said.lower() in word_list("also-words")
    return said.islower() and (said in word_list("small") or (word and not sentence.text.islower()))


@dataclass(frozen=True)
class _Word:
    """With any that a hyphen joins to it."""

    start: int
    end: int
    written: str
    # It is a name by its spelling alone.
    is_name: bool
    # It has a capital that the start of a sentence does not explain.
    capital: bool

    @property
    def plain(self) -> str:
        return "".join(words_of(self.written))


def new_names(sentence: Sentence, typed: bool = False, expected: bool = False) -> Iterator[Mention]:
    """Each "name", and each list of "names" such as "Mum, Dad and me".

    Only where names are `expected` is any unknown word likely to be one.
    """
    words = list(_words(sentence))
    names = list(_names(sentence, words, trust_commas=typed and "," in sentence.text))
    lists: list[list[Mention]] = []
    for name in names:
        if lists and _only_joining(sentence, lists[-1][-1].end, name.start):
            lists[-1].append(name)
        else:
            lists.append([name])
    for found in lists:
        # An ordinary word is a nickname only among names.
        while found and not found[0].sure and not (found[1:] and _opens_a_list(sentence, found)):
            del found[0]
        while found and not found[-1].sure:
            del found[-1]
        found = [replace(name, masks=_is_evident(sentence, name, expected)) for name in found]
        people = [name for name in found if name.value != SPEAKER]
        yield from (replace(name, sure=True) for name in people)
        if people and len(found) > 1:
            values = tuple(name.value for name in found)
            yield Mention("names", found[0].start, found[-1].end, values, masks=any(name.masks for name in people))


def _is_evident(sentence: Sentence, name: Mention, expected: bool) -> bool:
    first = sentence.words[name.start]
    if expected or not name.masks:
        return name.masks or (expected and not is_ordinary(first) and name.value != SPEAKER and sentence.text.islower())
    is_known = first in word_list("family") or (first in _table("given-names") and first not in _table("ordinary"))
    is_subject = sentence.plain(name.end, name.end + 1) in word_list("after-a-name")
    is_named = name.start > 0 and sentence.words[name.start - 1] in word_list("before-a-name")
    return is_known or is_subject or is_named or sentence.written(name.start, name.end)[0].isupper()


def _opens_a_list(sentence: Sentence, names: list[Mention]) -> bool:
    """As in "Biscuit, Ann and Ben", where the list is all that is said."""
    whole = (names[0].start, names[-1].end) == (0, len(sentence))
    return whole and sentence.text.lstrip()[0].isupper() and names[0].end in sentence.breaks


def _only_joining(sentence: Sentence, start: int, end: int) -> bool:
    """A few words may say who the next one is: "and my sister Kate"."""
    words = list(dropwhile(word_list("between-names").__contains__, sentence.words[start:end]))
    return not words or (words[0] in word_list("whose") and len(words) <= _LONGEST_DESCRIPTION)


def _words(sentence: Sentence) -> Iterator[_Word]:
    start = 0
    while start < len(sentence):
        end = start + 1
        while end < len(sentence) and sentence.gap(end) == "-":
            end += 1
        written, parts = sentence.written(start, end), sentence.words[start:end]
        opens = start == 0 or any(mark in sentence.gap(start) for mark in ".!?") or sentence.text.isupper()
        capital = written[:1].isupper() and not opens and not written.startswith(("I'", "I\u2019")) and written != "I"
        yield _Word(start, end, written, not all(map(is_ordinary, parts)) and parts[0][0].isalpha(), capital)
        start = end


def _names(sentence: Sentence, words: list[_Word], trust_commas: bool) -> Iterator[Mention]:
    at = 0
    while at < len(words):
        word, after = words[at], at + 1
        while after < len(words) and (more := _continues(sentence, words, at, after, trust_commas)):
            after += more
        before = sentence.words[word.start - 1] if word.start not in sentence.breaks else ""
        written = sentence.written(word.start, words[after - 1].end)
        name = written.title() if written.islower() else written
        mention = Mention("name", word.start, words[after - 1].end, name, masks=after > at + 1 or _is_personal(word))
        # In "my mum Sue", the first only says who the second is.
        described = before in word_list("whose") and word.plain in word_list("family") and after == at + 1
        if (
            len(name) > MAX_NAME_LENGTH
            or not name.isprintable()
            or before in ("a", "an", "some")
            or (described and after < len(words) and words[after].is_name and word.end not in sentence.breaks)
        ):
            pass
        elif word.plain in word_list("speaker"):
            yield replace(mention, value=SPEAKER, masks=False)
        elif after > at + 1 or word.capital or (word.is_name and before != "the"):
            yield mention
        elif word.plain in word_list("small-names") and _stands_alone(sentence, word):
            yield replace(mention, masks=False)
        elif word.plain not in word_list("small") and word.written.isalpha() and _stands_alone(sentence, word):
            yield replace(mention, sure=False)
        at = after


def _is_personal(word: _Word) -> bool:
    """A known word with a capital is as likely to be a place or a brand."""
    is_known = word.plain in _table("given-names") or word.plain in word_list("family")
    return word.is_name and (is_known or word.plain in _table("surnames") or not is_word(word.plain))


def _stands_alone(sentence: Sentence, word: _Word) -> bool:
    joining = word_list("between-names")
    opens = word.start in sentence.breaks or sentence.words[word.start - 1] in joining
    return opens and (word.end in sentence.breaks or sentence.words[word.end] in joining)


def _continues(sentence: Sentence, words: list[_Word], first: int, at: int, trust_commas: bool) -> int:
    """How many more words belong to the name that began at `first`."""
    last, word = words[at - 1], words[at]
    if word.start in sentence.breaks or sentence.words[word.start] == APOSTROPHE_S:
        return 0
    if last.plain in word_list("titles") and at == first + 1:
        numbered = last.plain in word_list("numbered-titles") and read_number([word.plain])
        # A title's full stop does not explain a capital.
        is_name = word.is_name or word.written[0].isupper() or word.plain in word_list("small-names")
        fits = word.capital and (last.capital or not last.start) if last.plain == "the" else is_name or numbered
        return int(bool(fits) and not (word.plain in word_list("family") and last.plain in word_list("family")))
    if not (words[first].is_name or words[first].capital or at > first + 1):
        return 0
    particles = next((n for n, one in enumerate(words[at:]) if one.plain not in word_list("particles")), 0)
    if particles and words[at + particles].is_name:
        return particles + 1
    is_initial = len(word.written) == 1 and word.written.isupper() and word.written != "I"
    is_given = word.plain in _table("given-names") or word.plain in word_list("family")
    is_surname = word.plain in _table("surnames") and (word.capital or word.is_name or sentence.text.islower())
    # A recogniser's commas cannot be trusted, so two given names side by side are two people.
    surname = (
        not is_given and word.plain not in word_list("small") and (is_surname or (word.capital and not word.is_name))
    )
    return int(is_initial or surname or (trust_commas and (word.is_name or word.capital) and _is_listed(sentence)))


def _is_listed(sentence: Sentence) -> bool:
    """Whether a comma parts names somewhere, and does not only follow a lead-in."""
    inner = (at for at in sentence.breaks if 0 < at < len(sentence))
    return any(not is_ordinary(sentence.words[at - 1]) and sentence.words[at] not in word_list("small") for at in inner)
