"""What the benchmarks of verdicts share: replaying problems whose truth is known, and scoring the runs."""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

from common import LEVELSET, Table, reference

BUDGET = 100
SMALL_IS_GOOD = ("wrong_H", "wrong_L", "to_finish", "withdrawn")
SHOWN = ("wrong_H", "wrong_L", "found", "withdrawn")
score = reference("score")


def report(table: Table, name: str, runs: list, targets: dict[str, float]) -> dict[str, float]:
    figures = score.figures(runs, BUDGET)
    for figure in dict.fromkeys([*SHOWN, *targets]):
        if figure in targets:
            check = table.at_most if figure in SMALL_IS_GOOD else table.at_least
            check(f"{name}: {figure}", figures[figure], targets[figure])
        else:
            table.row(f"{name}: {figure}", f"{figures[figure]:.4g}")
    return figures


def wrong(share: float) -> dict[str, float]:
    return {"wrong_H": share, "wrong_L": share}


def replay(studies: list[Path], seeds: int = 1, settings: tuple[str, ...] = ()) -> list:
    return score.replay_all(LEVELSET, studies, seeds, BUDGET, list(settings))


def problems_of(options: argparse.Namespace, kind: Callable, folder: Path) -> list[Path]:
    return [reference("problems").write(folder, kind, options.first + n) for n in range(options.problems or 10)]


def main(title: str, *every: Callable) -> bool:
    """Runs the parts that the command line names, or all. Returns whether a target was missed."""
    parts = {part.__name__: part for part in every}
    parser = argparse.ArgumentParser(description=title)
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    parser.add_argument("--problems", type=int, help="of each kind (10) and family (20)")
    parser.add_argument("--first", type=int, default=0, help="the seed of the first problem of each")
    parser.add_argument("--seeds", type=int, default=5, help="runs of each real table")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"no part is called {unknown.pop()}")
    table = Table(title)
    for name in options.parts:
        with tempfile.TemporaryDirectory() as scratch:
            parts[name](table, options, Path(scratch))
    return table.missed
