"""Working out a written challenge's answers, so that it stands alone."""

from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from pathlib import Path

from host.errors import UserError
from host.items import Challenge, Condition, Entry, Item
from host.judging.conditions import letters_of, narrowed
from host.packs import limits
from host.packs.printed.cards import built_from, open_style
from host.packs.problems import did_you_mean, quoted
from host.packs.schema import WrittenChallenge
from host.packs.wordlists import joined, list_files, read_list

Entries = tuple[Entry, ...]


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
        if written.only_a_prompt:
            return built_from(written.prompt, **{field.name: getattr(written, field.name) for field in fields(Item)})
        plain = Challenge(**{field.name: getattr(written, field.name) for field in fields(Challenge)})
        if written.follow:
            return replace(plain, part_lists=tuple(self._source(name, (written.id,)) for name in written.sources))
        if written.kind == "open":
            return replace(plain, unlisted=open_style(written.prompt))
        return replace(plain, answers=self._answers(written, ()), conditions=_conditions(written))

    def _answers(self, written: WrittenChallenge, askers: tuple[str, ...]) -> Entries:
        if written.only_a_prompt:
            return built_from(written.prompt).answers
        if written.start is not None:
            numbers = (written.start + written.step * count for count in range(written.length))
            return tuple(Entry(str(number)) for number in numbers if number >= 0)
        if not written.sources:
            return narrowed(written.answers, _conditions(written))
        if written.id not in self._known_answers:
            lists = [self._source(name, (*askers, written.id)) for name in written.sources]
            self._borrowed += sum(map(len, lists))
            if self._borrowed > limits.BORROWED_ANSWERS:
                raise UserError(
                    f"the pack's from lists add up to over the limit of {limits.BORROWED_ANSWERS:,} answers"
                )
            lists += [written.answers] if written.answers else []
            whole = lists[0] if len(lists) == 1 else joined(lists)
            self._known_answers[written.id] = narrowed(whole, _conditions(written))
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


def _conditions(written: WrittenChallenge) -> tuple[Condition, ...]:
    spelling = {"starts": written.starts_with, "ends": written.ends_with, "contains": written.contains}
    found = [Condition(test, tuple(map(letters_of, values))) for test, values in spelling.items() if values]
    return (*found, Condition("letters", (), written.letters, written.letters)) if written.letters else tuple(found)
