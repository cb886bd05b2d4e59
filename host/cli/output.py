"""Showing a game on standard output: as JSON lines for a program, or as text for a person."""

import json
import sys
from typing import Any

from host.language.text import printable
from host.session.script import counted

_MARKS = {
    "correct": "+",
    "unsure": "?",
    "unknown": "?",
    "wrong": "x",
    "repeat": "repeat",
    "echo": "again",
    "struck": "x",
}
_LISTENING = "     | Listening"


def warn(message: str) -> None:
    print("\n".join(map(printable, message.splitlines())), file=sys.stderr, flush=True)


def print_json(fields: dict[str, Any]) -> None:
    print(json.dumps(fields), flush=True)


class JsonLines:
    def heard(self, text: str) -> None:
        print_json({"event": "heard", "text": text})

    def said(self, text: str) -> None:
        print_json({"event": "say", "text": text})

    def showed(self, state: dict[str, Any], scene: dict[str, Any]) -> None:
        print_json({"event": "state", **state})

    def listening(self, on: bool) -> None:
        pass

    def speaking(self, sentence: str | None) -> None:
        pass


class Terminal:
    """A transcript, with the rows of the table's standing under it whenever they change."""

    def __init__(self) -> None:
        from rich.console import Console

        self._console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
        self._rows: list[str] = []
        self._listening = False

    def heard(self, text: str) -> None:
        self._print(f"Heard: {text}", "cyan")

    def said(self, text: str) -> None:
        self._print(f"Host:  {text}", "bold")

    def showed(self, state: dict[str, Any], scene: dict[str, Any]) -> None:
        rows = _rows(state, scene)
        for row in rows:
            if row not in self._rows:
                self._print(f"     | {row}", "dim")
        self._rows = rows

    def listening(self, on: bool) -> None:
        # Shown on a line that the next one overwrites, or else just once.
        if self._console.is_terminal:
            self._console.file.write("\r" + (_LISTENING if on else " " * len(_LISTENING)) + "\r")
            self._console.file.flush()
        elif on and not self._listening:
            self._print(_LISTENING, "green")
        self._listening = on or (self._listening and not self._console.is_terminal)

    def speaking(self, sentence: str | None) -> None:
        pass

    def _print(self, text: str, style: str) -> None:
        self._console.print(printable(text).ljust(len(_LISTENING) * self._console.is_terminal), style=style)
        if self._listening and self._console.is_terminal:
            self.listening(True)


def _rows(state: dict[str, Any], scene: dict[str, Any]) -> list[str]:
    rows = []
    if scene["heading"]:
        rows.append(scene["heading"] + (f": {', '.join(state['cards'])}" if state.get("cards") else ""))
    if state["phase"] == "running" or scene.get("words"):
        last = "".join(f"{word['word']} ({_MARKS[word['verdict']]}), " for word in scene["words"][-1:])
        rows.append(f"{last}count {state['count']}, {state['seconds_left']:.0f} s left")
    if state["scores"]:
        rows.append("   ".join(_standing(name, state, scene) for name in state["scores"]))
    if state["expects"] and state["phase"] != "running":
        rows.append(f"{state['turn'] + ', say' if state['turn'] else 'Say'}: {' / '.join(state['expects'][:4])}")
    return rows


def _standing(name: str, state: dict[str, Any], scene: dict[str, Any]) -> str:
    parts = [counted(state["scores"][name], scene["unit"])]
    if chips := state.get("chips", {}).get(name):
        parts.append(counted(abs(chips), "green" if chips > 0 else "red"))
    if scene.get("track"):
        parts.append(counted(state["positions"][name], "space"))
    if "in_bar" in state:
        parts.append("in the Bar" if state["in_bar"][name] else f"square {state['positions'][name]}")
    return f"{name}: {', '.join(parts)}"
