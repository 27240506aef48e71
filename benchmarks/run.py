"""Runs meshc and its peers in turn, checks that their answers agree, and prints the ratios, worst first. See docs/performance.md."""

import argparse
import multiprocessing
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from circuit_jobs import CIRCUIT_JOBS
from growth import GROWTH
from lab_jobs import recalibration
from learning_jobs import LEARNING_JOBS
from learning_races import LEARNING_RACES, blas_kernels
from measure import ROOT, Machine, Skipped, run
from races import RACES, Race
from survey import survey


def kernels(machine: Machine) -> str:
    return "\n".join(f"{score:7.3g} {unit}  {name}" for name, (score, unit) in machine.jmh("Kernels").items())


def main() -> None:
    benchmarks: list[Callable[[Machine], object]] = [*RACES, *LEARNING_RACES, *GROWTH, kernels]
    by_name: dict[str, Callable[[Machine], object]] = {job.__name__: partial(survey, job) for job in [*CIRCUIT_JOBS, *LEARNING_JOBS, recalibration]}
    by_name |= {benchmark.__name__: benchmark for benchmark in benchmarks}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=by_name, default=list(by_name), metavar="NAME", help="%(choices)s")
    parser.add_argument("--data", type=lambda text: Path(text).resolve(), help="the data sets, as docs/performance.md lists them")
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    parser.add_argument("--seed", type=int, default=0, help="of the survey's inputs")
    options = parser.parse_args()

    build = ["./mvnw", "--quiet", "-Dquick", "-Dmaven.test.skip", "-Pbenchmarks", "-pl", "benchmarks", "-am", "package"]
    subprocess.run(build, cwd=ROOT, check=True)
    run([ROOT / "meshc", "--version"])
    with tempfile.TemporaryDirectory() as scratch:
        print(blas_kernels(Machine(options.threads, Path(scratch), options.data, options.seed)), flush=True)
    races: list[tuple[str, Race]] = []
    failed = []
    for name in options.only:
        # A child's peak memory includes its parent's, so each benchmark starts from a new process.
        with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            try:
                result = process.submit(by_name[name], Machine(options.threads, Path(scratch), options.data, options.seed)).result()
            except Skipped as reason:
                result = f"skipped    {name}: {reason}"
            except (AssertionError, subprocess.CalledProcessError) as failure:
                result = f"FAILED     {name}: {failure}"
                failed.append(name)
        for each in result if isinstance(result, list) else [result]:
            print(each, flush=True)
            if isinstance(each, Race):
                races.append((name, each))
    if len(races) > 1:
        print("\nWorst first:")
        for name, race in sorted(races, key=lambda entry: entry[1].ratio):
            print(f"{race.ratio:7.2f} ×  {name}: {race.work}, against {race.peer}")
    if failed:
        sys.exit(f"failed: {' '.join(failed)}")


if __name__ == "__main__":
    main()
