"""The survey's peer for a recalibration: SciPy's least squares, on a model of the chip in JAX."""

import importlib
from pathlib import Path
from typing import Any

import numpy as np
from netlist import Work
from scipy.optimize import least_squares


def recalibrate(folder: Path, _threads: int) -> Work:
    """Fits each heater's offset, from those before the drift, and gives the powers that it then predicts. It is told the ports' levels."""
    jax = importlib.import_module("jax")
    jax.config.update("jax_enable_x64", True)
    xp, given = jax.numpy, dict(np.load(folder / "given.npz"))
    modes = given["couplers"].shape[-1]

    def column(transfers: Any, stage: Any) -> tuple[Any, None]:
        (first, second), arms = stage
        return second @ (arms[..., None] * (first @ transfers)), None

    def powers(offsets: Any) -> Any:
        """[frame, out, in]"""
        arms = xp.exp(1j * (offsets + given["drives"])).reshape(len(given["drives"]), -1, modes).swapaxes(0, 1)
        unit = xp.tile(xp.eye(modes, dtype=complex), (arms.shape[1], 1, 1))
        return xp.abs(jax.lax.scan(column, unit, (given["couplers"], arms))[0]) ** 2

    def residuals(offsets: Any) -> Any:
        forward = powers(offsets)
        by_input = xp.concatenate([forward.swapaxes(1, 2), forward], axis=1)
        return (by_input[xp.arange(len(forward)), given["inputs"]] - given["watts"] / given["level"]).ravel()

    values, jacobian = jax.jit(residuals), jax.jit(jax.jacfwd(residuals))
    return lambda: np.asarray(powers(least_squares(values, given["offsets"], jacobian, ftol=1e-3).x))
