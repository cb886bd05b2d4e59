"""Putting what the host made of a card back into words. Only what is judged is said, so a misreading shows."""

import re
from collections.abc import Iterable
from string import ascii_lowercase

from host.items import Condition
from host.judging.conditions import VOWELS
from host.judging.lexicon import singulars
from host.judging.wordings import printed
from host.packs.printed.phrases import CONSONANTS


def piece(name: str, table: str = "pieces", /, **values: object) -> str:
    return str(printed("readback")[table][name]).format(**values)


def described(subject: str, conditions: Iterable[Condition]) -> str:
    return " ".join([subject, ", ".join(map(_condition, conditions))]).strip()


def one_of(subject: str) -> str:
    """Turn "countries in Africa" into "a country in Africa"."""
    head, *rest = re.split(r"(?= (?:in|of|by|that|to) )", subject.removeprefix("the "), maxsplit=1)
    words = (word[:-2] + "'s" if word.endswith("s'") else (*singulars(word), word)[0] for word in head.split())
    name = " ".join(words).replace(" and ", piece("or")) + "".join(rest)
    return piece("an" if name[0].lower() in VOWELS else "a", name=name)


def letters(values: tuple[str, ...]) -> str:
    if values in (tuple(VOWELS), CONSONANTS):
        return piece("consonant" if values == CONSONANTS else "vowel")
    if len(values) > 3 and "".join(values) in ascii_lowercase:
        return piece("span", first=values[0].upper(), last=values[-1].upper())
    return piece("or").join(value if value.isdecimal() else "-".join(value.upper()) for value in values)


def _condition(rule: Condition) -> str:
    bounds = {rule.least: "exactly", None: "at-least"}.get(rule.most, "between" if rule.least else "at-most")
    return piece(
        rule.test,
        "denied" if rule.denied else "conditions",
        value=piece("or").join(rule.values) if rule.test in ("rhymes-with", "made-from") else letters(rule.values),
        least=rule.least,
        s="s" * (rule.most != 1),
        range=piece(bounds, least=rule.least, most=rule.most),
    )
