"""picture.py BUILD: follows the guide in tmux, and draws the screen as SVG into docs/pictures."""

import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from html import escape
from itertools import groupby
from pathlib import Path

WIDE, HIGH, MARGIN = 9, 18, 10  # pixels
PAPER, INK = "#16181d", "#dcdfe4"
# Fonts leave gaps between these, so they are drawn: left, top, width and height within the cell.
SHAPES = {
    "▀": [(0, 0, WIDE, HIGH / 2)],
    "▄": [(0, HIGH / 2, WIDE, HIGH / 2)],
    "▏": [(0, 0, 2, HIGH)],
    "─": [(0, 8, WIDE, 1)],
    "│": [(4, 0, 1, HIGH)],
    "━": [(0, 7, WIDE, 4)],
    "╋": [(0, 7, WIDE, 4), (4, 0, 1, HIGH)],
}


@dataclass(frozen=True)
class Style:
    front: str = INK
    back: str = PAPER
    bold: bool = False
    underline: bool = False


def colour(index: int) -> str:
    """One of the 240 colours that all terminals agree on."""
    if index >= 232:
        return "#" + f"{8 + 10 * (index - 232):02x}" * 3
    steps = ((index - 16) // 36, (index - 16) // 6 % 6, (index - 16) % 6)
    return "#" + "".join(f"{55 + 40 * step if step else 0:02x}" for step in steps)


def restyle(style: Style, codes: str) -> Style:
    for code in re.findall(r"[34]8;5;\d+|\d+", codes or "0"):
        if ";" in code:
            shade = colour(int(code[5:]))
            style = replace(style, front=shade) if code[0] == "3" else replace(style, back=shade)
        else:
            style = {
                "0": Style(),
                "1": replace(style, bold=True),
                "4": replace(style, underline=True),
                "39": replace(style, front=INK),
                "49": replace(style, back=PAPER),
            }[code]
    return style


def runs(capture: str) -> Iterator[tuple[int, int, str, Style]]:
    """Stretches of one style, with their column and line."""
    style = Style()
    for line, row in enumerate(capture.splitlines()):
        cells = []
        for codes, character in re.findall(r"\x1b\[([\d;]*)m|(.)", row):
            if character:
                cells.append((character, style))
            else:
                style = restyle(style, codes)
        column = 0
        for same, group in groupby(cells, key=lambda cell: cell[1]):
            text = "".join(character for character, _ in group)
            yield column, line, text, same
            column += len(text)


def rectangle(x: float, y: float, width: float, height: float, fill: str) -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" fill="{fill}"/>'


def svg(capture: str, columns: int, lines: int) -> str:
    shapes, words = [], []
    for column, line, text, style in runs(capture):
        x, y = MARGIN + column * WIDE, MARGIN + line * HIGH
        if style.back != PAPER:
            shapes.append(rectangle(x, y, len(text) * WIDE, HIGH, style.back))
        if style.underline:
            shapes.append(rectangle(x, y + HIGH - 2, len(text) * WIDE, 1, style.front))
        for found in re.finditer(r"([▀▄─━])\1*|[▏│╋]", text):
            for left, top, width, height in SHAPES[found[0][0]]:
                start = x + found.start() * WIDE + left
                shapes.append(rectangle(start, y + top, width * len(found[0]), height, style.front))
        letters = [(x + i * WIDE, c) for i, c in enumerate(text) if c != " " and c not in SHAPES]
        if letters:
            places = " ".join(str(at) for at, _ in letters)
            weight = ' font-weight="bold"' if style.bold else ""
            content = escape("".join(letter for _, letter in letters))
            words.append(f'<text x="{places}" y="{y + 14}" fill="{style.front}"{weight}>{content}</text>')
    width, height = columns * WIDE + 2 * MARGIN, lines * HIGH + 2 * MARGIN
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">',
        "<title>levelset's screen on a simulated study</title>",
        f'<rect width="{width}" height="{height}" rx="8" fill="{PAPER}"/>',
        '<g shape-rendering="crispEdges">', *shapes, "</g>",
        '<g font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15">', *words, "</g>",
        "</svg>\n",
    ])


class Screen:
    """levelset on the guide's study, with the moulding's simulator, in a tmux of its own."""

    def __init__(self, build: Path, folder: str):
        self.folder, self.marks, self.size = folder, 0, (116, 26)
        levelset = str(build / "levelset")
        interview = re.search(r"\$ levelset new .*\n([^`]*)", Path("docs/guide.md").read_text(encoding="utf-8"))[1]
        subprocess.run([levelset, "new", "housing.yaml"], input=re.sub(r"(?m)^.*?: ?", "", interview),
                       cwd=folder, check=True, capture_output=True, encoding="utf-8")
        self.tmux("new-session", "-d", "-c", folder, "-x", str(self.size[0]), "-y", str(self.size[1]),
                  "env", "TERM=tmux-256color", "LC_ALL=C.UTF-8", levelset, "open", "housing.yaml", "--theme", "dark",
                  "--", str(build / "studies/moulding/simulate"), "{melt}", "{pack}", "{chamber}")

    def tmux(self, *words: str) -> str:
        command = ["tmux", "-u", "-f", "/dev/null", "-S", f"{self.folder}/tmux", *words]
        return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout

    def press(self, keys: str, awaited: str = "") -> None:
        """Returns once the screen is final and shows that text. src/tui/terminal.h explains the mark."""
        self.tmux("send-keys", "-l", keys + "\x1b[777n")
        self.marks += 1
        due = f"{self.size[0]}x{self.size[1]} {self.marks} idle"
        for _ in range(1200):
            seen = self.tmux("display", "-p", "#{pane_title}", ";", "capture-pane", "-p")
            if seen.startswith(due) and awaited in seen:
                return
            time.sleep(0.1)
        raise TimeoutError(f"the screen never settled on {awaited!r}:\n{seen}")

    def measure(self, first: int, last: int) -> None:
        for run in range(first, last + 1):
            self.press("s", f" {run} measured")

    def draw(self, name: str, keys: str, columns: int = 116, lines: int = 26) -> None:
        self.size = (columns, lines)
        self.tmux("resize-window", "-x", str(columns), "-y", str(lines))
        self.press(keys)
        capture = self.tmux("capture-pane", "-p", "-e", "-N")
        Path(f"docs/pictures/{name}.svg").write_text(svg(capture, columns, lines), encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        screen = Screen(Path(sys.argv[1]).resolve(), scratch)
        try:
            screen.draw("start", "", lines=24)
            screen.measure(1, 20)
            screen.draw("grid", "")
            screen.draw("screen", "", 140, 32)
            screen.draw("window", "W")
            screen.measure(21, 32)
            screen.draw("answer", "A", lines=24)
            screen.draw("tune", "t", lines=24)
        finally:
            screen.tmux("kill-server")
