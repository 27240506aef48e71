"""Training with its baselines, against NumPy, pandas and scikit-learn. A race whose accuracies disagree is an error."""

import os
import statistics
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from measure import BENCHMARKS, ROOT, Machine, Run, run
from races import Race, agreement, notebook, timed

MNIST = BENCHMARKS / "programs/mnist.mesh"


def blas_kernels(machine: Machine) -> str:
    command: list[str | Path] = [ROOT / "meshc", "train", ROOT / "examples/digits.mesh", "-o", machine.scratch]
    printed = subprocess.run(command, env=os.environ | {"OPENBLAS_VERBOSE": "2"}, capture_output=True, text=True, check=True)
    ours = {line.removeprefix("Core: ") for line in printed.stderr.splitlines() if line.startswith("Core: ")}
    script = "import scipy.linalg, threadpoolctl as t; print(*{i.get('architecture', i['prefix']) for i in t.threadpool_info() if i['user_api'] == 'blas'})"
    return f"BLAS kernels: {' '.join(ours)} for meshc, and {run([sys.executable, '-c', script]).output.strip()} for the peers"


def _accuracies(result: Any, peer: Run, tolerance: float) -> str:
    ours = {"optics": result["test"]["accuracy"]["mean"], **result["baselines"]}
    theirs = peer.json()["accuracies"]
    both = ", ".join(f"{name} {ours[name]:.1%} and {accuracy:.1%}" for name, accuracy in theirs.items())
    return agreement(f"Accuracies ({both})", max(abs(ours[name] - theirs[name]) for name in theirs), tolerance)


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


LEARNING_RACES: list[Callable[[Machine], Race | list[Race]]] = [classifier, mnist]
