"""The survey's peer for a mesh and its baselines on a table: pandas, NumPy and scikit-learn."""

from pathlib import Path

import numpy as np
import pandas as pd
from baselines import Rows, elm, polynomial, ridge
from netlist import Work
from optics import detected, framed, scaled
from sklearn.preprocessing import PolynomialFeatures


def experiment(rows: Rows, labels: Rows, tested: Rows, mixing: Rows, frames: int) -> tuple[Rows, Rows]:
    """The test accuracies of the optics and the linear, quadratic and ELM baselines, and the optics' answer for every row."""
    random = np.random.default_rng(0)
    training = random.permutation(np.flatnonzero(~tested))
    inputs, known = scaled(rows, rows[training]), labels[training]
    readings = framed(inputs, mixing, frames, random) if frames > 1 else detected(inputs.clip(-1, 1), mixing, random)
    predicted = ridge(readings[training], known)(readings)
    products = PolynomialFeatures(include_bias=False).fit_transform(inputs)
    answers = [
        predicted[tested],
        polynomial(rows[training], known)(rows[tested]),
        polynomial(products[training], known)(products[tested]),
        elm(inputs[training], known, readings.shape[1], random)(inputs[tested]),
    ]
    return np.mean(answers == labels[tested], axis=1), predicted


def train(folder: Path, _threads: int) -> Work:
    """On meshc's split and mixing. Like the command, the first call also writes each row's answer."""
    table = pd.read_csv(folder / "rows.csv")
    rows, labels = table.iloc[:, :-1].to_numpy(float), pd.factorize(table.iloc[:, -1], sort=True)[0]
    given, mixing, answers = np.load(folder / "given.npz"), np.load(folder / "mixing.npy")[0], folder / "peer.csv"
    tested, frames = given["tested"], int(given["frames"])

    def accuracies() -> Rows:
        found, predicted = experiment(rows, labels, tested, mixing, frames)
        if not answers.exists():
            columns = {"split": np.where(tested, "test", "train"), "label": labels, "predicted": predicted}
            pd.DataFrame(columns).to_csv(answers, index_label="row")
        return found

    return accuracies
