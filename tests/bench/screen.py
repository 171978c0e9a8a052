"""The screen on a pseudo-terminal, for timing. It goes by the marks of src/tui/terminal.h."""

import fcntl
import os
import pty
import select
import struct
import termios
import time
from dataclasses import dataclass
from pathlib import Path

from common import LEVELSET

PATIENCE = 300  # seconds
MARK = b"\033[777n"


@dataclass
class Span:
    seconds: float
    cpu_seconds: float
    output: bytes

    def __str__(self) -> str:
        return f"{self.seconds:.2f} ({self.cpu_seconds:.2f})"


class Screen:
    """Use it in a `with`. `rows` is a descriptor for its standard input."""

    def __init__(self, study: Path, size: tuple[int, int] = (80, 24), rows: int | None = None) -> None:
        self.marks, self.unread = 0, b""
        self.process, self.terminal = pty.fork()
        if self.process == 0:
            fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
            if rows is not None:
                os.dup2(rows, 0)
            os.execve(LEVELSET, [LEVELSET, "open", str(study)], {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"})
        self.until(b"quit")

    def __enter__(self) -> "Screen":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> float:
        """Hangs up, and returns the seconds until the program has ended."""
        began = time.perf_counter()
        if self.process:
            os.close(self.terminal)
            os.waitpid(self.process, 0)
            self.process = 0
        return time.perf_counter() - began

    def cpu_seconds(self) -> float:
        ticks = Path(f"/proc/{self.process}/stat").read_text().rpartition(")")[2].split()[11:13]
        return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")

    def until(self, text: bytes) -> bytes:
        """Reads up to the end of the text, and returns that much."""
        while text not in self.unread:
            if not select.select([self.terminal], [], [], PATIENCE)[0]:
                raise TimeoutError(f"the screen never wrote {text!r}")
            self.unread += os.read(self.terminal, 1 << 16)
        seen, _, self.unread = self.unread.partition(text)
        return seen + text

    def time(self, keys: bytes, effect: bytes) -> Span:
        """Until the screen writes `effect`, in which %d stands for the keys' mark."""
        self.marks += 1
        used, began = self.cpu_seconds(), time.perf_counter()
        os.write(self.terminal, keys + MARK)
        output = self.until(effect.replace(b"%d", b"%d" % self.marks))
        return Span(time.perf_counter() - began, self.cpu_seconds() - used, output)

    def frame(self, keys: bytes = b"") -> Span:
        """Until the first whole frame after the keys."""
        return self.time(keys, b"\033]2;%dx%d %%d " % tuple(os.get_terminal_size(self.terminal)))

    def settle(self, keys: bytes = b"") -> Span:
        """Until no work is left in the background."""
        return self.time(keys, b" %d idle\a")
