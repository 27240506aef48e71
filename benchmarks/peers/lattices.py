"""The survey's peers for a chip with loops: SAX with KLU, and SciPy for signals. The first of the given ports has the laser."""

import importlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from netlist import Fields, Netlist, Reals, Work
from sweep import Model, in_blocks, with_sax

LIGHT, CARRIER, LASER_WATTS, VPI = 299_792_458, 1550e-9, 0.02, 4
# The taps hold the chip's echoes down to 1e-5, and these few before time 0.
TAPS, LEAD = 512, 32
# So many detectors share one transform of the drive.
GROUP = 2


def _chip(folder: Path, threads: int) -> tuple[Model, dict[str, Any]]:
    given = dict(np.load(folder / "given.npz"))
    ports = given["ports"].tolist()
    return in_blocks(with_sax(folder, ports), len(Netlist.read(folder).mates) * len(ports), threads), given


def _to_detectors(model: Model, offsets: Reals) -> Fields:
    """[offset from the carrier in hertz, detector]"""
    return model(1e6 * LIGHT / (LIGHT / CARRIER + offsets))[:, 1:, 0]


def spectra(folder: Path, threads: int) -> Work:
    model, given = _chip(folder, threads)
    return lambda: np.array([model(given["micrometres"], shift) for shift in given["shifts"]])


def radio(folder: Path, threads: int) -> Work:
    """The beat of the carrier with its two sidebands, over that of the brightest detector at the first frequency."""
    model, given = _chip(folder, threads)
    hertz = given["hertz"]

    def gains() -> Reals:
        fields = _to_detectors(model, np.concatenate([[0], hertz, -hertz]))
        upper, lower = np.split(fields[1:], 2)
        beats = np.abs(upper * fields[0].conj() + lower.conj() * fields[0])
        return np.asarray(beats / beats[0].max())

    return gains


def _taps(transfer: Fields, cycles: Reals) -> Fields:
    """For a delay written as exp(+iωτ). The band's edges are tapered, so that the taps of a delay die away."""
    taper = np.cos(np.pi / 2 * np.clip(4 * np.abs(cycles) - 1, 0, 1)) ** 2
    return np.asarray(np.roll(np.fft.fft(transfer * taper, axis=-1), LEAD, axis=-1) / TAPS, dtype=np.complex128)


def _link(model: Model, step: float, bandwidth: float, threads: int) -> Callable[[Reals], Reals]:
    """From volts to watts as [detector, sample], by overlap and add. Each call solves the chip anew."""
    signal, pool, cycles = importlib.import_module("scipy.signal"), ThreadPoolExecutor(threads), np.fft.fftfreq(TAPS)
    bessel = signal.bessel(4, 2 * np.pi * max(bandwidth, 1), analog=True, norm="mag")
    smoothing = _taps(signal.freqs(*bessel, -2 * np.pi * cycles / step)[1], cycles).real[: TAPS // 2]

    def convolved(values: Fields | Reals, taps: Fields | Reals) -> Fields | Reals:
        """Each row has always had its first value."""
        changes = signal.oaconvolve(values - values[:, :1], taps, axes=1)[:, LEAD : LEAD + values.shape[1]]
        changes += values[:, :1] * taps.sum(axis=1, keepdims=True)
        return np.asarray(changes)

    def detected(volts: Reals) -> Reals:
        taps = np.sqrt(LASER_WATTS) * _taps(_to_detectors(model, cycles / step).T, cycles)
        field = np.sin(np.pi / 4 + np.pi / 2 * volts / VPI)[None]
        watts = np.empty((len(taps), len(volts)))

        def detect(rows: slice) -> None:
            light = convolved(field, taps[rows])
            power = light.real**2 + light.imag**2
            watts[rows] = convolved(power, smoothing[None]) if bandwidth else power

        list(pool.map(detect, [slice(first, first + GROUP) for first in range(0, len(taps), GROUP)]))
        return watts

    return detected


def waveforms(folder: Path, threads: int) -> Work:
    """The last samples depend on what would follow, and are left out."""
    model, given = _chip(folder, threads)
    link = _link(model, float(given["step"]), float(given["bandwidth"]), threads)
    volts = np.loadtxt(folder / "drive.csv", delimiter=",", skiprows=1, usecols=1)
    return lambda: link(volts).T[: -2 * LEAD]


def reservoir(folder: Path, threads: int) -> Work:
    """The test NMSE of a ridge readout, with no noise. As in meshc, a symbol's four readings end just before the next one's first light."""
    ridge = importlib.import_module("sklearn.linear_model").Ridge
    model, given = _chip(folder, threads)
    chip, steps = Netlist.read(folder), 24
    step = 1 / float(given["rate"]) / steps
    link = _link(model, step, float(given["bandwidth"]), threads)
    inputs, targets = np.loadtxt(folder / "series.csv", delimiter=",", skiprows=1).T
    known = round(0.7 * len(inputs))
    cell_delay = 1e-6 * chip.settings["length"][0] * chip.settings["ng"][0] / LIGHT
    lag = round(chip.fewest_cells(0, given["ports"][1:]) * cell_delay / step) - steps // 6

    def error() -> Reals:
        watts = link(np.pad(VPI / 2 * inputs.repeat(steps), (0, TAPS), mode="edge"))
        readings = watts[:, lag + np.arange(1, 4 * len(inputs) + 1) * steps // 4].T.reshape(len(inputs), -1)
        readings /= readings[:known].std(axis=0)
        misses = ridge(0.01 * known).fit(readings[:known], targets[:known]).predict(readings[known:]) - targets[known:]
        return np.array([np.mean(misses**2) / targets[known:].var()])

    return error
