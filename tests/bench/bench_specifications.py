"""Verdicts with several responses, pass or fail, and tolerances."""

import argparse
import statistics
import sys
from pathlib import Path

from common import DATA, Table, reference
from replays import BUDGET, main, problems_of, replay, report, wrong

SIMULATED = {
    "several": {"found": 0.40},
    "shmoo": {"found": 0.75, "withdrawn": 1.1},
    "survival": {"found": 0.35},
    "tolerance": {"found": 0.55},
}
# What release 0.1.0 found, with each table's responses folded into their least margin.
FOLDED = {"pv_modules": 0.29, "gpu_clocks": 0.12, "soybean": 0.14}


def simulated(table: Table, options: argparse.Namespace, folder: Path) -> None:
    for name, targets in SIMULATED.items():
        runs = replay(problems_of(options, reference("problems").KINDS[name], folder))
        report(table, name, runs, wrong(0.015) | targets)


def real(table: Table, options: argparse.Namespace, _: Path) -> None:
    if not DATA:
        return table.skipped("the real tables")

    def found(name: str, targets: dict[str, float]) -> float:
        return report(table, name, replay([DATA / f"real/{name}.yaml"], options.seeds), wrong(0.025) | targets)["found"]

    mean = statistics.mean(found(name, {}) for name in FOLDED)
    table.at_least("their mean found, over that of folded responses", mean / statistics.mean(FOLDED.values()), 1.3)
    found("fire", {"found": 0.50})


if __name__ == "__main__":
    sys.exit(main(f"Real specifications, over every step to {BUDGET} measurements", simulated, real))
