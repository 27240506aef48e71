"""A program as an estimator of scikit-learn 1.6 or later."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from typing import Any, TypeVar, cast

from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.metrics import accuracy_score, r2_score
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from ._errors import MeshcWarning
from ._model import Model
from ._program import Program
from ._types import File, Reals, Task

_Self = TypeVar("_Self", bound="_Estimator")


class _Estimator(BaseEstimator):  # type: ignore[misc]
    """The program's params are parameters and attributes of the estimator like its own."""

    model_: Model

    def __init__(self, program: File, *, seed: int | None = None, noise: bool = True, **params: object) -> None:
        self._params = params
        self.program = program
        self.seed = seed
        self.noise = noise

    def __getattr__(self, name: str) -> Any:
        params = vars(self).get("_params", {})
        return params[name] if name in params else object.__getattribute__(self, name)

    def __setattr__(self, name: str, value: object) -> None:
        """By scikit-learn's convention, a name that starts or ends with an underscore is no parameter."""
        if name in ("program", "seed", "noise") or name != name.strip("_") or hasattr(type(self), name):
            super().__setattr__(name, value)
        else:
            self._params = {**self._params, name: value}

    def get_params(self, deep: bool = True) -> dict[str, object]:
        return {**super().get_params(deep), **self._params}

    def set_params(self: _Self, **params: object) -> _Self:
        own = {name: params.pop(name) for name in super().get_params() if name in params}
        super().set_params(**own)
        self._params = {**self._params, **params}
        return self

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        rows = self._rows(X)
        return self.model_.predict(rows, noise=self.noise)

    def _fit(self, X: ArrayLike, y: ArrayLike, task: Task) -> None:
        self.model_ = Program(self.program, seed=self.seed, **self._params).fit(X, y, task=task)

    def _rows(self, X: ArrayLike) -> Reals:
        check_is_fitted(self)
        return cast(Reals, validate_data(self, X, reset=False, allow_nd=True))

    def _score(self, metric: Callable[..., float], X: ArrayLike, y: ArrayLike, weights: ArrayLike | None) -> float:
        """Held-out rows often pass the range of training, and the score already counts what that costs."""
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".* saturates? an encoder", MeshcWarning)
            return metric(y, self.predict(X), sample_weight=weights)


class Classifier(ClassifierMixin, _Estimator):  # type: ignore[misc]
    """A program's optics and readout, which learn classes from all the rows that they are given."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Classifier:
        X, y = validate_data(self, X, y, allow_nd=True, ensure_min_samples=2)
        check_classification_targets(y)
        self._fit(X, y, "classify")
        self.classes_ = self.model_.classes
        return self

    def decision_function(self, X: ArrayLike) -> Reals:
        """A score for each class, or for two classes the lead of the second."""
        scores = self._scores(X)
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    @available_if(lambda self: not hasattr(self, "model_") or self.model_.has_probabilities)  # type: ignore[untyped-decorator]
    def predict_proba(self, X: ArrayLike) -> Reals:
        return self._scores(X)

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        return self._score(accuracy_score, X, y, sample_weight)

    def _scores(self, X: ArrayLike) -> Reals:
        rows = self._rows(X)
        return self.model_.scores(rows, noise=self.noise)


class Regressor(RegressorMixin, _Estimator):  # type: ignore[misc]
    """A program's optics and readout, which learn one or more numbers from all the rows that they are given."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Regressor:
        X, y = validate_data(self, X, y, allow_nd=True, ensure_min_samples=2, multi_output=True, y_numeric=True)
        self._fit(X, y, "regress")
        return self

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        return self._score(r2_score, X, y, sample_weight)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        return tags
