"""Questions that the host asks before it writes a score."""

from collections.abc import Mapping
from functools import partial

from host.games.scores.state import State
from host.items import Points
from host.language.declarations import hint_for, phrases
from host.language.intents import Intent
from host.session.match import Match
from host.session.menu import Act, Action, Menu
from host.session.said import Said


def ask_which_amount(match: Match[State], sides: tuple[int, ...], meant: Mapping[Points, Act]) -> None:
    """Thirteen or thirty."""
    by_digits = {str(number): act for number, act in meant.items()}

    def hear(intent: Intent, said: Said) -> Action | None:
        # "Three zero" is the way to be sure.
        act = by_digits.get("".join(str(part) for part in intent.all("number")))
        return Action(act) if act else None

    menu = Menu(hints=[hint_for("scores.which-amount", number=number) for number in meant])
    ways = [phrases("scores.which-amount", number=number, digits=" ".join(number)) for number in by_digits]
    menu.handle("scores.which-amount", hear, ways)
    menu.add("answers.no", partial(match.stage.say, "table.okay"))
    low, high = sorted(meant)
    match.stage.ask(match.key("which-amount"), menu, low=low, high=high, names=match.labels(sides))
