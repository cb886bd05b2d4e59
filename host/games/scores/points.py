"""Reading how people talk about points. The whole utterance must be about points, or it changes nothing."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

from host.games.scores.rules import Change, State
from host.language.names import find_player
from host.language.text import spoken_words, with_digits

_LONGEST = 60
_LONGEST_NAME = 3
_EVERYONE = "(?:everyone|everybody|all of us|we all)"
_SIGNED = r"(?:(?P<sign>minus|negative|plus) )?(?P<number>\d+)"
_AMOUNT = rf"(?:(?:another|an extra|a bonus) )?{_SIGNED}(?: more| extra| bonus)?(?P<unit> points?)?(?: more)?"
_EACH = r"(?: each| apiece| both)?"
_GAINS = "gets?|scores?|scored|gains?|gained|earns?|earned|adds?|is up|goes up(?: by)?|go up(?: by)?|up"
_LOSES = "loses?|drops|goes down(?: by)?|go down(?: by)?|is down|down|forfeits?"
_GIVE = "(?:add|give|award|score|mark|put)(?: down)?"
_TAKE = "(?:take|subtract|deduct|remove|knock)(?: away| off)?"
_TOTAL = "(?: score| total)?"
# Everyday verbs, which are about points only if the word is said.
_GAINS_POINTS = "take|took|picks? up|picked up|wins?|won|makes?|made|collects?|receives?|bags?|grabs?|is awarded"


@dataclass(frozen=True)
class _Form:
    pattern: str
    sign: int = 1
    sets: bool = False
    needs_unit: bool = False
    # "Ben got one" may as well be about a biscuit.
    everyday: bool = False
    # "Ann has ten points" may be an instruction or a remark.
    remark: bool = False


_FORMS = (
    _Form(rf"{{who}}{_EACH}(?: will| should| just)? (?:{_GAINS}) {_AMOUNT}{_EACH}"),
    _Form(rf"{{who}}{_EACH}(?: will| should| just)? (?:{_LOSES}) {_AMOUNT}{_EACH}", sign=-1),
    _Form(rf"{{who}}{_EACH}(?: just)? (?:got|takes) {_AMOUNT}{_EACH}", everyday=True),
    _Form(rf"{{who}}{_EACH}(?: just)? (?:lost|dropped) {_AMOUNT}{_EACH}", sign=-1, everyday=True),
    _Form(rf"{{who}}{_EACH} (?:{_GAINS_POINTS}) {_AMOUNT}{_EACH}", needs_unit=True),
    _Form(rf"{{who}} {_AMOUNT}{_EACH}"),
    _Form(rf"{_AMOUNT} {{who}}", needs_unit=True),
    _Form(rf"{_AMOUNT} (?P<who>each|all round)", needs_unit=True),
    _Form(rf"{{who}} (?:has|is on|is at) {_AMOUNT}", sets=True, needs_unit=True, remark=True),
    _Form(rf"(?:thats |{_GIVE} )?{_AMOUNT}{_EACH}(?: goes| go)? (?:to|for) (?:each of )?{{who}}{_TOTAL}{_EACH}"),
    _Form(rf"(?:give|award|score|mark) {{who}}{_EACH} {_AMOUNT}{_EACH}"),
    _Form(rf"(?:put|mark) {{who}} down for {_AMOUNT}", everyday=True),
    _Form(rf"(?:{_TAKE} )?{_AMOUNT}{_EACH} (?:away from|off of|off for|from|off) {{who}}{_TOTAL}", sign=-1),
    _Form(rf"(?:dock|deduct|penali[sz]e) {{who}} {_AMOUNT}{_EACH}", sign=-1),
    _Form(rf"(?:set|reset|change|correct) {{who}}{_TOTAL}(?: back)? (?:to|at) {_AMOUNT}", sets=True),
    _Form(rf"(?:put {{who}}(?: back)? (?:on|at)) {_AMOUNT}", sets=True),
    _Form(
        rf"{{who}} (?:starts? (?:on|at|with|from)|should (?:be on|have)|is now on|now has) {_AMOUNT}",
        sets=True,
        everyday=True,
    ),
    _Form(rf"{{who}} (?:score|total) (?:is|should be)(?: now)? {_AMOUNT}", sets=True),
)
_NUMBERS_IN_OTHER_WORDS = (
    (r"\ba (?:single )?(?=point\b)|^(?=point (?:to|for) )", "one "),
    (r"\b(?:no(?= points\b)|nil|nought)\b|(?:(?<=gets )|(?<=scores ))nothing\b", "zero"),
    (r"\ba dozen\b", "twelve"),
)
_JOINING = frozenset(["and", "then", "also", "but", "while"])
_LEAD_IN = re.compile(
    r"^(?:(?:okay|so|right|alright|and|now|well|please|(?:can|could) you|this round"
    r"|that round) )+|(?: (?:please|thanks|this round|this time|that round|that time))+$"
)
CORRECTION = (
    r"(?:(?:no|sorry|wait|actually|oops) )+(?:(?:i mean|i meant|i said"
    r"|make it|make that|it was|that was|its) )?|(?:i meant|i said|make that) "
)


@dataclass(frozen=True)
class Points:
    changes: tuple[Change, ...]
    # Worded like other talk, so it needs checking.
    doubtful: bool = False


def numbered(text: str) -> str:
    """Plain words with numbers as digits. A number never runs across a comma, and a minus sign is a word."""
    text = re.sub(r"(?<![\w-])[-\u2212\u2013](?=\d)", " minus ", text).replace("+", " plus ")
    for pattern, number in _NUMBERS_IN_OTHER_WORDS:
        text = re.sub(pattern, number, text, flags=re.IGNORECASE)
    clauses = (" ".join(with_digits(spoken_words(clause))) for clause in re.split(r"[;!?]|,(?!\d{3})|\.(?!\d)", text))
    # "One eighty", as at darts.
    return " ".join(re.sub(r"\b([1-9]) ([1-9]\d)\b", r"\1\2", clause) for clause in clauses if clause)


def corrected(change: Change, words: str) -> Change | None:
    """The change with the amount that these words give. A loss stays a loss unless they say otherwise."""
    found = re.fullmatch(rf"{_SIGNED}(?: points?)?", words)
    if not found:
        return None
    negative = found["sign"] != "plus" if found["sign"] else change.points < 0 and not change.sets
    return replace(change, points=int(found["number"]) * (-1 if negative else 1))


def read_points(text: str, table: State) -> Points | None:
    words = _LEAD_IN.sub("", numbered(text))
    if not re.search(r"\d", words) or len(words.split()) > _LONGEST:
        return None
    if points := _Reader(words, table).read():
        return points
    # With a reason, as in "five points for the longest road", it may as well be a joke.
    reason = re.fullmatch(r"(.* points?(?: to \w+)?) for \D+", words)
    if reason and (points := _Reader(reason[1], table).read()):
        return replace(points, doubtful=True)
    first, *rest = re.split(rf" (?:{CORRECTION})", words, maxsplit=1)
    points = _Reader(first, table).read() if rest else None
    if points and (change := corrected(points.changes[-1], rest[0])):
        return replace(points, changes=(*points.changes[:-1], change))
    return _Reader(rest[0], table).read() if points else None


def side_named(words: str, table: State) -> int | None:
    """Also as a possessive, or as "Ann's team"."""
    for name in (words, re.sub(r"^team |s? team$|s$", "", words)):
        if player := find_player(name, table.people):
            return table.side_of(player)
    return None


class _Reader:
    """Tries each way to cut the words into clauses, since "Mark" and "Will" may be names or verbs."""

    def __init__(self, words: str, table: State) -> None:
        self._words = words.split()
        self._table = table
        self._names: dict[str, int] = {}
        for start in range(len(self._words)):
            for end in range(start + 1, min(start + _LONGEST_NAME, len(self._words)) + 1):
                said = " ".join(self._words[start:end])
                # "Ann's twelve" is her age, so a possessive needs its noun.
                owns = self._words[end : end + 1] in (["score"], ["total"]) or "team" in said.split()
                if (owns or find_player(said, table.people)) and (side := side_named(said, table)) is not None:
                    self._names[said] = side
        self._name = "|".join(sorted(map(re.escape, self._names), key=len, reverse=True)) or "(?!)"
        group = rf"(?:{self._name})(?:(?: and)? (?:{self._name}))*"
        self._who = rf"(?P<who>{_EVERYONE}(?: else| (?:but|except|except for|apart from) {group})?|(?:both )?{group})"

    def read(self) -> Points | None:
        if not self._names and not re.search(f"{_EVERYONE}|each|all round", " ".join(self._words)):
            return None
        forms = [(form, re.compile(form.pattern.replace("{who}", self._who))) for form in _FORMS]
        clauses = self._clause_finder(forms)(0)
        if not clauses:
            return None
        changes: list[Change] = []
        for form, found in clauses:
            points = int(found["number"]) * (-1 if form.sign < 0 or found["sign"] in ("minus", "negative") else 1)
            changes.append(Change(self._sides(found["who"], changes), points, form.sets))
        form, found = clauses[0]
        if form.remark and all(self._table_says(change) for change in changes):
            return None
        small = not found["unit"] and 0 < int(found["number"]) <= 2
        doubtful = form.remark or (len(clauses) == 1 and form.everyday and small)
        return Points(tuple(changes), doubtful) if all(change.sides for change in changes) else None

    def _table_says(self, change: Change) -> bool:
        """A remark that only repeats a total, or that "Ann has a point", asks for nothing."""
        return change.points == 1 or all(self._table.totals[side] == change.points for side in change.sides)

    def _clause_finder(self, forms: list[tuple[_Form, re.Pattern[str]]]) -> Callable[[int], "_Clauses | None"]:
        @cache
        def clauses_from(start: int) -> _Clauses | None:
            if start == len(self._words):
                return ()
            if start and self._words[start] in _JOINING and (skipped := clauses_from(start + 1)):
                return skipped
            for end in range(start + 2, len(self._words) + 1):
                words = " ".join(self._words[start:end])
                for form, pattern in forms:
                    found = pattern.fullmatch(words)
                    if found and (found["unit"] or not form.needs_unit) and (rest := clauses_from(end)) is not None:
                        return ((form, found), *rest)
            return None

        return clauses_from

    def _sides(self, who: str, earlier: list[Change]) -> tuple[int, ...]:
        named = [self._names[name] for name in re.findall(rf"\b(?:{self._name})\b", who)]
        if not re.match(f"{_EVERYONE}|each$|all round$", who):
            return tuple(dict.fromkeys(named))
        if who.endswith(" else"):
            named = [side for change in earlier for side in change.sides] or list(self._table.playing)
        return tuple(side for side in self._table.playing if side not in named)


_Clauses = tuple[tuple[_Form, re.Match[str]], ...]
