"""Picking a sheet by naming its game."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from host.games.scores.state import Rules, State
from host.items import Sheet
from host.language.declarations import phrases, word_list
from host.language.intents import Intent, Mention
from host.language.mentions import declared, spans
from host.language.sentence import Sentence
from host.language.text import key_of
from host.session.menu import Action, Menu
from host.session.said import LOBBY, Said
from host.session.stage import Stage

_ROUNDS = declared("rounds")
_LONGEST_NAME = 5
_LONGEST_UNKNOWN_NAME = 3


def rules_of(sheet: Sheet) -> Rules:
    return Rules(sheet.lowest_wins or sheet.target == 0, sheet.target, sheet, sheet.start, sheet.length)


def sheet_menu(stage: Stage, state: object, choose: Callable[[Rules], object]) -> Menu:
    """`state` is that of any game under way."""
    sheets = stage.library.sheets.values()
    current = state.rules if isinstance(state, State) and not state.winners else None

    def hear(intent: Intent, said: Said) -> Action | None:
        if not (mention := next(iter(intent.mentions("sheet")), None)):
            return None
        rules = _as_agreed(rules_of(mention.value), intent, _key(said.sentence, mention.start, mention.end))
        # A game's name alone is a choice only as an answer, or to the host.
        bare = intent.name == "scores.sheet-name" and not (said.scope == LOBBY or said.addressed)
        same = current and current.sheet == rules.sheet and rules == rules_of(mention.value)
        if bare or (intent.name == "scores.sheet-name" and current and current.sheet == rules.sheet):
            return None
        return Action(partial(stage.say, "table.okay")) if same else Action(partial(choose, rules))

    menu = Menu(finders=[partial(_sheets_named, sheets), _ROUNDS])
    steering = [phrases("scores.sheet", sheet=sheet.title) + (sheet.title,) * (state is None) for sheet in sheets]
    offered = state is None or (current is not None and not current.sheet)
    menu.handle(("scores.sheet", "scores.sheet-name"), hear, steering if offered else (), literal=True)
    if state is None:
        plain = Rules(stage.settings.scores.lowest_wins, stage.settings.scores.target or None)
        menu.parsers.append(partial(hear_unknown_game, stage, partial(choose, plain)))
    return menu


def hear_unknown_game(stage: Stage, then: Callable[[], object], said: Said) -> Action | None:
    sentence = said.sentence
    openings = [one.end for one in declared("playing")(sentence) if one.start == 0]
    name = sentence.words[openings[0] :] if openings else ()
    if not 0 < len(name) <= _LONGEST_UNKNOWN_NAME or {name[0], name[-1]} & word_list("small"):
        return None

    def keep_plain_score() -> None:
        stage.say("scores.no-sheet")
        then()

    return Action(keep_plain_score)


def _sheets_named(sheets: Iterable[Sheet], sentence: Sentence) -> list[Mention]:
    known = {key_of(name): sheet for sheet in sheets for name in (sheet.id, sheet.title, *sheet.also)}
    found = []
    for start, end in spans(sentence, _LONGEST_NAME):
        if sheet := known.get(_key(sentence, start, end)):
            found.append(Mention("sheet", start, end, sheet, masks=False))
    return found


def _key(sentence: Sentence, start: int, end: int) -> str:
    """People say 501 as "five oh one"."""
    return key_of(" ".join("0" if word == "oh" else word for word in sentence.words[start:end]))


def _as_agreed(rules: Rules, intent: Intent, name: str) -> Rules:
    """With the number in "301", "hearts to fifty" or "nine holes of golf"."""
    number = intent.one("number") or (int(name) if name.isdecimal() else None)
    if not isinstance(number, int) or number <= 0:
        return rules
    if rules.target == 0:
        return replace(rules, start=number)
    return replace(rules, length=number) if intent.all("rounds") else replace(rules, target=number)
