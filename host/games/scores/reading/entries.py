"""Who scored what, in one sentence. A clause counts only if the sheet accounts for all of its words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from host.games.scores.reading.tokens import Cutter, Token
from host.items import Sheet
from host.language.declarations import word_list
from host.language.sentence import Sentence

_NAMES = ("player", "everyone", "others")
_VALUES = ("number", "term", "box")
_PLACES = ("row", "par")
_MOST_WORDS = 60
_TIME_OF_DAY = re.compile(r"\d:\d\d\b")
# A score among more strange words than this is a story.
_MOST_UNKNOWN, _LONGEST_ASIDE = 3, 4
# "Table for two" is no play at Scrabble.
_LEAST_FOR_A_WORD = 7


@dataclass
class Entry:
    names: list[Token] = field(default_factory=list)
    values: list[Token] = field(default_factory=list)
    # The kinds of the small words among them.
    marks: set[str] = field(default_factory=set)


@dataclass(frozen=True)
class Line:
    entries: list[Entry]
    # Rounds and pars.
    places: list[Token]
    # "correction" or "apology", if it opens with one.
    opening: str
    # It has words that the sheet does not know, which may change what it means.
    doubtful: bool
    # Those who are named only in a remark.
    bystanders: tuple[str, ...]


def read_line(sheet: Sheet, people: Sequence[str], sentence: Sentence) -> Line | None:
    """None for talk."""
    if not 0 < len(sentence) <= _MOST_WORDS or _TIME_OF_DAY.search(sentence.text):
        return None
    clauses = list(_clauses(Cutter(sheet, people, sentence).tokens(), sentence))
    clauses = [_with_standings_read(clause) for clause in clauses]
    clauses, worded = _without_the_word_played(clauses, sentence) if sheet.any_word else (clauses, False)
    kept, asides, strange = list[list[Token]](), list[Token](), 0
    for clause in clauses:
        unknown = _count(clause, "unknown")
        if _is_talk(clause, sentence):
            asides += [replace(token, kind="talk") if token.kind != "player" else token for token in clause]
        elif unknown and (not _count(clause, *_VALUES) or unknown > _MOST_UNKNOWN):
            asides += clause
        else:
            kept.append(clause)
            strange += unknown + _hedges(clause, clauses[0])
    entries = _joined([entry for clause in kept for entry in _entries(clause)])
    tokens = [token for clause in kept for token in clause]
    doubtful = _doubt(entries, asides, strange)
    if doubtful is None:
        return None
    doubtful |= not all(token.sure for token in tokens)
    values = [token for token in tokens if token.kind in _VALUES]
    if worded and all(one.kind == "number" and one.value == 1 for one in values):
        # No word scores one: "pick one up and put one down".
        return None
    if worded and word_list("playing-a-word").isdisjoint(sentence.words):
        doubtful |= all(one.kind == "number" and (one.value < _LEAST_FOR_A_WORD or "is" in one.after) for one in values)
    opening = {token.kind for token in _before_any(tokens, (*_NAMES, *_VALUES))}
    if sentence.words[0] == "no" and any(map(str.isalpha, sentence.gap(0))):
        # "Oh no" corrects nothing.
        opening.discard("correction")
    doubtful |= "urging" in opening
    return Line(
        entries,
        [token for token in tokens if token.kind in _PLACES],
        next((kind for kind in ("correction", "apology") if kind in opening), ""),
        doubtful,
        tuple(token.value for token in asides if token.kind == "player"),
    )


def _doubt(entries: list[Entry], asides: list[Token], strange: int) -> bool | None:
    """Whether the words that were not understood call for a question. None if they make it all talk."""
    scored = [entry for entry in entries if entry.values]
    named = any(entry.names for entry in scored)
    termed = any(token.kind != "number" for entry in scored for token in entry.values)
    remarks, talk = _count(asides, "unknown"), _count(asides, "talk")
    if not scored:
        return None if talk or remarks > _MOST_UNKNOWN else bool(remarks)
    if named:
        # A list of names and numbers is a score, whatever odd word comes with it.
        strange -= min(strange, sum(bool(entry.names) for entry in scored) - 1)
        left_out = any(not entry.values and "filler" not in entry.marks for entry in entries)
        return bool(left_out or strange or talk or _count(asides, *_VALUES) or remarks > _LONGEST_ASIDE)
    nothing = all(token.kind == "number" and token.value <= 1 for entry in scored for token in entry.values)
    if (
        talk
        or (nothing and strange + remarks)
        or strange + remarks > (_MOST_UNKNOWN if termed else 2)
        or (strange > 1 and not termed)
    ):
        return None
    return bool(strange or remarks > termed)


def _hedges(clause: list[Token], opening: list[Token]) -> int:
    """For example, "a four, not a five" is plain only in a correction."""
    return 0 if _count(opening, "correction", "apology") else _count(clause, "hedge")


def _count(tokens: Sequence[Token], *kinds: str) -> int:
    return sum(token.kind in kinds for token in tokens)


def _before_any(tokens: Sequence[Token], kinds: Sequence[str]) -> Sequence[Token]:
    return tokens[: next((at for at, token in enumerate(tokens) if token.kind in kinds), len(tokens))]


def _clauses(tokens: list[Token], sentence: Sentence) -> Iterator[list[Token]]:
    """Each name and value is told which small words led up to it."""
    clause, small = list[Token](), set[str]()
    for at, token in enumerate(tokens):
        after_a_reason = sentence.words[token.start] == "so" and _count(clause, "unknown")
        # A recogniser writes no comma before "and she's out".
        goes_on = token.kind == "and" and "".join(sentence.words[token.end : token.end + 1]) in word_list("pronouns")
        # "A bonus point to Ann for that question".
        gives_a_reason = (
            token.kind == "for" and _is_an_award(clause) and _count(tokens[at:], *_NAMES, *_VALUES, "row") == 0
        )
        if clause and (token.start in sentence.breaks or after_a_reason or goes_on or gives_a_reason):
            yield clause
            clause, small = [], small & {"correction", "apology"}
        if token.kind in (*_NAMES, *_VALUES):
            token, small = replace(token, after=frozenset(small)), set()
        else:
            small.add(token.kind)
        clause.append(token)
    yield clause


def _is_an_award(clause: list[Token]) -> bool:
    """Points that are given or docked, as opposed to had: "two off Ann", "a point to Ben"."""
    given = any(token.kind in _NAMES and token.after & {"for", "loses"} for token in clause)
    return (given or bool(_count(clause, "everyone"))) and bool(_count(clause, *_VALUES))


def _with_standings_read(clause: list[Token]) -> list[Token]:
    """For example, "Ann is on six" only repeats a total, unless it is "for that hand"."""
    if not _count(clause, "row"):
        return clause
    return [replace(one, kind="number", value=one.number) if one.kind == "standing" else one for one in clause]


def _is_talk(clause: list[Token], sentence: Sentence) -> bool:
    # "Two slices".
    counts_something_else = any(one.kind == "number" and other.kind == "unknown" for one, other in pairwise(clause))
    # "The bonus is thirty-five".
    subject = sentence.words[clause[0].start : next((one.start for one in clause if one.kind == "is"), 0)]
    opens_with_points = clause[0].kind == "number" or clause[0].number is not None
    explains = "the" in subject and not opens_with_points and not _count(clause, *_NAMES, "par")
    return bool(_count(clause, "talk") or sentence.is_question(clause[-1].end) or counts_something_else or explains)


def _without_the_word_played(clauses: list[list[Token]], sentence: Sentence) -> tuple[list[list[Token]], bool]:
    """Any one word may go with a score: "zebra for thirty-two", "zebra, thirty-two", "nine with rue"."""
    tokens = [token for clause in clauses for token in clause]
    played = {token for at, token in enumerate(tokens) if _is_played(tokens[:at], token, tokens[at + 1 :], sentence)}
    if len(played) > _count(tokens, *_VALUES):
        return clauses, False
    kept = [[replace(one, kind="filler") if one in played else one for one in clause] for clause in clauses]
    return kept, bool(played)


def _is_played(earlier: list[Token], word: Token, later: list[Token], sentence: Sentence) -> bool:
    # Whatever else it may mean, as in "played dock for twenty".
    is_framed = (
        word.start > 0 and sentence.words[word.start - 1] in word_list("playing-a-word") and word.end == word.start + 1
    )
    if is_framed and [token.kind for token in later[:2]] == ["for", "number"]:
        return True
    if word.kind != "unknown" or (word.start not in sentence.breaks and earlier[-1].kind == "unknown"):
        return False
    between = _before_any(later, _VALUES)
    if len(between) == len(later) or _count(between, "unknown", "talk"):
        follows_a_score = _count(
            [one for one in earlier[:-1] if one.kind != "filler"][-1:], "number"
        ) and sentence.words[word.start - 1] in ("for", "with")
        return bool(follows_a_score) and word.end in sentence.breaks
    last = between[-1] if between else word
    if word.end in sentence.breaks or last.end in sentence.breaks or last.kind in ("is", "makes", "hedge"):
        return True
    if sentence.words[last.start] in ("for", "scores"):
        return True
    # "Ben owes twenty" and "Keith plays off eighteen" have a verb and a subject instead.
    after_a_name = bool(earlier) and earlier[-1].kind == "player"
    is_a_verb = after_a_name and sentence.words[word.start].endswith(("s", "ed"))
    return not is_a_verb and _count(between, "filler") == len(between) and (after_a_name or len(between) != 1)


def _entries(clause: list[Token]) -> Iterator[Entry]:
    """Names go with the values after them, unless the clause opens with a value or says "for"."""
    marks = {token.kind for token in clause} - {*_NAMES, *_VALUES}
    parts = [token for token in clause if token.kind in (*_NAMES, *_VALUES)]
    runs = [list(run) for _, run in groupby(parts, key=lambda token: token.kind in _NAMES)]
    if len(runs) <= 2:
        yield _entry(parts, marks)
        return
    while runs:
        first, second = runs.pop(0), runs.pop(0) if runs else []
        # "Ann twenty and five for Ben".
        if first[0].kind in _NAMES and second[1:] and runs and "for" in runs[0][0].after:
            runs.insert(0, [second.pop()])
        own = {kind for token in (*first, *second) for kind in token.after}
        yield _entry([*first, *second], own | (marks & {"was"}))


def _entry(parts: list[Token], marks: set[str]) -> Entry:
    return Entry([one for one in parts if one.kind in _NAMES], [one for one in parts if one.kind in _VALUES], marks)


def _joined(parts: list[Entry]) -> list[Entry]:
    """Across punctuation: "Ann, treble twenty, five, one", "sixty, Ann", "Ann, Ben and Cy get one"."""
    entries: list[Entry] = []
    for part in parts:
        if entries and _is_a_false_start(entries[-1], part):
            entries.pop()
        last = entries[-1] if entries else None
        if not last or not _belongs(part, last):
            entries += [part] if part.names or part.values else []
            continue
        last.names += part.names
        last.values += part.values
        last.marks |= part.marks
    return entries


def _is_a_false_start(last: Entry, part: Entry) -> bool:
    """Names that are then said again with their scores: "Ann and Ben, um, Ann has four and Ben one"."""
    named = {token.value for token in last.names if token.kind == "player"}
    return not last.values and bool(part.values) and any(token.value in named for token in part.names)


def _belongs(part: Entry, last: Entry) -> bool:
    if not part.names or not last.names:
        return True
    if not last.values:
        return not part.values or part.names[0].start < part.values[0].start
    # "Everyone gets one, except Ben", and "four each for Ann, Ben and Cy".
    goes_on = last.values[0].start < last.names[0].start and ("each" in last.marks or "and" in part.marks)
    return not part.values and ("except" in part.marks or goes_on)
