"""A circuit as a differentiable function of its couplings and phases."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np
from numpy.typing import ArrayLike

from ._encoding import npy, port_names
from ._engine import Reply
from ._requests import ProgramRequests
from ._transfer import Transfer, transfer_of
from ._types import Fields, Ports, Reals, Sweep


@dataclass(frozen=True)
class Tuning:
    """A circuit as a function of some values in radians: each a phase, or the angle d of a coupling cos² d.

    `values` is where they stand in the program.
    """

    program: ProgramRequests
    parts: Sequence[str]
    names: list[str]
    values: Reals

    @property
    def bounds(self) -> list[tuple[float, float]]:
        """The least and the greatest of each value, as `scipy.optimize.minimize` takes them."""
        return [(0.0, np.pi / 2) if name.endswith(".angle") else (-np.inf, np.inf) for name in self.names]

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

    def _solve(
        self, request: str, values: ArrayLike, sweep: Sweep, inputs: Ports, outputs: Ports, files: Mapping[str, bytes]
    ) -> Reply:
        files = {**files, "values.npy": npy(np.asarray(values, dtype=np.float64))}
        ends = {"inputs": port_names(inputs), "outputs": port_names(outputs)}
        return self.program._solve(request, sweep, files, parts=self.parts, names=self.names, **ends)
