"""From an intent about points to the changes that it asks for."""

from dataclasses import dataclass, replace
from itertools import pairwise

from host.games.scores.ledger import tidy
from host.games.scores.possible import is_countable
from host.games.scores.reading.mentions import has_a_dash
from host.games.scores.state import Change, State
from host.language.declarations import word_list
from host.language.intents import Intent, Layer, Mention
from host.language.mentions import declared
from host.language.names import is_ordinary
from host.language.numbers import read_number, spell
from host.language.sentence import Sentence
from host.language.sounds import sound_alike

GAINS = ("scores.gain", "scores.got", "scores.had", "scores.gain-all")
LOSSES = ("scores.lose", "scores.lost")
SETS = ("scores.set", "scores.has")
PASSES = ("scores.pay", "scores.take-from")
EVERYONE = declared("everyone")
_EVERYDAY = ("scores.got", "scores.lost")


@dataclass(frozen=True)
class Points:
    changes: tuple[Change, ...]
    # Worded like other talk, so it needs checking.
    doubtful: bool = False
    # False for a fraction other than a half.
    countable: bool = True
    # Written as "Di - 7", which may or may not be a loss.
    dashed: bool = False


def read_points(intent: Intent, sentence: Sentence, table: State) -> Points | None:
    if intent.name in PASSES:
        return _passed(intent, table)
    if intent.name not in (*GAINS, *LOSSES, *SETS):
        return None
    # Taking one player's points and dropping another's would be worse than asking.
    partly = {"player", "number"} <= {mention.slot for mention in intent.unused if mention.masks}
    if (partly or intent.layer is Layer.MEANING) and (paired := _paired(intent, sentence)):
        intent, partly = paired, False
    if (intent.all("everyone") or intent.name == "scores.gain-all") and any(
        mention.slot == "player" for mention in intent.unused
    ):
        # Another clause may leave someone out.
        return None
    # "Twenty for Raj, hang on, thirty."
    partly |= intent.layer is Layer.CLAUSE and any(_is_said_alone(one, sentence) for one in intent.unused)
    changes: list[Change] = []
    dashed = False
    for one in (intent, *intent.then):
        amount, sides = _amount(one, sentence), _sides(one, table, changes)
        if amount is None or not sides:
            return None
        dash = one.name in GAINS and any(has_a_dash(sentence, number) for number in one.mentions("number"))
        dashed |= dash
        changes.append(Change(sides, tidy(-abs(amount) if one.name in LOSSES or dash else amount), one.name in SETS))
    if intent.layer is Layer.MEANING and (_is_hearsay(sentence, changes) or _may_be_to_a_player(intent, sentence)):
        return None
    if (
        len(changes) == 2
        and set(changes[1].sides) < set(changes[0].sides)
        and changes[1] == Change(changes[1].sides, 0)
    ):
        # "One each, but nothing for Raj" leaves him out.
        changes = [replace(changes[0], sides=tuple(side for side in changes[0].sides if side not in changes[1].sides))]
    if intent.name == "scores.had" and not intent.then:
        return None
    if intent.name == "scores.has" and all(_is_a_remark(change, table) for change in changes):
        return None
    small = len(changes) == 1 and 0 < abs(changes[0].points) <= 2 and not _names_points(sentence)
    doubtful = intent.name == "scores.has" or (intent.name in _EVERYDAY and small) or partly
    return Points(tuple(changes), doubtful, all(is_countable(change.points) for change in changes), dashed)


def _passed(intent: Intent, table: State) -> Points | None:
    first, second = (table.side_of(one.value) for one in sorted(intent.mentions("player"), key=lambda one: one.start))
    giver, taker = (first, second) if intent.name == "scores.pay" else (second, first)
    amount = intent.one("number") if intent.all("number") else 1
    if giver == taker or amount is None or amount <= 0:
        return None
    return Points((Change((giver,), tidy(-amount)), Change((taker,), tidy(amount))), countable=is_countable(amount))


def _is_said_alone(mention: Mention, sentence: Sentence) -> bool:
    return mention.slot == "number" and mention.masks and mention.end in sentence.breaks


def _names_points(sentence: Sentence) -> bool:
    return not word_list("points").isdisjoint(sentence.words)


def before_a_reason(sentence: Sentence) -> str | None:
    """The part that gives the points in "Ben got six points for speeding", which may as well be a story."""
    for at, (word, after) in enumerate(pairwise(sentence.words)):
        if word in word_list("points") and after == "for" and word_list("getting").intersection(sentence.words[:at]):
            return sentence.written(0, at + 1)
    return None


def with_last_word_as_a_number(sentence: Sentence) -> str | None:
    """A recogniser may write "Ben loses too". With only a name before it, as in "Ann won", the word is meant."""
    if len(sentence) < 3 or read_number(sentence.words[-1:]):
        return None
    alike = (number for number in range(1, 10) if sound_alike(sentence.words[-1], spell(number)))
    return next((f"{sentence.written(0, len(sentence) - 1)} {number}" for number in alike), None)


