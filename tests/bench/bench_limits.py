"""How fast input past each limit is refused, with the address space capped at 1 GiB."""

import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from common import LEVELSET, Table

MIB = 1 << 20
SPECIFICATION = "response: {name: f, above: 1}\nalpha: 0.8\neps: 0.1\n"
GOAL = "response: {name: f, goal: maximize}\n"
SMALL = "design: [{name: x, values: [1, 2]}]\n" + SPECIFICATION
FROM_TABLE = "design: [{table: s.measurements.csv, columns: [x, y]}]\n" + SPECIFICATION
ENVIRONMENTS = "environment: [{table: s.measurements.csv, columns: [y]}]\n"
CROSSED = "design: [{table: s.measurements.csv, columns: [x]}]\n" + ENVIRONMENTS + SPECIFICATION


def entries(count: int, keys: str) -> str:
    return "design:\n" + "".join(f"- {{name: x{i}, {keys}}}\n" for i in range(count))


def distinct_rows(count: int) -> str:
    block = "".join(f"{x},Y\n" for x in range(1000))
    return "x,y\n" + "".join(block.replace("Y", str(y)) for y in range(count // 1000))


def counted(count: int) -> str:
    return "\n".join(map(str, range(count)))


# A name, the study, and what makes the table beside it, which is also its log.
CASES: list[tuple[str, str, Callable[[], str]]] = [
    ("2^64 cells", entries(4, "from: 0, to: 1, steps: 65536") + SPECIFICATION, str),
    ("4,097 environments", SMALL + "environment: [{name: w, from: 0, to: 1, steps: 4097}]", str),
    ("1,001 factors", entries(1001, "from: 0, to: 1") + GOAL, str),
    ("10^9 levels with a goal", entries(1000, "from: 0, to: 1, steps: 1000000") + GOAL, str),
    ("a study past 1 MiB", SMALL + "#" * MIB, str),
    ("nesting 500,000 deep", "title: " + "[" * 500_000, str),
    ("1,000,001 designs in a table", FROM_TABLE, lambda: distinct_rows(1_000_000) + "0,-1\n"),
    ("4,000,000 designs in a table", FROM_TABLE, lambda: distinct_rows(4_000_000)),
    ("20,000,000 designs in a table", FROM_TABLE, lambda: distinct_rows(20_000_000)),
    ("1,000 designs by 4,000 environments in a table", CROSSED, lambda: distinct_rows(4_000_000)),
    ("10,000,000 environments in a table", SMALL + ENVIRONMENTS, lambda: "y\n" + counted(10_000_000)),
    ("200,001 log rows", SMALL, lambda: "x,f\n" + "1,2\n" * 200_001),
    ("255 MiB of log rows", SMALL, lambda: "x,f\n" + "1,2\n" * (255 * MIB // 4)),
    ("a line of 255 MiB of commas", SMALL, lambda: "x,f\n1" + "," * (255 * MIB)),
    ("a table past 256 MiB", FROM_TABLE, lambda: "x,y\n" + "1,2\n" * (64 * MIB)),
]


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (1024 * MIB, 1024 * MIB))


def cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(results: Table, name: str, study: str, table: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "s.yaml").write_text(study)
        Path(folder, "s.measurements.csv").write_text(table)
        before = cpu_of_children()
        result = subprocess.run(
            [LEVELSET, "status", "s.yaml"],
            cwd=folder,
            capture_output=True,
            text=True,
            preexec_fn=cap_memory,
            check=False,
        )
        seconds = cpu_of_children() - before
    refused = result.returncode == 2 and "limit" in result.stderr
    figure = f"{seconds:.2f} s" if refused else "not refused: " + result.stderr.strip()[:200]
    results.row(name, figure, "at most 1 s", refused and seconds <= 1)


def main() -> bool:
    results = Table("Refusing input past a limit (CPU time)")
    for name, study, table in CASES:
        measure(results, name, study, table())
    return results.missed


if __name__ == "__main__":
    sys.exit(main())
