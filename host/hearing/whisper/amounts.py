"""Free speech that holds a number: whose points they are, and whether it was thirteen or thirty."""

import re
from dataclasses import dataclass

from host.hearing.whisper.search import Spellings
from host.hearing.whisper.transcript import Mending, Transcript, best_apart
from host.language.numbers import easily_confused, read_number, spell
from host.language.sounds import sound_alike
from host.language.text import is_filler

# Beside a number a player's name is far likelier than a listed word is alone, so it needs less from the audio.
_SURE, _UNSURE = -1.0, -3.2
_MOST_SEARCHES = 8
# Speech about points has a number in every few words.
_WORDS_PER_NUMBER = 6
# The other reading of a number is a rival within this many nats.
_CLOSE = 3.0


@dataclass(frozen=True)
class Amounts:
    text: str
    sure: bool = True
    rivals: tuple[str, ...] = ()
    # A larger model might hear it otherwise.
    doubtful: bool = False


def hear_amounts(transcript: Transcript, names: Spellings) -> Amounts:
    words = transcript.words
    numbers = {at for at in range(len(words)) if read_number(words, at)}
    if len(words) > _WORDS_PER_NUMBER * len(numbers):
        return Amounts(transcript.text)
    named = {at for at, word in enumerate(words) if any(sound_alike(word, name) for name in names.names.values())}
    # "And" beside a name joins it to something, however like "Ann" it sounds.
    taken = numbers | {at + step for at in named for step in (-1, 0, 1)}
    places = [at for at, word in enumerate(words) if at not in taken and not is_filler(word)][:_MOST_SEARCHES]
    found = [transcript.mend(at, 1, names) for at in places if names.meanings]
    mendings = best_apart([mending for mending in found if mending and mending.odds >= _UNSURE], gap=1)
    rivals = _other_readings(transcript, mendings)
    sure = not rivals and all(mending.odds >= _SURE for mending in mendings)
    return Amounts(transcript.mended(mendings)[0], sure, rivals, doubtful=not sure)


def _other_readings(transcript: Transcript, mendings: list[Mending]) -> tuple[str, ...]:
    readings = []
    for at, word in enumerate(transcript.words):
        value, after = read_number(transcript.words, at) or (0, at)
        if after == at + 1 and (other := easily_confused(value)):
            written = str(other) if word.isdecimal() else spell(other)
            swap = Mending(at, after, written, 0.0)
            texts = [re.sub(r"[.!?]+$", "", transcript.mended(swaps)[0]) for swaps in ([], [swap])]
            cased = [texts[0], texts[1][:1].upper() + texts[1][1:] if texts[0][:1].isupper() else texts[1]]
            as_heard, swapped = transcript.decoding.score(cased)
            if swapped > as_heard - _CLOSE:
                readings.append(transcript.mended([*mendings, swap])[0])
    return tuple(readings)
