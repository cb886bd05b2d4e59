"""Working out a written challenge's answers, so that it stands alone."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, replace
from functools import lru_cache
from pathlib import Path

from host.errors import UserError
from host.items import Challenge, Entry
from host.language.text import key_of, words_of
from host.packs import limits
from host.packs.problems import did_you_mean, quoted
from host.packs.schema import WrittenChallenge
from host.packs.wordlists import list_files, read_list

Entries = tuple[Entry, ...]
_key_of = lru_cache(maxsize=65536)(key_of)


class Dealer:
    """Deals one pack's challenges. `from` names a built-in list, else one of these challenges, else a built-in one."""

    def __init__(
        self, challenges: Mapping[str, WrittenChallenge], content: Path, built_in: Callable[[], "Dealer"] | None = None
    ) -> None:
        self.challenges = challenges
        self._lists = list_files(content)
        self._built_in = built_in
        self._known_answers: dict[str, Entries] = {}
        self._borrowed = 0

    def deal(self, written: WrittenChallenge) -> Challenge:
        """Raises UserError with the cause when the answers cannot be worked out."""
        plain = Challenge(**{field.name: getattr(written, field.name) for field in fields(Challenge)})
        if written.follow:
            return replace(plain, part_lists=tuple(self._source(name, (written.id,)) for name in written.sources))
        return replace(plain, answers=self._answers(written, ()))

    def _answers(self, written: WrittenChallenge, askers: tuple[str, ...]) -> Entries:
        if written.start is not None:
            numbers = (written.start + written.step * count for count in range(written.length))
            return tuple(Entry(str(number)) for number in numbers if number >= 0)
        if not written.sources:
            return _narrowed(written.answers, written)
        if written.id not in self._known_answers:
            lists = [self._source(name, (*askers, written.id)) for name in written.sources]
            self._borrowed += sum(map(len, lists))
            if self._borrowed > limits.BORROWED_ANSWERS:
                raise UserError(
                    f"the pack's from lists add up to over the limit of {limits.BORROWED_ANSWERS:,} answers"
                )
            lists += [written.answers] if written.answers else []
            self._known_answers[written.id] = _narrowed(lists[0] if len(lists) == 1 else _joined(lists), written)
        return self._known_answers[written.id]

    def _source(self, name: str, askers: tuple[str, ...]) -> Entries:
        if name in self._lists:
            return read_list(self._lists[name])
        if name in self.challenges and name not in askers:
            if len(askers) > limits.SOURCE_DEPTH:
                raise UserError(f"from leads through more than the limit of {limits.SOURCE_DEPTH} challenges")
            answers = self._answers(self.challenges[name], askers)
        elif self._built_in and name in (built_in := self._built_in()).challenges:
            answers = built_in.deal(built_in.challenges[name]).answers
        elif name in askers:
            raise UserError(f"from goes round in a circle: {', '.join([*askers, name])}")
        else:
            hint = did_you_mean(name, [*self._lists, *self.challenges.keys() - askers])
            raise UserError(f"from names {quoted(name)}, which is neither a built-in list nor a challenge{hint}")
        if not answers:
            raise UserError(f"from names {quoted(name)}, which has no answers")
        return answers


def _joined(lists: Iterable[Entries]) -> Entries:
    """An answer that is on two lists stays one answer, with the names that both give it."""
    joined: list[Entry] = []
    places: dict[str, int] = {}
    for entries in lists:
        for entry in entries:
            keys = [_key_of(name) for name in entry.names]
            place = next((places[key] for key in keys if key in places), len(joined))
            if place == len(joined):
                joined.append(entry)
            elif new := [name for name, key in zip(entry.names, keys, strict=True) if key not in places]:
                joined[place] = replace(joined[place], also=(*joined[place].also, *new))
            for key in keys:
                places.setdefault(key, place)
    return tuple(joined)


@lru_cache(maxsize=65536)
def letters_of(name: str) -> str:
    """A name as a spelling rule sees it: The Bahamas starts with B."""
    words = words_of(name)
    return "".join(words[1:] if len(words) > 1 and words[0] == "the" else words)


def _narrowed(entries: Entries, rule: WrittenChallenge) -> Entries:
    if not (rule.starts_with or rule.ends_with or rule.contains or rule.letters):
        return entries
    starts, ends, insides = (
        tuple(map(letters_of, options)) or ("",) for options in (rule.starts_with, rule.ends_with, rule.contains)
    )

    def fits(name: str) -> bool:
        letters = letters_of(name)
        return (
            letters.startswith(starts)
            and letters.endswith(ends)
            and rule.letters in (None, len(letters))
            and any(inside in letters for inside in insides)
        )

    kept = []
    for entry in entries:
        if names := [name for name in entry.names if fits(name)]:
            say = entry.say if names[0] == entry.name else ""
            kept.append(replace(entry, name=names[0], also=tuple(names[1:]), say=say))
    return tuple(kept)
