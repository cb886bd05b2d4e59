"""Writes content/words, by which the host tells a person's name from an ordinary word.

Needs the `content` extra, and Debian's wamerican-small and wbritish-small.
"""

from importlib import import_module
from pathlib import Path

from host.language.text import words_of
from host.paths import CONTENT

DICTIONARIES = [Path("/usr/share/dict") / f"{english}-english-small" for english in ("american", "british")]
LOCALES = ("en_US", "en_GB", "en_IE", "en_NZ", "en_IN", "es_ES")


def people(attribute):
    providers = [import_module(f"faker.providers.person.{locale}").Provider for locale in LOCALES]
    names = (words_of(name) for provider in providers for name in getattr(provider, attribute))
    return {words[0] for words in names if len(words) == 1}


def write(name, about, words):
    header = f"# {about}: see NOTICE. Built by scripts/derive_words.py: do not edit.\n"
    (CONTENT / "words" / f"{name}.txt").write_text(header + "".join(f"{word}\n" for word in sorted(words)), "utf-8")


if __name__ == "__main__":
    listed = {word for path in DICTIONARIES for word in path.read_text("utf-8").split()}
    write("ordinary", "Ordinary words, from SCOWL", {w for w in listed if w.isascii() and w.isalpha() and w.islower()})
    write("given-names", "Given names, from Faker", people("first_names"))
    write("surnames", "Surnames, from Faker", people("last_names"))
