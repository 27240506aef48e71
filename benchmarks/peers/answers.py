"""The survey's peer for a saved classifier, in NumPy alone."""

from pathlib import Path

import numpy as np
from netlist import Work
from optics import detected


def predict(folder: Path, _threads: int) -> Work:
    """The share of the rows in the second class. The readout is one linear map of the noisy readings."""
    rows = np.loadtxt(folder / "new.csv", delimiter=",", skiprows=1, ndmin=2)
    weights, mixing = np.load(folder / "given.npz")["weights"], np.load(folder / "mixing.npy")[0]
    random = np.random.default_rng(0)
    return lambda: np.array([np.mean((detected(rows.clip(-1, 1), mixing, random) @ weights[:-1] + weights[-1]).argmax(axis=1))])
