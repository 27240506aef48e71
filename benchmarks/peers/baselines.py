"""A readout and the baselines of docs/training.md for classes, in NumPy, SciPy and scikit-learn.

The ridge readouts take the largest output, which saves them meshc's discriminant.
"""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
import scipy.linalg
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression, RidgeClassifierCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

Rows = NDArray[Any]
Predictor = Callable[[Rows], Rows]

LAMBDAS = np.logspace(3, -9, 13)
MAX_DECOMPOSED, FOLDS, HELD_OUT = 1e10, 5, 1000
PILOT_UNITS, PILOT_ROWS = 200, 1500

warnings.simplefilter("ignore", ConvergenceWarning)


def ridge(rows: Rows, labels: Rows) -> Predictor:
    """λ has the least leave-one-out error. A large problem takes that of held-out rows, in single precision."""
    if rows.size * min(rows.shape) <= MAX_DECOMPOSED:
        predictor: Predictor = make_pipeline(StandardScaler(), RidgeClassifierCV(LAMBDAS * max(rows.shape))).fit(rows, labels).predict
        return predictor
    means = rows.mean(axis=0, dtype=np.float32)
    scaled = np.subtract(rows, means, dtype=np.float32)
    spreads = np.sqrt(np.einsum("ij,ij->j", scaled, scaled) / len(rows))
    scales = np.divide(1, spreads, out=np.zeros_like(spreads), where=spreads > 0)
    scaled *= scales
    targets = np.eye(labels.max() + 1, dtype=np.float32)[labels]
    shares = targets.mean(axis=0)
    targets -= shares
    held, rest = scaled[: 2 * HELD_OUT], scaled[2 * HELD_OUT :]
    gram, cross = rest.T @ rest, rest.T @ targets[len(held) :]

    def solve(strength: float) -> Rows:
        factor = scipy.linalg.cho_factor(gram + np.diag(np.full(len(gram), strength * len(rows), np.float32)), check_finite=False)
        return np.asarray(scipy.linalg.cho_solve(factor, cross, check_finite=False))

    best = min((1, 0.1, 0.01, 0.001), key=lambda strength: float(np.sum((held @ solve(strength) - targets[: len(held)]) ** 2)))
    gram += held.T @ held
    cross += held.T @ targets[: len(held)]
    weights = solve(best) * scales[:, None]
    return lambda new: (new @ weights + (shares - means @ weights)).argmax(axis=1)


def polynomial(terms: Rows, labels: Rows) -> Predictor:
    """Ridge or logistic regression, whichever misses fewer held-out rows. The rows must be in a random order."""
    if len(terms) < terms.shape[1]:
        return ridge(terms, labels)
    affordable, held = int(3e8 / (labels.max() + 1) / (terms.shape[1] + 100)), min(HELD_OUT, len(terms) // FOLDS)

    def logistic(cost: float) -> Callable[[Rows, Rows], Predictor]:
        model = make_pipeline(StandardScaler(), LogisticRegression(C=cost))
        return lambda rows, known: model.fit(rows[:affordable], known[:affordable]).predict

    least = len(terms)
    best: Callable[[Rows, Rows], Predictor] = ridge
    winner: Predictor | None = None
    for method in [ridge, *map(logistic, [0.01] if len(terms) > affordable / 3 else [1, 100, 0.01])]:
        misses = 0
        for first in range(0, min(FOLDS * held, HELD_OUT), held):
            fold = slice(first, first + held)
            fitted = method(np.delete(terms, fold, axis=0), np.delete(labels, fold))
            misses += int(np.sum(fitted(terms[fold]) != labels[fold]))
            if misses >= least:
                break
        else:
            least, best, winner = misses, method, fitted
    return winner if winner is not None and len(terms) >= 20 * held else best(terms, labels)


def elm(rows: Rows, labels: Rows, units: int, random: np.random.Generator) -> Predictor:
    """Multiquadric units, whose scale is doubled, or else halved, while a pilot fit's leave-one-out error falls."""
    centre, gain = rows[:PILOT_ROWS].mean(axis=0), rows[:PILOT_ROWS].var(axis=0).sum() ** -0.5
    weights = random.uniform(-(3**0.5), 3**0.5, (rows.shape[1] + 1, units)).astype(np.float32)

    def hidden(some: Rows, scale: float, count: int) -> Rows:
        sums: Rows = ((some - centre) * (gain * scale)).astype(np.float32) @ weights[1:, :count]
        sums += scale * weights[0, :count]
        sums *= sums
        sums += 1
        return np.sqrt(sums, out=sums)

    def error(scale: float) -> float:
        outputs = StandardScaler().fit_transform(hidden(rows[:PILOT_ROWS], scale, PILOT_UNITS).astype(float))
        return float(-RidgeClassifierCV(LAMBDAS * len(outputs)).fit(outputs, labels[:PILOT_ROWS]).best_score_)

    best, least = 1.0, error(1)
    for step in (2, 0.5):
        scale = step
        while best == scale / step and 1 / 32 <= scale <= 32 and (found := error(scale)) < 0.99 * least:
            best, least, scale = scale, found, scale * step
    outputs = hidden(rows, best, units)
    readout = ridge(outputs if outputs.size * units > MAX_DECOMPOSED else outputs.astype(float), labels)
    return lambda new: readout(hidden(new, best, units))
