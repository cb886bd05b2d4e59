"""Telling a card that is read aloud from the talk around it."""

import re
from functools import cache
from itertools import pairwise

from host.items import Challenge
from host.judging.chatter import is_an_order, is_aside
from host.judging.lexicon import classes_of, is_of_class, singulars
from host.packs.printed.cards import OWN_CARD, built_from
from host.packs.printed.phrases import plain, wording
from host.packs.printed.segments import segments_of, without_preamble
from host.packs.printed.subjects import find_subject, subject, trimmed


def is_announced(built: Challenge) -> bool:
    """Whether the reader began with "the card says", which makes any words a card."""
    whole, words = plain(built.prompt), without_preamble(built.prompt)
    return bool(wording("announced").search(whole.removesuffix(words))) and len(words.split()) > 1


def is_for_naming(built: Challenge) -> bool:
    """Whether it opens with "name", which nobody asks of the host."""
    return bool(wording("naming-only").match(without_preamble(built.prompt)))


def is_plainly_a_card(built: Challenge) -> bool:
    """It asks for something, or has a rule that the host can check."""
    words = without_preamble(built.prompt)
    if is_announced(built):
        return True
    if built.kind == "memory":
        # "I went to the zoo yesterday" is no refrain.
        ends_open = re.search(f"{wording('recital').pattern}(?: an?| some)?$", words)
        return bool(ends_open or not _is_remark(words) or wording("recalling").search(words))
    if built.checks == "all" and (built.kind != "list" or built.conditions):
        return True
    if _is_remark(words):
        return False
    return built.kind == "actions" or (
        bool(wording("asking").match(words)) and len(words.split()) > 1 and _names_things(built, words)
    )


def may_be_a_card(built: Challenge) -> bool:
    """A looser test, for when the host is waiting for a card: even "Superheroes" passes it."""
    words = without_preamble(built.prompt)
    if built.kind in ("list", "open", "actions") and not (built.conditions or is_announced(built)) and _is_talk(built):
        return False
    is_one_of_ours = built.checks == "all" and built.kind == "list" and not built.subject.startswith(OWN_CARD)
    has_exceptions = built.checks == "all" and wording("except").search(words) and not _is_remark(words)
    if is_one_of_ours or has_exceptions or _opens_with_a_subject(built, words):
        return True
    if wording("question").match(words) or (built.conditions and not _is_remark(words)):
        return True
    return is_plainly_a_card(built) or (not _is_remark(words) and _names_things(built, words))


def is_worth_asking_about(text: str) -> bool:
    """For words that do not read like a card, but hold a card's phrases or speak of letters and numbers."""
    words = without_preamble(text)
    segments = segments_of(words)
    telling = ("starts", "ends", "contains", "lacks", "letters", "syllables", "rhymes-with", "step", "alphabet")
    has_a_phrase = any(one.has(*telling, "from-number", "in-order", "last-letter") for one in segments)
    sets_a_task = len(segments) > 1 and (wording("task").search(words) or wording("again").search(segments[-1].text))
    return not _is_remark(words) and bool(has_a_phrase or sets_a_task)


def carries_on(taken: Challenge, text: str) -> bool:
    """Whether it is the rest of a card that was read with a pause: "beginning with M", "next a city in it"."""
    words = plain(text)
    segments = segments_of(words)
    if not segments or _is_remark(wording("next").sub("", words)):
        return False
    if wording("next").match(words):
        return bool(wording("part-opening").match(segments[0].text))
    if not any(trimmed(segment.text) for segment in segments):
        return not segments[0].has("count", "count-down", "table", "multiple") and bool(segments[0].phrases)
    dangles = re.search(f"{wording('qualifier').pattern}$", plain(taken.prompt)) or wording("qualifier").match(words)
    whole = built_from(f"{taken.prompt} {text}")
    return bool(dangles) and whole.checks == "all" and whole.reading != built_from(taken.prompt).reading


def _opens_with_a_subject(built: Challenge, words: str) -> bool:
    """Such as "Fish, but only flat ones", where the host understands how the card begins and not the rest."""
    found = find_subject(re.split("[,;]", words)[0]) if built.checks != "none" else None
    return bool(found and found.id and not wording("chatty").search(words))


def involves_the_body(built: Challenge) -> bool:
    """Whether it names a part of the body or something worn, which no request to the host does."""
    words = plain(built.prompt).replace(",", "").replace(";", "").split()
    return any(form in _names_in("body-parts", "clothes") for word in words for form in (word, *singulars(word)))


@cache
def _names_in(*subjects: str) -> frozenset[str]:
    return frozenset(name.lower() for one in subjects for entry in subject(one).answers for name in entry.names)


