"""A program, and all that can be asked of it."""

from __future__ import annotations

import contextlib
import math
import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike

from ._encoding import axes, npy, port_names
from ._errors import MeshcError, usage_error
from ._field import Field, element_number, field_of
from ._model import Model, column_names, distinct_classes
from ._requests import ProgramRequests
from ._signals import RadioResponse, Waveforms, radio_response_of, waveforms_of
from ._transfer import Probes, Transfer, transfer_of
from ._tuning import Tuning
from ._types import Document, File, Ports, Reals, Sweep, Task


class Program(ProgramRequests):
    """A program with the values of its params. Each call takes its files as they are then. Jupyter shows its chip."""

    def __repr__(self) -> str:
        named = self.params if self.seed is None else {"seed": self.seed, **self.params}
        return f"Program({', '.join([repr(self.file), *(f'{name}={value!r}' for name, value in named.items())])})"

    def _repr_svg_(self) -> str | None:
        return self._ask("draw program").document.get("svg")

    def check(self) -> Document:
        """The placement, resonances and loss budget, as `meshc check --json` gives them."""
        return _Checked(self._ask("check").document, self)

    def transfer(self, sweep: Sweep = None, *, inputs: Ports = None, outputs: Ports = None) -> Transfer:
        """The transfer between these ports, or all. Only what they need is solved."""
        return transfer_of(self._solve("transfer", sweep, {}, inputs=port_names(inputs), outputs=port_names(outputs)))

    def probe(self, terminals: str | Iterable[str], sweep: Sweep = None, *, inputs: Ports = None) -> Probes:
        """The fields at terminals within the circuit, such as "tap.out[1]", for a field of 1 at each input."""
        names = port_names(terminals) or []
        reply = self._solve("probe", sweep, {}, inputs=port_names(inputs), terminals=names)
        whole = transfer_of(reply)
        return Probes(*(replace(whole, s=side, outputs=names) for side in whole.s.transpose(3, 0, 2, 1)))

    def tuning(self, *parts: str) -> Tuning:
        """The circuit as a function of its `free` values, or of those of the cells, couplers and shifters named."""
        reply = self._ask("tuning", parts=parts)
        reply.warn()
        bounds = [(float(low), float(high)) for low, high in reply.files["bounds.npy"]]
        return Tuning(self, parts, reply.document["names"], reply.files["values.npy"], bounds)

    def readings(self, inputs: ArrayLike, *, noise: bool = False) -> Reals:
        """Watts for rows of scaled inputs: `[row, wavelength, detector]`, or `[row, plane, y, x]` on a bench."""
        reply = self._ask("readings", {"inputs.npy": npy(inputs)}, noise=bool(noise))
        reply.warn()
        if "readings.npy" not in reply.files:
            raise usage_error("this bench's planes differ in size; `meshc simulate --input` writes a file for each")
        return cast(Reals, reply.files["readings.npy"])

    def field(self, inputs: ArrayLike, *, after: int = -1) -> Field:
        """The light after a bench's element, for rows of scaled inputs. Elements count from the first modulator, 0."""
        reply = self._ask("field", {"inputs.npy": npy(inputs)}, after=element_number(after))
        reply.warn()
        return field_of(reply.files)

    def rf(self, frequencies: str | ArrayLike) -> RadioResponse:
        """The radio response at frequencies in hertz, or over a sweep such as "1GHz:40GHz:391"."""
        if isinstance(frequencies, str):
            return radio_response_of(self._ask("rf", sweep=frequencies))
        if np.ndim(frequencies) > 1 or np.iscomplexobj(frequencies):
            raise usage_error("the frequencies must be a one-dimensional array of real numbers, in hertz")
        return radio_response_of(self._ask("rf", {"hertz.npy": npy(np.atleast_1d(frequencies))}))

    def waveforms(
        self, drive: File | ArrayLike, step: float | None = None, *, noise: bool = False, align: bool = False
    ) -> Waveforms:
        """The detectors' watts for volts that are `step` seconds apart, or for what `--drive` takes."""
        options = {"noise": bool(noise), "align": bool(align)}
        if isinstance(drive, (str, os.PathLike)):
            if step is not None:
                raise usage_error("`step` is for an array of voltages; this drive has its own")
            text = os.fspath(drive)
            named = text if text.split(":")[0] in ("pulse", "prbs") else os.path.abspath(text)
            return waveforms_of(self._ask("waveforms", None, drive=named, **options))
        seconds = float(step) if step is not None and math.isfinite(step) else 0.0
        return waveforms_of(self._ask("waveforms", {"volts.npy": npy(drive)}, step=seconds, **options))

    def fit(self, X: ArrayLike, y: ArrayLike, *, task: Task | None = None) -> Model:
        """Trains one model on all these rows, with the settings of the program's train block. Nothing is tested."""
        return self._learn("fit", {"": (X, y)}, task, [])[0]

    def train(
        self,
        X: ArrayLike,
        y: ArrayLike,
        *,
        test: tuple[ArrayLike, ArrayLike] | None = None,
        task: Task | None = None,
        vary: Mapping[str, Iterable[object]] | None = None,
    ) -> list[Model]:
        """Runs the program's experiment on these rows, with its split and baselines. Each point gives a model."""
        parts = {"": (X, y)} if test is None else {"": (X, y), "test ": test}
        return self._learn("train arrays", parts, task, axes(vary))

    def _learn(
        self, request: str, parts: Mapping[str, tuple[ArrayLike, ArrayLike]], task: Task | None, vary: list[str]
    ) -> list[Model]:
        if task not in (None, "classify", "regress"):
            raise usage_error(f"the task must be 'classify' or 'regress', not {task!r}")
        answers = [np.asarray(y) for _, y in parts.values()]
        classes = None
        if (task or self._ask("task", vary=vary).document["task"]) == "classify":
            classes = distinct_classes(answers)
            answers = [np.searchsorted(classes, labels.ravel()) for labels in answers]
        files = {f"{prefix}X.npy": npy(X) for prefix, (X, _) in parts.items()}
        files.update({f"{prefix}y.npy": npy(y) for prefix, y in zip(parts, answers)})
        by_name = {} if classes is None else {str(label): label for label in classes}
        reply = self._ask(request, files, classes=list(by_name), vary=vary)
        reply.warn()
        columns = column_names(parts[""][0])
        if any(columns and column_names(X) not in ((), columns) for X, _ in parts.values()):
            raise usage_error("the test rows must have the same columns as the training rows, in the same order")
        return [
            Model(reply.files[f"{index}.npz"], entry, by_name, columns)
            for index, entry in enumerate(reply.document["models"])
        ]


class _Checked(dict[str, Any]):
    """A document that shows its chip, for as long as the program still gives that document."""

    def __init__(self, document: Document, program: Program) -> None:
        super().__init__(document)
        self._program = program

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)

    def _repr_svg_(self) -> str | None:
        with contextlib.suppress(MeshcError):
            if self._program.check() == self:
                return self._program._repr_svg_()
        return None
