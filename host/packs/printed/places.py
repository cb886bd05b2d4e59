"""Subjects that are worked out from a place: cities in Italy, African capitals, countries that border China."""

from host.judging.wordings import printed
from host.language.text import key_of
from host.packs.printed.pairs import by_name, tree
from host.packs.printed.phrases import compiled
from host.packs.printed.readback import piece
from host.packs.printed.subjects import Entries, Subject, find_subject, singular_forms, subject
from host.packs.wordlists import joined


def places_within(text: str) -> Subject | None:
    for name, template in printed("grammar")["within"].items():
        if found := compiled(template).fullmatch(text):
            place = next(slot for slot in found.groups() if slot).strip()
            named, countries = _countries(place)
            pairs = (name, "state-city") if name == "city" else (name,)
            known = by_name(tuple(entry for pair in reversed(pairs) for entry in tree(pair)))
            if answers := joined(known[key].then for key in map(key_of, countries) if key in known):
                listed = subject("capitals" if name == "capital" else "cities").says
                says = piece("bordering" if name == "neighbour" else "in", subject=listed, place=named)
                return Subject("", says, answers)
    return None


def _countries(place: str) -> tuple[str, list[str]]:
    """A place as it is said back, and the countries, or the one state, that it covers."""
    for country in tree("nationality"):
        if key_of(place) in by_name(country.then):
            return country.name, [country.name]
    if one := by_name((*subject("us-states").answers, *subject("countries").answers)).get(key_of(place)):
        return one.name, [one.name]
    region = _region(place)
    return (region.says.rpartition(" in ")[2] if region else place), [
        entry.name for entry in (region.answers if region else Entries())
    ]


def _region(place: str) -> Subject | None:
    ways = (f" {place} countries", f" countries in {place}", f" {place}" if "country" in singular_forms(place) else "")
    return next((found for way in ways if (found := find_subject(way)) and found.id.endswith("-countries")), None)
