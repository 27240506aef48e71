"""Runs meshc from Python, and hands back NumPy arrays with their port names. See docs/python.md.

One engine is started at the first call and stays, as a child process. Keyword arguments that a function does not name
override the program's params: `simulate("ring.mesh", sweep="1540nm:1560nm:201", radius="12 um")`.
"""

from typing import TYPE_CHECKING

from ._commands import check, predict, readings, simulate, train
from ._errors import MeshcError, MeshcWarning
from ._field import Field
from ._model import Model
from ._program import Program
from ._session import stop
from ._signals import RadioResponse, Waveforms
from ._transfer import Probes, Transfer
from ._tuning import Tuning

__all__ = [
    "Field",
    "MeshcError",
    "MeshcWarning",
    "Model",
    "Probes",
    "Program",
    "RadioResponse",
    "Transfer",
    "Tuning",
    "Waveforms",
    "check",
    "predict",
    "readings",
    "simulate",
    "stop",
    "train",
]

if TYPE_CHECKING:
    from ._estimators import Classifier as Classifier
    from ._estimators import Regressor as Regressor
else:

    def __getattr__(name: str) -> type:
        """The estimators are imported when they are first named, since they need scikit-learn."""
        if name in ("Classifier", "Regressor"):
            from . import _estimators

            return getattr(_estimators, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


# Tracebacks and pickles then have the public names, which do not change when a module does.
for _public in (MeshcError, MeshcWarning, Model):
    _public.__module__ = __name__
