"""`tablehost doctor`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer


def doctor(
    config: Annotated[Path | None, typer.Option(metavar="FILE", help="Settings to lay over the defaults.")] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Exit with status 1 if anything needs fixing.")] = False,
) -> None:
    """Check the settings, packs, models, speed, microphone and speaker, and say how to fix each problem."""
    from rich.console import Console
    from rich.text import Text

    from host.audio.finding import Finding
    from host.cli.libraries import require_libraries
    from host.errors import UserError
    from host.language.text import printable

    console = Console(highlight=False, soft_wrap=True)

    def show(mark: str, style: str, topic: str, text: str) -> None:
        writable = printable(text).encode(console.encoding, "replace").decode(console.encoding)
        console.print(Text.assemble((f"{mark:<5}", style), f"{topic:<12}{writable}"))

    def findings() -> Iterator[Finding]:
        try:
            require_libraries()
        except UserError as error:
            yield Finding("Libraries", "nothing else can be checked until they load", str(error))
            return
        from host.cli.examination import examine

        yield from examine(config, lambda text: show("", "", "", text))

    problems = 0
    for finding in findings():
        mark, style = ("FIX", "bold red") if finding.fix else ("ok", "green") if finding.checked else ("-", "dim")
        show(mark, style, finding.topic, finding.text)
        if finding.fix:
            problems += 1
            show("", "", "", finding.fix)
    summary = f"{problems} thing{'s' * (problems > 1)} to fix." if problems else "All is well. Start with `tablehost`."
    console.print(f"\n{summary}")
    if strict and problems:
        raise typer.Exit(1)
