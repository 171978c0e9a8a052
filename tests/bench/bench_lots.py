"""Shifts and lots, on simulated `strict` problems of 45 runs that levelset chooses itself.

bench_lots.py [STUDIES [FIRST_SEED]]. Where a study is finished early, random cells make up its runs.
"""

import csv
import functools
import itertools
import json
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from common import Table, levelset, reference
from scipy.stats import norm

NOISE, RUNS, STEP_AFTER = 0.1, 45, 25
STEP = 8 * NOISE
LOT_SD = STEP / np.sqrt(2)  # two lots then differ by a step, in the mean square
LOT_ENDS = (12, 23, 34, RUNS)


@dataclass
class Lab:
    study: Path
    cells: dict[str, np.ndarray]
    truth: np.ndarray
    rng: np.random.Generator

    def write(self, path: Path, chosen: np.ndarray, offset: float, lot: str) -> Path:
        readings = self.truth[chosen] + offset + NOISE * self.rng.standard_normal(len(chosen))
        with path.open("w", newline="") as file:
            rows = zip(*(values[chosen] for values in self.cells.values()), readings.round(6), itertools.repeat(lot))
            csv.writer(file).writerows([[*self.cells, "y", "lot"], *rows])
        return path

    def measure(self, log: Path, until: int, offset: float, *options: str, lot: str = "") -> None:
        """Carries the log on, with every reading off by `offset`."""
        table = self.write(log.with_suffix(".table.csv"), np.tile(np.arange(len(self.truth)), 4), offset, lot)
        levelset("run", self.study, "--log", log, "--replay", table, "--budget", until, *options)
        left = until - (len(log.read_text().splitlines()) - 1)
        if left:
            extra = self.write(log.with_suffix(f".{until}.csv"), self.rng.choice(len(self.truth), left), offset, lot)
            levelset("tell", self.study, extra, "--log", log, "--replicates", *options)

    def status(self, log: Path, *options: str) -> dict:
        return json.loads(levelset("status", self.study, "--log", log, "--json", *options).stdout)


def new_lab(folder: Path, seed: int) -> Lab:
    problems, drawn = reference("problems"), []

    @functools.wraps(problems.strict)
    def kind(rng: np.random.Generator) -> object:
        drawn.append(problems.strict(rng))
        return drawn[-1]

    study = problems.write(folder, kind, seed)
    factors = drawn[-1].design | drawn[-1].environment
    cells = dict(zip(factors, np.array(list(itertools.product(*factors.values()))).T))
    return Lab(study, cells, drawn[-1].responses[0].true(cells), np.random.default_rng([seed, 1]))


def margins(lab: Lab, status: dict, verdict: str) -> np.ndarray:
    """By how much the worst cell of each design with that verdict truly passes."""
    classes = np.array([design["class"] for design in status["designs"]])
    limit = json.loads(next(line for line in lab.study.read_text().splitlines() if line.startswith("response"))[9:])["above"]
    return (lab.truth.reshape(len(classes), -1).min(1) - limit)[classes == verdict]


def main(studies: int = 30, first: int = 0) -> bool:
    found, alarms, near, sizes, wrong_sides, wrong_h, wrong_l = [], [], [], [], [], [], []
    for seed in range(first, first + studies):
        with tempfile.TemporaryDirectory() as scratch:
            lab = new_lab(Path(scratch), seed)
            steady, stepped, lots = (Path(scratch) / f"{name}.csv" for name in ("steady", "stepped", "lots"))
            lab.measure(steady, STEP_AFTER, 0)
            stepped.write_bytes(steady.read_bytes())
            lab.measure(steady, RUNS, 0)
            alarms.append(lab.status(steady)["check"]["shift"] is not None)

            step = STEP * (-1) ** seed
            lab.measure(stepped, RUNS, step)
            status = lab.status(stepped)
            shift = status["check"]["shift"]
            found.append(shift is not None)
            wrong_sides += list(margins(lab, status, "H") + min(step, 0) <= 0)
            if shift:
                near.append(abs(shift["from_run"] - (STEP_AFTER + 1)) <= 2)
                sizes.append(shift["size"] / step)

            blocks = ("--set", "blocks=[lot]")
            for lot, end in zip("ABCD", LOT_ENDS):
                lab.measure(lots, end, LOT_SD * lab.rng.standard_normal(), *blocks, lot=lot)
            status = lab.status(lots, *blocks)
            wrong_h += list(norm.cdf(-margins(lab, status, "H") / LOT_SD))
            wrong_l += list(norm.cdf(margins(lab, status, "L") / LOT_SD))

    table = Table(f"Lots and shifts: {studies} simulated studies of {RUNS} runs")
    table.at_least("A step of 8 noise deviations: found", 100 * np.mean(found), 80, "%")
    table.row("  placed within two runs", f"{np.mean(near):.0%}")
    table.row("  median size, over the true one", f"{np.median(sizes):.2f}")
    table.row("  H that is wrong on either side", f"{np.mean(wrong_sides):.1%} of {len(wrong_sides)}")
    table.at_most("No step: false alarms", 100 * np.mean(alarms), 2, "%")
    table.at_most("Four lots: wrong H for a new lot", 100 * np.mean(wrong_h), 2.5, "%")
    table.row("  wrong L", f"{np.mean(wrong_l):.1%}")
    table.row("  H and L verdicts a study", f"{len(wrong_h) / studies:.1f} and {len(wrong_l) / studies:.1f}")
    return table.missed


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
