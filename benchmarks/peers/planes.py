"""The survey's peers for a bench, in single precision with SciPy's FFT."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from netlist import Work
from scipy import fft

WAVELENGTH, PITCH = 532e-9, 100e-6
# Rows go in blocks of about this many samples, which stay in the cache.
BLOCK = 1 << 16


def readings(folder: Path, threads: int) -> Work:
    """Point modes, a distance, a mask and a lens. The powers are over the first row's brightest."""
    phases, mask, pool = np.load(folder / "inputs.npy"), np.load(folder / "mask.npy"), ThreadPoolExecutor(threads)
    side, distance = len(mask), float(np.load(folder / "given.npz")["distance"])
    padded = fft.next_fast_len(side + int(WAVELENGTH * distance / PITCH**2) + 8)
    squares = fft.fftfreq(padded, PITCH) ** 2
    kernel = np.exp(2j * np.pi * distance * (np.sqrt(WAVELENGTH**-2 - squares - squares[:, None]) - 1 / WAVELENGTH)).astype(np.complex64)
    signs = (-1.0) ** np.arange(side)
    screen = (np.exp(1j * mask) * np.outer(signs, signs)).astype(np.complex64)

    def powers(rows: Any) -> Any:
        angles = rows.reshape(-1, side, side).astype(np.float32)
        fields = np.empty(angles.shape, np.complex64)
        fields.real, fields.imag = np.cos(angles), np.sin(angles)
        spectrum = fft.fft2(fields, (padded, padded))
        spectrum *= kernel
        focus = fft.fft2(fft.ifft2(spectrum, overwrite_x=True)[:, :side, :side] * screen, overwrite_x=True)
        return focus.real**2 + focus.imag**2

    def all_rows() -> Any:
        watts = np.concatenate(list(pool.map(powers, np.array_split(phases, -(-phases.size // BLOCK)))))
        watts /= watts[0].max()
        return watts

    return all_rows
