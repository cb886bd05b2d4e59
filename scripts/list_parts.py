"""The parts challenges about places, whose answers are joined from the lists and GeoNames."""

import json
import tomllib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import list_sources as sources
from list_recipes import Answers, Builder, key, parse
from list_sources import City, Names

# The largest few towns of any place count even if they are not famous, so long as English has heard of them.
LARGEST_TOWNS = 8
LEAST_FAME = 1.7
# A town counts beside a larger namesake from this share of its size: Toledo in Spain, but not Paris in Texas.
NAMESAKE_SHARE = 0.15
# These countries' towns are weighed only against each other, so Windsor stays in England.
OWN_LISTS = {"GB": "uk-towns", "US": "us-cities"}
HEADER = """\
# Parts challenges about places.
# Built by scripts/derive_lists.py: edit scripts/list_data/places/parts.toml, not this file.
# Derived in part from GeoNames (CC BY 4.0) and iso-codes (LGPL 2.1): see content/lists/NOTICE.
format = 1
"""

Pairs = Iterator[tuple[str, str]]


class PlaceParts:
    def __init__(self, builder: Builder, recipe: Path) -> None:
        self.builder = builder
        self.recipe: dict[str, Any] = tomllib.loads(recipe.read_text(encoding="utf-8"))

    def _cities(self) -> Pairs:
        nations = {region: name for name, region in self.recipe["home_nations"].items()}
        for city in self._notable(sources.all_cities(), lambda city: city.country):
            if country := self.builder.country(city.country):
                yield country[0], city.name
            if city.country == "GB" and city.region in nations:
                yield nations[city.region], city.name
        yield from self._capitals()
        towns = self._reviewed("cities")
        yield from (("United Kingdom", town) for place, town in towns if place in nations.values())
        yield from (("United States", town) for _, town in self._reviewed("state-cities"))

    def _state_cities(self) -> Pairs:
        states = sources.us_states()
        towns = [city for city in sources.all_cities() if city.country == "US" and city.region in states]
        for city in self._notable(towns, lambda city: city.region):
            # A small town called Washington would bring in the capital's other names.
            if city.name not in states.values():
                yield states[city.region], city.name

    def _notable(self, cities: list[City], place_of: Callable[[City], str]) -> Iterator[City]:
        """Of cities given largest first, those that a player might name for their place."""
        rejected = set().union(*map(self.builder.dropped, ["cities", *OWN_LISTS.values()]))
        rank: Counter[str] = Counter()
        largest: dict[tuple[str, str], int] = {}
        for city in cities:
            rank[place_of(city)] += 1
            list_id = OWN_LISTS.get(city.country, "cities")
            if names := self.builder.answers(list_id).find(city.name):
                rivals = list_id if city.country in OWN_LISTS else "cities"
                largest.setdefault(("cities", names[0]), city.population)
                if city.population >= NAMESAKE_SHARE * largest.setdefault((rivals, names[0]), city.population):
                    yield city
            elif (
                rank[place_of(city)] <= LARGEST_TOWNS
                and city.fame >= LEAST_FAME
                and key(city.name) not in rejected
                and self.builder.is_only_a_city(city.name)
            ):
                yield city

    def _capitals(self) -> Pairs:
        capitals = self.builder.answers("capitals")
        for code, row in sources.geonames_countries().items():
            country, capital = self.builder.country(code), sources.plain(row["capital"])
            if country and capitals.find(capital):
                yield country[0], capital
        yield from self._reviewed("capitals")

    def _neighbours(self) -> Pairs:
        for code, row in sources.geonames_countries().items():
            for other in filter(None, row["neighbours"].split(",")):
                country, neighbour = self.builder.country(code), self.builder.country(other)
                if country and neighbour and sorted([country[0], neighbour[0]]) not in self.recipe["not_neighbours"]:
                    yield country[0], neighbour[0]
                    yield neighbour[0], country[0]
        yield from ((second, first) for first, second in self._reviewed("neighbours"))

    def _reviewed(self, then: str) -> Pairs:
        for first, text in self.recipe["more"][then].items():
            yield from ((first, names[0]) for names in parse(text))

    def _answers(self, then: str) -> Iterator[str]:
        pairs, first_list, second_list = {
            "cities": (self._cities, "countries", "cities"),
            "capitals": (self._capitals, "countries", "capitals"),
            "neighbours": (self._neighbours, "countries", "countries"),
            "state-cities": (self._state_cities, "us-states", "us-cities"),
        }[then]
        following: dict[str, Answers] = defaultdict(Answers)
        for first, second in [*pairs(), *self._reviewed(then)]:
            following[first].add(self.builder.answers(second_list).find(second) or [second])
        for first, answers in sorted(following.items()):
            if answers.lines:
                seconds = ", ".join(entry(names) for names in sorted(answers.lines))
                yield entry(self.builder.answers(first_list).find(first) or [first], f"then = [{seconds}]")

    def text(self) -> str:
        lines = [HEADER]
        for challenge in self.recipe["challenge"]:
            fields = {"id": challenge["id"], "kind": "parts"} | challenge
            answers = self._answers(fields.pop("then"))
            lines += ["[[challenge]]", *(f"{name} = {json.dumps(value)}" for name, value in fields.items())]
            lines += ["answers = [", *(f"    {answer}," for answer in answers), "]", ""]
        return "\n".join(lines)


def entry(names: Names, *fields: str) -> str:
    """An answer as TOML."""
    if len(names) > 1:
        fields = (f"also = {json.dumps(names[1:])}", *fields)
    name = json.dumps(names[0])
    return f"{{ name = {name}, {', '.join(fields)} }}" if fields else name
