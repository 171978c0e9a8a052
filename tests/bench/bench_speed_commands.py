"""Every command and the library's calls, at a usual size and at ten times. Arguments pick sizes."""

import os
import sys
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from common import BUILD_DIR, Table, Timing, levelset, median_of, timed
from speed_studies import MILLION_CELLS, SIZES, THREE_RESPONSES, TOLERANCE, USUAL, Size, Study

Work = Callable[[Study], Timing]


def command(name: str, *flags: object) -> Work:
    return lambda study: levelset(name, study.path, *flags)


def ask_batch(study: Study) -> Timing:
    return levelset("ask", study.path, "-n", study.size.batch)


def ask_sheets(study: Study) -> Timing:
    sheets = [word for ending in (".xlsx", ".html") for word in ("--sheet", study.path.with_suffix(ending))]
    return levelset("ask", study.path, "-n", study.size.batch, *sheets)


def ask_confirm(study: Study) -> Timing:
    """With so low an alpha that there is an answer to confirm."""
    return levelset("ask", study.path, "--confirm", "--set", "alpha=0.1")


def tell_row(study: Study) -> Timing:
    pairs = zip(study.factors + study.responses, study.measured([0])[0])
    return levelset("tell", study.path, *(f"{name}={value}" for name, value in pairs))


def tell_table(study: Study) -> Timing:
    return levelset("tell", study.path, study.log, "--log", study.path.with_suffix(".empty.csv"))


def predict_settings(study: Study) -> Timing:
    return levelset("predict", study.path, study.between_levels(25 * study.size.batch, study.size.factors))


def predict_designs(study: Study) -> Timing:
    return levelset("predict", study.path, study.between_levels(25 * study.size.batch, study.size.factors - 1))


def run_batch(study: Study) -> Timing:
    size = study.size
    flags = ["--batch", size.batch, "--budget", size.readings + size.batch]
    return levelset("run", study.path, "--replay", study.replay_table(), *flags)


def new_from(study: Study) -> Timing:
    return levelset("new", study.path.with_suffix(".new.yaml"), "--from", study.log)


# Each with the features that its study has, and whether a batch bears on it.
WORK: dict[str, tuple[Work, dict[str, int], bool]] = {
    "status": (command("status"), {}, False),
    "status --forecast": (command("status", "--forecast"), {}, False),
    "status, four lots": (command("status"), {"lots": 4}, False),
    "report": (command("report", "-o", "-"), {}, False),
    "ask": (command("ask"), {}, False),
    "ask, change costs": (command("ask"), {"costs": True}, False),
    "ask --confirm": (ask_confirm, {}, False),
    "ask -n 8": (ask_batch, {}, True),
    "ask -n 8, change costs": (ask_batch, {"costs": True}, True),
    "ask -n 8 --sheet, twice": (ask_sheets, {}, True),
    "tell, one row": (tell_row, {}, False),
    "tell, the log as a table": (tell_table, {}, False),
    "predict, 200 settings": (predict_settings, {}, True),
    "predict, 200 designs": (predict_designs, {}, True),
    "run, a batch of 8": (run_batch, {}, True),
    "new --from": (new_from, {}, False),
}


def library_calls(study: Study) -> Timing:
    return timed([BUILD_DIR / "tests/bench/time_library", study.path, study.size.batch])


def timing(work: Work, size: Size, repeats: int = 1) -> Timing:
    def afresh() -> Timing:
        with tempfile.TemporaryDirectory() as folder:
            return work(Study(Path(folder), "study", size))

    return median_of(repeats, afresh)


def print_line(name: str, fields: list[str]) -> None:
    print(f"  {name:<26}" + "".join(f"{field:>14}" for field in fields), flush=True)


def time_all(sizes: list[str]) -> dict[tuple[str, str], Timing]:
    found = {}
    print_line("seconds (CPU seconds)", sizes)
    for name, (work, features, batched) in WORK.items():
        for size in sizes:
            if batched or size != "batch":
                found[name, size] = timing(work, replace(SIZES[size], **features), 3 if size == "usual" else 1)
        row = [found.get((name, size)) for size in sizes]
        print_line(name, [f"{each.seconds:.2f} ({each.cpu_seconds:.2f})" if each else "" for each in row])
    return found


def time_library(sizes: list[str]) -> None:
    columns = [timing(library_calls, SIZES[size]).stdout.splitlines() for size in sizes]
    for lines in zip(*columns):
        row = [line.split("\t") for line in lines]
        print_line(row[0][0], [f"{float(wall):.3f} ({float(cpu):.2f})" for _, wall, cpu in row])


def check_targets(table: Table, found: dict[tuple[str, str], Timing]) -> None:
    def times(name: str, size: str, other: str, other_size: str) -> float:
        return found[name, size].seconds / found[other, other_size].seconds

    for name, target in ("report", 5), ("status --forecast", 10):
        for size in (size for work, size in found if work == name):
            table.at_most(f"{name} over status: {size}", times(name, size, "status", size), target)
    if ("ask", "usual") not in found:
        return
    for name, size, target in ("three responses", THREE_RESPONSES, 3), ("a tolerance", TOLERANCE, 4):
        ratio = timing(command("ask"), size, 3).seconds / found["ask", "usual"].seconds
        table.at_most(f"ask with {name} over a plain ask", ratio, target)
    name, size = max(found, key=lambda key: times(*key, key[0], "usual"))
    table.row(f"steepest growth: {name}, {size}", f"{times(name, size, name, 'usual'):.3g} times")


def million_cells(table: Table) -> None:
    ask = timing(command("ask"), MILLION_CELLS)
    table.row("ask, a million cells and three responses", f"{ask.seconds:.1f} s (CPU {ask.cpu_seconds:.1f})")
    table.at_most("  peak memory", ask.peak_mib, 2048, " MiB")


def main(picked: list[str]) -> bool:
    table = Table(
        f"The commands on simulated studies; cores: {len(os.sched_getaffinity(0))}. Usual is "
        f"{USUAL.designs[0] * USUAL.designs[1]} designs in {USUAL.environments} environments, {USUAL.readings} "
        f"readings,\none response and {USUAL.factors} factors. Each other column has ten times as much of one thing."
    )
    sizes = [size for size in SIZES if size in picked or not picked]
    found = time_all(sizes)
    time_library(sizes)
    check_targets(table, found)
    if "million" in picked or not picked:
        million_cells(table)
    return table.missed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
