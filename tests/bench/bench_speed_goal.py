"""The search and `structure` at a usual size and at ten times, and from 100 to 1,000 factors, as whole
processes on simulated logs. Arguments choose parts: tenfold, search, structure."""

import json
import sys
import tempfile
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
from common import Table, levelset

SCRATCH = tempfile.TemporaryDirectory()
KINDS = {
    "continuous": {"from": -1, "to": 1},
    "resolution": {"from": -1, "to": 1, "resolution": 0.05},
    "levels": {"values": [-1, -0.5, 0, 0.5, 1]},
    "categories": {"values": ["p", "q", "r"]},
}


@dataclass(frozen=True)
class Size:
    factors: int = 6
    readings: int = 60
    batch: int = 4
    limits: int = 0
    constraints: int = 0
    kind: str = "continuous"
    gradients: bool = False


@cache
def study(size: Size) -> Path:
    """Each response rises along one direction and bends along another, mostly in the first factors."""
    rng = np.random.default_rng([size.factors, size.readings, 17])
    names = [f"x{j}" for j in range(size.factors)]
    x = rng.uniform(-1, 1, (size.readings, size.factors))
    steps = {"resolution": 20, "levels": 2, "categories": 1}.get(size.kind, 1000)
    x = np.round(x * steps) / steps
    written = np.array(["p", "q", "r"])[x.astype(int) + 1] if size.kind == "categories" else x
    columns = dict(zip(names, written.T))
    responses: list[dict[str, object]] = []
    for name in ["y", *(f"c{k}" for k in range(size.limits))]:
        v = np.linalg.qr(rng.normal(size=(size.factors, 2)) / np.arange(2, size.factors + 2)[:, None])[0]
        t, u = (x @ v).T
        columns[name] = np.round(np.sin(1.3 * t) - 0.6 * u**2 + rng.normal(0, 0.03, size.readings), 4)
        responses.append({"name": name, **({"goal": "maximize"} if name == "y" else {"above": -1})})
        if size.gradients:
            slopes = np.column_stack([1.3 * np.cos(1.3 * t), -1.2 * u]) @ v.T
            columns |= {f"d_{factor}": np.round(slope, 5) for factor, slope in zip(names, slopes.T)}
    keys = {"design": [{"name": name, **KINDS[size.kind]} for name in names], "response": responses}
    text = "".join(f"{key}: {json.dumps(value)}\n" for key, value in keys.items())
    cuts = [" + ".join(rng.choice(names, 3, replace=False)) + " <= 1.2" for _ in range(size.constraints)]
    path = Path(tempfile.mkdtemp(dir=SCRATCH.name)) / "study.yaml"
    path.write_text(text + (f"constraints: {json.dumps(cuts)}\n" if cuts else ""))
    rows = [list(columns), *zip(*(column.tolist() for column in columns.values()))]
    lines = [",".join(map(str, row)) + "\n" for row in rows]
    path.with_suffix(".measurements.csv").write_text("".join(lines))
    settings = [",".join(map(str, row[: size.factors])) + "\n" for row in rows[: size.batch + 1]]
    path.with_name("batch.csv").write_text("".join(settings))
    return path


def seconds(work: str, size: Size) -> float:
    """CPU seconds. A quick process is timed three times, and the middle one counts."""
    path = study(size)
    name, *flags = work.format(n=size.batch, batch=path.with_name("batch.csv")).split()
    times = [levelset(name, path, *flags).cpu_seconds]
    times += [levelset(name, path, *flags).cpu_seconds for _ in range(2 if times[0] < 0.3 else 0)]
    return sorted(times)[len(times) // 2]


def compare(table: Table, name: str, work: str, size: Size, grown: str, target: float | None = None) -> None:
    usual, large = seconds(work, size), seconds(work, replace(size, **{grown: 10 * getattr(size, grown)}))
    figure = f"{usual:.2f} to {large:.2f} s, {large / usual:.1f}x"
    table.row(name, figure, *((f"at most {target}x", large / usual <= target) if target else ()))


def tenfold(table: Table) -> None:
    for name, work in ("ask", "ask"), ("status", "status"), ("report", "report -o -"):
        compare(table, f"{name}, 60 to 600 readings", work, Size(), "readings")
        compare(table, f"{name}, 6 to 60 factors", work, Size(), "factors")
    for name, work in ("ask", "ask -n {n}"), ("rate", "rate {batch}"):
        compare(table, f"{name}, a batch of 4 to 40", work, Size(), "batch")
    for name, work in ("ask", "ask"), ("ask -n 4", "ask -n {n}"):
        compare(table, f"{name}, 1 to 10 limits", work, Size(limits=1), "limits")
        compare(table, f"{name}, 1 to 10 constraints", work, Size(constraints=1), "constraints")
    compare(table, "structure, 60 to 600 readings", "structure", Size(), "readings", 12)
    compare(table, "structure, 6 to 60 factors, 600 readings", "structure", Size(readings=600), "factors")


def search(table: Table) -> None:
    sizes = [Size(100, 30), Size(100, 300), *(Size(100, 100, kind=kind) for kind in KINDS)]
    for size in sizes:
        compare(table, f"ask, 100 to 1,000 factors, {size.readings} rows, {size.kind}", "ask", size, "factors", 15)
    for name, work in ("ask -n 4", "ask -n {n}"), ("status", "status"):
        compare(table, f"{name}, 100 to 1,000 factors, 100 rows", work, Size(100, 100), "factors", 15)


def structure(table: Table) -> None:
    """With about the fewest rows that each method takes at 1,000 factors: for ridge, with one direction and two."""
    least = {"": 1300, "gradient": 300, "ols": 1300, "sir": 1300, "ridge": 1300, "phd": 3100, "save": 3100}
    for method, rows in [*least.items(), ("ridge", 3100)]:
        work = f"structure --method {method}" if method else "structure"
        size = Size(100, rows, gradients=method == "gradient")
        compare(table, f"{method or 'structure'}, 100 to 1,000 factors, {rows:,} rows", work, size, "factors", 15)


def main() -> bool:
    table = Table("With a goal, simulated: CPU time at a usual size (6 factors, 60 readings) and at ten times")
    for part in (tenfold, search, structure):
        if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            part(table)
    return table.missed


if __name__ == "__main__":
    sys.exit(main())
