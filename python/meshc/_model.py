"""A trained model: its predictions and its file."""

from __future__ import annotations

import io
import os
import tempfile
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._encoding import npy
from ._errors import usage_error, warn_caller
from ._field import Field, element_number, field_of
from ._session import ask
from ._types import Attachments, Document, File, Reals

# The engine knows classes only as text. This entry of model.npz, which it skips, has them with their NumPy type.
_TYPED_CLASSES = "python/classes"


class Model:
    """A trained machine, held as the bytes of its `model.npz`. It can be pickled. Jupyter shows its chip.

    `classes` is in the order of the scores, and empty in regression. `result` has the test scores of `Program.train`.
    """

    def __init__(
        self, content: bytes, entry: Document, labels: Mapping[str, object], columns: Sequence[object] = ()
    ) -> None:
        self._content = content
        self._columns = tuple(columns or entry.get("columns", ()))
        self.classes: NDArray[Any] = np.array([labels.get(name, name) for name in entry["classes"]])
        self.has_probabilities: bool = entry["probabilities"]
        self.result: Document | None = entry.get("result")

    @staticmethod
    def load(path: File) -> Model:
        """Reads a `model.npz`, or the one in a folder. Classes that came from a file are text."""
        file = Path(path, "model.npz") if os.path.isdir(path) else Path(path)
        content = file.read_bytes()
        entry = ask("open model", {"model.npz": [content]}, name=str(file)).document
        return Model(content, entry, _typed_classes(content, entry["classes"], file))

    def save(self, file: File) -> None:
        """Writes what `meshc predict` and `meshc export` take, whole or not at all."""
        with tempfile.TemporaryDirectory(dir=Path(file).parent, prefix=".meshc-") as folder:
            Path(folder, "model.npz").write_bytes(self._content)
            if self.classes.size and self.classes.dtype.kind not in "UO":
                _add_typed_classes(Path(folder, "model.npz"), self.classes)
            os.replace(Path(folder, "model.npz"), file)

    def predict(self, X: ArrayLike, *, noise: bool = True) -> NDArray[Any]:
        """Each row's class, or its number, or `[row, target]` for several."""
        answers = self._apply("decisions", X, noise)
        if len(self.classes):
            return self.classes[answers[:, 0].astype(np.intp)]
        return answers[:, 0] if answers.shape[1] == 1 else answers

    def scores(self, X: ArrayLike, *, noise: bool = True) -> Reals:
        """`[row, class]`: probabilities where the model has them, and otherwise least-squares outputs."""
        return self._apply("scores", X, noise)

    def hidden(self, X: ArrayLike, *, noise: bool = True) -> Reals:
        """`[row, channel]`: the readings that the readout sees."""
        return self._apply("hidden", X, noise)

    def field(self, X: ArrayLike, *, after: int = -1) -> Field:
        """The light after an element of the trained bench. Elements count from the first modulator, 0."""
        return field_of(ask("model field", self._files(X), after=element_number(after)).files)

    def __repr__(self) -> str:
        return f"<Model of {f'the classes {self.classes.tolist()}' if len(self.classes) else 'a regression'}>"

    def _repr_svg_(self) -> str | None:
        return ask("draw model", {"model.npz": [self._content]}).document.get("svg")

    def _files(self, X: ArrayLike) -> Attachments:
        if self._columns and column_names(X) not in ((), self._columns):
            raise usage_error(f"the model takes the columns {list(self._columns)}, in that order")
        return {"model.npz": [self._content], "X.npy": npy(X)}

    def _apply(self, answer: str, X: ArrayLike, noise: bool) -> Reals:
        reply = ask("apply model", self._files(X), answer=answer, noise=bool(noise))
        for warning in reply.document["data_warnings"]:
            warn_caller(warning)
        return cast(Reals, reply.files["answer.npy"])


def _add_typed_classes(file: Path, classes: NDArray[Any]) -> None:
    with zipfile.ZipFile(file, "a") as archive:
        if _TYPED_CLASSES not in archive.namelist():
            with archive.open(zipfile.ZipInfo(_TYPED_CLASSES), "w") as entry:
                np.save(entry, classes, allow_pickle=False)


def _typed_classes(content: bytes, names: Sequence[str], file: Path) -> dict[str, object]:
    """Each class by its text, or nothing if the model has only the text."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if _TYPED_CLASSES not in archive.namelist():
                return {}
            classes = np.load(io.BytesIO(archive.read(_TYPED_CLASSES)), allow_pickle=False)
        return dict(zip(names, classes.reshape(len(names))))
    except (zipfile.BadZipFile, ValueError) as failure:
        raise usage_error(f"{file}: this model is damaged: its classes cannot be read") from failure


def column_names(table: object) -> tuple[object, ...]:
    """A data frame's names. An array has none."""
    return tuple(getattr(table, "columns", ()))


def distinct_classes(answers: Sequence[NDArray[Any]]) -> NDArray[Any]:
    if any(labels.shape[1:] not in ((), (1,)) for labels in answers):
        raise usage_error("y has several columns, but a row has one class; task='regress' predicts several numbers")
    try:
        classes = np.unique(np.concatenate([labels.ravel() for labels in answers]))
    except TypeError as failure:
        raise usage_error("y lacks some labels, or mixes text with numbers") from failure
    if any(isinstance(label, float) and not label.is_integer() for label in classes.tolist()):
        raise usage_error("y holds fractions or NaN, which are not class labels; task='regress' predicts numbers")
    return classes
