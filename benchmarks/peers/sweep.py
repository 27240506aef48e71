"""Sweeps an exported netlist with SAX, or else SciPy's sparse LU. Saves the transfer and prints the warm time as JSON."""

import argparse
import importlib
import importlib.util
import json
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from netlist import OPEN, Fields, Netlist, Reals, bar_and_cross

Model = Callable[..., Fields]

# Wavelengths go in blocks of about this many complex numbers, which bounds the memory.
BLOCK = 1 << 20


def with_sax(folder: Path, ports: list[int]) -> Model:
    """The matrices at some wavelengths, with a shift of every first arm's phase if one is given.

    All cells are one sparse model. As an instance each, a large chip does not compile in minutes.
    """
    jax, sax = importlib.import_module("jax"), importlib.import_module("sax")
    sys.path.append(str(folder))
    cell = importlib.import_module("models").cell
    chip = Netlist.read(folder)
    ends = {"in0": 0, "in1": 1, "out0": 2, "out1": 3}
    firsts = np.arange(0, len(chip.mates), 4)

    def cells(wl: float = 1.55, shift: float = 0.0) -> tuple[Any, ...]:
        entries = cell(jax.numpy.asarray(wl)[..., None], **(chip.settings | {"theta1": chip.settings["theta1"] + shift}))
        rows, columns = (np.concatenate([firsts + ends[pair[end]] for pair in entries]) for end in (1, 0))
        values = jax.numpy.concatenate(list(entries.values()), axis=-1)
        return rows, columns, values, {f"t{terminal}": terminal for terminal in range(len(chip.mates))}

    netlist = {
        "instances": {"all": "cells"},
        "connections": {f"all,t{one}": f"all,t{other}" for one, other in enumerate(chip.mates) if other > one},
        "ports": {f"port{port}": f"all,t{chip.ports[port]}" for port in ports},
    }
    circuit, _ = sax.circuit(netlist, models={"cells": cells}, backend="klu", return_type="SDense")

    def dense(wavelengths: Reals, shift: float) -> Fields:
        matrices, places = circuit(wl=wavelengths, shift=shift)
        order = np.array([places[name] for name in netlist["ports"]])
        ordered: Fields = matrices[:, order[:, None], order]
        return ordered

    compiled = jax.jit(dense)
    return lambda wavelengths, shift=0.0: np.asarray(compiled(wavelengths, shift))


def with_scipy(folder: Path, ports: list[int]) -> Model:
    """The light that leaves each terminal obeys b = S (C b + a)."""
    from scipy import sparse
    from scipy.sparse.linalg import splu

    netlist = Netlist.read(folder)
    size, outer = len(netlist.mates), netlist.ports[ports]
    terminals = np.arange(size)
    bar, cross = bar_and_cross(netlist.settings["theta1"], netlist.settings["theta2"])
    entries = np.concatenate([np.outer(bar, [1, -1, 1, -1]).ravel(), cross.repeat(4)])
    cells = sparse.csc_array((entries, (np.tile(terminals, 2), np.concatenate([terminals ^ 2, terminals ^ 3]))))
    linked = terminals[netlist.mates != OPEN]
    onward = cells @ sparse.csc_array((np.ones(len(linked)), (linked, netlist.mates[linked])), shape=(size, size))
    launched = cells[:, outer].toarray()

    def at(wavelength: float) -> Fields:
        undone = sparse.diags_array(1 / netlist.propagation(wavelength).repeat(4), format="csc")
        transfer: Fields = splu(undone - onward).solve(launched)[outer]
        return transfer

    return lambda wavelengths: np.array([at(wavelength) for wavelength in wavelengths])


def in_blocks(model: Model, numbers_each: int, threads: int) -> Model:
    """Blocks of one shape need one compilation, so the last is padded. They share a pool of threads."""
    pool = ThreadPoolExecutor(threads)

    def swept(wavelengths: Reals, *settings: float) -> Fields:
        count = len(wavelengths)
        tasks = threads * -(-count * numbers_each // (BLOCK * threads))
        blocks = np.pad(wavelengths, (0, -count % tasks), mode="edge").reshape(tasks, -1)
        return np.concatenate(list(pool.map(lambda block: model(block, *settings), blocks)))[:count]

    return swept


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds netlist.json, and gets peer.npy")
    parser.add_argument("--sweep", nargs=3, type=float, required=True, metavar=("FROM_NM", "TO_NM", "COUNT"))
    parser.add_argument("--ports", nargs="+", type=int, required=True)
    parser.add_argument("--threads", type=int, required=True)
    parser.add_argument("--scipy", action="store_true", help="even where SAX is installed")
    options = parser.parse_args()

    has_sax = not options.scipy and importlib.util.find_spec("sax") is not None
    model = (with_sax if has_sax else with_scipy)(options.folder, options.ports)
    swept = in_blocks(model, len(Netlist.read(options.folder).mates) * len(options.ports), options.threads)
    wavelengths = np.linspace(options.sweep[0], options.sweep[1], int(options.sweep[2])) / 1000
    times = []
    for _ in range(3 if has_sax else 1):
        start = time.perf_counter()
        matrices = swept(wavelengths)
        times.append(time.perf_counter() - start)
    np.save(options.folder / "peer.npy", matrices)
    print(json.dumps({"seconds": min(times), "name": "SAX with KLU" if has_sax else "SciPy's sparse LU"}))


if __name__ == "__main__":
    main()
