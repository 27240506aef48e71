"""The fields that a circuit gives, and their pictures."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from ._encoding import npy
from ._engine import Reply
from ._session import ask
from ._types import Fields, Port, Reals


@dataclass(frozen=True, repr=False)
class Transfer:
    """A scattering matrix `s[wavelength, out, in]`, with wavelengths in metres. Jupyter shows its spectrum.

    `ports` names all of the circuit's ports, `outputs` the rows of `s` and `inputs` its columns. On a chip, a declared
    port has its declared name.
    """

    wavelengths: Reals
    s: Fields
    ports: list[str]
    outputs: list[str] = field(default_factory=list)
    inputs: list[str] = field(default_factory=list)
    _lasers: Sequence[str] = ()
    _chip_ports: Sequence[str] = ()

    def __post_init__(self) -> None:
        for names in (self.outputs, self.inputs):
            if not names:
                names.extend(self.ports)

    def __getitem__(self, ports: tuple[Port, Port]) -> Fields:
        """`transfer[out, in]` at each wavelength, with ports by name or by their number in the circuit."""
        return self.s[:, self._index(ports[0], self.outputs), self._index(ports[1], self.inputs)]

    def _index(self, port: Port, names: list[str]) -> int:
        if isinstance(port, str) and port not in self.ports and port in self._chip_ports:
            port = self._chip_ports.index(port)
        if not isinstance(port, str) and names == self.ports:
            return port
        name = port if isinstance(port, str) else self.ports[port]
        if name not in names:
            raise KeyError(f"there is no port {name!r}; there are {', '.join(names)}")
        return names.index(name)

    def __repr__(self) -> str:
        return f"<Transfer from {self.inputs} to {self.outputs} at {len(self.wavelengths)} wavelength(s)>"

    def _repr_svg_(self) -> str | None:
        """Draws the brightest paths. Of the whole matrix, it takes those from the lasers, or else the first port."""
        most_paths, depth_db, judged = 8, 100, 32
        if len(self.wavelengths) < 2:
            return None
        lit = (self._lasers or self.inputs[:1]) if self.inputs == self.ports else self.inputs
        columns = [self.inputs.index(name) for name in lit]
        power = (np.abs(self.s[:: -(-len(self.s) // judged), :, columns]) ** 2).sum(axis=0)
        brightest = [at for at in np.argsort(-power, axis=None, kind="stable")[:most_paths] if power.flat[at] > 0]
        paths = [(out, columns[into]) for out, into in (divmod(at, len(columns)) for at in sorted(brightest))]
        if not paths:
            return None
        order = np.argsort(self.wavelengths)
        amplitudes = np.abs([self.s[order, out, into] for out, into in paths])
        decibels = 20 * np.log10(np.maximum(amplitudes, amplitudes.max() * 10 ** (-depth_db / 20)))
        files = {"wavelengths.npy": npy(self.wavelengths[order]), "decibels.npy": npy(decibels)}
        names = [f"{self.inputs[into]} → {self.outputs[out]}" for out, into in paths]
        return ask("draw spectrum", files, names=names).document.get("svg")


@dataclass(frozen=True)
class Probes:
    """The light that enters each terminal's part there, and that leaves it: `leaving[terminal, in]`."""

    entering: Transfer
    leaving: Transfer

    def _repr_svg_(self) -> str | None:
        names = [f"{way} {name}" for way in ("into", "out of") for name in self.leaving.outputs]
        both = np.concatenate([self.entering.s, self.leaving.s], axis=1)
        return replace(self.leaving, s=both, outputs=names)._repr_svg_()


def transfer_of(reply: Reply) -> Transfer:
    ports = reply.document["ports"]
    outputs, inputs, lasers = (
        [ports[port] for port in reply.document.get(key, [])] for key in ("outputs", "inputs", "lasers")
    )
    wavelengths, fields = reply.files["wavelengths.npy"], reply.files["fields.npy"]
    return Transfer(wavelengths, fields, ports, outputs, inputs, lasers, reply.document["chip_ports"])
