"""Players' names: taking them down, and knowing them again in any spelling that sounds the same."""

import re
from collections.abc import Sequence

from host.engine.game import Sides
from host.errors import UserError
from host.judging.runs import GLUE, TALK_WORDS
from host.language.numbers import read_number
from host.language.sounds import sound_alike
from host.language.text import is_filler, key_of, words_of

MAX_PLAYERS = 100
MAX_NAME_LENGTH = 40
_TITLES = "aunt auntie uncle big little old young grandma grandpa granny mr mrs ms miss dr team the"
_NOT_NAMES = "host nobody everybody everyone someone somebody anyone anybody one to of in out for with on at but"
_LEAD_IN = re.compile(
    r"^(?:\W*(?:okay|ok|so|well|um|uh|no|it'?s|it is|we'?re|we are|we have|we'?ve got|there'?s|i'?m|just"
    r"|the (?:players|names|teams) are)\b)+\W*|\W+(?:(?:is|are) playing|please)\W*$",
    re.IGNORECASE,
)
_VERSUS = re.compile(r"/|\b(?:against|versus|vs\.?)(?= )", re.IGNORECASE)


def check_sides(sides: Sides) -> None:
    """Raises UserError for names that the host could not work with."""
    people = [name for names in sides for name in names]
    if len(people) > MAX_PLAYERS:
        raise UserError(f"That is {len(people)} players, and the limit is {MAX_PLAYERS}.")
    for at, name in enumerate(people):
        if not key_of(name):
            raise UserError(f"A name needs a letter or a digit, and {name!r} has none.")
        if len(name) > MAX_NAME_LENGTH or not name.isprintable():
            raise UserError(f"The name {name[:60]!r} is not plain text of at most {MAX_NAME_LENGTH} characters.")
        if any(key_of(name) == key_of(other) for other in people[:at]):
            raise UserError(f"The name {name} is given twice. Give each player a different name.")


def find_player(said: str, people: Sequence[str]) -> str | None:
    """The one player of that name."""
    exact = [name for name in people if key_of(name) == key_of(said)]
    found = exact or [name for name in people if said and sound_alike(name, said)]
    return found[0] if len(found) == 1 else None


def as_name(written: str) -> str | None:
    """A new name, unless it is plainly something else."""
    name = written.strip(' .,!?;:"')
    words = words_of(name)
    untitled = [word for word in words if word not in _TITLES.split()] or words
    if not 0 < len(words) <= 3 or len(name) > MAX_NAME_LENGTH or not name.isprintable() or read_number(untitled):
        return None
    if any(word in TALK_WORDS or word in GLUE or word in _NOT_NAMES.split() for word in untitled[:2] if len(word) > 1):
        return None
    return name.title() if name.islower() else name


def read_names(written: str, typed: bool) -> tuple[str, ...] | None:
    """From "Ann, Ben and Cy". A recogniser's commas cannot be trusted, so spoken names are a word each."""
    text = _LEAD_IN.sub("", written)
    chunks = [chunk.split() for chunk in re.split(r"[,;&]|\.(?:\s|$)|\band\b", text, flags=re.IGNORECASE)]
    names: list[str] = []
    for chunk in chunks:
        words = [word for word in chunk if not all(map(is_filler, words_of(word)))]
        for at, word in enumerate(words):
            if at and ((typed and "," in text) or len(word) == 1 or words[at - 1].lower() in _TITLES.split()):
                names[-1] += f" {word}"
            else:
                names.append(word)
    # "Pass the crisps" has neither the commas nor the capitals of a list of names.
    if len(chunks) <= 1 + text.endswith(".") and not text.islower() and any(name.islower() for name in names):
        return None
    checked = tuple(name for name in map(as_name, names) if name)
    return checked if names and len(checked) == len(names) else None


def read_teams(written: str, typed: bool) -> Sides | None:
    """From "Ann and Ben against Cy and Di"."""
    teams = [read_names(part, typed) for part in _VERSUS.split(written)]
    return tuple(team for team in teams if team) if len(teams) > 1 and all(teams) else None
