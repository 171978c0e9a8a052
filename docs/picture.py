"""picture.py BUILD OUT.svg: steps the adhesive example in tmux, and draws its screen as SVG."""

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

COLUMNS, LINES = 104, 28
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


def svg(capture: str) -> str:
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
    width, height = COLUMNS * WIDE + 2 * MARGIN, LINES * HIGH + 2 * MARGIN
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">',
        "<title>levelset's screen on a simulated study</title>",
        f'<rect width="{width}" height="{height}" rx="8" fill="{PAPER}"/>',
        '<g shape-rendering="crispEdges">', *shapes, "</g>",
        '<g font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15">', *words, "</g>",
        "</svg>\n",
    ])


def capture_screen(build: Path, scratch: str) -> str:
    def tmux(*words: str) -> str:
        command = ["tmux", "-u", "-f", "/dev/null", "-S", f"{scratch}/tmux", *words]
        return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout

    def settle(text: str) -> str:
        for _ in range(600):
            screen = tmux("capture-pane", "-p")
            if text in screen and not re.search("updating|choosing|measuring", screen):
                return screen
            time.sleep(0.1)
        raise TimeoutError(f"the screen never showed {text!r}:\n{screen}")

    tmux("new-session", "-d", "-x", str(COLUMNS), "-y", str(LINES),
         "env", "TERM=tmux-256color", "LC_ALL=C.UTF-8", str(build / "levelset"), "open",
         "studies/adhesive/study.yaml", "--log", f"{scratch}/log.csv", "--theme", "dark", "--",
         str(build / "studies/adhesive/simulate"), "{cure_temp}", "{primer}", "{humidity}")
    try:
        # The picture is of the first moment at which three designs are known to be reliable.
        measured = 0
        while re.search(r" [012] reliable ", settle(f" {measured} measured")):
            tmux("send-keys", "s")
            measured += 1
        time.sleep(1)  # for the notes, which follow the suggestion
        return tmux("capture-pane", "-p", "-e", "-N")
    finally:
        tmux("kill-server")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        Path(sys.argv[2]).write_text(svg(capture_screen(Path(sys.argv[1]).resolve(), folder)), encoding="utf-8")
