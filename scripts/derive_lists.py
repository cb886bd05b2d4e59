"""Build content/lists, content/tables, the known names and the parts challenges about places from open data.

Needs the `content` extra and the WordNet 3.0 database (wordnet-base on Debian).
list_recipes.py describes the recipes in scripts/list_data.
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from list_names import known_names_text
from list_parts import PlaceParts
from list_recipes import Builder
from list_sources import WordNet
from word_tables import tables

RECIPES = Path(__file__).resolve().parent / "list_data"
CONTENT = RECIPES.parents[1] / "content"


def files(wordnet: Path) -> Iterator[tuple[Path, str]]:
    builder = Builder(RECIPES, WordNet.read(wordnet))
    for list_id in builder.recipes:
        yield CONTENT / "lists" / f"{list_id}.txt", builder.list_text(list_id)
    yield CONTENT / "challenges" / "parts-places.toml", PlaceParts(builder, RECIPES / "places" / "parts.toml").text()
    yield CONTENT / "known-names.txt", known_names_text(builder)
    for name, text in tables(builder, wordnet, CONTENT / "words" / "ordinary.txt"):
        yield CONTENT / "tables" / name, text


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if out of date")
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    options = parser.parse_args()
    if not (options.wordnet / "data.noun").is_file():
        parser.error(f"no WordNet 3.0 database in {options.wordnet}: give its folder with --wordnet")
    stale = [
        (path, text)
        for path, text in files(options.wordnet)
        if not path.exists() or path.read_text(encoding="utf-8") != text
    ]
    for path, text in stale:
        print("out of date:" if options.check else "wrote", path.relative_to(CONTENT.parent))
        if not options.check:
            path.write_text(text, encoding="utf-8", newline="\n")
    return 1 if options.check and stale else 0


if __name__ == "__main__":
    sys.exit(main())
