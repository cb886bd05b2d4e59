"""`tablehost judge`."""

from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from host.cli.libraries import require_libraries
from host.cli.play import ConfigFile, PackFiles
from host.errors import UserError

if TYPE_CHECKING:
    from host.audio.samples import Samples
    from host.hearing.recogniser import Recogniser
    from host.items import Challenge
    from host.packs.library import Library
    from host.settings import Settings

Judge = Callable[["Samples", "Recogniser"], dict[str, Any]]
_FILES_FOR_A_PROGRESS_BAR = 3


def judge(
    audio: Annotated[
        list[Path],
        typer.Argument(metavar="AUDIO...", help="Sound files, voice memos or videos. Each file is one turn."),
    ],
    challenge: Annotated[str | None, typer.Option(metavar="ID", help="Judge by this challenge.")] = None,
    card: Annotated[str | None, typer.Option(metavar="TEXT", help="Judge by what this printed card says.")] = None,
    answers: Annotated[Path | None, typer.Option(metavar="FILE", help="Judge by a list, one answer a line.")] = None,
    twister: Annotated[str | None, typer.Option(metavar="TEXT", help="Judge a reading of this twister.")] = None,
    pack: PackFiles = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a file.")] = False,
    config: ConfigFile = None,
) -> None:
    """Judge recordings as live play would."""
    require_libraries()
    from rich.console import Console
    from rich.progress import Progress

    from host.audio.files import read_recording
    from host.audio.levels import levelled
    from host.cli.output import print_json, warn
    from host.hearing.engines import open_recogniser
    from host.packs.library import load_library
    from host.settings import load_settings

    if sum(given is not None for given in (challenge, card, answers, twister)) != 1:
        raise UserError("Give exactly one of --challenge, --card, --answers and --twister.")
    settings = load_settings(config)
    if twister is not None:
        judge_one = _twister_judge(twister)
    elif answers:
        judge_one = _turn_judge(_listed_in(answers), settings)
    else:
        library = load_library(pack or [], warn)
        chosen = library.dealt(challenge or "") if card is None else _read_card(card, library)
        judge_one = _turn_judge(_with_lessons(chosen), settings)
    recogniser, problems, console = None, [], Console(stderr=True)
    quiet = as_json or len(audio) < _FILES_FOR_A_PROGRESS_BAR or not console.is_terminal
    with Progress(console=console, transient=True, disable=quiet, redirect_stdout=Console().is_terminal) as progress:
        for path in progress.track(audio, description="Judging"):
            try:
                samples, doubt = levelled(read_recording(path))
            except UserError as error:
                problems.append(str(error))
                continue
            if doubt:
                warn(f"{path} {doubt}")
            recogniser = recogniser or open_recogniser(settings)
            (print_json if as_json else _print_readable)({"file": str(path), **judge_one(samples, recogniser)})
    if problems:
        raise UserError("\n".join(problems))


def _listed_in(path: Path) -> "Challenge":
    from host.cli.output import warn
    from host.items import Challenge
    from host.packs.answer_files import read_answers
    from host.packs.problems import listing

    answers, remarks = read_answers(path)
    if remarks:
        warn(listing(remarks))
    return Challenge(id=path.stem, kind="list", prompt=path.stem, answers=answers)


def _read_card(text: str, library: "Library") -> "Challenge":
    from host.cli.output import warn
    from host.games.spit_it_out.story import how_judged
    from host.language.text import key_of

    if not key_of(text):
        raise UserError("--card needs the card's words.")
    challenge = library.read_aloud(text)
    warn(how_judged(challenge))
    return challenge


def _with_lessons(challenge: "Challenge") -> "Challenge":
    from host.cli.output import warn
    from host.games.spit_it_out.learned import subject_of, with_lessons
    from host.paths import home_folder
    from host.table.memory_file import open_memory

    return with_lessons(challenge, open_memory(home_folder(), warn).lessons("answer", subject_of(challenge)))


def _turn_judge(challenge: "Challenge", settings: "Settings") -> Judge:
    from host.cli.output import warn
    from host.games.spit_it_out.talk import rules_from
    from host.hearing.listening import hear_recording
    from host.judging.challenges import referee_for
    from host.judging.referees.open import OpenReferee
    from host.language.declarations import phrases
    from host.table.meaning import open_meaning
    from host.table.recording import expected_in_turn, judge_turn

    referee, rules = referee_for(challenge), rules_from(settings)
    expected = expected_in_turn(referee, rules, phrases("spit-it-out.action-done"))
    reported: set[str] = set()
    likeness = open_meaning(settings)

    def judge_one(samples: "Samples", recogniser: "Recogniser") -> dict[str, Any]:
        if unheard := sorted(set(recogniser.prepare(expected)) - reported):
            reported.update(unheard)
            warn(f"This recogniser cannot hear: {', '.join(unheard)}")
        # An open challenge's referee remembers when it last heard talk, and each file has a clock of its own.
        own = referee_for(challenge) if isinstance(referee, OpenReferee) else referee
        utterances = hear_recording(samples, recogniser, lambda: expected)
        score, words = judge_turn((own.screened(heard, likeness) for heard in utterances), own, rules)
        return {"score": score, "words": [asdict(word) for word in words]}

    return judge_one


def _twister_judge(twister: str) -> Judge:
    from host.hearing.twisters.listening import hear_twister
    from host.language.text import key_of
    from host.table.recording import judge_twister

    if not key_of(twister):
        raise UserError("--twister needs the twister's words.")

    def judge_one(samples: "Samples", recogniser: "Recogniser") -> dict[str, Any]:
        reading = judge_twister(hear_twister(samples, recogniser, twister), twister)
        return {"passed": reading.passed, "slips": list(reading.slips)}

    return judge_one


def _print_readable(result: dict[str, Any]) -> None:
    from host.language.text import printable
    from host.session.script import counted

    if "passed" in result:
        lines = [f"{result['file']}: " + ("passed" if result["passed"] else f"slipped on {', '.join(result['slips'])}")]
    else:
        lines = [f"{result['file']}: {counted(result['score'], 'point')}"]
        lines += [
            f"{w['start']:7.2f} to {w['end']:5.2f} s  {w['verdict']:8} {w['answer'] or w['heard']}"
            for w in result["words"]
        ]
    print("\n".join(map(printable, lines)), flush=True)
