"""An evening as plain data: the public `state` event, and the scene for a terminal or the screen."""

from collections.abc import Callable, Sequence
from typing import Any, get_args

from host.items import Topic
from host.language.declarations import Hint
from host.session.conversation import Conversation
from host.session.match import Match
from host.session.script import wording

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
    evening, match, question = conversation.evening, conversation.evening.match, conversation.evening.stage.question
    scene: dict[str, Any] = {
        "question": None,
        "moment": conversation.moment,
        "hints": _buttons([] if evening.over else conversation.menu.hints),
        "people": list(evening.people),
        "topics": [wording(f"table.topic-{topic}") for topic in get_args(Topic)],
    }
    if question:
        # No `state` marks the moment when a question lapses, so the scene says when that will be.
        seconds = None if question.lapses_at is None else question.lapses_at - evening.stage.now
        scene["question"] = {"line": question.line, "answers": _buttons(question.menu.hints), "seconds": seconds}
    if not match:
        chosen = evening.lobby.game and wording(f"{evening.lobby.game.name}.title")
        return {"title": chosen or "Tablehost", "heading": "", "sides": {}, "asking": evening.lobby.question, **scene}
    view, timer = match.talk.view(), conversation.evening.gadgets.seconds_left
    return {
        "title": match.title,
        "unit": match.standing.unit,
        "sides": match.by_name([list(names) for names in match.state.sides]),
        "plot": _plot(match, view.progress or (lambda state: match.kind.standing(state).scores)),
        "timer": None if timer is None else round(timer, 2),
        "timer_held": conversation.evening.gadgets.timer_is_held,
        "recap": match.recap,
        **scene,
        **view.scene,
    }


def _buttons(hints: Sequence[str]) -> list[dict[str, Any]]:
    """One that is only an example of what to say, such as some names, has no intent."""
    return [
        {"label": hint, **({"intent": hint.intent, "slots": hint.slots} if isinstance(hint, Hint) else {})}
        for hint in dict.fromkeys(hints)
    ]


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
