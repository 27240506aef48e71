"""What `Classifier.fit` does, in NumPy on the same optics. Prints the warm time and the answers for the rows as JSON.

Like an estimator it checks its input, takes the λ with the least leave-one-out error, and fits a discriminant to the outputs.
"""

import argparse
import json
import statistics
import time
from pathlib import Path

import numpy as np
from baselines import LAMBDAS, Predictor, Rows
from optics import detected, scaled
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_X_y
from threadpoolctl import threadpool_limits


def fit(rows: Rows, names: Rows, mixing: Rows) -> Predictor:
    rows, names = check_X_y(rows, names)
    check_classification_targets(names)
    classes, labels = np.unique(names, return_inverse=True)
    random = np.random.default_rng(0)
    readings = detected(scaled(rows, rows), mixing, random)
    means, spreads = readings.mean(axis=0), readings.std(axis=0)
    left, values, right = np.linalg.svd((readings - means) / spreads, full_matrices=False)
    members = np.eye(len(classes))[labels]
    shares = members.mean(axis=0)
    projections = left.T @ (members - shares)
    kept = values**2 / (values**2 + len(rows) * LAMBDAS[:, None])
    residuals = members - shares - (left * kept[:, None]) @ projections
    best = np.square(residuals / (1 - 1 / len(rows) - kept @ left.T**2)[..., None]).sum(axis=(1, 2)).argmin()
    weights = ((right.T * (kept[best] / values)) @ projections / spreads[:, None])[:, 1:]
    outputs = (readings - means) @ weights
    centres = members.T @ outputs / members.sum(axis=0)[:, None]
    axes = np.linalg.solve(np.atleast_2d(np.cov((outputs - centres[labels]).T)), centres.T)
    offsets = np.log(shares) - np.sum(centres.T * axes, axis=0) / 2
    return lambda new: classes[((detected(scaled(new, rows), mixing, random) - means) @ weights @ axes + offsets).argmax(axis=1)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mixing", type=Path)
    parser.add_argument("table", help="a header, and numbers with a class in the last column")
    parser.add_argument("--threads", type=int, help="unused: the problem is too small for a second")
    options = parser.parse_args()

    cells, mixing = np.loadtxt(options.table, delimiter=",", skiprows=1, dtype=str), np.load(options.mixing)[0]
    rows, times = cells[:, :-1].astype(float), []
    with threadpool_limits(1):
        for _ in range(1000):
            start = time.perf_counter()
            predict = fit(rows, cells[:, -1], mixing)
            times.append(time.perf_counter() - start)
    print(json.dumps({"seconds": statistics.median(times), "answers": predict(rows).tolist()}))


if __name__ == "__main__":
    main()
