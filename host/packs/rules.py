"""What a well-formed item must also get right to be playable."""

import re
from collections.abc import Iterator, Sequence

from host.errors import UserError
from host.items import Card, Category, Entry, Item, Sheet, Twister
from host.language.spoken_forms import plain_letters
from host.language.text import key_of, words_of
from host.packs import limits
from host.packs.dealing import Dealer
from host.packs.problems import did_you_mean, quoted
from host.packs.reading import Pack
from host.packs.schema import WrittenChallenge
from host.packs.score_sheets import sheet_causes

PLACEHOLDERS = ("player", "left", "right", "sips", "sip", "light_up")
_LISTED = ("answers", "from")
_NARROWING = ("starts_with", "ends_with", "contains", "letters")
_KEYS_BY_KIND = {
    "list": (*_LISTED, *_NARROWING),
    "parts": (*_LISTED, "parts", "follow"),
    "chain": (*_LISTED, *_NARROWING, "link"),
    "sequence": (*_LISTED, "loop", "start"),
    "memory": (*_LISTED, *_NARROWING),
    "open": (),
    "actions": (),
}


def problems_in(pack: Pack, dealer: Dealer) -> list[str]:
    """Every reason why a pack cannot be used, faults of form included."""
    problems = list(pack.problems)
    ids: set[tuple[str, str]] = set()
    for found in pack.found:
        if found.item.id and (found.kind, found.item.id) in ids:
            problems.append(f"{found.place}: duplicate id; an earlier {found.kind} has it too")
        ids.add((found.kind, found.item.id))
        problems += [f"{found.place}: {cause}" for cause in _causes(found.item, found.lost, dealer)]
    return problems


def clashes_between(packs: Sequence[Pack]) -> list[str]:
    """Ids that more than one of the packs uses."""
    owners: dict[tuple[str, str], Pack] = {}
    return [
        f"{found.place}: duplicate id; {owner.path} has it too"
        for pack in packs
        for found in pack.found
        if found.item.id and (owner := owners.setdefault((found.kind, found.item.id), pack)) is not pack
    ]


def repeats(entries: Sequence[Entry]) -> Iterator[tuple[int, int, str]]:
    """Where an entry shares a name with an earlier one: the earlier place, the later place and the name."""
    places: dict[str, int] = {}
    for place, entry in enumerate(entries):
        shared = {places.setdefault(key, place): name for name in reversed(entry.names) if (key := _spelling(name))}
        yield from ((earlier, place, name) for earlier, name in shared.items() if earlier != place)


def _spelling(name: str) -> str:
    """Packs of format 1 may tell Tromso from Tromsø, although matching does not."""
    special = "" if name.isascii() else "".join(letter for letter in name.casefold() if plain_letters(letter) != letter)
    return key_of(name) + special


def _causes(item: Item, lost: frozenset[str], dealer: Dealer) -> Iterator[str]:
    """A rule that rests on a lost key is passed over, since it would only mislead."""
    match item:
        case Category():
            if (count := len(item.ins + item.outs)) < limits.CARDS_IN_A_ROUND and lost.isdisjoint(("in", "out")):
                yield f"too few cards: it has {count}, and a round needs {limits.CARDS_IN_A_ROUND}"
            yield from _category_causes(item)
        case WrittenChallenge(only_a_prompt=True):
            yield from _unsayable([Entry(item.prompt)] if item.prompt else [])
        case WrittenChallenge():
            yield from _unsayable(item.answers)
            if lost.isdisjoint(("kind", *_LISTED, "parts", "follow", "link", "start")):
                yield from list(_challenge_causes(item)) or _dealing_causes(item, dealer)
        case Twister() if item.text and len(words_of(item.text)) < 2:
            yield "text needs at least two words"
        case Card():
            yield from _card_causes(item)
        case Sheet() if not lost:
            yield from sheet_causes(item)


def _unsayable(entries: Sequence[Entry]) -> Iterator[str]:
    for entry in entries:
        yield from (f"{quoted(name)} has no letter or digit to say" for name in entry.names if not words_of(name))
        yield from _unsayable(entry.then)


