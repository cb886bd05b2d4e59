"""Gathering a sheet's records into the tables of a pack."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from host.items import Entry
from host.language.text import key_of
from host.packs.layouts import Layout
from host.packs.markup import without_numbering
from host.packs.problems import quoted
from host.packs.records import Notes, Record
from host.packs.rules import repeats
from host.packs.written_names import names_in

Values = dict[str, Any]
# Where a record keeps the other names of its later parts, which have no column for them.
_ALSO = {"then": "then also", "and_then": "and then also"}
_IMPLIED_KINDS = {"parts": "parts", "link": "chain", "start": "sequence", "loop": "sequence"}


def named_records(records: Sequence[Record], layout: Layout, notes: Notes) -> Iterator[Record]:
    """A sheet that names each item only once, as merged cells do, means a blank as "the same again"."""
    main = layout.required[0]
    names = [record.values[main].casefold() for record in records if record.values.get(main)]
    fills_down = bool(layout.entry_columns) and len(names) == len(set(names))
    above: Values = {}
    for record in records:
        if main in record.values:
            above = {main: record.values[main]}
        elif not (fills_down and above):
            notes.problems.append(f"{record.place}: {main.replace('_', ' ')} is empty")
            continue
        if above[main]:
            yield Record(record.place, record.number, record.values | above)


def tables_from(records: Sequence[Record], layout: Layout, notes: Notes) -> Iterator[tuple[Values, str]]:
    """Each item's table, and its place for messages."""
    main = layout.required[0]
    _unnumber(records, main, notes)
    groups = defaultdict(list)
    for at, record in enumerate(records):
        groups[record.values[main].casefold() if layout.entry_columns else at].append(record)
    for group in groups.values():
        title = Counter(record.values[main] for record in group).most_common(1)[0][0]
        table = {layout.main_key: title, **_item_values(group, layout, notes)}
        if layout.kind == "category":
            _read_names(group, "card", notes)
            table |= _cards(group, notes)
        elif layout.kind == "challenge":
            for column in ("answer", "then", "and_then"):
                _read_names(group, column, notes)
            table = _challenge(table, group, notes)
        # With a faulty cell already reported, what is left of a challenge would only draw misleading problems.
        if layout.kind == "challenge" and any(None in record.values.values() for record in group):
            continue
        yield table, f"{group[0].place}: {layout.kind} {quoted(title)}"


def _unnumber(records: Sequence[Record], column: str, notes: Notes) -> None:
    written = list(dict.fromkeys(record.values[column] for record in records))
    plain = dict(zip(written, without_numbering(written), strict=True))
    # Two items that only their numbers tell apart must not be merged.
    if len({text.casefold() for text in plain.values()}) == len({text.casefold() for text in written}):
        told = set()
        for record in records:
            before = record.values[column]
            record.values[column] = plain[before]
            if plain[before] != before and before not in told:
                told.add(before)
                notes.changes.append(f"{record.place}: {quoted(before)} became {quoted(plain[before])}")


def _read_names(group: Sequence[Record], column: str, notes: Notes) -> None:
    """Takes the numbering off a column of cards or answers, and adds the other names that each one spells out."""
    rows = [record for record in group if record.values.get(column)]
    also = _ALSO.get(column, "also")
    taken = {name for record in rows for name in record.values.get(also) or ()}
    for record, name in zip(rows, names_in([record.values[column] for record in rows], taken), strict=True):
        if name.text != record.values[column]:
            notes.changes.append(f"{record.place}: {quoted(record.values[column])} became {quoted(name.text)}")
            record.values[column] = name.text
        if name.also and record.values.get(also, []) is not None:
            record.values[also] = [*record.values.get(also, []), *name.also]
            others = " or ".join(map(quoted, name.also))
            notes.changes.append(f"{record.place}: {quoted(name.text)} may be said as {others}")
        notes.warnings += [f"{record.place}: {doubt}" for doubt in name.doubts]


def _item_values(group: Sequence[Record], layout: Layout, notes: Notes) -> Values:
    """What describes a whole item may stand on any of its rows, as long as they agree."""
    values = {}
    for column in layout.item_columns:
        if givers := [record for record in group if record.values.get(column) is not None]:
            values[column] = givers[0].values[column]
            for other in [record for record in givers if record.values[column] != values[column]][:1]:
                notes.problems.append(
                    f"{other.place}: {column} disagrees with row {givers[0].number}, which has the same {layout.kind}"
                )
    return values


def _entry(name: str, record: Record) -> Values:
    return {"name": name} | {key: record.values[key] for key in ("also", "fact", "say") if record.values.get(key)}


def _shortened(entry: Values) -> Values | str:
    if "then" in entry:
        return entry | {"then": [_shortened(later) for later in entry["then"].values()]}
    return entry if len(entry) > 1 else str(entry["name"])


def _cards(group: Sequence[Record], notes: Notes) -> Values:
    for record in group:
        notes.problems += [f"{record.place}: {key} is empty" for key in ("card", "answer") if key not in record.values]
    cards = [record for record in group if record.values.get("card")]
    repeated = set()
    for earlier, later, name in repeats([Entry(c.values["card"], tuple(c.values.get("also") or ())) for c in cards]):
        answers = {cards[earlier].values.get("answer"), cards[later].values.get("answer")}
        cause = "is on both sides, in and out" if answers == {True, False} else "is listed twice"
        notes.problems.append(f"{cards[later].place}: the card {quoted(name)} {cause}; see row {cards[earlier].number}")
        repeated.add(later)
    sides: Values = {"in": [], "out": []}
    for at, card in enumerate(cards):
        if at not in repeated:
            sides["in" if card.values.get("answer") else "out"].append(_shortened(_entry(card.values["card"], card)))
    return sides


def _challenge(table: Values, group: Sequence[Record], notes: Notes) -> Values:
    for record in group:
        for column, needed in (("also", "answer"), ("then", "answer"), ("and_then", "then")):
            if column in record.values and needed not in record.values:
                notes.problems.append(f"{record.place}: {needed} is empty, but {column.replace('_', ' ')} is not")
        if (record.values.get("answer") or "").count(", ") > 1:
            notes.warnings.append(f"{record.place}: {quoted(record.values['answer'])} was read as one answer")
    rows = [record for record in group if record.values.get("answer")]
    nested = any("then" in record.values for record in rows)
    answers = _tree(rows) if nested else [_entry(record.values["answer"], record) for record in rows]
    plain = "list" if answers or "from" in table else None
    kind = next((kind for key, kind in _IMPLIED_KINDS.items() if table.get(key, False) is not False), plain)
    listed = {"answers": [_shortened(answer) for answer in answers]} if answers else {}
    return ({"kind": kind} if kind else {}) | table | listed


def _tree(rows: Sequence[Record]) -> list[Values]:
    """Rows that begin with the same answer share it: France, Paris and France, Lyon."""
    firsts: dict[str, Values] = {}
    for record in rows:
        name = record.values["answer"]
        entry = firsts.setdefault(key_of(name), {"name": name})
        if also := record.values.get("also"):
            entry["also"] = list(dict.fromkeys([*entry.get("also", []), *also]))
        for column, others in _ALSO.items():
            if name := record.values.get(column):
                entry = entry.setdefault("then", {}).setdefault(key_of(name), {"name": name})
                entry |= {"also": record.values[others]} if others in record.values else {}
    return list(firsts.values())
