"""What the recogniser should listen for on a sheet."""

from functools import lru_cache

from host.games.scores.throws import aims_of
from host.items import Sheet
from host.language.declarations import word_list
from host.language.numbers import spell
from host.packs.wordings import ANY, NUMBER, first_wording
from host.session.menu import Choice

_SHORTEST_WORD = 4


@lru_cache(maxsize=16)
def phrases_of(sheet: Sheet) -> tuple[Choice, ...]:
    """Those that are a whole turn by themselves. Where there are no turns, a score comes with a name instead."""
    if sheet.rounds != "turns":
        return ()
    said = [first_wording(aim.term.say[0], aim.number) for aim in aims_of(sheet)]
    plain = (term.say[0] for term in sheet.terms if term.means in ("points", "bust", "rest") and not term.weak)
    said += [first_wording(say) for say in plain if NUMBER not in say and ANY not in say]
    said += [box.name.lower() for box in sheet.boxes if box.points is not None]
    # A bare number is left to free speech, which weighs thirteen against thirty.
    return tuple((_in_words(phrase),) for phrase in dict.fromkeys(said) if not phrase.isdecimal())


@lru_cache(maxsize=16)
def own_words(sheet: Sheet) -> tuple[str, ...]:
    """The game's words, to be put back into a free sentence as names are."""
    said = [first_wording(term.say[0]) for term in sheet.terms if not term.weak] + [box.name for box in sheet.boxes]
    words = (word.lower() for phrase in said for word in phrase.split() if word.isalpha())
    return tuple(
        dict.fromkeys(word for word in words if len(word) >= _SHORTEST_WORD and word not in word_list("small"))
    )


def _in_words(phrase: str) -> str:
    return " ".join(spell(int(word)) if word.isdecimal() else word for word in phrase.split())
