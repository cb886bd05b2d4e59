"""From a card's words to a challenge, which is the same data as a built-in one."""

import re
from dataclasses import replace
from functools import lru_cache, reduce
from typing import Any

from host.items import OPEN, Challenge, Condition, Unlisted
from host.judging.conditions import narrowed
from host.judging.wordings import printed
from host.packs.printed.asking import Asked, asked_by, style_of
from host.packs.printed.counting import number_challenge
from host.packs.printed.orders import sequence_challenge
from host.packs.printed.parts import MOST_PARTS, one_pass, parts_challenge, split_at_and
from host.packs.printed.phrases import Phrase, spellings, wording
from host.packs.printed.readback import described, letters, piece
from host.packs.printed.segments import Segment, segments_of, without_preamble
from host.packs.printed.subjects import Subject, mentioned_subject, subject, trimmed

OWN_CARD = "own-card"
# Far more than fits on a card.
_MOST_CHARACTERS = 500
_CLASSES = ("nouns", "verbs", "adjectives", "adverbs")


def built_from(text: str, **item: Any) -> Challenge:
    """Any text makes a challenge, if only an open one. `item` gives a pack's id and tags."""
    built = _built(" ".join(text.split())[:_MOST_CHARACTERS].rstrip(". "))
    return replace(built, **item, subject="") if item else built


def open_style(prompt: str) -> Unlisted:
    return style_of(without_preamble(prompt))


@lru_cache(maxsize=64)
def _built(text: str) -> Challenge:
    base, words = Challenge(id=OWN_CARD, kind="list", prompt=text, checks="all"), without_preamble(text)
    if _is_action(words):
        return replace(base, kind="actions", checks=None)
    built = _memory(base, words) if wording("memory").search(words) else _spoken(base, segments_of(words))
    if not (built and built.checks == "all") and _explains_a_chain(words):
        built = built if built and built.kind == "parts" and any(built.part_lists[1:]) else _last_to_first(base, words)
    built = built or replace(base, kind="open", unlisted=style_of(words), checks="none")
    # What the table accepts on a card that is not fully checked says nothing of any other card.
    subject = (built.subject or f"{OWN_CARD}: {built.reading}") if built.checks == "all" else f"{OWN_CARD}: {text}"
    return replace(built, subject=subject)


def _explains_a_chain(words: str) -> bool:
    return all(wording(cue).search(words) for cue in ("last", "first", "successor"))


def _last_to_first(base: Challenge, words: str) -> Challenge | None:
    """A last-letter chain, for a card that explains one in words that the grammar does not cover."""
    what = mentioned_subject(words)
    if not what and open_style(words) == "title":
        what = Subject("", piece("answers"), unlisted="title")
    built = _listed(base, Asked(what or subject("words")), Segment([], [Phrase("last-letter", ())]))
    return replace(built, checks="some") if built and built.unlisted == "title" else built


def _is_action(words: str) -> bool:
    opening = re.sub(f"^(?:{wording('padding').pattern}|[,;])+", "", words)
    # After "each player", the verb has an s.
    forms = (opening, *(re.sub(rf"^( \w+){ending}\b", r"\1", opening) for ending in ("s", "es") if opening != words))
    found = any(wording("action").match(form) for form in forms)
    # "Dance styles" begins with an action verb, but asks for words.
    return found and not _is_checked_speech(words)


def _is_checked_speech(words: str) -> bool:
    segments = segments_of(words)
    asked = asked_by(segments[0]) if len(segments) == 1 and segments[0].clauses else None
    return bool(asked and asked.whole and asked.subject.id)


def _spoken(base: Challenge, segments: list[Segment]) -> Challenge | None:
    if segments and len(split := split_at_and(segments[0])) > 1 and asked_by(split[0]).whole:
        segments = [*split, *segments[1:]]
    if not segments:
        return None
    segments, starts_again = one_pass(_as_alphabet(segments))
    if len(segments) == 1 or (not starts_again and _is_one_chain(segments)):
        return _single(base, _merged(segments))
    built = parts_challenge(base, segments) if len(segments) <= MOST_PARTS else None
    return built if built and (any(built.part_lists) or built.checks == "all") else None


def _as_alphabet(segments: list[Segment]) -> list[Segment]:
    """Read "an animal beginning with A, next one beginning with B" as a chain through the alphabet."""
    initials = [_initial(segment) for segment in segments[:2]]
    if len(initials) < 2 or not all(initials) or abs(ord(initials[0]) - ord(initials[1])) != 1:
        return segments
    if not segments[0].has("starts") or (not _is_more_of(segments[0], segments[1]) and segments[1].has("starts")):
        return segments
    tie = "alphabet" if initials[0] < initials[1] else "alphabet-backwards"
    return [segments[0].joined(Segment([], [Phrase(tie, ())]))]


def _initial(segment: Segment) -> str:
    starts = (spellings(phrase.slots[0])[0][0] for phrase in segment.phrases if phrase.name in ("starts", "contains"))
    bare = re.sub(r"^(?: 1)? with|_", "", (segment.clauses or [""])[0]).strip()
    initial = next(starts, bare)
    return initial if len(initial) == 1 and initial.isalpha() else ""


