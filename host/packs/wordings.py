"""A score sheet's templates, as the wordings that they allow.

The syntax is hassil's, but hassil can take for ever over a stranger's template. Here a template is measured before
it is spelled out, and a wording is then only looked up.
"""

import math
import re
from collections.abc import Callable, Collection, Iterable
from itertools import chain, product
from typing import TypeVar

from host.language.sentence import read_sentence
from host.language.text import with_digits

NUMBER, ANY = "{number}", "{any}"
# Words, with numbers as digits and slots in braces.
Wording = tuple[str, ...]
# Alternatives, each of which is a run of parts.
Template = list[list["Wording | Template"]]
T = TypeVar("T")
_Joining = Callable[[Iterable[int]], int]

_TOKEN = re.compile(r"\{[^{}]*\}|[^(){}\[\]|]+|.")
_CLOSES = {"(": ")", "[": "]"}
_DEEPEST = 8


def parse(text: str, slots: Collection[str] = (NUMBER, ANY)) -> Template:
    """Raises ValueError with the cause."""
    if re.search(r"\w[(\[]|[)\]]\w", text):
        raise ValueError("has a bracket inside a word; write whole words, as in (heart|hearts)")
    groups: list[tuple[str, Template]] = [("", [[]])]
    for token in _TOKEN.findall(text):
        closer, group = groups[-1]
        if token in _CLOSES:
            groups.append((_CLOSES[token], [[]]))
            group[-1].append(groups[-1][1])
            if len(groups) > _DEEPEST:
                raise ValueError(f"has brackets more than {_DEEPEST - 1} deep")
        elif token == closer:
            group += [[]] if token == "]" else []
            groups.pop()
        elif token == "|":
            group.append([])
        elif token in ")]{}":
            raise ValueError(f"has a stray {token}")
        elif token.startswith("{") and token not in slots:
            raise ValueError(f"has the unknown slot {token}; it may have {' and '.join(slots) or 'none'}")
        else:
            group[-1].append((token,) if token in slots else with_digits(read_sentence(token).words))
    if groups[1:]:
        raise ValueError(f"lacks a closing {groups[-1][0]}")
    return groups[0][1]


def count(template: Template) -> int:
    return _measured(template, lambda words: 1, math.prod, sum)


def fewest(template: Template, measure: Callable[[Wording], int]) -> int:
    """Over all its wordings."""
    return _measured(template, measure, sum, min)


def most(template: Template, measure: Callable[[Wording], int]) -> int:
    return _measured(template, measure, sum, max)


def _measured(template: Template, leaf: Callable[[Wording], int], run: _Joining, any_of: _Joining) -> int:
    return _fold(template, leaf, run, any_of)


def wordings(template: Template) -> list[Wording]:
    """The first takes the first of every choice, and every optional part."""
    return _fold(
        template,
        lambda words: [words],
        lambda parts: [tuple(chain(*choice)) for choice in product(*parts)],
        lambda choices: list(chain(*choices)),
    )


def first_wording(text: str, number: int = 0) -> str:
    """How the host says a term."""
    return " ".join(str(number) if word in (NUMBER, ANY) else word for word in wordings(parse(text))[0])


def _fold(
    template: Template,
    leaf: Callable[[Wording], T],
    run: Callable[[Iterable[T]], T],
    any_of: Callable[[Iterable[T]], T],
) -> T:
    return any_of(
        run(leaf(part) if isinstance(part, tuple) else _fold(part, leaf, run, any_of) for part in parts)
        for parts in template
    )
