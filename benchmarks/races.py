"""meshc against a peer on the same work. A race whose answers disagree is an error."""

import importlib.util
import json
import os
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
from mask_race import mask_race
from measure import BENCHMARKS, ROOT, Argument, Machine, Skipped, median, run

LATTICE = BENCHMARKS / "programs/lattice.mesh"
ALL_CELLS = ROOT / "cli/src/test/resources/reference/all_cells.mesh"
IMDB = BENCHMARKS / "programs/imdb.mesh"
SLOPE = "coupler_slope = 0.1 %/nm"


@dataclass(frozen=True)
class Race:
    work: str
    seconds: float
    peer: str
    peer_seconds: float
    remark: str = ""

    @property
    def ratio(self) -> float:
        return self.peer_seconds / self.seconds

    def __str__(self) -> str:
        times = f"{self.seconds:.3g} s against {self.peer_seconds:.3g} s for {self.peer}"
        return f"{self.ratio:7.2f} ×  {self.work}: {times}. {self.remark}"


def agreement(what: str, difference: float, tolerance: float) -> str:
    if not difference <= tolerance:
        raise AssertionError(f"{what} differ by {difference:.2g}, which is over {tolerance:.2g}")
    return f"{what} differ by {difference:.1g}."


@contextmanager
def notebook(machine: Machine) -> Iterator[Any]:
    """The checkout's Python module, with a new engine on the machine's threads."""
    options = f"-XX:ActiveProcessorCount={machine.threads}"
    with patch.dict(os.environ, MESHC=str(ROOT / "meshc"), MESHC_JAVA_OPTS=options):
        with patch.object(sys, "path", [str(ROOT / "python"), *sys.path]):
            meshc = importlib.import_module("meshc")
        try:
            yield meshc
        finally:
            meshc.stop()


def timed(call: Callable[[int], Any], count: int) -> tuple[list[float], Any]:
    """The time of each numbered call, and the last one's result."""
    times = []
    for number in range(count):
        result = None
        start = time.perf_counter()
        result = call(number)
        times.append(time.perf_counter() - start)
    return times, result


