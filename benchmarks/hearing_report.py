"""The hearing benchmark's results, as Markdown and as a plot."""

import statistics
from collections import Counter

import numpy as np

from benchmarks.hearing_turns import GAPS, RIGHT_WORDS
from benchmarks.hearing_words import BASELINE

ROOMS = ("clean", "home", "party")
_SETTLING_MINUTES = 10


def percent(flags):
    return 100 * statistics.mean(flags) if flags else float("nan")


def rates(trials):
    """Right answers accepted, wrong words accepted, answers taken for others, and answers accepted or offered, in %."""
    right, wrong = [t for t in trials if t["expected"]], [t for t in trials if not t["expected"]]
    return (
        percent([set(t["accepted"]) == {t["expected"]} for t in right]),
        percent([bool(t["accepted"]) for t in wrong]),
        percent([bool(set(t["accepted"]) - {t["expected"]}) for t in right]),
        percent([t["expected"] in (*t["accepted"], *t["unsure"]) for t in right]),
    )


def _measured(results):
    return [(*name.split("/"), measured) for name, measured in results.items() if "/" in name]


def _words(results):
    yield (
        "| Folder | System | Room | Trials | Right / wrong | On the baseline's trials | Taken for another "
        "| Accepted or offered | Median ms | 95th percentile ms | Peak MB | Threads |"
    )
    yield "| --- " * 12 + "|"
    for folder, system, room, measured in _measured(results):
        trials = measured["trials"]
        shared = {trial["number"] for trial in results.get(f"{folder}/{BASELINE}/{room}", measured)["trials"]}
        parts = [trials, [trial for trial in trials if trial["number"] in shared]]
        cells = [folder, system, room, str(len(trials)), *("{:.1f} / {:.1f}".format(*rates(part)) for part in parts)]
        cells += [f"{rate:.1f}" for rate in rates(trials)[2:]]
        cells += [f"{1000 * seconds:.0f}" for seconds in np.percentile([t["seconds"] for t in trials], [50, 95])]
        yield f"| {' | '.join(cells)} | {measured['megabytes']:.0f} | {measured['threads']} |"
    yield ""


def _turns(rows):
    for gap in GAPS:
        if turns := [row for row in rows if row["gap"] == gap]:
            scored = [turn["scored"] for turn in turns]
            yield (
                f"Turns with gaps of {gap} s: {statistics.mean(scored):.1f} of {RIGHT_WORDS} score "
                f"(each: {', '.join(map(str, scored))}), and {statistics.mean(t['offered'] for t in turns):.1f} more "
                f"are offered for review. {sum(len(turn['never_said']) for turn in turns)} answers that nobody said "
                f"scored, with {sum(turn['wrong_words'] for turn in turns)} wrong words mixed in."
            )


def _backlog(turns):
    for turn in turns:
        yield (
            f"One word a second: verdicts come {turn['median']:.2f} s after their words (median), at worst "
            f"{turn['worst']:.2f} s, and the last {turn['after_buzzer']:.2f} s after the buzzer."
        )


def _list_sizes(seconds):
    for name, average in (("Median", statistics.median), ("Mean", statistics.mean)):
        (short, quick), (long, slow) = ((size, 1000 * average(times)) for size, times in seconds.items())
        yield f"{name} time: {quick:.0f} ms with {short} answers, {slow:.0f} ms with {long}: {slow / quick:.2f} times."


def _outcomes(title, rows):
    counts = Counter(row["outcome"] for row in rows).most_common()
    yield f"{title}, of {len(rows)}: " + ", ".join(f"{count} {outcome}" for outcome, count in counts) + "."


def _hour(megabytes):
    early, late = megabytes[_SETTLING_MINUTES : 2 * _SETTLING_MINUTES], megabytes[-_SETTLING_MINUTES:]
    yield (
        f"Memory over {len(megabytes)} minutes of audio: {statistics.mean(early):.0f} MB in the second ten minutes, "
        f"{statistics.mean(late):.0f} MB in the last ten, and at most {max(megabytes):.0f} MB."
    )


_SECTIONS = {
    "turns": _turns,
    "backlog": _backlog,
    "list-sizes": _list_sizes,
    "calls": lambda rows: _outcomes("In or Out calls", rows),
    "talk": lambda rows: _outcomes("Talk during In or Out", rows),
    "hour": _hour,
}


def report(results):
    sections = (line for name, section in _SECTIONS.items() if name in results for line in section(results[name]))
    return "\n".join([*(_words(results) if _measured(results) else ()), *sections])


def plot(results, path):
    """Of the first folder."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    measured = [rest for folder, *rest in _measured(results) if folder == _measured(results)[0][0]]
    systems = list(dict.fromkeys(system for system, _, _ in measured))
    figure = Figure(figsize=(9, 3.4), layout="constrained")
    panels = figure.subplots(1, 2, width_ratios=(3, 2))
    for column, (panel, title) in enumerate(zip(panels, ("Right answers", "Wrong words"), strict=True)):
        for number, system in enumerate(systems):
            own = [(ROOMS.index(room), rates(one["trials"])[column]) for name, room, one in measured if name == system]
            places = [room + 0.85 * ((number + 0.5) / len(systems) - 0.5) for room, _ in own]
            colour = {BASELINE: "grey"}.get(system, f"C{number - 1}")
            bars = panel.bar(places, [rate for _, rate in own], 0.8 / len(systems), label=system, color=colour)
            panel.bar_label(bars, fmt="%.0f", fontsize=8)
        panel.set_xticks(range(len(ROOMS)), ROOMS)
        panel.set_title(f"{title} accepted, %")
        panel.spines[["top", "right"]].set_visible(False)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=len(systems), frameon=False)
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(path)
