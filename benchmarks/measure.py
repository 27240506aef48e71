"""Runs the processes that are measured."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

BENCHMARKS = Path(__file__).resolve().parent
ROOT = BENCHMARKS.parent

# A placement or a fit is timed as it is first made.
os.environ["MESHC_CACHE"] = "off"
# Each side chooses its own BLAS kernel, as it would for a user.
for _name in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
    os.environ.pop(_name, None)

Argument = str | int | Path


class Skipped(Exception):
    """This machine lacks something that a benchmark needs."""


@dataclass(frozen=True)
class Run:
    seconds: float
    gigabytes: float
    output: str

    def json(self) -> Any:
        return json.loads(self.output)


def run(command: Sequence[Argument]) -> Run:
    """The wall time and peak resident memory of one whole process."""
    start = time.perf_counter()
    with subprocess.Popen([str(word) for word in command], stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), process.args)
    return Run(time.perf_counter() - start, usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e9 / 1024), output)


def median(runs: Sequence[Run]) -> Run:
    return sorted(runs, key=lambda each: each.seconds)[len(runs) // 2]


@dataclass(frozen=True)
class Machine:
    """What every benchmark is given."""

    threads: int
    scratch: Path
    data: Path | None
    seed: int

    def file(self, name: str) -> Path:
        if self.data is None or not (self.data / name).exists():
            raise Skipped(f"--data must hold {name}")
        return self.data / name

    def write(self, name: str, text: str) -> Path:
        (self.scratch / name).write_text(text, encoding="utf-8")
        return self.scratch / name

    def table(self, name: str, heading: str, *columns: ArrayLike, digits: int = 10) -> Path:
        np.savetxt(self.scratch / name, np.column_stack(columns), fmt=f"%.{digits}g", delimiter=",", header=heading, comments="")
        return self.scratch / name

    def meshc(self, *arguments: Argument, times: int = 1) -> Run:
        command: list[Argument] = [ROOT / "meshc", *arguments, "--threads", self.threads]
        command += [] if arguments[0] == "predict" else ["-o", self.scratch]
        runs = []
        for _ in range(times):
            # Replacing a large file would also time the file system's freeing of the old one.
            for name in ("transfer.npy", "spectrum.csv"):
                (self.scratch / name).unlink(missing_ok=True)
            runs.append(run(command))
        return median(runs)

    def peer(self, name: str, *arguments: Argument) -> Run:
        return run([sys.executable, BENCHMARKS / "peers" / name, *arguments, "--threads", self.threads])

    def jmh(self, pattern: str, **parameters: Argument) -> dict[str, tuple[float, str]]:
        """The median score and the unit of each JMH benchmark whose name matches."""
        results = self.scratch / "jmh.json"
        classes = os.pathsep.join(str(path) for path in (BENCHMARKS / "target/classes", BENCHMARKS / "target/lib/*"))
        options = [f"-p{name}={value}" for name, value in parameters.items()]
        run(["java", "-cp", classes, "org.openjdk.jmh.Main", pattern, *options, "-foe=true", "-rf=json", "-rff", results])
        return {
            each["benchmark"].rsplit(".", 1)[1]: (metric["scorePercentiles"]["50.0"], metric["scoreUnit"])
            for each in json.loads(results.read_text(encoding="utf-8"))
            for metric in [each["primaryMetric"]]
        }
