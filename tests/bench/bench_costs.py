"""What it costs to decide four designs in five in a slow chamber, with and without telling levelset."""

import argparse
import csv
import json
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from common import LEVELSET, Table, reference

BUDGET = 200
COST_KEYS = ("cost", "change_cost")


@dataclass
class Outcome:
    truth: str
    shown: list[str]  # the classes after each measurement
    levels: list[int]  # of the chamber, in each run
    cost: float


def read_study(study: Path) -> dict:
    return {key: json.loads(value) for key, value in (line.split(": ", 1) for line in study.read_text().splitlines())}


def without_costs(study: Path, folder: Path) -> Path:
    keys = read_study(study)
    keys["environment"] = [{k: v for k, v in entry.items() if k not in COST_KEYS} for entry in keys["environment"]]
    blind = folder / "blind.yaml"
    blind.write_text(json.dumps(keys))
    return blind


def play(study: Path, blind: bool) -> Outcome:
    """Replays until four designs in five are decided, and prices the log without levelset's help."""
    with tempfile.TemporaryDirectory() as scratch:
        log, shown = Path(scratch) / "log.csv", []
        command = [LEVELSET, "run", without_costs(study, Path(scratch)) if blind else study, "--trace"]
        command += ["--replay", study.with_suffix(".csv"), "--budget", str(BUDGET), "--log", log]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
            for line in process.stdout:
                shown.append(json.loads(line)["classes"])
                if 5 * shown[-1].count("U") <= len(shown[-1]):
                    process.terminate()
                    break
        rows = list(csv.DictReader(log.read_text("utf-8-sig").splitlines()))[: len(shown) - 1]
    chamber = read_study(study)["environment"][0]
    levels = [chamber["values"].index(float(row[chamber["name"]])) for row in rows]
    changes = sum(a != b for a, b in zip(levels, levels[1:]))
    cost = sum(1 + chamber["cost"][level] for level in levels) + chamber["change_cost"] * changes
    return Outcome(study.with_suffix(".truth").read_text().strip(), shown, levels, cost)


def wrong_share(outcomes: list[Outcome], verdict: str) -> float:
    truths = [t for o in outcomes for step in o.shown for c, t in zip(step, o.truth) if c == verdict]
    return sum(t != verdict for t in truths) / (len(truths) or 1)


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--problems", type=int, default=10)
    parser.add_argument("--first", type=int, default=0, help="the seed of the first problem")
    options = parser.parse_args()
    table, problems, cost = Table("Costs: simulated `chamber`, until four designs in five are decided"), reference("problems"), {}
    with tempfile.TemporaryDirectory() as scratch:
        studies = [problems.write(Path(scratch), problems.chamber, options.first + n) for n in range(options.problems)]
        for name in ("blind", "with costs"):
            outcomes = [play(study, name == "blind") for study in studies]
            cost[name] = statistics.median(o.cost for o in outcomes)
            table.row(f"{name}: median cost", f"{cost[name]:g}")
            table.row(f"{name}: median runs", f"{statistics.median(len(o.levels) for o in outcomes):g}")
    table.at_most("cost over the blind cost", cost["with costs"] / cost["blind"], 1 / 3)
    for verdict in "HL":
        table.at_most(f"with costs: wrong {verdict}", wrong_share(outcomes, verdict), 0.01)
    return table.missed


if __name__ == "__main__":
    sys.exit(main())