def _is_talk(built: Challenge) -> bool:
    """Whether it is a whole sentence, such as "Owen lives at number twelve", and so no name for a kind of thing."""
    whole, words = plain(built.prompt), without_preamble(built.prompt)
    first = "".join(words.replace(",", "").split()[:1])
    names_a_kind = wording("things").match(words) or any(is_of_class(form, "noun") for form in singulars(first))
    # "Presents for dad" ends like talk, but only "presents, dad" is.
    if re.search(f"{'(?=,)' * bool(names_a_kind)}{wording('talk-ending').pattern}$", words):
        return True
    if built.kind == "actions" or wording("asking").match(words):
        return False
    if wording("talk-opening").match(words) or (built.checks != "all" and wording("talk-opening").match(whole)):
        return not wording("things").match(words)
    opening = re.split(f"[,;]|{wording('relative').pattern}", words)[0]
    if wording("things").match(opening) or (names_a_kind and _has_a_clause_of_its_own(opening.split())):
        return False
    # The verb in "reasons to have a party" makes no sentence.
    has_a_verb = wording("finite").search(re.sub(r" to \w+", "", opening))
    return bool(has_a_verb) or (built.checks != "all" and _is_about_someone(opening.split()))


def _has_a_clause_of_its_own(words: list[str]) -> bool:
    """Whether a "that" has been left out, as in "places a cat can hide" or "foods children hate"."""
    second = "".join(words[1:2])
    return second in ("a", "an", "the", "your") or (classes_of(second)[:1] != "v" and bool(singulars(second)))


def _is_about_someone(words: list[str]) -> bool:
    """Such as "Daddy snores", or "Ben's on his way"."""
    if len(words) < 3:
        return False
    people = _names_in("first-names", "relatives")
    if words[0] in people:
        # After a name that is also a word, as in "Autumn colours", the next must usually be a verb.
        classes = classes_of(words[1])[:1] if classes_of(words[0]) else classes_of(words[1])
        return "v" in classes and words[1].endswith(("s", "ed"))
    return words[0].removesuffix("s") in people and not classes_of(words[0].removesuffix("s"))


def _is_remark(words: str) -> bool:
    """Whether it is an aside, speaks to someone, or opens with a personal word such as "my" or "where"."""
    bare = re.sub(r"[,;]", "", words)
    head = re.split(wording("qualifier").pattern, trimmed(bare))[0] or bare
    asking = wording("asking").match(bare)
    if is_aside(bare.split()) or wording("chatty").search(bare[asking.end() if asking else 0 :]):
        return True
    return bool(wording("personal").search(head if asking else " ".join(head.split(" ")[:4])))


def _names_things(built: Challenge, words: str) -> bool:
    segments = segments_of(words)
    text = trimmed(segments[0].clauses[0]) if segments and segments[0].clauses else ""
    head = re.split(wording("qualifier").pattern + r"| to\b", text)[0].split()
    sets_a_task = len(words.split()) > 3 and wording("task").search(words)
    if sets_a_task and (len(segments) > 1 or any(one.phrases for one in segments) or not _has_a_verb(head)):
        return True
    points_at_something = re.match(" (?:the|your) ", words) and built.checks != "all" and len(head) < 4
    if not head or points_at_something or is_an_order(text.split()):
        return False
    if wording("things").match(text) and len(text.split()) > 1 and head[0] not in ("one", "ones", "something"):
        return True
    found = find_subject(text)
    if built.checks == "all" and (not found or found.id or len(segments) > 1):
        return True
    if built.checks == "some" and len(head) < len(text.split()) and find_subject("".join(f" {word}" for word in head)):
        return True
    if singulars(head[0]) and classes_of(head[0]).startswith("n") and _has_a_clause_of_its_own(head):
        return True
    is_plural = any(is_of_class(form, "noun") for word in (head[0], head[-1]) for form in singulars(word))
    is_asked = (
        wording("naming").match(words) or wording("kinds").match(text) or wording("titles").search(f" {head[-1]}")
    )
    return not _has_a_verb(head) and bool(is_plural or is_asked or len(segments) > 1)


def _has_a_verb(head: list[str]) -> bool:
    """Whether a verb or a number makes it a sentence: true of "Sue had two slices", but not of "boiled sweets"."""
    later = (word for before, word in pairwise(head) if before not in ("and", "or"))
    inner = [word for word in later if not word.endswith("ing") and not (word == head[-1] and singulars(word))]
    return any(map(str.isdecimal, head)) or any(classes_of(word).startswith("v") for word in inner)
