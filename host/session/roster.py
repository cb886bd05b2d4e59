"""Hearing that someone joins, leaves or has had their name misheard."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from host.engine.game import Join, Leave, Rename
from host.language.names import as_name, find_player, read_names
from host.language.text import key_of
from host.session.menu import Action, Menu, Said
from host.session.script import phrases
from host.session.stage import Stage

_NAME = r"(?P<name>[^,.!?]+?)"
_IS = r"(?: is|'s)"
_US = r"(?: (?:us|in|too|now|the game))*"
_JOINS = (
    rf"{_NAME}(?:{_IS} joining| joins| has joined| (?:wants|would like) to (?:join|play)|{_IS} playing too){_US}",
    rf"(?:deal|count) {_NAME} in",
    rf"add (?:a )?(?:new )?player,? (?:called )?{_NAME}",
    rf"(?:we have a |we've got a |there's a )?new player[,:]? (?:called )?{_NAME}",
    rf"(?:i'm|this is) {_NAME}[,.]? (?:can i (?:join|play)|and i'm joining)\??",
    rf"add {_NAME} to the game",
)
_LEAVES = (
    rf"{_NAME}(?:{_IS} (?:leaving|dropping out|out of the game)| leaves| has left| quits| drops out| has to go){_US}",
    rf"{_NAME} (?:left(?: the game)?|(?:has|needs) to leave|needs to go|has gone home)",
    rf"(?:remove|drop) {_NAME}(?: from the game)?",
)
_RENAMES = (
    r"(?:change|rename) (?P<old>.+?)(?:'s name)? (?:to|as) (?P<new>.+)",
    r"(?P<old>.+?)(?:'s name is| is called| should be called) (?P<new>.+)",
    r"(?:no,? )?(?:(?:it's|it is|i'm|my name is|i said) )(?P<new>.+?),? not (?P<old>.+)",
    r"(?:no,? )?(?:it's )?not (?P<old>[^,]+), (?:it's )?(?P<new>.+)",
)


def roster_menu(people: Sequence[str], change: Callable[[Join | Leave | Rename], object]) -> Menu:
    def parse(said: Said) -> Action | None:
        move = _read(said, people)
        return Action(partial(change, move)) if move else None

    return Menu(parsers=[parse], steering=[phrases("table.leaves", name=name) for name in people])


def ask_who_menu(stage: Stage, people: Sequence[str], change: Callable[[Join | Leave], object]) -> Menu:
    """For "can I join" and "I'm leaving", since one microphone cannot tell who spoke."""

    def hear_newcomer(said: Said) -> Action | None:
        names = read_names(said.written, said.heard.typed) or ()
        return Action(partial(change, Join(names[0]))) if len(names) == 1 else None

    leavers = Menu()
    for name in people:
        leavers.add(phrases("table.it-is", name=name), partial(change, Leave(name)))
    menu = Menu()
    menu.add(phrases("table.i-join"), partial(stage.ask, "table.who-joins", Menu(parsers=[hear_newcomer]), lapses=True))
    menu.add(phrases("table.i-leave"), partial(stage.ask, "table.who-leaves", leavers, lapses=True))
    return menu


def _read(said: Said, people: Sequence[str]) -> Join | Leave | Rename | None:
    text = re.sub(r"^(?:(?:okay|ok|so|um|uh|oh|and)\W+)+|\W+please\W*$", "", said.written, flags=re.IGNORECASE)
    text = text.replace("\u2019", "'").strip(" .!")

    def matches(patterns: Sequence[str]) -> list[re.Match[str]]:
        return [found for pattern in patterns if (found := re.fullmatch(pattern, text, re.IGNORECASE))]

    for found in matches(_LEAVES):
        if name := find_player(found["name"], people):
            return Leave(name)
    for found in matches(_RENAMES):
        old, new = find_player(found["old"], people), as_name(found["new"])
        if old and new and all(key_of(new) != key_of(other) for other in people if other != old) and new != old:
            return Rename(old, new)
    # "Add salt" is no name, and only its capital letter or "host" says that "add Di" is one.
    added = [found for found in matches([rf"add {_NAME}"]) if said.addressed or found["name"][0].isupper()]
    for found in matches(_JOINS) + added:
        if name := as_name(found["name"]):
            return Join(next((other for other in people if key_of(other) == key_of(name)), name))
    return None
