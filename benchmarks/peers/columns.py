"""The survey's peers for a feed-forward mesh, which multiply it out one column of cells at a time. That is faster than SAX."""

import importlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from netlist import Fields, Reals, Work

NEFF, NG, CELL_LOSS_DB = 2.35, 4.18, 0.5
# Wavelengths go in blocks of about this many complex numbers, which stay in the cache.
BLOCK = 1 << 15


def _cells(xp: Any, theta1: Any, theta2: Any, guide: Any, first: Any = 0.5, second: Any = 0.5) -> tuple[Any, ...]:
    """The four entries of each cell, row by row, for its couplers' ratios."""
    one, other = guide * xp.exp(1j * theta1), guide * xp.exp(1j * theta2)
    bar1, cross1, bar2, cross2 = (1 - first) ** 0.5, first**0.5, (1 - second) ** 0.5, second**0.5
    return (
        bar1 * bar2 * one - cross1 * cross2 * other,
        1j * (cross1 * bar2 * one + bar1 * cross2 * other),
        1j * (bar1 * cross2 * one + cross1 * bar2 * other),
        bar1 * bar2 * other - cross1 * cross2 * one,
    )


def _guides(micrometres: Reals, lengths: Reals) -> Fields:
    """[wavelength, cell]"""
    index = NEFF - (NG - NEFF) * (micrometres - 1.55) / 1.55
    return np.asarray(10 ** (-CELL_LOSS_DB / 20) * np.exp(2j * np.pi * np.outer(index / micrometres, lengths)))


def _propagated(entries: tuple[Fields, ...], launched: Fields) -> Fields:
    """Entries are [case, cell], and the fields [case, rail, input]."""
    fields, first = np.repeat(launched[None], len(entries[0]), axis=0), 0
    rails = len(launched)
    for column in range(rails):
        count = (rails - column % 2) // 2
        upper, lower = (fields[:, top : top + 2 * count : 2] for top in (column % 2, column % 2 + 1))
        a, b, c, d = (entry[:, first : first + count, None] for entry in entries)
        upper[...], lower[...] = a * upper + b * lower, c * upper + d * lower
        first += count
    return fields


def spectra(folder: Path, threads: int) -> Work:
    given, pool = dict(np.load(folder / "given.npz")), ThreadPoolExecutor(threads)
    rails, micrometres = int(given["rails"]), given["micrometres"]
    blocks = np.array_split(micrometres, -(-len(micrometres) * rails**2 // BLOCK))

    def matrices(shift: float) -> Fields:
        def solved(block: Reals) -> Fields:
            entries = _cells(np, given["theta1"] + shift, given["theta2"], _guides(block, given["lengths"]))
            return _propagated(entries, np.eye(rails, dtype=complex))

        return np.concatenate(list((map if len(blocks) == 1 else pool.map)(solved, blocks)))

    return lambda: np.array([matrices(shift) for shift in given["shifts"]])


def chips(folder: Path, threads: int) -> Work:
    """The yield, for a bound on the loss from the first input to the middle output, at 21 wavelengths of a band."""
    given, pool = dict(np.load(folder / "given.npz")), ThreadPoolExecutor(threads)
    rails, guides, count = int(given["rails"]), _guides(np.linspace(1.5499, 1.5501, 21), given["lengths"]), 50

    def passing(block: int) -> Any:
        errors = np.random.default_rng(block).standard_normal((4, count, 1, guides.shape[1]))
        theta1, theta2 = (given[name] + given["phase"] * error for name, error in zip(("theta1", "theta2"), errors))
        flat = _cells(np, theta1, theta2, 1, *(0.5 + given["imbalance"] * errors[2:]))
        fields = _propagated(tuple((entry * guides).reshape(-1, guides.shape[1]) for entry in flat), np.eye(rails, 1, dtype=complex))
        return -20 * np.log10(np.abs(fields[:, rails // 2]).reshape(count, -1).min(axis=1)) <= given["bound"]

    return lambda: np.array([np.mean(list(pool.map(passing, range(given["chips"] // count))))])


def gradient(folder: Path, _threads: int) -> Work:
    """Of the weighted sum of the whole matrix, by each first arm's phase, in JAX."""
    jax = importlib.import_module("jax")
    jax.config.update("jax_enable_x64", True)
    xp, given = jax.numpy, dict(np.load(folder / "given.npz"))
    rails, guide = int(given["rails"]), _guides(given["micrometres"], given["lengths"])

    def loss(theta1: Any, weights: Any) -> Any:
        def two_columns(fields: Any, entries: Any) -> tuple[Any, None]:
            for top, cells in ((0, slice(rails // 2)), (1, slice(rails // 2, None))):
                a, b, c, d = entries[:, :, cells, None]
                upper, lower = fields[:, top : rails - top : 2], fields[:, top + 1 : rails - top : 2]
                mixed = xp.stack([a * upper + b * lower, c * upper + d * lower], axis=2).reshape(len(guide), -1, rails)
                fields = fields.at[:, top : rails - top].set(mixed)
            return fields, None

        pairs = xp.array(_cells(xp, theta1, given["theta2"], guide)).reshape(4, len(guide), -1, rails - 1).transpose(2, 0, 1, 3)
        return xp.vdot(weights, jax.lax.scan(two_columns, xp.tile(xp.eye(rails, dtype=complex), (len(guide), 1, 1)), pairs)[0]).real

    compiled = jax.jit(jax.grad(loss))
    return lambda: np.asarray(compiled(given["theta1"], given["weights"]))


def unitary(folder: Path, _threads: int) -> Work:
    """The rotations of Clements et al., multiplied out again. They are not moved through the diagonal, which saves the peer a step."""
    target = np.load(folder / "unitary.npy")
    size = len(target)

    def rotation(kept: complex, nulled: complex) -> Fields:
        angle, phase = np.arctan2(abs(nulled), abs(kept)), np.exp(1j * (np.angle(nulled) - np.angle(kept)))
        return np.array([[phase * np.cos(angle), np.sin(angle)], [-phase * np.sin(angle), np.cos(angle)]])

    def decomposed() -> Reals:
        matrix, rotations = target.copy(), []
        for diagonal in range(size - 1):
            for step in range(diagonal + 1):
                if diagonal % 2:
                    side, line, kept = matrix, step, size - 2 - diagonal + step
                    rails = [kept, kept + 1]
                else:
                    side, line, kept = matrix.T, size - 1 - step, diagonal - step + 1
                    rails = [kept, kept - 1]
                rotations.append((side, rails, rotation(*side[rails, line])))
                side[rails] = rotations[-1][2] @ side[rails]
        matrix[...] = np.diag(matrix.diagonal())
        for side, rails, each in reversed(rotations):
            side[rails] = each.conj().T @ side[rails]
        return np.asarray(np.abs(matrix))

    return decomposed
