"""Reads the netlist that `meshc export --format sax` writes, for a chip that has only cells."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Reals = NDArray[np.float64]
Fields = NDArray[np.complex128]
Work = Callable[[], NDArray[Any]]

OPEN = -1


@dataclass(frozen=True)
class Netlist:
    """A terminal is 4 × cell, plus 2 at the out end, plus its side. Lengths are in micrometres."""

    mates: NDArray[np.int64]
    ports: NDArray[np.int64]
    settings: dict[str, Reals]

    @staticmethod
    def read(folder: Path) -> "Netlist":
        netlist = json.loads((folder / "netlist.json").read_text(encoding="utf-8"))
        cells = [instance["settings"] for instance in netlist["instances"].values()]
        mates = np.full(4 * len(cells), OPEN)
        for one, other in netlist["connections"].items():
            mates[[_terminal(one), _terminal(other)]] = _terminal(other), _terminal(one)
        ports = np.array([_terminal(name) for name in netlist["ports"].values()])
        return Netlist(mates, ports, {key: np.array([cell[key] for cell in cells]) for key in cells[0]})

    def fewest_cells(self, port: int, others: NDArray[np.int64]) -> int:
        """On a path from one port to any of the others."""
        entered, count = self.ports[[port]], 1
        while not np.isin(left := np.concatenate([entered ^ 2, entered ^ 3]), self.ports[others]).any():
            entered, count = np.setdiff1d(self.mates[left], OPEN), count + 1
        return count

    def propagation(self, wavelength: float) -> Fields:
        loss, length, neff, ng = (self.settings[key] for key in ("loss_db", "length", "neff", "ng"))
        index = neff - (ng - neff) * (wavelength - 1.55) / 1.55
        return np.asarray(10 ** (-loss / 20) * np.exp(2j * np.pi * index * length / wavelength), dtype=np.complex128)


def bar_and_cross(theta1: Reals, theta2: Reals) -> tuple[Fields, Fields]:
    """The bar path is that of side 0. Side 1 has the opposite sign."""
    common = 1j * np.exp(0.5j * (theta1 + theta2))
    return common * np.sin((theta1 - theta2) / 2), common * np.cos((theta1 - theta2) / 2)


def _terminal(name: str) -> int:
    cell, end = name.split(",")
    return 4 * int(cell.removeprefix("cell")) + 2 * end.startswith("out") + int(end[-1])
