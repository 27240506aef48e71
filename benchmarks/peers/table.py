"""A mesh and its baselines on a table, in pandas, NumPy and scikit-learn. Prints the accuracies and the warm time as JSON."""

import argparse
import json
import statistics
import time
from pathlib import Path

import numpy as np
import pandas as pd
from baselines import Rows, elm, polynomial, ridge
from optics import detected, framed, scaled
from sklearn.preprocessing import PolynomialFeatures
from threadpoolctl import threadpool_limits


def experiment(rows: Rows, labels: Rows, tested: Rows, mixing: Rows, frames: int) -> tuple[dict[str, float], Rows]:
    """Each model's accuracy on the test rows, and the optics' answer for every row."""
    random = np.random.default_rng(0)
    training = random.permutation(np.flatnonzero(~tested))
    inputs, known = scaled(rows, rows[training]), labels[training]
    readings = framed(inputs, mixing, frames, random) if frames > 1 else detected(inputs.clip(-1, 1), mixing, random)
    predicted = ridge(readings[training], known)(readings)
    products = PolynomialFeatures(include_bias=False).fit_transform(inputs)
    answers = {
        "optics": predicted[tested],
        "linear": polynomial(rows[training], known)(rows[tested]),
        "quadratic": polynomial(products[training], known)(products[tested]),
        "elm": elm(inputs[training], known, readings.shape[1], random)(inputs[tested]),
    }
    return {name: float(np.mean(each == labels[tested])) for name, each in answers.items()}, predicted


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds mixing.npy and tested.npy, and gets peer.csv")
    parser.add_argument("table", help="a header, and numbers with a class in the last column")
    parser.add_argument("--frames", type=int, default=1, help="several have phase encoders")
    parser.add_argument("--times", type=int, default=1)
    parser.add_argument("--threads", type=int, required=True)
    options = parser.parse_args()

    table = pd.read_csv(options.table)
    rows, labels = table.iloc[:, :-1].to_numpy(float), pd.factorize(table.iloc[:, -1], sort=True)[0]
    tested, mixing = np.load(options.folder / "tested.npy"), np.load(options.folder / "mixing.npy")[0]
    times = []
    with threadpool_limits(options.threads):
        for _ in range(options.times):
            start = time.perf_counter()
            accuracies, predicted = experiment(rows, labels, tested, mixing, options.frames)
            times.append(time.perf_counter() - start)
    columns = {"split": np.where(tested, "test", "train"), "label": labels, "predicted": predicted}
    pd.DataFrame(columns).to_csv(options.folder / "peer.csv", index_label="row")
    print(json.dumps({"seconds": statistics.median(times), "accuracies": accuracies}))


if __name__ == "__main__":
    main()
