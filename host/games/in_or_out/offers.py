"""A choice of three categories."""

from collections.abc import Callable, Sequence
from functools import partial

from host.items import Category
from host.language.declarations import Hint, phrases, word_list
from host.language.intents import Intent
from host.language.mentions import declared
from host.language.text import plurals, words_of
from host.session.menu import Action, Menu
from host.session.said import Said

_OFFERED = 3
_OPTIONS = declared("option")
# Beyond the words of a title, a longer sentence is the table making up its mind.
_MOST_OTHER_WORDS = 6


def varied(categories: Sequence[Category]) -> list[Category]:
    """The first few, on different topics where there are enough."""
    firsts = {category.topics[:1]: category for category in reversed(categories)}
    return sorted(categories, key=lambda category: firsts[category.topics[:1]] is not category)[:_OFFERED]


def offer_menu(
    categories: Sequence[Category], take: Callable[[Category], object], decline: Callable[[], object]
) -> Menu:
    def hear_place(intent: Intent, said: Said) -> Action | None:
        place = intent.one("option") or intent.one("number")
        return Action(partial(take, categories[int(place) - 1])) if place in range(1, len(categories) + 1) else None

    def hear_title(said: Said) -> Action | None:
        named = _named(categories, words_of(said.sentence.text))
        refuses = word_list("refusing").intersection(said.sentence.words) - set(words_of(named.title if named else ""))
        return Action(partial(take, named), answers=True) if named and not refuses else None

    hints: list[str] = [Hint(one.title, "in-or-out.option", {"number": at}) for at, one in enumerate(categories, 1)]
    menu = Menu(hints=hints, finders=[_OPTIONS], parsers=[hear_title])
    places = zip(categories, ("first", "second", "third"), strict=False)
    menu.handle(
        "in-or-out.option", hear_place, [(one.title, *phrases("in-or-out.option", option=at)) for one, at in places]
    )
    menu.add(("answers.never-mind", "answers.no", "answers.carry-on"), decline)
    return menu


def _named(categories: Sequence[Category], words: Sequence[str]) -> Category | None:
    """The one whose title has more of these words than any other."""
    telling = [word for word in words if word not in word_list("small") | word_list("grammar")]

    def shared(category: Category) -> int:
        title = set(words_of(category.title))
        return sum(not title.isdisjoint((word, *plurals(word))) for word in telling)

    best, *others = sorted(categories, key=shared, reverse=True)
    is_clear = shared(best) > max(map(shared, others), default=0)
    return best if is_clear and len(words) <= len(words_of(best.title)) + _MOST_OTHER_WORDS else None
