"""How time and memory grow at ten times the size, and what a second thread gives. Each run is a whole process."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from learning_jobs import ROWS, random_table
from measure import BENCHMARKS, ROOT, Machine, Run
from races import ALL_CELLS, IMDB, LATTICE


def _grown(work: str, small: Run, large: Run) -> str:
    time = f"{small.seconds:.2g} s to {large.seconds:.3g} s"
    return f"{large.seconds / small.seconds:7.2f} ×  {work}: {time}, {small.gigabytes:.2f} GB to {large.gigabytes:.2f} GB"


def _lattice(machine: Machine, side: int, wavelengths: int) -> Run:
    size = ("--set", f"columns={side}", "--set", f"rows={side}")
    return machine.meshc("simulate", LATTICE, *size, "--sweep", f"1549nm:1551nm:{wavelengths}", "--ports", "0:*")


def _matrix(machine: Machine, wavelengths: int) -> Run:
    return machine.meshc("simulate", ALL_CELLS, "--sweep", f"1549nm:1551nm:{wavelengths}")


def cells(machine: Machine) -> str:
    return _grown("1,937 to 19,399 cells", _lattice(machine, 25, 1001), _lattice(machine, 80, 1001))


def wavelengths(machine: Machine) -> str:
    return _grown("10,001 to 100,001 wavelengths", _matrix(machine, 10_001), _matrix(machine, 100_001))


def rows(machine: Machine) -> str:
    def train(count: int) -> Run:
        return machine.meshc("train", ROWS, "--set", f"file={random_table(machine, np.random.default_rng(0), count)}")

    return _grown("100,000 to 1,000,000 rows", train(100_000), train(1_000_000))


def frames(machine: Machine) -> str:
    def train(count: int) -> Run:
        steps = np.arange(2000)
        np.savetxt(machine.scratch / "series.csv", np.sin(steps / 5) * np.cos(steps / 17) ** 2, fmt="%.5g")
        file = f"file={machine.scratch / 'series.csv'}"
        return machine.meshc("train", BENCHMARKS / "programs/frames.mesh", "--set", file, "--set", f"shown={count}")

    return _grown("500 to 5,000 frames", train(500), train(5000))


def statements(machine: Machine) -> str:
    def compile_chain(count: int) -> Run:
        parts = count // 2
        lines = [f"c{index} = cell(theta1 = {index % 7}, loss = 0 dB)" for index in range(parts)]
        lines += [f"c{index} -> c{index + 1}" for index in range(parts - 1)]
        lines += ["port a[2], b[2]", "a -> c0", f"c{parts - 1} -> b"]
        return machine.meshc("compile", machine.write("chain.mesh", "circuit chain {\n" + "\n".join(lines) + "\n}\n"))

    return _grown("10,000 to 100,000 statements", compile_chain(10_000), compile_chain(100_000))


def _shared(work: str, machine: Machine, job: Callable[[Machine], Run]) -> str:
    one, two = (job(replace(machine, threads=threads)).seconds for threads in (1, 2))
    return f"{one / two:7.2f} ×  {work}: {one:.3g} s on one thread, {two:.3g} s on two"


def threads_matrix(machine: Machine) -> str:
    return _shared("40 × 40 matrix, 100,001 wavelengths", machine, lambda some: _matrix(some, 100_001))


def threads_lattice(machine: Machine) -> str:
    return _shared("1,937 cells, 100,001 wavelengths", machine, lambda some: _lattice(some, 25, 100_001))


def threads_imdb(machine: Machine) -> str:
    reviews = machine.file("imdb/train.csv.gz")
    return _shared("IMDb, 6,700 rows", machine, lambda some: some.meshc("train", IMDB, "--set", f"file={reviews}"))


def threads_large(machine: Machine) -> str:
    files = f"file={machine.file('imdb/train.csv.gz')}", f"test_file={machine.file('imdb/test.csv.gz')}"
    options = [word for setting in (*files, "training=6700", "testing=3300") for word in ("--set", setting)]
    large = ROOT / "examples/papers/imdb_large.mesh"
    return _shared("IMDb, 120,000 channels", machine, lambda some: some.meshc("train", large, *options))


GROWTH = [cells, wavelengths, rows, frames, statements, threads_matrix, threads_lattice, threads_imdb, threads_large]