def _category_causes(category: Category) -> Iterator[str]:
    cards = category.ins + category.outs
    yield from _unsayable(cards)
    for earlier, later, name in repeats(cards):
        cause = "is on both sides, in and out" if earlier < len(category.ins) <= later else "is listed twice"
        first, second = cards[earlier].name, cards[later].name
        through = "" if key_of(first) == key_of(second) else f" (as a name of {quoted(first)} and of {quoted(second)})"
        yield f"the card {quoted(name)} {cause}{through}"


def _challenge_causes(challenge: WrittenChallenge) -> Iterator[str]:
    given = {key for key in ("answers", "parts", "follow", "link", "loop", *_NARROWING) if getattr(challenge, key)}
    given |= {"from"} if challenge.sources else set()
    given |= {"start"} if challenge.start is not None else set()
    for key in sorted(given.difference(_KEYS_BY_KIND[challenge.kind])):
        yield f'{key} does not go with kind = "{challenge.kind}"'
    listed = not given.isdisjoint(_LISTED)
    if challenge.kind == "parts":
        yield from _parts_causes(challenge)
    elif any(answer.then for answer in challenge.answers):
        yield 'then goes only with kind = "parts"'
    if challenge.kind == "list" and not listed:
        yield "it has no answers; give answers or from, or leave out kind to have its prompt judged"
    if challenge.kind in ("chain", "memory") and not listed and not given.isdisjoint(_NARROWING):
        yield "there is no list to narrow; give answers or from"
    if challenge.kind == "chain" and not challenge.link:
        yield 'link is missing; a chain needs "last-letter", "rhyme" or "alphabet"'
    if challenge.kind == "sequence" and listed == ("start" in given):
        yield "a sequence needs either answers in order or a number to start from"
    if challenge.step == 0:
        yield "step cannot be 0"


def _parts_causes(challenge: WrittenChallenge) -> Iterator[str]:
    count = len(challenge.parts)
    if count not in (2, 3):
        yield f"parts should name two or three things to say, not {count}"
    elif challenge.follow:
        if len(challenge.sources) != count or challenge.answers:
            yield f"follow needs from to name {count} lists, one for each part, and no answers"
    elif challenge.sources or not challenge.answers:
        yield 'it needs answers with then lists, or else from with follow = "first-letter"'
    else:
        yield from _uneven(challenge.answers, challenge.parts[1:])


def _uneven(entries: Sequence[Entry], later_parts: tuple[str, ...]) -> Iterator[str]:
    for entry in entries:
        if not later_parts:
            yield from [f"{quoted(entry.name)} has a then list, but is the last part"] if entry.then else []
        elif not entry.then:
            yield f"{quoted(entry.name)} has no answer for the part {quoted(later_parts[0])}"
        else:
            yield from _uneven(entry.then, later_parts[1:])


def _dealing_causes(challenge: WrittenChallenge, dealer: Dealer) -> Iterator[str]:
    try:
        dealt = dealer.deal(challenge)
    except UserError as error:
        yield str(error)
        return
    if (challenge.answers or challenge.sources) and not (dealt.answers or dealt.part_lists):
        rules = " and ".join(key for key in _NARROWING if getattr(challenge, key))
        yield f"no answer is left after narrowing by {rules}"
    elif challenge.kind == "sequence" and len(dealt.answers) < 2:
        yield "a sequence needs at least two answers, and numbers stop at 0"
    elif len(dealt.answers) > limits.ANSWERS:
        yield f"its lists add up to more than the limit of {limits.ANSWERS:,} answers"


def _card_causes(card: Card) -> Iterator[str]:
    for braces in re.finditer(r"\{([^{}]*)\}|[{}]", card.text):
        if braces[1] is None:
            yield f"text has a stray {braces[0]}"
        elif braces[1] not in PLACEHOLDERS:
            hint = did_you_mean(braces[1], PLACEHOLDERS) or f"; the placeholders are {', '.join(PLACEHOLDERS)}"
            yield f"text has the unknown placeholder {quoted(braces[0])}{hint}"
    if card.effect == "drink" and card.amount < 1:
        yield "amount should be at least 1 for a drink"
    if card.effect == "move" and card.amount == 0:
        yield "amount cannot be 0 for a move"
