"""How soon a study finds one design or the best, and how well it forecasts."""

import argparse
import json
import statistics
import sys
from pathlib import Path

import yaml
from common import Table, levelset, reference
from replays import BUDGET, main, problems_of, replay

FORECAST_FROM = 20


def status_after(run, readings: int, folder: Path, *flags: str) -> dict:
    log = folder / "early.csv"
    log.write_text("".join(run.log.splitlines(True)[: 1 + readings]))
    return json.loads(levelset("status", run.study, "--log", log, "--json", *flags).stdout)


def until_cheapest(run) -> int:
    """The measurements until a reliable design of the cheapest reliable level is H."""
    each = len(run.truth) // len(yaml.safe_load(run.study.read_text())["design"][0]["values"])
    first = run.truth.index("H") // each * each
    level = range(first, first + each)
    return next((n for n, shown in run.steps.items() if any(shown[i] == run.truth[i] == "H" for i in level)), BUDGET)


def cheapest(table: Table, options: argparse.Namespace, folder: Path) -> None:
    studies = problems_of(options, reference("problems").cheapest, folder)
    best, every = (statistics.median(map(until_cheapest, replay(studies, 1, (f"find={find}",)))) for find in ("best", "all"))
    table.row("until the cheapest reliable level has an H: best, all", f"{best:g}, {every:g}")
    table.at_most("their ratio", best / every, 0.45)


def nine_kinds(options: argparse.Namespace, folder: Path) -> list[Path]:
    return [study for kind in reference("problems").ONE_NUMBER for study in problems_of(options, kind, folder)]


def one(table: Table, options: argparse.Namespace, folder: Path) -> None:
    studies = nine_kinds(options, folder)
    runs = replay(studies, 1, ("find=one",))
    right = []
    for run in runs:
        status = status_after(run, BUDGET, folder, "--set", "find=one")
        if status["recommendation"]:
            right.append(run.truth[[design["x"] for design in status["designs"]].index(status["recommendation"]["x"])] == "H")
    table.row("find: one names a design", f"{len(right)} of {len(runs)}")
    table.at_least("that design is reliable", statistics.mean(right), 0.975)
    taken = [statistics.median(max(run.steps) for run in each) for each in (runs, replay(studies))]
    table.row("median measurements: one, all", f"{taken[0]:g}, {taken[1]:g}")
    table.at_most("their ratio", taken[0] / taken[1], 0.5)


def forecast(table: Table, options: argparse.Namespace, folder: Path) -> None:
    held, widths = [], []
    for run in replay(nine_kinds(options, folder)):
        if max(run.steps) <= FORECAST_FROM:
            continue
        for ahead in status_after(run, FORECAST_FROM, folder, "--forecast")["forecast"]:
            low, _, high = ahead["decided"]
            held.append(low <= len(run.truth) - run.at(FORECAST_FROM + ahead["more"]).count("U") <= high)
            widths.append((high - low) / len(run.truth))
    share = statistics.mean(held)
    table.row("the forecast's range holds the outcome", f"{share:.3g}", "0.7 to 0.9", 0.7 <= share <= 0.9)
    table.at_most("its mean width, in designs", statistics.mean(widths), 0.3)


if __name__ == "__main__":
    sys.exit(main("The answer, on simulated problems", cheapest, one, forecast))
