"""Training with its baselines, against NumPy, pandas and scikit-learn. A race whose accuracies disagree is an error."""

import os
import statistics
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from measure import BENCHMARKS, ROOT, Machine, Run, median, run
from races import Race, agreement, notebook, timed

DIGITS, MNIST, ROWS = (BENCHMARKS / f"programs/{name}.mesh" for name in ("digits", "mnist", "rows"))


def blas_kernels(machine: Machine) -> str:
    command: list[str | Path] = [ROOT / "meshc", "train", ROOT / "examples/digits.mesh", "-o", machine.scratch]
    printed = subprocess.run(command, env=os.environ | {"OPENBLAS_VERBOSE": "2"}, capture_output=True, text=True, check=True)
    ours = {line.removeprefix("Core: ") for line in printed.stderr.splitlines() if line.startswith("Core: ")}
    script = "import scipy.linalg, threadpoolctl as t; print(*{i.get('architecture', i['prefix']) for i in t.threadpool_info() if i['user_api'] == 'blas'})"
    return f"BLAS kernels: {' '.join(ours)} for meshc, and {run([sys.executable, '-c', script]).output.strip()} for the peers"


def random_table(machine: Machine, count: int) -> Path:
    """Four features, and two classes with a quadratic boundary."""
    features = np.random.default_rng(0).uniform(-1, 1, (count, 4))
    labelled = np.column_stack([features, features[:, 0] * features[:, 1] > features[:, 2]])
    np.savetxt(machine.scratch / "rows.csv", labelled, fmt="%.5g", delimiter=",", header="a,b,c,d,label", comments="")
    return machine.scratch / "rows.csv"


def _accuracies(result: Any, peer: Run, tolerance: float) -> str:
    ours = {"optics": result["test"]["accuracy"]["mean"], **result["baselines"]}
    theirs = peer.json()["accuracies"]
    both = ", ".join(f"{name} {ours[name]:.1%} and {accuracy:.1%}" for name, accuracy in theirs.items())
    return agreement(f"Accuracies ({both})", max(abs(ours[name] - theirs[name]) for name in theirs), tolerance)


def _table(machine: Machine, work: str, program: Path, table: Path, frames: int, tolerance: float) -> Race:
    """Whole processes. The peer is given meshc's split and its mixing."""
    ours = machine.meshc("train", program, "--set", f"file={table}", "--json", times=3)
    parts = np.loadtxt(machine.scratch / "predictions.csv", delimiter=",", skiprows=1, usecols=1, dtype="U5")
    np.save(machine.scratch / "tested.npy", parts == "test")
    peer = median([machine.peer("table.py", machine.scratch, table, "--frames", frames) for _ in range(3)])
    remark = f"{_accuracies(ours.json()['results'][0], peer, tolerance)} {ours.gigabytes:.2f} GB against {peer.gigabytes:.2f} GB."
    return Race(f"{work}, with baselines", ours.seconds, "pandas and scikit-learn", peer.seconds, remark)


def digits(machine: Machine) -> list[Race]:
    """The random layers differ, and one of the 539 test rows is 0.2%."""
    table, tolerance = machine.file("digits.csv"), 0.025
    whole = _table(machine, "digits in 16 frames", DIGITS, table, 16, tolerance)
    rows = np.loadtxt(table, delimiter=",", skiprows=1)
    with notebook(machine) as meshc:
        times, (model,) = timed(lambda _: meshc.Program(DIGITS).train(rows[:, :-1], rows[:, -1].astype(int)), 10)
    peer = machine.peer("table.py", machine.scratch, table, "--frames", 16, "--times", 3)
    remark = _accuracies(model.result, peer, tolerance)
    return [whole, Race(f"{whole.work}, warm", statistics.median(times[5:]), "scikit-learn", peer.json()["seconds"], remark)]


def million(machine: Machine) -> Race:
    """Ten random units are few enough for the digital ELM's accuracy to depend on their draw."""
    return _table(machine, "a million rows", ROWS, random_table(machine, 1_000_000), 1, 0.05)


def classifier(machine: Machine) -> Race:
    program, table = ROOT / "examples/iris.mesh", ROOT / "examples/data/iris.csv"
    machine.meshc("compile", program)
    cells = np.loadtxt(table, delimiter=",", skiprows=1, dtype=str)
    rows = cells[:, :-1].astype(float)
    with notebook(machine) as meshc:
        times, fitted = timed(lambda _: meshc.Classifier(program).fit(rows, cells[:, -1]), 3000)
        answers = fitted.predict(rows)
    peer = machine.peer("classifier.py", machine.scratch / "mixing.npy", table).json()
    remark = agreement("The answers, as a share of the rows,", float(np.mean(answers != peer["answers"])), 0.03)
    remark += f" The first call takes {times[0]:.2g} s, and the next hundred {statistics.mean(times[1:101]):.2g} s each."
    return Race("Classifier.fit on Iris, warm", statistics.median(times[2000:]), "NumPy", peer["seconds"], remark)


def mnist(machine: Machine) -> Race:
    files = {
        f"{prefix}{name}": machine.file(f"mnist/{part}-{kind}-ubyte.gz")
        for prefix, part in (("", "train"), ("test_", "t10k"))
        for name, kind in (("pictures", "images-idx3"), ("labels", "labels-idx1"))
    }
    ours = machine.meshc("train", MNIST, *(f"--set={name}={file}" for name, file in files.items()), "--json")
    result = ours.json()["results"][0]
    peer = machine.peer("mnist.py", files["labels"].parent, "--units", result["baseline_units"]["elm"])
    remark = f"{_accuracies(result, peer, 0.015)} {ours.gigabytes:.2f} GB against {peer.gigabytes:.2f} GB."
    return Race("MNIST, 4,096 channels, with baselines", ours.seconds, "NumPy, SciPy and scikit-learn", peer.seconds, remark)


LEARNING_RACES: list[Callable[[Machine], Race | list[Race]]] = [digits, million, classifier, mnist]
