"""What a process costs, as Linux counts it."""

import os
import subprocess
import time
from pathlib import Path
from typing import Any, NamedTuple


class Cost(NamedTuple):
    status: int
    seconds: float
    cpu_seconds: float
    megabytes: int


def peak_megabytes(pid: int) -> int:
    """0 once the process has ended."""
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next((int(line.split()[1]) // 1024 for line in lines if line.startswith("VmHWM:")), 0)


def watch(process: "subprocess.Popen[Any]") -> Cost:
    """Waits for a process that has just been started."""
    started, megabytes = time.perf_counter(), 0
    # The peak that wait4 reports would include this process, from which the child was forked.
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        megabytes = peak_megabytes(process.pid) or megabytes
        time.sleep(0.05)
    _, status, usage = ended
    return Cost(status, time.perf_counter() - started, usage.ru_utime + usage.ru_stime, megabytes)
