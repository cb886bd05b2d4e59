"""Finding what a sentence about scores mentions: a team by part of its name, a row of the sheet, a sum."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from host.games.scores.state import EXTRAS, LEFTOVERS
from host.items import Sheet
from host.language.declarations import word_list
from host.language.intents import Mention
from host.language.mentions import declared, numbers, outermost, spans
from host.language.names import is_ordinary, players
from host.language.numbers import ordinal_at, read_number
from host.language.sentence import Sentence, read_sentence
from host.language.text import key_of, words_of

# Rows that depend on how far the game has got.
LAST, THIS, NEXT = "last", "this", "next"
_LONGEST_PART = 8
_LONGEST_BOX = 6


def parts_of_names(people: Sequence[str], sentence: Sentence) -> list[Mention]:
    """Any part that only one name has: "the Bears" for The Quizzly Bears, or "Trev" for Trevor."""
    names = {name: tuple(map(_stem, read_sentence(name).words)) for name in people}
    counts = Counter(word for words in names.values() for word in set(words))
    said = tuple(map(_stem, sentence.words))
    found = []
    for name, words in names.items():
        runs = {words[start:end] for start in range(len(words)) for end in range(start + 1, len(words) + 1)}
        for start, end in spans(sentence, min(len(words), _LONGEST_PART)) if words[1:] else ():
            if said[start:end] in runs and any(
                counts[said[at]] == 1 and _is_distinctive(sentence.words[at]) for at in range(start, end)
            ):
                found.append(Mention("player", start, end, name))
    for at, word in enumerate(sentence.words):
        longer = [name for name, words in names.items() if words[0].startswith(word) and len(words) == 1]
        if len(longer) == 1 and 2 < len(word) < len(longer[0]) and _is_distinctive(word) and not is_ordinary(word):
            found.append(Mention("player", at, at + 1, longer[0]))
    return outermost(found)


def _stem(word: str) -> str:
    return word.removesuffix("s") or word


def _is_distinctive(word: str) -> bool:
    common = word_list("small") | word_list("titles") | word_list("points")
    return (len(word) > 2 or not is_ordinary(word)) and len(word) > 1 and word not in common and not read_number([word])


def sides_named(people: Sequence[str], sentence: Sentence) -> list[Mention]:
    return [*players(people, sentence), *parts_of_names(people, sentence)]


def rows(sheet: Sheet | None, sentence: Sentence) -> list[Mention]:
    """For example, "round three", "the third hole", "last hand", or a box. Rounds count from 0."""
    words, found = sentence.words, list[Mention]()
    own = words_of(sheet.round) if sheet else ()
    units = {one.start for one in declared("round")(sentence)} | {at for at, word in enumerate(words) if (word,) == own}
    # Where the rounds are a fixed few, they are known by number alone: "number three", "the third".
    numbered = bool(sheet and sheet.length)
    units |= {at for at, word in enumerate(words) if numbered and word == "number" and at - 1 not in units}
    relative = {one.end: one for one in declared("which-round")(sentence)}
    for at in range(len(words)):
        clause = words[: sentence.clause_end(at)]
        if at in units and at in relative:
            found.append(Mention("row", relative[at].start, at + 1, relative[at].value))
        elif at in units and (number := read_number(clause, at + 1 + (clause[at + 1 : at + 2] == ("number",)))):
            found += [Mention("row", at, number[1], number[0] - 1)] if number[0] else []
        elif ordinal := ordinal_at(clause, at):
            if ordinal[1] in units:
                found.append(Mention("row", at, ordinal[1] + 1, ordinal[0] - 1))
            elif at and words[at - 1] == "the" and numbered:
                found.append(Mention("row", at - 1, ordinal[1], ordinal[0] - 1))
            elif numbered and at in sentence.breaks and "par" in words[ordinal[1] : ordinal[1] + 3]:
                found.append(Mention("row", at, ordinal[1], ordinal[0] - 1))
    if sheet and sheet.boxes:
        boxes = {key_of(box.name): row for row, box in enumerate(sheet.boxes)}
        found = [one for one in found if one.value in (LAST, THIS)] + [
            Mention("row", start, end, boxes[key])
            for start, end in spans(sentence, _LONGEST_BOX)
            if (key := key_of(sentence.plain(start, end))) in boxes
        ]
    return found


def margins(sentence: Sentence) -> list[Mention]:
    named = {"extras": EXTRAS, "leftovers": LEFTOVERS}
    return [replace(one, slot="row", value=named[one.value]) for one in declared("margin")(sentence)]


def sums(sentence: Sentence) -> Iterator[Mention]:
    """For example, "twenty-four plus fifty" as one number."""
    total: Mention | None = None
    for number in sorted(numbers(sentence), key=lambda one: one.start):
        if total and sentence.words[total.end : number.start] == ("plus",):
            total = Mention("number", total.start, number.end, total.value + number.value)
            yield total
        else:
            total = number


def halves(sentence: Sentence) -> list[Mention]:
    """Half a point by itself. "Seven and a half" is a number already."""
    whole = list(numbers(sentence))
    found = declared("half")(sentence)
    return [replace(one, slot="number") for one in found if not any(map(one.overlaps, whole))]


def has_a_dash(sentence: Sentence, number: Mention) -> bool:
    """As in "Di - 7", where it may be a minus sign or only a dash."""
    return number.start > 0 and number.value > 0 and sentence.gap(number.start).strip() in ("-", "\u2013", "\u2212")
