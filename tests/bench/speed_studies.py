"""Simulated studies of any size and with any feature, for timing.

To profile one, `speed_studies.py FOLDER` writes them all there."""

import itertools
import math
import random
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

NOISE = 0.15  # of responses whose own deviation is about 1


@dataclass(frozen=True)
class Size:
    """The designs are a grid of two factors, or with more factors the rows of a table."""

    designs: tuple[int, int] = (10, 10)
    environments: int = 25
    readings: int = 100
    responses: int = 1
    factors: int = 3
    batch: int = 8
    tolerance: bool = False
    costs: bool = False
    lots: int = 0


USUAL = Size()
SIZES = {
    "usual": USUAL,
    "cells": replace(USUAL, designs=(40, 25)),
    "environments": replace(USUAL, environments=250),
    "readings": replace(USUAL, readings=1000),
    "responses": replace(USUAL, responses=10),
    "factors": replace(USUAL, factors=30),
    "batch": replace(USUAL, batch=80),
}
THREE_RESPONSES = replace(USUAL, responses=3)
TOLERANCE = replace(USUAL, tolerance=True)
MILLION_CELLS = replace(THREE_RESPONSES, designs=(200, 200))


def levels(count: int) -> list[float]:
    return [i / (count - 1) for i in range(count)]


def surface(factors: int, draws: random.Random) -> Callable[[Sequence[float]], float]:
    """A random smooth function of the first two factors and the last."""
    active = (0, 1, factors - 1)
    waves = [([draws.gauss(0, 2.5) for _ in active], draws.uniform(0, 2 * math.pi)) for _ in range(18)]
    return lambda x: sum(math.cos(phase + sum(k * x[f] for k, f in zip(ks, active))) for ks, phase in waves) / 3


def write_table(path: Path, header: Sequence[str], rows: Sequence[Sequence[object]]) -> Path:
    path.write_text("".join(",".join(map(str, row)) + "\n" for row in [header, *rows]))
    return path


class Study:
    """Writes NAME.yaml and its log. Each limit is set so that about a quarter of the cells fail one."""

    def __init__(self, folder: Path, name: str, size: Size) -> None:
        self.size, self.path = size, folder / f"{name}.yaml"
        self.log = self.path.with_suffix(".measurements.csv")
        self.factors = [f"x{f}" for f in range(1, size.factors)] + ["w"]
        self.responses = [f"y{r + 1}" for r in range(size.responses)]
        shapes, self.draws = random.Random(17), random.Random(1)
        self.surfaces = [surface(size.factors, shapes) for _ in self.responses]
        self.designs = [
            (*pair, *(shapes.choice(levels(5)) for _ in range(size.factors - 3)))
            for pair in itertools.product(*map(levels, size.designs))
        ]
        self.cells = len(self.designs) * size.environments
        self.path.write_text(self.text())
        rows = self.measured(self.draws.sample(range(self.cells), size.readings))
        header = self.factors + self.responses
        if size.lots:
            header.append("lot")
            rows = [[*row, f"L{i * size.lots // len(rows)}"] for i, row in enumerate(rows)]
        write_table(self.log, header, rows)

    def setting(self, cell: int) -> tuple[float, ...]:
        design, environment = divmod(cell, self.size.environments)
        return (*self.designs[design], environment / (self.size.environments - 1))

    def measured(self, cells: Sequence[int]) -> list[list[float]]:
        settings = map(self.setting, cells)
        return [[*x, *(round(self.draws.gauss(f(x), NOISE), 4) for f in self.surfaces)] for x in settings]

    def design_entries(self) -> list[str]:
        size = self.size
        if size.factors > 3:
            table = write_table(self.path.with_suffix(".designs.csv"), self.factors[:-1], self.designs)
            return [f"table: {table.name}, columns: [{', '.join(self.factors[:-1])}]"]
        return [
            f"name: x1, from: 0, to: 1, steps: {size.designs[0]}" + ", tolerance: 0.05" * size.tolerance,
            f"name: x2, from: 0, to: 1, steps: {size.designs[1]}",
        ]

    def text(self) -> str:
        size = self.size
        sample = [self.setting(cell) for cell in random.Random(2).sample(range(self.cells), 400)]
        limits = [sorted(map(f, sample))[100 // size.responses] for f in self.surfaces]
        lists = {
            "design": self.design_entries(),
            "environment": [f"name: w, from: 0, to: 1, steps: {size.environments}" + ", change_cost: 8" * size.costs],
            "response": [f"name: {name}, above: {limit:.3f}" for name, limit in zip(self.responses, limits)],
        }
        text = "".join(f"{key}:\n" + "".join(f"  - {{{entry}}}\n" for entry in lists[key]) for key in lists)
        return text + "alpha: 0.7\neps: 0.1\n" + "blocks: [lot]\n" * bool(size.lots)

    def between_levels(self, count: int, factors: int) -> Path:
        """A table of random values of the first factors."""
        rows = [[round(self.draws.random(), 4) for _ in range(factors)] for _ in range(count)]
        return write_table(self.path.with_suffix(f".{factors}-factors.csv"), self.factors[:factors], rows)

    def replay_table(self) -> Path:
        rows = self.measured(range(self.cells))
        return write_table(self.path.with_suffix(".table.csv"), self.factors + self.responses, rows)


if __name__ == "__main__":
    for name, size in {**SIZES, "three": THREE_RESPONSES, "tolerance": TOLERANCE, "million": MILLION_CELLS}.items():
        Study(Path(sys.argv[1]), name, size)
    for name, size in SIZES.items():
        Study(Path(sys.argv[1]), f"{name}-costs", replace(size, costs=True))
        Study(Path(sys.argv[1]), f"{name}-lots", replace(size, lots=4))