def _is_more_of(first: Segment, later: Segment) -> bool:
    rest = wording("again").sub("", later.text)
    text, asked = trimmed(rest), asked_by(Segment([rest], later.phrases))
    alike = asked.whole and asked.subject.says in (asked_by(first).subject.says, subject("words").says)
    return not text or alike or bool(wording("things").fullmatch(text))


def _is_one_chain(segments: list[Segment]) -> bool:
    """Whether what comes "next" only says how to carry on: "Any word, next one that rhymes with it"."""
    first, *later = segments
    # "One syllable, next two syllables" cannot be asked of one word.
    apart = (one for one in later if one.clauses or first.has(*(phrase.name for phrase in one.phrases)))
    own_conditions = any(replace(segment).take_conditions() for segment in apart)
    other_words = any(
        asked_by(one).subject.id == "words" != asked_by(first).subject.id and one.clauses for one in later
    )
    carries_on = all(_is_more_of(first, segment) and segment.phrases for segment in later)
    carries_on = carries_on and not any(segment.has("squared") for segment in later)
    return carries_on and not own_conditions and (not other_words or any(" words" in one.text for one in later))


def _merged(segments: list[Segment]) -> Segment:
    if any(" words" in segment.text for segment in segments[1:]) and not segments[0].phrases:
        # "Any animal, then words that rhyme with it".
        segments = [Segment([" words"]), *segments[1:]]
    if len(segments) > 1 and not (segments[0].phrases or asked_by(segments[0]).shown):
        segments = [*segments, Segment([], [Phrase("from-any", ())])]
    return reduce(Segment.joined, (Segment([], segment.phrases) for segment in segments[1:]), segments[0])


def _single(base: Challenge, segment: Segment) -> Challenge | None:
    asked = asked_by(segment)
    if asked.subject.id == "words" and not segment.clauses:
        # "Each country begins with the last letter of the one before" names its subject within a phrase.
        asked = Asked(mentioned_subject(without_preamble(base.prompt)) or asked.subject)
    if not asked.whole and wording("denial").search(segment.text):
        segment.take_conditions()
    if not asked.whole:
        # On a card that is only partly understood, "the same letter" may not mean a chain.
        segment.take("first-letter")
    built = None
    if asked.subject.series:
        built = number_challenge(base, asked.subject, segment, [int(one) for one in asked.shown if one.isdecimal()])
    elif asked.subject.ordered:
        built = sequence_challenge(base, asked.subject, segment, asked.shown)
    if not built and not asked.subject.series:
        built = _listed(base, asked, segment)
    segment.take("any-order", "loop", "from-any")
    return replace(built, checks="some") if built and (segment.phrases or not asked.whole) else built


def _listed(base: Challenge, asked: Asked, segment: Segment) -> Challenge | None:
    from_a = segment.has("a-to-z")
    tie, conditions = segment.take_tie(), segment.take_conditions()
    if tie == "rhyme" and any(rule.test == "rhymes-with" for rule in conditions):
        tie = None
    opening: tuple[Condition, ...] = ()
    if tie:
        segment.take("in-order")
        # In a chain, "starting with A" applies only to the first word.
        opens = ("letters",) if tie in ("longer", "shorter") else () if tie == "first-letter" else ("starts",)
        opening = tuple(rule for rule in conditions if rule.test in opens)[:1]
        conditions = tuple(rule for rule in conditions if rule.test not in opens)
        opening = opening or (Condition("starts", ("a",)),) * (from_a and tie == "alphabet")
    what, answers = asked.subject, narrowed(asked.subject.answers, conditions)
    if (what.answers and not answers) or (not what.answers and not (tie or conditions) and what.id not in _CLASSES):
        return None
    reading = described(what.says, conditions)
    if tie:
        reading += f", {piece(tie, 'chains')}"
    for rule in opening:
        reading += ", " + piece("opening", value=letters(rule.values) or described(piece("one"), opening))
    return replace(
        base,
        kind="chain" if tie else "open" if what.unlisted in OPEN else "list",
        answers=answers,
        link=tie,
        conditions=conditions,
        opening=opening,
        unlisted=what.unlisted,
        reading=reading,
        subject=what.id if what.answers else "",
    )


def _memory(base: Challenge, words: str) -> Challenge | None:
    places = printed("grammar")["refrains"].items()
    traditional = next((name for place, name in places if re.search(rf"\b(?:{place})\b", words)), None)
    classes = (name for name in _CLASSES if re.search(rf" {name[:-1]}s?\b", words))
    what = (
        next(map(subject, classes), None)
        or mentioned_subject(words)
        or (subject(traditional) if traditional else Subject("", piece("things"), (), "noun"))
    )
    if what.series or (not what.id and re.search(r" digits?\b", words)):
        what = Subject("", what.says if what.series else subject("numbers").says, (), "number")
    elif not what.id and re.search(r" words?\b", words):
        what = subject("words")
    segment = reduce(Segment.joined, segments_of(words), Segment())
    built = _listed(base, Asked(what), segment) or replace(base, unlisted=what.unlisted, reading=what.says)
    return replace(built, kind="memory", reading=piece("memory", subject=built.reading))
