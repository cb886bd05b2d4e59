"""Free speech that holds numbers: the names beside them, and whether it was thirteen or thirty."""

from dataclasses import replace

from host.hearing.whisper.search import Spellings
from host.hearing.whisper.transcript import Mending, Transcript, best_apart
from host.language.numbers import easily_confused, read_number, spell
from host.language.sounds import sound_alike
from host.language.text import is_filler

# Beside a number a name is far likelier than a listed word is alone, so it needs less from the audio.
_BESIDE_A_NUMBER, _LEAST_ODDS = 1.0, -3.2
_MOST_SEARCHES = 8
# Speech that is about numbers has one in every few words.
_WORDS_PER_NUMBER = 6


def names_beside_numbers(transcript: Transcript, names: Spellings) -> list[Mending]:
    """These are searched for in the audio, so a name is found however it was written."""
    words = transcript.words
    numbers = {at for at in range(len(words)) if read_number(words, at)}
    if len(words) > _WORDS_PER_NUMBER * len(numbers) or not names.meanings:
        return []
    named = {at for at, word in enumerate(words) if any(sound_alike(word, name) for name in names.names.values())}
    # "And" beside a name joins it to something, however like "Ann" it sounds.
    taken = numbers | {at + step for at in named for step in (-1, 0, 1)}
    places = [at for at, word in enumerate(words) if at not in taken and not is_filler(word)][:_MOST_SEARCHES]
    found = [mending for at in places if (mending := transcript.mend(at, 1, names)) and mending.odds >= _LEAST_ODDS]
    return [replace(mending, odds=mending.odds + _BESIDE_A_NUMBER) for mending in best_apart(found, gap=1)]


def confusable_numbers(words: tuple[str, ...]) -> list[Mending]:
    swaps = []
    for at, word in enumerate(words):
        value, after = read_number(words, at) or (0, at)
        if after == at + 1 and (other := easily_confused(value)):
            swaps.append(Mending(at, after, str(other) if word.isdecimal() else spell(other), 0.0))
    return swaps
