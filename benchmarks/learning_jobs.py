"""The survey's jobs on tables, reservoirs and benches."""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from circuit_jobs import lattice_program, link
from measure import BENCHMARKS, Machine
from survey import Job, Peer, Setting

ROWS, DIGITS = (BENCHMARKS / f"programs/{name}.mesh" for name in ("rows", "digits"))


def random_table(machine: Machine, random: np.random.Generator, count: int) -> Path:
    """Four features, and two classes with a quadratic boundary."""
    features = random.uniform(-1, 1, (count, 4))
    return machine.table("rows.csv", "a,b,c,d,label", features, features[:, 0] * features[:, 1] > features[:, 2], digits=5)


def _experiment(setting: Setting, work: str, program: Path, table: Path, frames: int, tolerance: float) -> Job:
    """The peer is given meshc's split and its mixing."""
    command = ("train", program, "--set", f"file={table}")
    setting.machine.meshc(*command)
    parts = np.loadtxt(setting.machine.scratch / "predictions.csv", delimiter=",", skiprows=1, usecols=1, dtype="U5")
    rows = np.loadtxt(table, delimiter=",", skiprows=1)
    inputs, labels = rows[:, :-1].copy(), rows[:, -1].astype(int)
    return Job(
        f"{work}, with baselines",
        command,
        lambda _: setting.meshc.Program(program).train(inputs, labels)[0].result,
        lambda result: [result["test"]["accuracy"]["mean"], *(result["baselines"][name] for name in ("linear", "quadratic", "elm"))],
        Peer("pandas and scikit-learn", "table.train", "sklearn"),
        {"tested": parts == "test", "frames": frames},
        tolerance,
    )


def table(setting: Setting) -> Job:
    """Ten random units are few enough for the digital ELM's accuracy to depend on their draw."""
    count = setting.size(1000, 1_000_000)
    return _experiment(setting, f"a table of {count:,} rows", ROWS, random_table(setting.machine, setting.random, count), 1, 0.07)


def digits(setting: Setting) -> Job:
    """The random layers differ, and one of the 539 test rows is 0.2%."""
    lines = setting.machine.file("digits.csv").read_text(encoding="utf-8").splitlines(keepends=True)[: 1 + setting.size(400, 1797)]
    work, file = f"{len(lines) - 1:,} digits in 16 frames", setting.machine.write("rows.csv", "".join(lines))
    return _experiment(setting, work, DIGITS, file, 16, 0.025 if setting.is_large else 0.06)


def predict(setting: Setting) -> Job:
    """The peer is given the readout, which is recovered from the model's readings by least squares."""
    count, known = setting.size(100, 1_000_000), setting.random.uniform(-1, 1, (5000, 4))
    setting.machine.meshc("train", ROWS, "--set", f"file={random_table(setting.machine, setting.random, 5000)}")
    file = shutil.copy(setting.machine.scratch / "model.npz", setting.machine.scratch / "saved.npz")
    model, rows = setting.meshc.Model.load(file), setting.random.uniform(-0.99, 0.99, (count, 4))
    scores = model.scores(0.99 * known, noise=False)
    readings = np.column_stack([model.hidden(0.99 * known, noise=False), np.ones(len(known))])
    return Job(
        f"predicting {count:,} rows",
        ("predict", file, setting.machine.table("new.csv", "a,b,c,d", rows, digits=5)),
        lambda _: model.predict(rows),
        lambda labels: [np.mean(labels == "1")],
        Peer("NumPy", "answers.predict"),
        {"weights": np.linalg.lstsq(readings, np.log(scores.clip(1e-300)) if model.has_probabilities else scores)[0]},
        0.1,
    )


def reservoir(setting: Setting) -> Job:
    """The sides sample at slightly different times. λ is fixed, since a tiny one would magnify that."""
    side, detectors, count = setting.size(2, 4), setting.size(4, 12), setting.size(2000, 100_000)
    inputs = setting.random.uniform(-1, 1, count)
    targets = np.roll(inputs, 1) * (1 + inputs / 2) + 0.3 * setting.random.standard_normal(count)
    series = setting.machine.table("series.csv", "u,y", inputs, targets)
    data = f'data = series("{series.name}", lags = 1, input = "u", target = "y")'
    training = f"train lattice {{\n{data}\nrate = 20 GHz\nsamples = 4\nreadout = ridge(0.01)\nelm_units = 0\n}}\n"
    program = lattice_program(setting, side, tail=link(detectors, ", bandwidth = 15 GHz, noise = false"), blocks=training)
    return Job(
        f"a reservoir of {side} × {side} hexagons, {count:,} symbols",
        ("train", program),
        lambda _: setting.meshc.Program(program).train(inputs[:, None], targets, task="regress")[0].result,
        lambda result: [result["test"]["nmse"]["mean"]],
        Peer("SAX, SciPy and scikit-learn", "lattices.reservoir", "sax"),
        {"ports": range(1 + detectors), "rate": 20e9, "bandwidth": 15e9},
        0.15,
    )


def bench(setting: Setting) -> Job:
    """peers/planes.py repeats these figures. The sides pad the distance differently."""
    side, count, distance = setting.size(28, 128), setting.size(100, 2000), 0.05
    folder, phases = setting.machine.scratch, setting.random.uniform(0, np.pi, (count, side * side))
    np.save(folder / "mask.npy", setting.random.uniform(0, 2 * np.pi, (side, side)))
    np.save(folder / "inputs.npy", phases)
    modulator = f"laser(532 nm, power = 1 mW) -> slm({side}, {side}, pitch = 100 um, embedding = false, shape = point)"
    optics = f'propagate({distance} m) -> mask({side}, {side}, "mask.npy") -> lens(150 mm) -> cameras([plane()])'
    program = setting.machine.write("bench.mesh", f"bench b {{\n{modulator} -> {optics}\n}}\n")

    def relative(watts: Any) -> Any:
        return watts[:, 0] / watts[0].max()

    return Job(
        f"{count:,} rows through a bench of {side} × {side} modes",
        ("simulate", program, "--input", folder / "inputs.npy"),
        lambda _: setting.meshc.Program(program).readings(phases),
        relative,
        Peer("SciPy's FFT", "planes.readings", "scipy"),
        {"distance": distance},
        0.05,
    )


LEARNING_JOBS: list[Callable[[Setting], Job]] = [table, digits, predict, reservoir, bench]
