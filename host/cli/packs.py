"""`tablehost packs`: list, check and import content."""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from host.language.text import plurals, printable

if TYPE_CHECKING:
    from host.packs.reading import Pack

app = typer.Typer(help="List, check and import packs of categories, challenges, twisters, cards and score sheets.")


@app.command("list")
def list_items(
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object for each item.")] = False,
    pack: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Use this pack in place of the built-in content.")
    ] = None,
) -> None:
    """List everything that a game can draw on."""
    from host.packs.library import load_library

    library = load_library(pack or [], _warn)
    rows = [("category", item.id, item.title) for item in library.categories.values()]
    rows += [("challenge", item.id, item.prompt) for item in library.challenges.values()]
    rows += [("twister", item.id, item.text) for item in library.twisters.values()]
    rows += [("card", item.id, item.text) for item in library.cards.values()]
    rows += [("sheet", item.id, item.title) for item in library.sheets.values()]
    for kind, name, title in rows:
        if as_json:
            print(json.dumps({"kind": kind, "id": name, "title": title}))
        else:
            _show(f"{kind:<10} {name:<30} {title}")


@app.command()
def check(files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="The packs to check.")]) -> None:
    """Report every problem in some packs, and warn of cards that may be misheard."""
    from host.packs.checking import check_files
    from host.packs.problems import refuse

    report = check_files(files)
    for pack in report.sound:
        _show(f"{pack.path}: {_contents(pack)}.")
        _show_judges(pack)
    _warn_of(report.warnings)
    refuse(report.problems)


@app.command("import")
def import_file(
    file: Annotated[Path, typer.Argument(help="A CSV or XLSX spreadsheet.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The pack to write.")],
    force: Annotated[bool, typer.Option("--force", help="Replace the pack if it exists.")] = False,
) -> None:
    """Turn a spreadsheet into a pack."""
    from host.packs.importing import import_spreadsheet
    from host.packs.problems import listing
    from host.paths import home_folder

    imported = import_spreadsheet(file, out, force)
    _warn_of(imported.warnings)
    for line in [*listing(imported.changes).splitlines(), *imported.accents]:
        _show(line)
    _show(f"Wrote {out}: {_contents(imported.pack)}.")
    _show_judges(imported.pack)
    _show(f"Play it with --pack, or keep it in {home_folder() / 'packs'} to add it to every game.")


def _show_judges(pack: "Pack") -> None:
    """How each challenge that is only a prompt will be judged, in the host's own words."""
    from host.games.spit_it_out.story import how_judged
    from host.packs.printed.cards import built_from
    from host.packs.problems import listing, quoted
    from host.packs.schema import WrittenChallenge

    prompts = [item for item in pack.items(WrittenChallenge).values() if item.only_a_prompt]
    lines = [f"  challenge {quoted(item.id)}: {how_judged(built_from(item.prompt))}" for item in prompts]
    for line in listing(lines).splitlines() if lines else ():
        _show(line)


def _contents(pack: "Pack") -> str:
    counts = Counter(found.kind for found in pack.found)
    return ", ".join(f"{count} {kind if count == 1 else plurals(kind)[0]}" for kind, count in counts.items())


def _show(text: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    print(printable(text).encode(encoding, "replace").decode(encoding))


def _warn(message: str) -> None:
    print(message, file=sys.stderr)


def _warn_of(warnings: list[str]) -> None:
    from host.packs.problems import listing

    if warnings:
        _warn(listing([f"Warning: {warning}" for warning in warnings]))
