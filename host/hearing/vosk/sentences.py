"""Putting names back into Vosk's free transcript, by sound. Vosk cannot be asked how well a text fits the audio."""

from collections.abc import Sequence

from host.hearing.lookalikes import Lookalike, lookalikes, written_names
from host.hearing.wording import Sentence, deciding_words, likeness
from host.judging.heard import Expected
from host.language.sounds import sound_alike, spelled_by_sound
from host.language.text import words_of

# The share of their sounds that a name has in common with the words that it replaces.
_LEAST_LIKENESS = 0.75
# Ordinary words sound like a name with fewer letters too often.
_SHORTEST_NAME = 5


def hear_sentence(transcript: str, others: Sequence[str], expected: Expected) -> Sentence:
    """`others` are the transcripts that came close to the best."""
    words = transcript.split()
    plain = ["".join(words_of(word)) for word in words]
    written, chosen = written_names(plain, expected.names), list[Lookalike]()
    sure = True
    for place in lookalikes(plain, expected, _LEAST_LIKENESS):
        alike = likeness(place.text, " ".join(plain[place.first : place.after]))
        free = all(place.after <= one.first or one.after <= place.first for one in (*written, *chosen))
        if free and alike >= _LEAST_LIKENESS and len(spelled_by_sound(place.name)) >= _SHORTEST_NAME:
            chosen.append(place)
            sure &= alike == 1
    if (written or chosen) and expected.decisive.isdisjoint(plain):
        words[-1] = next((word for word in expected.decisive if sound_alike(word, plain[-1])), words[-1])
    for place in sorted(chosen, key=lambda place: -place.first):
        words[place.first : place.after] = [place.text]
    decided = deciding_words(transcript, expected)
    rivals = tuple(dict.fromkeys(other for other in others if deciding_words(other, expected) != decided))
    return Sentence(" ".join(words), sure and not rivals, rivals)
