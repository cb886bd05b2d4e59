"""Hearing the table's own printed card, and taking it back."""

import re
from functools import partial

from host.games.spit_it_out.learned import subject_of, with_lessons
from host.games.spit_it_out.rules import Deal, State
from host.items import Challenge
from host.judging.lexicon import kinds
from host.language.understanding import TALK, masked
from host.packs.library import Library
from host.packs.printed.cards import OWN_CARD, built_from
from host.packs.printed.pairs import tree
from host.packs.printed.telling import (
    carries_on,
    involves_the_body,
    is_announced,
    is_for_naming,
    is_plainly_a_card,
    is_worth_asking_about,
    may_be_a_card,
)
from host.session.match import Match
from host.session.menu import Action, Menu
from host.session.said import Said
from host.session.script import wording
from host.session.stage import Stage

# A reader may draw breath between a card's parts.
_WAIT_SECONDS = 0.8
_LIKELY_A_REQUEST = 0.75
# In words. Few requests begin like an action card, and those are short: "sit this one out".
_LONGEST_REQUEST, _LONGEST_LIKE_AN_ACTION = 11, 5


def taught(stage: Stage, challenge: Challenge) -> Deal:
    return Deal(with_lessons(challenge, stage.memory.lessons("answer", subject_of(challenge))))


def warm_up(library: Library) -> None:
    """Read the grammar and the tables before a card is read, so that the table does not wait for them after it."""
    example = wording("spit-it-out.example-card")
    library.read_aloud(example)
    may_be_a_card(built_from(example))
    kinds()
    tree("city")


def own_cards_menu(match: Match[State]) -> Menu:
    def take_back() -> None:
        match.say("not-the-card")
        match.play(Deal(None))

    menu = Menu(parsers=[partial(_hear_card, match)])
    if match.state.challenge:
        menu.add("spit-it-out.not-the-card", take_back)
    return menu


def _hear_card(match: Match[State], said: Said) -> Action | None:
    text = said.sentence.text
    sure = _card_in(match, text) if said.sentence.words else None
    if not sure and (match.state.challenge or not is_worth_asking_about(text)):
        return None
    card = sure or match.stage.library.read_aloud(text)
    if _is_loosely_worded(card) and (_names_a_player(said) or _is_a_request(said, card)):
        return None

    def take() -> None:
        match.play(taught(match.stage, card))

    ask = partial(match.stage.confirm, match.key("is-that-the-card"), take, match.go_on, text=card.prompt)
    return Action(take if sure else ask, checks_itself=True, wait_seconds=_WAIT_SECONDS)


def _card_in(match: Match[State], text: str) -> Challenge | None:
    """Once a card is taken, only the rest of it, or what is plainly another, replaces it."""
    taken, library = match.state.challenge, match.stage.library
    if taken and carries_on(taken, text):
        return library.read_aloud(f"{taken.prompt} {text}")
    card = library.read_aloud(text)
    built = card if card.id == OWN_CARD else built_from(text)
    is_card = is_plainly_a_card(built) if taken else card.id != OWN_CARD or may_be_a_card(built)
    return card if is_card else None


def _is_loosely_worded(card: Challenge) -> bool:
    return card.id == OWN_CARD and not is_announced(card) and (card.checks != "all" or card.kind == "memory")


def _names_a_player(said: Said) -> bool:
    """Names such as Mark and Rose are words too, so they count only with a capital, or as the first word."""
    names = map(re.escape, said.people)
    return any(re.search(rf"\b{name}\b|^(?i:{name})\b", said.sentence.text) for name in names)


def _is_a_request(said: Said, card: Challenge) -> bool:
    """Whether it is more likely a request to the host, such as "give me the scores", than a card."""
    if card.kind == "actions" and (len(said.sentence) > _LONGEST_LIKE_AN_ACTION or involves_the_body(card)):
        return False
    if len(said.sentence) > _LONGEST_REQUEST or is_for_naming(card):
        return False
    chances = said.meaning.weigh(masked(said.sentence), said.scope) if said.meaning else {}
    return any(chance >= _LIKELY_A_REQUEST for intent, chance in chances.items() if intent != TALK)
