"""Hearing that someone joins, leaves or has had their name misheard."""

from collections.abc import Callable, Sequence
from functools import partial

from host.engine.game import Join, Leave, Rename, Sides
from host.language.declarations import hint_for, phrases
from host.language.intents import Intent, Layer
from host.language.mentions import outermost
from host.language.names import SPEAKER
from host.language.text import key_of
from host.session.menu import Action, Menu
from host.session.said import Said
from host.session.script import listed, wording
from host.session.stage import Stage

Change = Callable[[Sequence[Join | Leave | Rename]], object]


def names_in(intent: Intent) -> list[str]:
    """In the order said."""
    found = [mention for mention in intent.slots if mention.slot in ("names", "name")]
    if intent.layer is not Layer.TEMPLATE:
        games = intent.mentions("sheet")
        found = [mention for mention in found if not any(map(mention.overlaps, games))]
        # Any word with a capital might be a name, but not every one in a whole sentence.
        found = [mention for mention in found if mention.masks or mention.slot == "names"] or found[-1:]
    return [name for one in outermost(found) for name in (one.value if one.slot == "names" else (one.value,))]


def teams_in(intent: Intent) -> Sides:
    named = (one for one in intent.slots if one.slot in ("names", "name", "player"))
    return tuple(one.value if one.slot == "names" else (one.value,) for one in named)


def roster_menu(people: Sequence[str], change: Change, costly: bool = True, wary: bool = False) -> Menu:
    """`wary` is for a host that mostly overhears talk: it checks whatever only meaning found."""
    seated = {key_of(name): name for name in people}

    def hear_join(intent: Intent, said: Said) -> Action | None:
        names = list(dict.fromkeys(seated.get(key_of(name), name) for name in names_in(intent) if name != SPEAKER))
        if intent.layer is not Layer.TEMPLATE:
            names = [name for name in names if name not in people]
        meaning = phrases("roster.join", name=listed(names))[0]
        return Action(partial(change, [Join(name) for name in names]), meaning=meaning) if names else None

    def hear_rename(intent: Intent, said: Said) -> Action | None:
        old, new = intent.one("player"), intent.one("name")
        if intent.layer is Layer.MEANING and not any(mention.masks for mention in intent.mentions("name")):
            return None
        if not old or not new or new == old or seated.get(key_of(new), old) != old:
            return None
        return Action(partial(change, [Rename(old, new)]))

    menu = Menu()
    leaving = ("roster.leave", "roster.remove-them")
    menu.add_each(leaving, "player", people, lambda name: change([Leave(name)]), costly=costly)
    menu.handle("roster.rename", hear_rename, costly=wary)
    menu.handle(("roster.join", "roster.add-them"), hear_join, costly=wary)
    return menu


def ask_who_menu(stage: Stage, people: Sequence[str], change: Change) -> Menu:
    """For "can I join" and "I'm leaving", since one microphone cannot tell who spoke."""
    leavers = Menu(hints=[hint_for("roster.it-is", player=name) for name in people])
    leavers.add_each("roster.it-is", "player", people, lambda name: change([Leave(name)]))
    menu = Menu()
    menu.add("roster.i-join", partial(ask_name, stage, "table.who-joins", lambda name: change([Join(name)])))
    menu.add("roster.i-leave", partial(stage.ask, "table.who-leaves", leavers))
    return menu


def ask_name(stage: Stage, line: str, take: Callable[[str], object]) -> None:
    def hear(intent: Intent, said: Said) -> Action | None:
        name = intent.one("name")
        return Action(partial(take, name)) if name else None

    menu = Menu(hints=[wording("table.example-name")])
    menu.handle("roster.my-name", hear)
    stage.ask(line, menu)
