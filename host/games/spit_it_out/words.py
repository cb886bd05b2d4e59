"""Finding a turn's words where the table speaks of them: "strike Peru"."""

from dataclasses import dataclass

from host.games.spit_it_out.timed_turn import Turn
from host.judging.answers import AnswerList
from host.judging.lexicon import singulars
from host.language.declarations import word_list
from host.language.intents import Mention
from host.language.mentions import named
from host.language.sentence import Sentence
from host.language.text import words_of


@dataclass(frozen=True)
class TurnWords:
    turn: Turn

    def __call__(self, sentence: Sentence) -> list[Mention]:
        tried = AnswerList((attempt.word,) for attempt in self.turn.attempts if attempt.word)

        def mention(start: int, end: int) -> Mention | None:
            said = sentence.written(start, end)
            small = set(sentence.words[start:end]) & word_list("small")
            word = tried.exact(said) or (None if small else tried.by_sound(said) or tried.near(said))
            return Mention("word", start, end, word) if word else None

        return named(sentence, tried.longest + 1, mention)


@dataclass(frozen=True)
class AskedFor:
    """Finds the challenge's own words, as in "that's not red"."""

    prompt: str

    def __call__(self, sentence: Sentence) -> list[Mention]:
        asked = {form for word in words_of(self.prompt) for form in (word, *singulars(word))} - word_list("small")
        return [
            Mention("asked", at, at + 1, word, masks=False) for at, word in enumerate(sentence.words) if word in asked
        ]
