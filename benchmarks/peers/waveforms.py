"""Sends drive.npy through an exported chip, by SAX and SciPy's oaconvolve. Saves the watts and prints the warm time as JSON."""

import argparse
import json
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from netlist import Fields, Reals
from scipy import signal
from sweep import with_sax

LIGHT = 299_792_458
# The taps hold the chip's echoes down to 1e-5, and these few before time 0.
TAPS, LEAD = 512, 32
# So many detectors share one transform of the drive.
GROUP = 2


def taps_of(transfer: Fields, cycles: Reals) -> Fields:
    """For a delay written as exp(+iωτ). The band's edges are tapered, so that the taps of a delay die away."""
    taper = np.cos(np.pi / 2 * np.clip(4 * np.abs(cycles) - 1, 0, 1)) ** 2
    return np.asarray(np.roll(np.fft.fft(transfer * taper, axis=-1), LEAD, axis=-1) / TAPS, dtype=np.complex128)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds netlist.json and drive.npy, and gets peer.npy")
    parser.add_argument("--ports", nargs="+", type=int, required=True, help="the laser's, and then the detectors'")
    for name in ("step", "wavelength", "watts", "vpi", "bandwidth"):
        parser.add_argument(f"--{name}", type=float, required=True)
    parser.add_argument("--threads", type=int, required=True)
    options = parser.parse_args()

    model, volts = with_sax(options.folder, options.ports), np.load(options.folder / "drive.npy")
    cycles = np.fft.fftfreq(TAPS)
    micrometres = 1e6 * LIGHT / (LIGHT / options.wavelength + cycles / options.step)
    bessel = signal.bessel(4, 2 * np.pi * max(options.bandwidth, 1), analog=True, norm="mag")
    smoothing = taps_of(signal.freqs(*bessel, -2 * np.pi * cycles / options.step)[1], cycles).real[: TAPS // 2]

    def convolved(values: Fields | Reals, taps: Fields | Reals) -> Fields | Reals:
        """Each row has always had its first value."""
        changes = signal.oaconvolve(values - values[:, :1], taps, axes=1)[:, LEAD : LEAD + len(volts)]
        changes += values[:, :1] * taps.sum(axis=1, keepdims=True)
        return np.asarray(changes)

    def run(pool: ThreadPoolExecutor) -> Reals:
        transfer = np.concatenate(list(pool.map(model, micrometres.reshape(options.threads, -1))))[:, 1:, 0].T
        taps = np.sqrt(options.watts) * taps_of(transfer, cycles)
        field = np.sin(np.pi / 4 + np.pi / 2 * volts / options.vpi)[None]
        watts = np.empty((len(taps), len(volts)))

        def detect(rows: slice) -> None:
            light = convolved(field, taps[rows])
            power = light.real**2 + light.imag**2
            watts[rows] = convolved(power, smoothing[None]) if options.bandwidth else power

        list(pool.map(detect, [slice(first, first + GROUP) for first in range(0, len(taps), GROUP)]))
        return watts

    times = []
    with ThreadPoolExecutor(options.threads) as pool:
        for _ in range(4):
            start = time.perf_counter()
            watts = run(pool)
            times.append(time.perf_counter() - start)
    np.save(options.folder / "peer.npy", watts)
    print(json.dumps({"seconds": statistics.median(times[1:]), "name": "SAX with SciPy's oaconvolve"}))


if __name__ == "__main__":
    main()
