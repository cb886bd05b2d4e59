"""How written forms are said: Henry VIII, Jr., St., $500 and Tromsø. The voice and matching both read them here."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from host.language.numbers import MAX_DIGITS, ORDINAL_ENDING, read_number, read_ordinal, spell, spell_ordinal

# The ways to say what a pattern found. The host's own way is first.
Readings = tuple[str, ...]

# Unicode does not part these into a letter and an accent.
_LETTERS = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ß": "ss", "æ": "ae", "œ": "oe", "þ": "th"}
_PLAIN_LETTERS = str.maketrans(
    _LETTERS
    | {letter.upper(): plain.title() for letter, plain in _LETTERS.items() if letter != "ß"}
    | {"\u1e9e": "SS", "\u0131": "i"}
)

_RULER_NAMES = """abdullah adrian afonso albert alexander alexios alfonso amenhotep antiochus baldwin basil benedict
boniface carl carlos casimir catherine charles christian clement cleopatra constantine cyrus darius david duncan edmund
edward elizabeth eric faisal felipe ferdinand francis frederick frederik friedrich george gregory gustaf gustav haakon
harald harold hassan henri henry innocent isabella ivan james john joseph juan julius justinian kamehameha kenneth leo
leopold louis ludwig malcolm manuel margaret margrethe mary maximilian mehmed mohammed moctezuma montezuma murad
napoleon nebuchadnezzar nicholas olaf olav otto paul pedro peter philip pius ptolemy rainier rama rameses ramesses
ramses richard robert selim seti sixtus stephen suleiman thutmose umberto urban valdemar wilhelm william xerxes"""
_RULERS = frozenset(_RULER_NAMES.split())
_ROYAL_TITLE = re.compile(r"\b(?:King|Queen|Pope|Emperor|Empress|Tsar|Czar|Kaiser|Sultan|Pharaoh|Prince|Shah) $")
# After these a numeral counts, even one of a single letter.
_COUNTED_NAMES = """act auto book bowl chapter civilization class episode fantasy fighter grade level mark part phase
rocky saturn scene stage trek type vatican vol volume war"""
_COUNTED = frozenset(_COUNTED_NAMES.split())
_PRONOUN_GOES_ON = re.compile(
    r"['\u2019](?:m|d|ll|ve)\b"
    r"| (?:am|have|do|can|will|shall|love|like|need|want|think|know|hope|say|see|hear|miss|wish|\w+n['\u2019]t)\b"
)
_ONES = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_TENS = ("", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX")
_NUMERALS = [tens + ones for tens in _TENS for ones in _ONES]

_TITLES = {"jr": "Junior", "sr": "Senior", "mr": "Mister", "mrs": "Missus", "ms": "Miz", "mt": "Mount"}
# Before a name, and after one.
_TWO_WAYS = {"st": ("Saint", "Street"), "dr": ("Doctor", "Drive")}
_STREET_BEFORE = re.compile(r"\b(?:\d+(?:st|nd|rd|th)|Wall|Main|High|Baker|Downing|Oxford|Fleet|Sesame|Elm) $")
_STREET_AFTER = re.compile(r" (?:Station|Market|Bridge|Journal|Band|Blues)\b")
_SHORTENED = {"junior": "Jr", "senior": "Sr", "missus": "Mrs", "street": "St", "drive": "Dr", "fort": "Ft"}

# One, several, and the small change.
_CURRENCIES = {
    "$": ("dollar", "dollars", "cents"),
    "£": ("pound", "pounds", "pence"),
    "€": ("euro", "euros", "cents"),
    "¥": ("yen", "yen", "sen"),
    "₹": ("rupee", "rupees", "paise"),
    "¢": ("cent", "cents", ""),
}
_SCALES = {"k": "thousand", "m": "million", "bn": "billion"}
_SIGN, _AMOUNT = f"[{''.join(_CURRENCIES)}]", r"\d+(?:,\d{3})*(?:\.\d+)?"
_PRICED_THING = re.compile(r" (?:[A-Z]|(?:bill|note|coin|prize|fine|question)s?\b)")


def plain_letters(text: str) -> str:
    return text if text.isascii() else text.translate(_PLAIN_LETTERS)


def spoken(text: str) -> str:
    """As the host says it."""
    return _read(text, 0)


def other_forms(name: str) -> tuple[str, ...]:
    """The other ways that a name may be said, typed or transcribed. Most names have none."""
    return _other_forms(name) if _MAY_HAVE_OTHERS.search(name.lower()) else ()


def opens_with_a_number(words: Sequence[str]) -> bool:
    """Whether lower-case words begin as the end of Henry VIII may, in any form. "I" is too often the speaker."""
    first = "".join(words[1:2] if words and words[0] == "the" else words[:1])
    return first.upper() in _NUMERALS[2:] or bool(read_ordinal(first) or _whole_number(first))


@lru_cache(maxsize=4096)
def _other_forms(name: str) -> tuple[str, ...]:
    forms = [*(_read(name, way).rstrip(".") for way in range(_MOST_READINGS)), *_abridged(name)]
    return tuple(form for form in dict.fromkeys(forms) if form.lower() != name.lower().rstrip("."))


def _read(text: str, way: int) -> str:
    text = plain_letters(text)
    for pattern, readings in _RULES:
        for found in reversed(list(pattern.finditer(text))):
            ways = readings(found) or (found[0],)
            text = text[: found.start()] + ways[way if way < len(ways) else 0] + text[found.end() :]
    return text


def _around(found: re.Match[str]) -> tuple[str, str]:
    return found.string[: found.start()], found.string[found.end() :]


def _numeral(found: re.Match[str]) -> Readings:
    word, numeral, (before, after) = found["word"], found["numeral"], _around(found)
    if numeral.upper() not in _NUMERALS or (numeral.islower() and not word.islower()):
        return ()
    if f"{word} {numeral}".lower() == "malcolm x" or (numeral in "Ii" and _PRONOUN_GOES_ON.match(after)):
        return ()
    number = _NUMERALS.index(numeral.upper())
    if word.lower() in _COUNTED and not (word.islower() and numeral in "Ii" and after):
        return (f"{word} {spell(number)}",)
    if "L" in numeral.upper():
        return ()
    ruler = word.lower() in _RULERS or (word.istitle() and _ROYAL_TITLE.search(before))
    # Otherwise a letter is likelier to be itself, as in Generation X.
    if not ruler and not (len(numeral) > 1 and word[0].isupper() and word.lower() not in ("a", "an", "the")):
        return ()
    counting, ordinals = f"{word} {spell(number)}", [f"{word} the {each}" for each in _ordinals(number)]
    if ruler or found["the"] or _is_a_surname(word, before):
        return (*ordinals, counting, *(each.replace(" the ", " ") for each in ordinals))
    return (counting, *ordinals)


def _is_a_surname(word: str, before: str) -> bool:
    """As in Robert Griffin III."""
    first = "".join(before.split()[-1:])
    return word.istitle() and first.istitle() and first.lower() in _RULERS


def _ordinals(number: int) -> Readings:
    return spell_ordinal(number), spell_ordinal(number, digits=True)


def _abbreviation(found: re.Match[str]) -> Readings:
    short, (before, after) = found["short"].lower(), _around(found)
    if found["short"].islower():
        # There are no capitals to go by.
        follows_a_name, leads_a_name = bool(before), bool(after and not before)
    else:
        follows_a_name = bool(re.search(r"\b[A-Z\d][\w'\u2019]* $", before))
        leads_a_name = after[:1] == " " and after[1:2].isupper()
    # Its full stop may also be the sentence's.
    stop = "." if found["stop"] and not after else ""
    ways: Readings
    if short == "ft":
        length = "foot" if re.search(r"(?<![\d.,])1 ?$", before) else "feet"
        ways = (length, "foot") if re.search(r"\d ?$", before) else ("Fort",) if leads_a_name or not before else ()
    elif short in _TWO_WAYS:
        title, road = _TWO_WAYS[short]
        if follows_a_name and leads_a_name:
            is_a_street = short == "st" and (_STREET_BEFORE.search(before) or _STREET_AFTER.match(after))
            ways = (road, title) if is_a_street else (title, road)
        else:
            ways = (road,) if follows_a_name else (title,)
    else:
        ways = () if short == "ms" and not leads_a_name else (_TITLES[short],)
    return tuple(way + stop for way in ways)


def _money(found: re.Match[str]) -> Readings:
    one, several, change = _CURRENCIES[found["sign"]]
    whole, _, fraction = found["amount"].replace(",", "").partition(".")
    if len(whole) > MAX_DIGITS:
        return (f"{found['amount']} {several}",)
    amount, scale = spell(int(whole)), (found.groupdict().get("scale") or "").strip().lower()
    is_change = len(fraction) == 2 and change and not scale
    if fraction and not is_change:
        amount += " point " + " ".join(spell(int(digit)) for digit in fraction)
    amount = f"{amount} {_SCALES.get(scale, scale)}".strip()
    units = (one, several) if amount == "one" or _PRICED_THING.match(_around(found)[1]) else (several, one)
    if not (is_change and int(fraction)):
        return tuple(f"{amount} {unit}" for unit in units)
    small = spell(int(fraction))
    if not int(whole):
        return (f"{small} {change}",)
    return f"{amount} {units[0]} {small}", f"{amount} {units[0]} and {small} {change}"


def _ordinal(found: re.Match[str]) -> Readings:
    return spell_ordinal(int(found[1])), found[0]


_MOST_READINGS = 5
_SCALE = r"(?P<scale>(?i:k|m|bn| (?:thousand|million|billion|trillion))\b)?"
_RULES: tuple[tuple[re.Pattern[str], Callable[[re.Match[str]], Readings]], ...] = (
    # As in US$5.
    (re.compile(rf"(?<=[A-Z])(?={_SIGN}\d)"), lambda _: (" ",)),
    (re.compile(rf"(?<![^\W_])(?P<sign>{_SIGN}) ?(?P<amount>{_AMOUNT}){_SCALE}"), _money),
    (re.compile(rf"\b(?P<amount>{_AMOUNT}) ?(?P<sign>{_SIGN})(?!\w)"), _money),
    (re.compile(r"\b(?P<short>[JjSs]r|[Mm](?:rs|r|s|t)|[SsFf]t|[Dd]r)\b(?P<stop>\.)?(?<!['\u2019]st)"), _abbreviation),
    (re.compile(r"(?<![\d,.])\b(\d{1,3})(?:st|nd|rd|th)\b"), _ordinal),
    (re.compile(r"\b(?P<word>[^\W\d]+) (?P<the>the )?(?P<numeral>[IVXL]+|[ivx]+)\b(?!-\w|\.\w|&)"), _numeral),
    # One that numbers no name is read by its letters, where espeak-ng would say "roman four".
    (re.compile(r"\b[IVX]{2,}\b"), lambda found: ("-".join(found[0]),)),
    (re.compile(r" & "), lambda _: (" and ",)),
)
_MAY_HAVE_OTHERS = re.compile(
    rf"[&{''.join((*_CURRENCIES, *_LETTERS))}\u0131]|{ORDINAL_ENDING}| \d"
    rf"|\b(?:[ivxl]+|[js]r|mrs?|ms|[smf]t|dr|{'|'.join(_SHORTENED)}|(?:dollar|pound|euro|rupee|cent)s?|yen)\b"
    r"| (?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
)


def _abridged(name: str) -> Iterator[str]:
    """For a name that is written as it is said, the short forms that a recogniser or a typist would put."""
    words = name.split()
    for at, word in enumerate(words if len(words) > 1 else ()):
        before, plain, after = words[:at], word.lower().strip(",:"), words[at + 1 :]
        if plain in _SHORTENED and word.istitle():
            yield " ".join([*before, _SHORTENED[plain], *after])
        if rank := read_ordinal(plain):
            yield " ".join([*before, spell_ordinal(rank, digits=True), *after])
        if with_numeral := _with_numeral(before, plain):
            yield " ".join([with_numeral, *after])
    for sign, units in _CURRENCIES.items():
        if name.lower().endswith(units[:2]) and (amount := _whole_number(" ".join(words[:-1]))):
            yield f"{sign}{amount}"


def _with_numeral(before: list[str], word: str) -> str | None:
    """Only where the numeral would be read back the same way, so Formula One is never Formula I."""
    rank = read_ordinal(word)
    number = rank or _whole_number(word)
    name = " ".join(before[:-1] if rank and "".join(before[-1:]).lower() == "the" else before)
    if not (name and number and number < len(_NUMERALS)) or _whole_number(before[-1]):
        return None
    written, said = f"{name} {_NUMERALS[number]}", f" the {spell_ordinal(number)}" if rank else f" {spell(number)}"
    return written if any(_read(written, way).endswith(said) for way in range(_MOST_READINGS)) else None


def _whole_number(text: str) -> int | None:
    words = text.lower().replace(",", "").replace("-", " ").split()
    found = read_number(words)
    return found[0] if found and found[1] == len(words) else None
