"""A circuit as a differentiable function of its free values."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import cast

import numpy as np
from numpy.typing import ArrayLike

from ._encoding import npy, port_names
from ._engine import Reply
from ._requests import ProgramRequests
from ._transfer import Transfer, transfer_of
from ._types import Attachments, Fields, File, Ports, Reals, Sweep


@dataclass(frozen=True)
class Tuning:
    """A circuit as a function of some values: a phase or the angle d of a coupling cos² d in radians, or else SI units.

    `values` is where they stand in the program, and `bounds` is as `scipy.optimize.minimize` takes it.
    """

    program: ProgramRequests
    parts: Sequence[str]
    names: list[str]
    values: Reals
    bounds: list[tuple[float, float]]

    def transfer(
        self, values: ArrayLike, sweep: Sweep = None, *, inputs: Ports = None, outputs: Ports = None
    ) -> Transfer:
        """The transfer at these values."""
        return transfer_of(self._solve("transfer", values, sweep, inputs, outputs, {}))

    def jacobian(
        self, values: ArrayLike, sweep: Sweep = None, *, inputs: Ports = None, outputs: Ports = None
    ) -> Fields:
        """The derivatives of the transfer's `s` by the values, `[wavelength, out, in, value]`."""
        return cast(Fields, self._solve("jacobian", values, sweep, inputs, outputs, {}).files["fields.npy"])

    def gradient(
        self, values: ArrayLike, weights: ArrayLike, sweep: Sweep = None, *, inputs: Ports = None, outputs: Ports = None
    ) -> Reals:
        """The gradient of a real loss L by the values. `weights` is ∂L/∂Re s + i ∂L/∂Im s, in the shape of `s`."""
        reply = self._solve("gradient", values, sweep, inputs, outputs, {"weights.npy": npy(weights)})
        return cast(Reals, reply.files["gradient.npy"])

    def save(self, values: ArrayLike, file: File) -> None:
        """Writes a new program that has the circuit at these values, and compiles with no search."""
        path = Path(file).absolute()
        files = {"values.npy": npy(np.asarray(values, dtype=np.float64))}
        reply = self.program._ask("source", files, parts=self.parts, names=self.names, folder=str(path.parent))
        with path.open("x", encoding="utf-8") as text:
            text.write(reply.document["source"])

    def _solve(
        self, request: str, values: ArrayLike, sweep: Sweep, inputs: Ports, outputs: Ports, files: Attachments
    ) -> Reply:
        files = {**files, "values.npy": npy(np.asarray(values, dtype=np.float64))}
        ends = {"inputs": port_names(inputs), "outputs": port_names(outputs)}
        return self.program._solve(request, sweep, files, parts=self.parts, names=self.names, **ends)
