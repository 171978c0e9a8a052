"""How long the screen keeps its user waiting. Arguments pick parts, and sizes for the views."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from statistics import median

from common import BUILD_DIR, ROOT, Table, baseline, levelset, timed
from screen import Screen, Span
from speed_studies import SIZES, USUAL, Study, write_table

ESCAPE = b"\033"
ROOMY = (160, 48)
VIEWS = ["Answer", "Grid", "Bounds", "Window", "Design", "Slice", "Progress", "Log", "Model", "Factors"]
OPENERS = {name: f":view {name}\r".encode() for name in VIEWS} | {
    "Grid, acquisition": b"Glll",
    "Tune": b"t",
    "Setting": b"e",
    "Plan": b":plan 8\r",
    "Paste": b"\033[200~%s\033[201~",
    "Waiting": b":reserve\rw",
    "Help": b"?",
}


def milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:.2f} ms"


def sizes_among(*sizes: str) -> list[str]:
    return [size for size in sizes if size in sys.argv] or list(sizes)


def fit_of(study: Path, repeats: int) -> Span:
    """From the first frame to the first with verdicts."""

    def once() -> Span:
        with Screen(study) as screen:
            return screen.time(b"", b"unreliable")

    return sorted((once() for _ in range(repeats)), key=lambda span: span.seconds)[repeats // 2]


def knobs(table: Table, folder: Path) -> None:
    for size in "usual", "cells":
        study = Study(folder, size, SIZES[size])
        fit = fit_of(study.path, 3)
        table.row(f"a fit, {study.cells:,} cells", str(fit))
        with Screen(study.path) as screen:
            for knob in "eps", "alpha", "eta":
                times = []
                for i in range(7):
                    screen.settle(f":set {knob} 0.{51 + i}".encode())
                    times.append(screen.frame(b"\r").seconds)
                table.row(f"  repaint after {knob}", milliseconds(median(times)))
                table.at_most("    as a share of the fit", median(times) / fit.seconds, 0.1)


def echoes(table: Table, folder: Path) -> None:
    """Compares like with like: the same grid on the screen, with and without a fit behind it."""
    study = Study(folder, "cells", SIZES["cells"]).path
    fit = fit_of(study, 1).seconds
    idle: list[float] = []
    busy: list[float] = []
    with Screen(study) as screen:

        def echo() -> float:
            time.sleep(0.005)
            return screen.frame(b"\x7f1").seconds

        for _ in range(3):
            screen.settle(b"11")
            idle += [echo() for _ in range(40)]
            screen.frame(b"\x7f\x7f\x7f:reserve\r11")
            end = time.perf_counter() + fit / 2
            while time.perf_counter() < end:
                busy.append(echo())
            screen.frame(b"\x7f" * 3)
    table.row("a key's echo, idle", milliseconds(median(idle)))
    table.row(f"a key's echo during a fit of {fit:.1f} s", milliseconds(median(busy)))
    table.at_most("  as a multiple of idle", median(busy) / median(idle), 2)


def progress(table: Table, folder: Path) -> None:
    for size in sizes_among("usual", "readings"):
        study = Study(folder, size, SIZES[size])
        fit = fit_of(study.path, 3 if size == "usual" else 1)
        table.row(f"a fit, {study.size.readings:,} readings", str(fit))
        with Screen(study.path) as screen:
            screen.settle()
            drawn, rest = screen.time(b"P", b"filling in"), screen.settle()
            table.row("  the Progress view: drawn, and the rest", f"{drawn}, {rest}")
            table.at_most("    drawn, in fits", drawn.seconds / fit.seconds, 3)
            table.at_most("    final, in fits", (drawn.seconds + rest.seconds) / fit.seconds, 15)
            row = dict(zip(study.factors + study.responses, study.measured([0])[0]))
            reading = f":at {' '.join(f'{name}={row[name]}' for name in study.factors)}\r{row['y1']}\r"
            added = screen.settle(reading.encode())
            table.row("  a new reading: fit, suggestion, check and forecast", str(added))
            table.holds("    and no other fit", b"Recorded" in added.output and b"filling in" not in added.output)


def piped(folder: Path, count: int) -> tuple[float, list[float]]:
    """The seconds until the log has the rows, and the waits for a key meanwhile."""
    study = Study(folder, f"piped{count}", replace(USUAL, readings=0))
    rows = study.measured([study.draws.randrange(study.cells) for _ in range(count)])
    table = write_table(folder / "rows.csv", study.factors + study.responses, rows)
    source, sink = os.pipe()
    with Screen(study.path, rows=source) as screen:
        screen.settle()
        began, waits = time.perf_counter(), []
        sender = subprocess.Popen(["cat", table], stdout=sink)
        while study.log.read_bytes().count(b"\n") <= count:
            waits.append(screen.frame(b"j").seconds)
            time.sleep(0.005)
        seconds = time.perf_counter() - began
        sender.wait()
    os.close(source)
    os.close(sink)
    return seconds, waits


def pipes(table: Table, folder: Path) -> None:
    def middle(count: int) -> tuple[float, list[float]]:
        return sorted(piped(Path(tempfile.mkdtemp(dir=folder)), count) for _ in range(3))[1]

    (few, _), (many, waits) = middle(2000), middle(20000)
    table.row("2,000 and 20,000 piped rows", f"{few:.3f} s, {many:.3f} s")
    table.at_most("  as a multiple", many / few, 12)
    table.at_most("  the longest wait for a key", 1000 * max(waits), 100, " ms")


def suggestions(table: Table, folder: Path) -> None:
    """The example part of the way through, with the other two results of the run typed already."""
    study = Path(shutil.copy(ROOT / "studies/moulding/study.yaml", folder))
    simulate = [BUILD_DIR / "studies/moulding/simulate", "{melt}", "{pack}", "{chamber}"]
    spans = []
    for readings in 10, 20, 30:
        levelset("run", study, "--budget", readings, "--", *simulate)
        results = timed([simulate[0], 240, 70, 85]).stdout.split()
        with Screen(study) as screen:
            screen.settle((":at melt=240 pack=70 chamber=85\r" + "\r".join(results)).encode())
            spans.append(screen.time(b"\r", b"expect"))
    middle = sorted(spans, key=lambda span: span.seconds)[1]
    table.row("from Enter to the next suggestion, moulding", str(middle))
    table.at_most("  in baseline steps", middle.seconds / baseline().step, 1)


def print_line(name: str, fields: list[str]) -> None:
    print(f"  {name:<18}" + "".join(f"{field:>19}" for field in fields), flush=True)


def visit(study: Study) -> dict[str, tuple[Span, float]]:
    """For each view and panel, the wait until it is final, and the seconds that a frame then takes."""
    rows = "\r".join("\t".join(map(str, row)) for row in study.measured(range(50))).encode()
    with Screen(study.path, ROOMY) as screen:
        found = {"opening": (screen.settle(), screen.frame().seconds)}
        for name, keys in OPENERS.items():
            if name == "Progress":  # until it is drawn; `progress` times the rest
                final = screen.time(keys, b"filling in")
            else:
                final = screen.settle(keys.replace(b"%s", rows))
            found[name] = final, min(screen.frame().seconds for _ in range(3))
            screen.settle(ESCAPE + b"L")
    return found


def views(table: Table, folder: Path) -> None:
    sizes = sizes_among(*(size for size in SIZES if size != "batch"))
    found = {size: visit(Study(folder, size, SIZES[size])) for size in sizes}
    print(f"  At {ROOMY[0]} x {ROOMY[1]}: seconds (CPU seconds) until final, and then ms a frame")
    print_line("", sizes)
    for name in found[sizes[0]]:
        print_line(name, [f"{found[size][name][0]} {1000 * found[size][name][1]:4.1f}" for size in sizes])
    every = [each for size in sizes for each in found[size].values()]
    table.at_most("the slowest frame", 1000 * max(frame for _, frame in every), 50, " ms")
    shown = all(b"%" in span.output for span, _ in every if span.seconds > 1)
    table.holds("all that takes over a second shows progress", shown)


def cancels(table: Table, folder: Path) -> None:
    """The program ends only when its work has given way, as it must for any key."""
    study = Study(folder, "readings", SIZES["readings"]).path
    waits = []
    for keys in b"", b"F":
        with Screen(study) as screen:
            if keys:
                screen.settle()
            screen.frame(keys)
            time.sleep(0.3)
            waits.append(screen.close())
    table.at_most("giving up a fit or the factors, 1,000 readings", max(waits), 1, " s")


PARTS: list[Callable[[Table, Path], None]] = [knobs, echoes, progress, pipes, suggestions, views, cancels]


def main() -> bool:
    table = Table("The screen, on simulated studies; times are seconds (CPU seconds)")
    for part in [part for part in PARTS if part.__name__ in sys.argv] or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            part(table, Path(folder))
    return table.missed


if __name__ == "__main__":
    sys.exit(main())
