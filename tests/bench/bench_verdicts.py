"""How often the default verdicts are wrong, and how many reliable designs they find."""

import argparse
import json
import statistics
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from pathlib import Path

from common import DATA, ROOT, Table, levelset, reference
from replays import BUDGET, main, problems_of, replay, report, wrong

FAMILY_TARGETS = {
    "smooth": {"to_finish": 30},
    "kink": {"to_finish": 25},
    "rough": {"recall_100": 0.60},
    "noisy": {"recall_100": 0.85},
}
REAL_TARGETS = {
    "electrolyte": {"decided": 0.98, "recall_60": 0.95, "recall_100": 0.98},
    "yacht": {"decided": 0.65, "recall_100": 0.50},
    "barrel": {"decided": 0.40, "recall_100": 0.45},
    "arylation": {"decided": 0.50, "recall_100": 0.15},
    "deoxyf": {"recall_100": 0.15},
}
# The families that finish within the budget, so that their counts of measurements compare.
BATCHED = ("smooth", "kink")


def seeds_differ(study: Path, log: Path) -> float:
    """The share of designs on which the two furthest of five seeds differ, on one log."""
    statuses = [levelset("status", study, "--log", log, "--json", "--set", f"seed={seed}") for seed in range(5)]
    classes = [[design["class"] for design in json.loads(status.stdout)["designs"]] for status in statuses]
    return max(statistics.mean(x != y for x, y in zip(a, b)) for a, b in combinations(classes, 2))


def seeds_differ_after(run, readings: int, folder: Path) -> float:
    log = folder / f"{run.study.stem}-early.csv"
    log.write_text("".join(run.log.splitlines(True)[: 1 + readings]))
    return seeds_differ(run.study, log)


def kinds(table: Table, options: argparse.Namespace, folder: Path) -> None:
    every, found = [], {}
    for kind in reference("problems").ONE_NUMBER:
        name, runs = kind.__name__, replay(problems_of(options, kind, folder))
        found[name] = report(table, name, runs, wrong(0.025) | ({"found": 0.62} if name == "seven" else {}))["found"]
        every += runs
    report(table, "all nine kinds", every, wrong(0.01) | {"found": 0.70, "withdrawn": 0.6})
    table.at_least("found with slips, over found without", found["slips"] / found["plain"], 0.9)
    differ = [seeds_differ_after(run, 40, folder) for run in every[::3]]
    table.at_most("five seeds on 40 readings: designs that differ", statistics.mean(differ), 0.04)
    table.row("the same on the worst log", f"{max(differ):.4g}")
    moulding = ROOT / "tests/bench/seeds/s"
    differ = seeds_differ(moulding.with_suffix(".yaml"), moulding.with_suffix(".measurements.csv"))
    table.at_most("the same on a moulding of 225 designs", differ, 0.05)


def hazards(table: Table, options: argparse.Namespace, folder: Path) -> None:
    for name, kind in reference("hazards").KINDS.items():
        report(table, name, replay(problems_of(options, kind, folder)), wrong(0.025))


def measurements_in_fours(study: Path) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        source = ["--replay", study.with_suffix(".csv"), "--log", f"{scratch}/log.csv"]
        levelset("run", study, *source, "--budget", BUDGET, "--batch", 4)
        status = json.loads(levelset("status", study, *source[2:], "--json").stdout)
    return BUDGET if status["counts"]["U"] else int(status["measurements"])


def families(table: Table, options: argparse.Namespace, folder: Path) -> None:
    for name, targets in FAMILY_TARGETS.items():
        studies = [reference("families").write(folder, name, options.first + n) for n in range(options.problems or 20)]
        figures = report(table, name, replay(studies), wrong(0.01) | targets)
        if name in BATCHED:
            with ThreadPoolExecutor(2) as pool:
                ratio = statistics.median(pool.map(measurements_in_fours, studies)) / figures["to_finish"]
            table.at_most(f"{name}: to_finish in fours, over one at a time", ratio, 1.4)


def cuts(table: Table, _: argparse.Namespace, folder: Path) -> None:
    if not DATA:
        return table.skipped("cuts of the real tables")
    every = []
    for source in sorted(DATA.glob("real/*.yaml")):
        if runs := replay(reference("recut").recut(source, folder)):
            report(table, f"cuts of {source.stem}", runs, wrong(0.05))
            every += runs
    report(table, "all cuts", every, wrong(0.01) | {"found": 0.38})


def real(table: Table, options: argparse.Namespace, _: Path) -> None:
    if not DATA:
        return table.skipped("the real tables")
    for name, targets in REAL_TARGETS.items():
        report(table, name, replay([DATA / f"real/{name}.yaml"], options.seeds), wrong(0.025) | targets)


if __name__ == "__main__":
    title = f"Verdicts with default settings, over every step to {BUDGET} measurements"
    sys.exit(main(title, kinds, hazards, families, cuts, real))
