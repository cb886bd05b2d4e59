"""Two dice, as people call them: "eight", "five and a three", "double four", "six and two, that's eight"."""

from host.language.intents import Intent, Layer, Mention
from host.language.mentions import declared

DOUBLES = declared("double")
_FACES = range(1, 7)


def dice_total(intent: Intent) -> int:
    """Zero where the numbers do not make one throw."""
    mentions = [*intent.slots, *(intent.unused if intent.layer is Layer.CLAUSE else ())]
    doubles = [mention for mention in mentions if mention.slot == "double"]
    numbers = [m for m in mentions if m.slot == "number" and not any(map(m.overlaps, doubles))]
    plain = [mention for mention in numbers if mention.masks]
    return _total([*numbers, *doubles, *doubles]) or _total([*plain, *doubles, *doubles])


def _total(mentions: list[Mention]) -> int:
    said = [mention.value for mention in sorted(mentions, key=lambda mention: mention.start) if not mention.denied]
    if not all(isinstance(number, int) for number in said):
        return 0
    match said:
        case [total]:
            return int(total)
        case [one, other] if one in _FACES and other in _FACES:
            return int(one + other)
        case [one, other, total] if one + other == total:
            return int(total)
        case [total, one, other] if one + other == total:
            return int(total)
    return 0