def _may_be_to_a_player(intent: Intent, sentence: Sentence) -> bool:
    """As in "Take two from the top, Ben"."""
    return not intent.sure and any({one.start, one.end} <= sentence.breaks for one in intent.mentions("player"))


def _is_hearsay(sentence: Sentence, changes: list[Change]) -> bool:
    """What someone said, or what someone got of something else."""
    pairs = list(pairwise(sentence.words))
    reported = any(word in word_list("reporting") and before != "it" for before, word in pairs)
    few = all(0 < change.points <= 2 for change in changes)
    elsewhere = any(word in ("on", "in") and whose in word_list("whose") for word, whose in pairs)
    got = not word_list("getting").isdisjoint(sentence.words) and not _names_points(sentence)
    return reported or (got and (few or elsewhere))


def _paired(intent: Intent, sentence: Sentence) -> Intent | None:
    """A round's points, where names and numbers go in pairs whatever the words between them."""
    mentions = (one for part in (intent, *intent.then) for one in (*part.slots, *part.unused))
    found = [
        one for one in mentions if one.slot == "player" or (one.slot == "number" and _may_be_points(one, sentence))
    ]
    found.sort(key=lambda one: one.start)
    pairs = list(zip(found[::2], found[1::2], strict=False))
    alternate = len(found) % 2 == 0 and all(one.slot != other.slot for one, other in pairs)
    if len(pairs) < 2 or not alternate or intent.name not in GAINS or _speaks_of_losing(sentence):
        return None
    first, *others = (Intent(GAINS[0], pair) for pair in pairs)
    return replace(first, then=tuple(others))


def _speaks_of_losing(sentence: Sentence) -> bool:
    pairs = pairwise(("", *sentence.words))
    return any(word in word_list("losing") and before not in word_list("noting") for before, word in pairs)


def amended(changes: tuple[Change, ...], intent: Intent, sentence: Sentence, table: State) -> tuple[Change, ...] | None:
    """The changes of one breath, with the one that a correction names put right."""
    if intent.name == "scores.amend-player" and not set(intent.all("number")) <= {abs(changes[-1].points)}:
        return None
    amount = _amount(intent, sentence) if intent.all("number") else None
    player = intent.one("player")
    side = table.side_of(player) if player else None
    at = next((at for at, change in enumerate(changes) if change.sides == (side,)), len(changes) - 1)
    change = changes[at]
    if intent.name != "scores.amend-amount":
        if side is None:
            return None
        change = replace(change, sides=(side,))
    elif side is not None and side not in change.sides:
        return None
    if intent.name != "scores.amend-player":
        if amount is None or not is_countable(amount):
            return None
        # A loss stays a loss unless they say otherwise.
        stays_lost = change.points < 0 and not change.sets and "plus" not in sentence.words
        change = replace(change, points=-abs(amount) if stays_lost else amount)
    return (*changes[:at], change, *changes[at + 1 :])


def _amount(intent: Intent, sentence: Sentence) -> float | None:
    numbers = intent.mentions("number")
    if intent.layer is Layer.MEANING:
        numbers = [number for number in numbers if _may_be_points(number, sentence)]
        named = [number for number in numbers if sentence.plain(number.end, number.end + 1) in word_list("points")]
        numbers = named or [number for number in numbers if number.masks] or numbers
    if not numbers:
        return 1 if "point" in sentence.words else None
    return numbers[0].value if len({number.value for number in numbers}) == 1 else None


def _may_be_points(number: Mention, sentence: Sentence) -> bool:
    """Not "two slices", nor "that one"."""
    is_pronoun = (
        not number.masks and number.start > 0 and sentence.words[number.start - 1] in word_list("before-a-pronoun")
    )
    after = sentence.words[number.end : sentence.clause_end(number.end - 1)]
    if after[:1] in (("more",), ("extra",)) and after[1:] and after[1] not in word_list("after-points"):
        return False
    return not is_pronoun and (
        number.end in sentence.breaks
        or sentence.words[number.end] in word_list("after-points")
        or not is_ordinary(sentence.words[number.end])
    )


def _sides(intent: Intent, table: State, earlier: list[Change]) -> tuple[int, ...]:
    players = (one for one in intent.mentions("player") if one.masks or intent.layer is not Layer.MEANING)
    named = [table.side_of(one.value) for one in players]
    everyone = intent.one("everyone") or ("all" if intent.name == "scores.gain-all" else None)
    if not everyone:
        return tuple(dict.fromkeys(named))
    if everyone == "else":
        named = [side for change in earlier for side in change.sides] or list(table.playing)
    return tuple(side for side in table.playing if side not in named)


def _is_a_remark(change: Change, table: State) -> bool:
    """One that only repeats a total asks for nothing."""
    return all(table.totals[side] == change.points for side in change.sides)
