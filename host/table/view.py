"""An evening as plain data: the public `state` event, and the scene for a terminal or the screen."""

from collections.abc import Callable, Sequence
from typing import Any

from host.session.conversation import Conversation
from host.session.match import Match

_PLOT_POINTS = 200


def state_of(conversation: Conversation) -> dict[str, Any]:
    evening, match = conversation.evening, conversation.evening.match
    expects = [] if evening.over else list(dict.fromkeys(conversation.menu.hints))
    if not match:
        game = evening.lobby.game.name if evening.lobby.game else None
        phase = "paused" if evening.paused else "setup"
        return {"game": game, "turn": None, "scores": {}, "winners": [], "phase": phase, "expects": expects}
    view = match.talk.view()
    return {
        "game": match.kind.name,
        "turn": view.speaker if match.on else None,
        "scores": match.by_name(match.standing.scores),
        "winners": [match.state.sides[side][0] for side in match.state.winners],
        "phase": "over" if not match.on else "paused" if evening.paused else view.phase,
        "expects": expects,
        **view.fields,
    }


def scene_of(conversation: Conversation) -> dict[str, Any]:
    question, match = conversation.evening.stage.question, conversation.evening.match
    scene: dict[str, Any] = {"question": None}
    if question:
        # No `state` marks the moment when a question lapses, so the scene says when that will be.
        seconds = None if question.lapses_at is None else question.lapses_at - conversation.evening.stage.now
        scene["question"] = {"line": question.line, "answers": question.menu.hints, "seconds": seconds}
    if not match:
        return {"title": "Tablehost", "heading": "", "sides": {}, **scene}
    view, timer = match.talk.view(), conversation.evening.gadgets.seconds_left
    return {
        "title": match.title,
        "unit": match.standing.unit,
        "sides": match.by_name([list(names) for names in match.state.sides]),
        "plot": _plot(match, view.progress or (lambda state: match.kind.standing(state).scores)),
        "timer": None if timer is None else round(timer, 2),
        "timer_held": conversation.evening.gadgets.timer_is_held,
        **scene,
        **view.scene,
    }


def _plot(match: Match[Any], progress: Callable[[Any], Sequence[float]]) -> dict[str, list[float]]:
    """Each side's progress, at every point where someone's changed."""
    points: list[tuple[float, ...]] = []
    for position in match.history.head.backwards():
        point = tuple(progress(position.state))
        point += (0,) * (len(match.state.sides) - len(point))
        if point not in points[-1:]:
            points.append(point)
        if len(points) == _PLOT_POINTS:
            break
    return match.by_name([list(values) for values in zip(*reversed(points), strict=True)])
