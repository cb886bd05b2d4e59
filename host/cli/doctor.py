"""`tablehost doctor`."""

from pathlib import Path
from typing import Annotated

import typer


def doctor(
    config: Annotated[Path | None, typer.Option(metavar="FILE", help="Settings to lay over the defaults.")] = None,
) -> None:
    """Check the settings, packs, models, microphone and speaker, and say how to fix each problem."""
    from rich.console import Console
    from rich.text import Text

    from host.cli.examination import examine
    from host.language.text import printable

    console = Console(highlight=False, soft_wrap=True)

    def show(mark: str, style: str, topic: str, text: str) -> None:
        writable = printable(text).encode(console.encoding, "replace").decode(console.encoding)
        console.print(Text.assemble((f"{mark:<5}", style), f"{topic:<12}{writable}"))

    problems = 0
    for finding in examine(config, lambda text: show("", "", "", text)):
        mark, style = ("FIX", "bold red") if finding.fix else ("ok", "green") if finding.checked else ("-", "dim")
        show(mark, style, finding.topic, finding.text)
        if finding.fix:
            problems += 1
            show("", "", "", finding.fix)
    summary = f"{problems} thing{'s' * (problems > 1)} to fix." if problems else "All is well. Start with `tablehost`."
    console.print(f"\n{summary}")