def sweep(machine: Machine, program: Path, count: int, inputs: int | None, calls: int = 21) -> tuple[float, Any, str]:
    """The warm time and the fields. A remark gives the first call's time."""
    band = f"1549nm:1551nm:{count}"
    with notebook(machine) as meshc:
        times, transfer = timed(lambda _: meshc.Program(program).transfer(band, inputs=inputs), calls)
    return statistics.median(times[calls // 2 :]), transfer.s, f"The first call takes {times[0]:.2g} s."


def variant(machine: Machine, program: Path, old: str, new: str) -> Path:
    """The program with one change."""
    text = program.read_text(encoding="utf-8")
    assert old in text
    return machine.write(program.name, text.replace(old, new))


def whole_matrix(machine: Machine, program: Path, work: str) -> Race:
    machine.meshc("export", program, "--format", "sax")
    seconds, fields, remark = sweep(machine, program, 10001, None)
    peer = machine.peer("sweep.py", machine.scratch, "--sweep", 1549, 1551, 10001, "--ports", *range(40)).json()
    difference = np.abs(fields - np.load(machine.scratch / "peer.npy")).max()
    remark = f"{agreement('Fields', difference, 1e-9)} {remark}"
    return Race(f"40 × 40 matrix, {work}, 10,001 wavelengths", seconds, peer["name"], peer["seconds"], remark)


def matrix(machine: Machine) -> Race:
    return whole_matrix(machine, ALL_CELLS, "ideal couplers")


def matrix_slope(machine: Machine) -> Race:
    return whole_matrix(machine, variant(machine, ALL_CELLS, "smartlight", f"smartlight({SLOPE})"), "couplers with a slope")


def matrix_process(machine: Machine) -> Race:
    """Both sides start, solve and write the matrix."""
    machine.meshc("export", ALL_CELLS, "--format", "sax")
    ours = machine.meshc("simulate", ALL_CELLS, "--sweep", "1549nm:1551nm:10001", times=5)
    peer = machine.peer("sweep.py", machine.scratch, "--sweep", 1549, 1551, 10001, "--scipy", "--ports", *range(40))
    difference = np.abs(np.load(machine.scratch / "transfer.npy") - np.load(machine.scratch / "peer.npy")).max()
    return Race("40 × 40 matrix, whole processes", ours.seconds, peer.json()["name"], peer.seconds, agreement("Fields", difference, 1e-9))


def one_input(machine: Machine, program: Path, work: str, calls: int) -> Race:
    """The peer's work grows with its ports, so it is asked for one output where meshc gives them all."""
    output = 30
    machine.meshc("export", program, "--format", "sax")
    seconds, all_fields, remark = sweep(machine, program, 1001, 0, calls)
    peer = machine.peer("sweep.py", machine.scratch, "--sweep", 1549, 1551, 1001, "--ports", 0, output).json()
    fields = all_fields[:, output, 0]
    difference = np.abs(fields - np.load(machine.scratch / "peer.npy")[:, 1, 0]).max() / np.abs(fields).max()
    remark = f"{agreement('Fields, over the largest,', difference, 1e-9)} {remark}"
    return Race(f"1,937 cells, {work}, one input, 1,001 wavelengths", seconds, peer["name"], peer["seconds"], remark)


def lattice(machine: Machine) -> Race:
    return one_input(machine, LATTICE, "ideal couplers", 21)


def lattice_slope(machine: Machine) -> list[Race]:
    """The peer takes as long for any values, so its time for imperfect chips is that of one chip, times their number."""
    chips = 5
    one = one_input(machine, variant(machine, LATTICE, "(columns, rows)", f"(columns, rows, {SLOPE})"), "couplers with a slope", 5)
    errors = f"imperfections = imperfect(imbalance = 2%, phase = 1 deg, neff = 1e-4, chips = {chips})"
    program = variant(machine, LATTICE, "(columns, rows)", f"(columns, rows, {SLOPE}, {errors})")
    ours = machine.meshc("simulate", program, "--sweep", "1549nm:1551nm:1001", "--ports", "0:30")
    work = f"the same and {chips} imperfect copies, with group delays, as a whole process"
    return [one, Race(work, ours.seconds, f"{one.peer}, warm", (1 + chips) * one.peer_seconds)]


def lattice_uneven(machine: Machine) -> list[Race]:
    """The library's lattice, with a length of its own for each cell."""
    library = (ROOT / "stdlib/std/chips.mesh").read_text(encoding="utf-8")
    lattices = library[library.index("component honeycomb") : library.index("# The 72-cell")]
    races = []
    for spread in (0.005, 0.15):
        length = f"cell(length = 811 um * (1 + {spread} * sin((c + 1)^2 + n^2 * sqrt(2))), drawn"
        program = variant(machine, LATTICE, "use std.chips", lattices.replace("cell(drawn", length))
        races.append(one_input(machine, program, f"lengths within {spread:.1%}", 3))
    return races


def ring(machine: Machine) -> list[Race]:
    """A tuning and SAX both take the netlist once. `meshc.simulate` compiles the program for each radius."""
    if importlib.util.find_spec("sax") is None:
        raise Skipped("SAX is not installed")
    program, band, radii = ROOT / "examples/ring.mesh", "1540nm:1560nm:201", np.linspace(10, 12, 10_000).tolist()
    machine.meshc("export", program, "--set", "radius=1 um", "--format", "sax")
    peer = machine.peer("ring.py", machine.scratch, "--sweep", 1540, 1560, 201, "--scales", *map(str, radii)).json()
    races = []
    with notebook(machine) as meshc:
        tuning = meshc.Program(variant(machine, program, "param radius = 10 um", "let radius = free(5 um, 20 um)")).tuning()
        calls = {
            "a tuning": lambda at: tuning.transfer([1e-6 * radii[at]], band),
            "compiling each": lambda at: meshc.simulate(program, sweep=band, radius=f"{radii[at]} um"),
        }
        for name, call in calls.items():
            times, transfer = timed(call, len(radii))
            remark = agreement("Fields", np.abs(transfer.s - np.load(machine.scratch / "peer.npy")).max(), 1e-9)
            remark += f" The first hundred calls take {statistics.mean(times[:100]):.2g} s each, and SAX's first {peer['first']:.2g} s."
            work = f"a ring at 201 wavelengths with a new radius in each call, {name}"
            races.append(Race(work, statistics.median(times), "jitted SAX", peer["seconds"], remark))
    return races


def gradient(machine: Machine) -> Race:
    if importlib.util.find_spec("jax") is None:
        raise Skipped("JAX is not installed")
    program, answers = ROOT / "examples/flat_top.mesh", machine.scratch / "cost.json"
    machine.meshc("export", program, "--format", "sax")
    seconds, _ = machine.jmh("FitGradient", program=program, answers=answers)["evaluate"]
    ours = json.loads(answers.read_text(encoding="utf-8"))
    passing = np.abs(299_792_458 / np.array(ours["wavelengths"]) - 193.4e12) < 3e9
    mask = {"input": 0, "output": 14, "ripple": 0.5, "rejection": 30, "passing": passing.tolist()}
    answers.write_text(json.dumps(ours | mask), encoding="utf-8")
    peer = machine.peer("gradient.py", machine.scratch).json()
    expected, found = (np.array([each["cost"], *each["gradient"]]) for each in (peer, ours))
    remark = agreement("Cost and gradient, over the largest,", np.abs(found - expected).max() / np.abs(expected).max(), 1e-7)
    return Race(f"flat_top's cost and gradient, {len(passing)} wavelengths", seconds, peer["name"], peer["seconds"], remark)


def fit(machine: Machine, name: str, reach: float, *arguments: Argument, table: Argument | None = None) -> Race:
    """Whole processes. The peer stops at the first start that reaches the figure, and also judges our values."""
    if importlib.util.find_spec("sax") is None:
        raise Skipped("SAX is not installed")
    ours = machine.meshc("check", BENCHMARKS / f"programs/{name}.mesh", "--json", *arguments, times=3)
    values = json.dumps([value["value"] for value in ours.json()["fit"]["values"].values()])
    given = () if table is None else ("--table", table)
    peer = machine.peer("fit.py", name, "--reach", str(reach), "--judge", values, *given)
    found = peer.json()
    if not found["judged"] <= reach:
        raise AssertionError(f"our values give {found['judged']:.4g}, which is over {reach}")
    remark = f"By the peer's solve ours is {found['judged']:.4g}, and its own {found['figure']:.4g}"
    remark += f" after {found['starts']} starts and {found['seconds']:.2g} s without its imports."
    return Race(f"{name}.mesh, to {reach}", ours.seconds, "SciPy on SAX", peer.seconds, remark)


def extract_mzi(machine: Machine) -> Race:
    table = machine.file("measured_mzi.csv")
    return fit(machine, "extract_mzi", 0.65, "--set", f"file={table}", table=table)


def sized_ring(machine: Machine) -> Race:
    return fit(machine, "sized_ring", 0.6)


def compensator(machine: Machine) -> Race:
    return fit(machine, "compensator", 1.1)


def centred(machine: Machine) -> Race:
    return fit(machine, "centred", 0.45)


def evolve(machine: Machine) -> Race:
    program, table = BENCHMARKS / "programs/evolve.mesh", machine.file("banknote.csv")
    whole = machine.meshc("train", program, "--set", f"file={table}", "--json")
    placement = machine.meshc("compile", program, "--json").json()["placement"]
    (machine.scratch / "placement.json").write_text(json.dumps(placement), encoding="utf-8")
    machine.meshc("export", machine.scratch / "placement.mesh", "--format", "sax")
    seconds, _ = machine.jmh("WarmTraining", program=program, file=table, threads=machine.threads)["train"]
    peer = machine.peer("evolve.py", machine.scratch, table).json()
    mixing = np.abs(np.load(machine.scratch / "mixing.npy") - np.load(machine.scratch / "peer.npy")).max()
    accuracy = abs(whole.json()["results"][0]["test"]["accuracy"]["mean"] - peer["accuracy"])
    remark = f"{agreement('Fields', mixing, 1e-9)} {agreement('Accuracies', accuracy, 0.015)}"
    remark += f" The whole process, which also places the circuit, takes {whole.seconds:.2g} s."
    return Race("evolution, 10 detectors, warm", seconds, "NumPy", peer["seconds"], remark)


def imdb(machine: Machine) -> Race:
    reviews = machine.file("imdb/train.csv.gz")
    command = ("train", IMDB, "--set", f"file={reviews}", "--json")
    pairs = [(machine.meshc(*command), machine.peer("imdb.py", reviews)) for _ in range(3)]
    ours, peer = (median(runs) for runs in zip(*pairs))
    difference = abs(ours.json()["results"][0]["test"]["accuracy"]["mean"] - peer.json()["accuracy"])
    remark = f"{agreement('Accuracies', difference, 0.02)} {ours.gigabytes:.2f} GB against {peer.gigabytes:.2f} GB."
    return Race("IMDb, 6,700 rows", ours.seconds, "NumPy, SciPy and scikit-learn", peer.seconds, remark)


def gram(machine: Machine) -> Race:
    """The benchmark compares the two matrices itself."""
    scores = machine.jmh("Gram", threads=machine.threads)
    return Race("Gram matrix, from stored counts", scores["fromCounts"][0], "SYRK alone", scores["syrkAlone"][0])


def check(machine: Machine) -> Race:
    if importlib.util.find_spec("sax") is None:
        raise Skipped("SAX is not installed")
    ours = machine.meshc("check", ROOT / "examples/ring.mesh", times=7)
    peer = median([run([sys.executable, "-c", "import sax"]) for _ in range(7)])
    return Race("check ring.mesh", ours.seconds, "importing SAX", peer.seconds)


def iris(machine: Machine) -> Race:
    ours = machine.meshc(ROOT / "examples/iris.mesh", times=7)
    command = [sys.executable, str(BENCHMARKS / "peers/ridge.py"), str(ROOT / "examples/data/iris.csv")]
    peer = median([run(command) for _ in range(7)])
    return Race("iris.mesh, with its report", ours.seconds, "importing scikit-learn and fitting a ridge", peer.seconds)


def masks(machine: Machine) -> Race:
    return Race("three masks of 48 × 48, 3 epochs of 10,000 rows", *mask_race(machine, 28, 48, 3, 0.06, 10_000, 3))


def large_masks(machine: Machine) -> Race:
    return Race("five masks of 200 × 200, 1 epoch of 2,560 rows", *mask_race(machine, 196, 200, 5, 0.25, 2560, 1))


RACES: list[Callable[[Machine], Race | list[Race]]] = [
    *(matrix, matrix_slope, matrix_process, lattice, lattice_slope, lattice_uneven, ring, gradient),
    *(extract_mzi, sized_ring, compensator, centred),
    *(masks, large_masks),
    *(evolve, imdb, gram, check, iris),
]
