"""Finding what a sentence mentions: numbers, lengths of time, and the values of slots."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from host.language.declarations import slot_values
from host.language.intents import Finder, Mention
from host.language.numbers import read_number
from host.language.sentence import APOSTROPHE_S, Sentence


def spans(sentence: Sentence, longest: int) -> Iterator[tuple[int, int]]:
    for start in range(len(sentence)):
        yield from ((start, end) for end in range(start + 1, min(len(sentence), start + longest) + 1))


def outermost(mentions: Iterable[Mention]) -> list[Mention]:
    """Without those that overlap a surer or longer one, so that "Inside Out" is one name. In the order said."""
    kept: list[Mention] = []
    for mention in sorted(mentions, key=lambda mention: (not mention.sure, mention.start - mention.end)):
        if not any(mention.overlaps(other) for other in kept):
            kept.append(mention)
    return sorted(kept, key=lambda mention: mention.start)


def named(sentence: Sentence, longest: int, mention: Callable[[int, int], Mention | None]) -> list[Mention]:
    """The names that `mention` knows. The end of "Pluto's" is left out where the name can do without it."""
    signs = {
        at
        for at in range(len(sentence))
        if sentence.words[at] in ("minus", "plus") and len(sentence.written(at, at + 1)) == 1
    }
    found = {
        (start, end): one
        for start, end in spans(sentence, longest)
        if not {start, end - 1} & signs and (one := mention(start, end))
    }
    return outermost(
        one
        for (start, end), one in found.items()
        if sentence.words[start] != APOSTROPHE_S
        and not (sentence.words[end - 1] == APOSTROPHE_S and (start, end - 1) in found)
    )


@cache
def _wordings(slot: str) -> dict[tuple[str, ...], Any]:
    from host.language.templates import expansions

    return {words: value for template, value in slot_values(slot).items() for words in expansions(template)}


def declared(slot: str) -> Finder:
    """For a slot whose values are listed in content/intents."""

    def find(sentence: Sentence) -> list[Mention]:
        values = _wordings(slot)
        return outermost(
            Mention(slot, start, end, values[sentence.words[start:end]], masks=False)
            for start, end in spans(sentence, max(map(len, values)))
            if sentence.words[start:end] in values
        )

    return find


def numbers(sentence: Sentence) -> Iterator[Mention]:
    """A number never runs across punctuation."""
    at = 0
    while at < len(sentence):
        words = sentence.words[: sentence.clause_end(at)]
        sign = -1 if words[at] in ("minus", "negative") else 1
        if found := _spoken_number(words, at + (sign < 0)):
            # "One" is as often a pronoun.
            yield Mention("number", at, found[1], sign * found[0], masks=words[at : found[1]] != ("one",))
        at = found[1] if found else at + 1
    yield from declared("number")(sentence)


def _spoken_number(words: Sequence[str], at: int) -> tuple[float, int] | None:
    whole, point, decimals = "".join(words[at : at + 1]).partition(".")
    if point and read_number([whole]):
        return float(f"{whole}.{decimals}"), at + 1
    if not (found := read_number(words, at)):
        return None
    value, end = found
    if "".join(words[end : end + 1]) == "dozen":
        return value * 12, end + 1
    # "One eighty" and "one oh five", as at darts.
    oh = tuple(words[end : end + 1]) == ("oh",)
    rest = read_number(words, end + oh)
    if rest and 0 < value < 10 and (rest[0] < 10 if oh else 10 <= rest[0] < 100):
        value, end = 100 * value + rest[0], rest[1]
    return (value + 0.5, end + 3) if tuple(words[end : end + 3]) == ("and", "a", "half") else (value, end)


def durations(sentence: Sentence) -> list[Mention]:
    """In seconds: "a minute and a half", "two minutes thirty seconds"."""
    amounts = {mention.end: mention for mention in (*declared("share")(sentence), *numbers(sentence))}
    found: list[Mention] = []
    for unit in declared("unit")(sentence):
        if not (amount := amounts.get(unit.start)):
            continue
        half = sentence.words[unit.end : unit.end + 3] == ("and", "a", "half")
        start, seconds = amount.start, (amount.value + half / 2) * unit.value
        if found and sentence.words[found[-1].end : start] in ((), ("and",)):
            start, seconds = found[-1].start, found.pop().value + seconds
        # "A second" and "a minute" are as often a way to ask for patience.
        masks = amount.slot == "number" or amount.value != 1 or half
        found.append(Mention("duration", start, unit.end + 3 * half, seconds, masks=masks))
    return found
