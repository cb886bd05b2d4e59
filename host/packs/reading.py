"""From a pack file to its items, with every fault of form noted on the way."""

import re
import tomllib
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from host.errors import UserError
from host.items import Item
from host.packs import limits
from host.packs.pasted import read_pasted
from host.packs.problems import did_you_mean, quoted
from host.packs.schema import ENTRIES, TABLES, CardEntry, ItemTable, Table, keys_of
from host.toml_shape import require_shallow, without_text

SPREADSHEETS = (".csv", ".tsv", ".xlsx")
AnyItem = TypeVar("AnyItem", bound=Item)
Location = tuple[str | int, ...]

_CAUSES = {
    "missing": "is missing",
    "string_type": "should be text in quotes",
    "string_too_short": "is empty",
    "string_too_long": "is longer than the limit of {max_length} characters",
    "too_long": "has more than the limit of {max_length:,} entries",
    "too_short": "is empty",
    "model_type": "should be a table in curly brackets",
    "float_type": "should be a number",
    "float_parsing": "should be a number",
    "list_type": "should be a list in square brackets",
    "value_error": "{error}",
    "bool_parsing": "should be true or false",
    "bool_type": "should be true or false",
    "int_type": "should be a whole number",
    "int_parsing": "should be a whole number",
    "int_from_float": "should be a whole number",
    "greater_than_equal": "should be at least {ge:,}",
    "less_than_equal": "should be at most {le:,}",
}


@dataclass(frozen=True)
class Found:
    """An item, with its place in the file for messages."""

    kind: str
    place: str
    item: Item
    # Keys whose whole value was faulty, so that the item has a default in its place.
    lost: frozenset[str]


@dataclass
class Pack:
    path: Path
    found: list[Found] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    def items(self, kind: type[AnyItem]) -> dict[str, AnyItem]:
        return {found.item.id: found.item for found in self.found if isinstance(found.item, kind)}

    def add(self, kind: str, table: dict[str, Any], place: str) -> None:
        model = TABLES[kind]
        valid, errors = _validate(model, table)
        causes = [_explain(error, model, table) for error in errors]
        causes += [f"{key} is missing" for key in model.REQUIRED if key not in table]
        self.problems += [f"{place}: {cause}" for cause in causes]
        lost = frozenset(str(error["loc"][0]) for error in errors if len(error["loc"]) == 1)
        self.found.append(Found(kind, place, valid.item(), lost))


def read_pack(path: Path) -> Pack:
    try:
        return _pack_from(_parse(path), path)
    except UserError as error:
        return Pack(path, problems=[str(error)])


def _pack_from(document: dict[str, Any], path: Path) -> Pack:
    _require_known_format(document.get("format", limits.FORMAT), path)
    if sum(len(tables) for tables in document.values() if isinstance(tables, list)) > limits.ITEMS:
        raise UserError(f"{path} has more than the limit of {limits.ITEMS:,} items.")
    pack = Pack(path)
    for kind, tables in document.items():
        if kind == "format":
            continue
        if kind not in TABLES:
            pack.problems.append(f"{path}: unknown key {quoted(kind)}{did_you_mean(kind, [*TABLES, 'format'])}")
        elif not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
            pack.problems.append(f"{path}: each {kind} should begin with the line [[{kind}]], in double brackets")
        else:
            for number, table in enumerate(tables, 1):
                pack.add(kind, table, f"{path}: {kind} {_label(table, number)}")
    if not pack.found and not pack.problems:
        pack.problems.append(f"{path} holds no {', '.join(f'[[{kind}]]' for kind in TABLES)}")
    return pack


def _parse(path: Path) -> dict[str, Any]:
    if path.suffix.lower() in SPREADSHEETS:
        raise UserError(f"{path} is a spreadsheet. Make a pack of it with: tablehost packs import FILE --out PACK.toml")
    text = read_pasted(path)
    require_modest_shape(text, path)
    try:
        return tomllib.loads(text)
    except ValueError as error:
        curly = ' Use straight quotes (") around text, not curly ones.' if re.search("[=,[] *[“‘]", text) else ""  # noqa: RUF001
        raise UserError(f"{path} is not valid TOML: {error}.{curly}") from None


def require_modest_shape(text: str, path: Path) -> None:
    bare = without_text(text)
    if sum(map(bare.count, ",=[{")) > limits.VALUES:
        raise UserError(f"{path} has more than the limit of {limits.VALUES:,} values.")
    if bare.count("[[") > limits.ITEMS:
        raise UserError(f"{path} has more than the limit of {limits.ITEMS:,} items.")
    require_shallow(bare, path)


def _require_known_format(number: Any, path: Path) -> None:
    if number == str(limits.FORMAT):
        return
    if type(number) is not int or not 1 <= number < 2**63:
        raise UserError(f"{path}: format should be the number {limits.FORMAT}.")
    if number > limits.FORMAT:
        raise UserError(
            f"{path} is in pack format {number}, which needs a newer Tablehost. This one reads format {limits.FORMAT}."
        )


def _label(table: dict[str, Any], number: int) -> str:
    name = table.get("id")
    return quoted(name) if isinstance(name, str) and name.strip() else f"number {number}"


def _validate(model: type[ItemTable], table: dict[str, Any]) -> tuple[ItemTable, list[ErrorDetails]]:
    """What is sound in a table, and the errors in the rest."""
    try:
        return model.model_validate(table), []
    except ValidationError as failure:
        errors = failure.errors(include_url=False)
    return _validate(model, _without(table, [error["loc"] for error in errors]) or {})[0], errors


def _without(value: Any, locations: list[Location]) -> Any:
    """A copy that lacks the faulty places, or None when the fault is the value's own."""
    if not locations:
        return value
    if not isinstance(value, dict | list) or not all(locations):
        return None
    children = dict(enumerate(value)) if isinstance(value, list) else value
    below = defaultdict(list)
    for first, *rest in locations:
        below[first].append(tuple(rest))
    if not below.keys() <= children.keys():
        return None
    kept = {key: rest for key, child in children.items() if (rest := _without(child, below[key])) is not None}
    return list(kept.values()) if isinstance(value, list) else kept


def _explain(error: ErrorDetails, model: type[Table], table: dict[str, Any]) -> str:
    *path, last = error["loc"]
    if error["type"] == "extra_forbidden":
        owner = model if not path else ENTRIES.get(path[0], CardEntry)
        where = f"{_describe(tuple(path), table)}: " if path else ""
        return f"{where}unknown key {quoted(last)}{did_you_mean(str(last), keys_of(owner))}"
    if error["type"] in _CAUSES:
        cause = _CAUSES[error["type"]].format(**error.get("ctx", {}))
    else:
        cause = error["msg"].removeprefix("Input ").replace("'", '"')
        cause += f", not {quoted(error['input'])}" if isinstance(error["input"], str) else ""
    return f"{_describe(error['loc'], table)} {cause}"


def _describe(location: Location, value: Any) -> str:
    """A place as its author sees it: `in, "Venus", fact`."""
    steps = []
    for step in location:
        if isinstance(value, dict):
            value = value.get(step)
            steps.append(str(step))
        elif isinstance(value, list) and isinstance(step, int):
            value = value[step]
            name = value.get("name", value.get("say")) if isinstance(value, dict) else value
            steps.append(quoted(name) if isinstance(name, str) and name.strip() else f"entry {step + 1}")
    return ", ".join(steps)
