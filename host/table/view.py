"""An evening as plain data: the public `state` event, and the scene for a terminal or the screen."""

from typing import Any

from host.session.conversation import Conversation
from host.session.game_talk import GameTalk
from host.session.script import wording

_PLOT_POINTS = 200


def state_of(conversation: Conversation) -> dict[str, Any]:
    evening, talk = conversation.evening, conversation.evening.talk
    expects = [] if evening.over else list(dict.fromkeys(conversation.menu.hints))
    if not talk:
        game = evening.lobby.game.game.name if evening.lobby.game else None
        phase = "paused" if evening.paused else "setup"
        return {"game": game, "turn": None, "scores": {}, "winners": [], "phase": phase, "expects": expects}
    return {
        "game": talk.game.name,
        "turn": talk.speaker_name() if talk.on else None,
        "scores": talk.by_name(talk.scores(talk.state)),
        "winners": [talk.state.sides[side][0] for side in talk.state.winners],
        "phase": "over" if not talk.on else "paused" if evening.paused else talk.phase(),
        "expects": expects,
        **talk.fields(),
    }


def scene_of(conversation: Conversation) -> dict[str, Any]:
    question, talk = conversation.evening.stage.question, conversation.evening.talk
    scene: dict[str, Any] = {"question": None}
    if question:
        # No `state` marks the moment when a question lapses, so the scene says when that will be.
        seconds = None if question.lapses_at is None else question.lapses_at - conversation.evening.stage.now
        scene["question"] = {"line": question.line, "answers": question.menu.hints, "seconds": seconds}
    if not talk:
        return {"title": "Tablehost", "heading": "", "sides": {}, **scene}
    return {
        "title": wording(talk.key("title")),
        "unit": talk.unit,
        "sides": talk.by_name([list(names) for names in talk.state.sides]),
        "plot": _plot(talk),
        **scene,
        **talk.scene(),
    }


def _plot(talk: GameTalk[Any]) -> dict[str, list[int]]:
    """Each side's progress, at every point where someone's changed."""
    points: list[tuple[int, ...]] = []
    for position in talk.history.head.backwards():
        point = tuple(talk.progress(position.state))
        point += (0,) * (len(talk.state.sides) - len(point))
        if point not in points[-1:]:
            points.append(point)
        if len(points) == _PLOT_POINTS:
            break
    return talk.by_name([list(values) for values in zip(*reversed(points), strict=True)])
