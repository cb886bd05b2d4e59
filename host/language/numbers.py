"""Numbers as people say them, both ways."""

from collections.abc import Sequence

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_UNITS = _SMALL.split()
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_VALUES = {word: value for value, word in enumerate(_UNITS)} | {word: 20 + 10 * i for i, word in enumerate(_TENS)}
_SCALES = ((1_000_000, "million"), (1000, "thousand"), (100, "hundred"))
MAX_DIGITS = 9


def spell(number: int) -> str:
    if number < 0:
        return f"minus {spell(-number)}"
    for size, name in _SCALES:
        if number >= size:
            many, rest = divmod(number, size)
            tail = "" if not rest else f" and {spell(rest)}" if rest < 100 else f" {spell(rest)}"
            return f"{spell(many)} {name}{tail}"
    if number < 20:
        return _UNITS[number]
    return _TENS[number // 10 - 2] + (f"-{_UNITS[number % 10]}" if number % 10 else "")


def read_number(words: Sequence[str], at: int = 0) -> tuple[int, int] | None:
    """The longest number that begins at a word, and the index after it."""
    return _read_scaled(words, at, 0)


def _read_scaled(words: Sequence[str], at: int, level: int) -> tuple[int, int] | None:
    if level == len(_SCALES):
        return _read_small(words, at)
    size, name = _SCALES[level]
    found = _read_scaled(words, at, level + 1)
    many, end = found or (1, at + (_word(words, at) == "a"))
    if _word(words, end) != name:
        return found
    rest = _read_scaled(words, end + 1 + (_word(words, end + 1) == "and"), level + 1)
    if rest and 0 < rest[0] < size and _word(words, rest[1]) != name:
        return many * size + rest[0], rest[1]
    return many * size, end + 1


def _read_small(words: Sequence[str], at: int) -> tuple[int, int] | None:
    word = _word(words, at)
    if word.isdecimal() and len(word) <= MAX_DIGITS:
        return int(word), at + 1
    if word not in _VALUES:
        return None
    unit = _VALUES.get(_word(words, at + 1), 0)
    return (_VALUES[word] + unit, at + 2) if word in _TENS and 0 < unit < 10 else (_VALUES[word], at + 1)


def _word(words: Sequence[str], at: int) -> str:
    return words[at] if at < len(words) else ""


def easily_confused(number: int) -> int | None:
    """Thirty for thirteen, and thirteen for thirty."""
    if 13 <= number <= 19:
        return (number - 10) * 10
    return number // 10 + 10 if number in range(30, 100, 10) else None
