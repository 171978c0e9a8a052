"""The commands that read and write the log, with 2,000 simulated rows and with ten times as many."""

import math
import sys
import tempfile
from pathlib import Path

from common import Table, levelset

STUDY = """design: [{name: x, from: 0, to: 10, steps: 50}]
environment: [{name: w, from: 0, to: 10, steps: 50}]
response: [{name: f, above: 1}, {name: g, below: 9}]
alpha: 0.8
eps: 0.1
"""
USUAL, REPEATS, MOST_TIMES = 2000, 3, 15


def rows(count: int) -> str:
    lines = (",".join(f"{5 + 5 * math.sin(i * k):.4f}" for k in (0.3, 1, 1.7)) for i in range(count))
    return "x,w,f\n" + "\n".join(lines) + "\n"


def cpu_seconds(count: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        study, table, log = (Path(folder, name) for name in ("s.yaml", "t.csv", "s.measurements.csv"))
        study.write_text(STUDY)
        table.write_text(rows(count))
        took = {"tell FILE": levelset("tell", study, table), "tell FILE again": levelset("tell", study, table)}
        took["tell one reading"] = levelset("tell", study, "x=0", "w=0", "f=2")
        took["tell a late result"] = levelset("tell", study, "run=7", "g=3")
        log.write_text("".join(log.read_text().splitlines(keepends=True)[: count // 2]))
        took["recover half of them"] = levelset("recover", study)
        return {name: timing.cpu_seconds for name, timing in took.items()}


def least_of(count: int) -> dict[str, float]:
    runs = [cpu_seconds(count) for _ in range(REPEATS)]
    return {name: min(run[name] for run in runs) for name in runs[0]}


def main() -> bool:
    table = Table("Commands on a log of 2,000 rows, then of 20,000 (CPU time)")
    usual, large = least_of(USUAL), least_of(10 * USUAL)
    for name, seconds in usual.items():
        times = large[name] / seconds
        figure = f"{1e3 * seconds:.0f}, {1e3 * large[name]:.0f} ms: {times:.1f} times"
        table.row(name, figure, f"at most {MOST_TIMES}", times <= MOST_TIMES)
    return table.missed


if __name__ == "__main__":
    sys.exit(main())
