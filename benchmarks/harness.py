"""What the benchmark modules share: timing, and the row that each comparison becomes."""

import gc
import subprocess
import sys
import time
from dataclasses import dataclass

import numpy as np


@dataclass
class Row:
    """Our figure beside a baseline's from the same run, with a target for their ratio."""

    work: str
    ours: float
    baseline_name: str
    baseline: float
    faster: float | None = None
    """The target, as: at least this many times faster than the baseline."""
    within: float | None = None
    """The target, as: at most this many times the baseline."""
    unit: str = "s"

    def cells(self):
        if self.within is None:
            ratio = self.baseline / self.ours
            result, target = f"{ratio:,.1f}x faster", self.faster and f"at least {self.faster:,g}x"
            met = ratio >= (self.faster or 0)
        else:
            ratio = self.ours / self.baseline
            result, target, met = (
                f"{ratio:,.2f}x",
                f"within {self.within:g}x" * (self.within < np.inf),
                ratio <= self.within,
            )
        baseline = f"{self.baseline_name}: {self.baseline:.3g} {self.unit}"
        return [
            self.work,
            f"{self.ours:.3g} {self.unit}",
            baseline,
            result,
            (target or "") + ("" if met else ", **missed**"),
        ]


def seconds(work, repeats=3):
    """The shortest wall time of a few calls."""
    times = []
    for _ in range(repeats):
        gc.collect()
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
        del result
    return min(times)


def fill_seconds(rows, columns):
    """The time to allocate and fill a float32 result: the floor for any matrix."""
    return seconds(lambda: np.full((rows, columns), 1, np.float32))


def process_seconds(*command, repeats=3):
    return seconds(lambda: subprocess.run(list(map(str, command)), check=True, capture_output=True), repeats)


def in_fresh_process(setup, work):
    """The seconds that the statement `work` takes after `setup`, and the process's peak memory in GB."""
    script = (
        f"import re, time\n{setup}\nstart = time.perf_counter()\n{work}\n"
        "print(time.perf_counter() - start)\n"
        "print(re.search(r'VmHWM:\\s*(\\d+)', open('/proc/self/status').read())[1])"
    )
    output = subprocess.run(
        [sys.executable, "-c", script], check=True, stdout=subprocess.PIPE, text=True
    ).stdout
    elapsed, kilobytes = output.split()[-2:]
    return float(elapsed), int(kilobytes) * 1024 / 1e9
