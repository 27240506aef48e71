"""The survey's peer for parts from Touchstone files: scikit-rf."""

from pathlib import Path

import skrf
from netlist import Work


def cascade(folder: Path, _threads: int) -> Work:
    """The magnitudes. Each call reads the files."""
    files = sorted(folder.glob("part*.s4p"))
    return lambda: abs(skrf.network.cascade_list([skrf.Network(file) for file in files]).s)
