"""Free speech that holds numbers: the names beside them, and whether it was thirteen or thirty."""

from host.hearing.lookalikes import written_names
from host.hearing.whisper.search import Spellings
from host.hearing.whisper.transcript import Mending, Transcript, best_apart
from host.hearing.whisper.verdict import UNSURE
from host.language.numbers import easily_confused, read_number, spell
from host.language.sounds import sound_alike
from host.language.text import is_filler, with_digits, words_of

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
    found = [mending for at in places if (mending := transcript.mend(at, 1, names)) and mending.odds >= UNSURE]
    return best_apart(found, gap=1)


def has_a_number_to_spare(text: str, names: tuple[str, ...]) -> bool:
    """In a round of names and numbers, that means that a name was lost."""
    words = words_of(text)
    return sum(word.isdecimal() for word in with_digits(words)) > len(written_names(words, names)) > 0


def confusable_numbers(words: tuple[str, ...]) -> list[Mending]:
    swaps = []
    for at, word in enumerate(words):
        value, after = read_number(words, at) or (0, at)
        if after == at + 1 and (other := easily_confused(value)):
            swaps.append(Mending(at, after, str(other) if word.isdecimal() else spell(other), 0.0))
    return swaps
