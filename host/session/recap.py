"""Looking back on a game, and on an evening."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from host.engine.history import Position
from host.session.feats import Feat
from host.session.game_talk import GameKind
from host.session.script import counted, listed, wording

_MOST_SENTENCES, _MOST_HONOURS, _MOST_NAMES = 4, 3, 12
# What a feat keeps of its merit each time that its like has been mentioned.
_STALE = 0.4


def recap_of(kind: GameKind, head: Position[Any]) -> list[str]:
    """A few sentences in which everyone is named, the winners first."""
    state, standing = head.state, kind.standing(head.state)
    totals = [
        Feat(side, "table.finished-on", counted(standing.scores[side], standing.unit), 0) for side in state.playing
    ]
    feats = [feat for feat in (*kind.feats(head), *totals) if feat.side in state.playing]
    sentences, used = list[str](), Counter[str]()
    while feats and len(sentences) < _MOST_SENTENCES:
        best = max(feats, key=lambda feat: (feat.side in state.winners, feat.merit * _STALE ** used[feat.key]))
        sharing = [feat.side for feat in feats if (feat.key, feat.amount) == (best.key, best.amount)]
        sharing = [best.side] if best.merit and len(sharing) > 2 else sharing
        used[best.key] += 1
        sentences.append(wording(best.key, names=_named(state, sharing), amount=best.amount))
        feats = [feat for feat in feats if feat.side not in sharing]
    if others := list(dict.fromkeys(feat.side for feat in feats)):
        sentences.append(wording("table.well-played", names=_named(state, others)))
    return sentences


def honours_of(games: Sequence[tuple[GameKind, Position[Any]]]) -> list[str]:
    """From the ends of tonight's games."""
    wins = Counter(name for _, head in games for side in head.state.winners for name in head.state.sides[side])
    most = max(wins.values())
    champions = listed([name for name in wins if wins[name] == most])
    if len(games) == 1:
        # Its recap has had the rest.
        return [wording("table.honours-of-one", names=champions)]
    each = "-each" * (list(wins.values()).count(most) > 1)
    sentences = [wording(f"table.honours{each}", names=champions, wins=counted(most, "win"))]
    feats = [(feat, kind, head) for kind, head in games for feat in kind.feats(head) if feat.merit >= 1]
    mentioned = set[str]()
    for feat, kind, head in sorted(feats, key=lambda found: -found[0].merit):
        names = _named(head.state, [feat.side])
        if names and not mentioned & {names, feat.key} and len(sentences) <= _MOST_HONOURS:
            mentioned |= {names, feat.key}
            title = kind.standing(head.state).title or wording(f"{kind.name}.title")
            told = wording(feat.key, names=names, amount=feat.amount)
            sentences.append(wording("table.in-game", game=title, feat=told))
    return sentences


def _named(state: Any, sides: Sequence[int]) -> str:
    names = [name for side in sides for name in state.sides[side]]
    return (
        listed(names)
        if len(names) <= _MOST_NAMES
        else wording("table.and-others", names=", ".join(names[:_MOST_NAMES]))
    )
