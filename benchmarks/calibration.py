"""Calibrates simulated Clements chips from their noisy powers, and judges a unitary on each. See docs/lab.md.

The chips are solved here in NumPy, and take nothing from meshc but voltages.
"""

import argparse
import csv
import shlex
import subprocess
import tempfile
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from measure import ROOT
from numpy.typing import NDArray

Reals = NDArray[np.float64]
Fields = NDArray[np.complex128]

LAUNCHED_WATTS, FLOOR_WATTS, CELL_LOSS_DB = 2e-3, 10**-6.5, 0.5
OHMS, NOMINAL_PI_WATTS, TWIN, NEIGHBOUR = 500, 0.02, 0.06, 0.01

# Each offset then moves by this many radians, and so many frames find it again.
DRIFT, RENEWAL_FRAMES = 0.1, 20

PROGRAM = """use std.chips
circuit c on clements({modes}, cell_loss = {loss} dB) {{
  chip.port[0..{modes}] -> unitary(matrix("unitary.npy")) -> chip.port[{modes}..2 * {modes}]
}}
"""


@dataclass(frozen=True)
class Heater:
    name: str
    column: int
    rail: int
    rails: frozenset[int]
    """Those of its whole part: two for a cell."""


def heaters_of(modes: int) -> list[Heater]:
    """Columns -1 and `modes` hold the shifters at the ports, and an edge with no cell has a shifter too."""
    heaters: list[Heater] = []
    cells = shifters = 0
    for column in range(-1, modes + 1):
        for rail in range(modes):
            top = rail - (rail + column) % 2
            if 0 <= column < modes and 0 <= top < modes - 1:
                heaters.append(Heater(f"cell{cells}.theta{rail - top + 1}", column, rail, frozenset((top, top + 1))))
                cells += rail - top
            else:
                heaters.append(Heater(f"shifter{shifters}", column, rail, frozenset((rail,))))
                shifters += 1
    return heaters


def spill(source: Heater, arm: Heater) -> float:
    if source.column == arm.column:
        return 1 if source == arm else TWIN * (source.rails == arm.rails)
    return NEIGHBOUR * (abs(source.column - arm.column) == 1 and bool(source.rails & arm.rails))


class Chip:
    """A heater's channel is its place in `heaters`."""

    def __init__(self, modes: int, imbalance: float, random: np.random.Generator) -> None:
        self.modes, self.heaters = modes, heaters_of(modes)
        self.offsets = random.uniform(0, 2 * np.pi, len(self.heaters))
        self.pi_watts = NOMINAL_PI_WATTS * random.uniform(0.9, 1.1, len(self.heaters))
        self.crosstalk = np.array([[spill(source, arm) for source in self.heaters] for arm in self.heaters])
        self.couplers = np.tile(np.eye(modes, dtype=complex), (modes + 2, 2, 1, 1))
        for heater in self.heaters:
            if len(heater.rails) == 2:
                top, share = min(heater.rails), 0.5 + imbalance * random.standard_normal()
                bar, cross = np.sqrt(1 - share), 1j * np.sqrt(share)
                self.couplers[heater.column + 1, heater.rail - top, top : top + 2, top : top + 2] = [[bar, cross], [cross, bar]]

    def powers(self, volts: Reals) -> Reals:
        """[out, in], without the loss, which is the same on every path."""
        phases = self.offsets + self.crosstalk @ (np.pi * volts**2 / OHMS / self.pi_watts)
        transfer: Fields = np.eye(self.modes, dtype=complex)
        for (first, second), arms in zip(self.couplers, np.exp(1j * phases).reshape(-1, self.modes)):
            transfer = second @ (arms[:, None] * (first @ transfer))
        return np.asarray(np.abs(transfer) ** 2)

    def rough_table(self) -> list[dict[str, object]]:
        known = {"pi_power_mw": 1e3 * NOMINAL_PI_WATTS, "resistance_ohm": OHMS, "limit_v": 8, "dac_full_scale_v": 12}
        return [
            {"heater": heater.name, "channel": channel, "offset_rad": "", **known, "dac_bits": 16, "format": 1}
            for channel, heater in enumerate(self.heaters)
        ]

    def reading(self, frame: Mapping[str, str], random: np.random.Generator) -> dict[str, object]:
        shares = self.powers(np.array([float(frame[heater.name]) for heater in self.heaters]))
        port = int(frame["input"])
        watts = LAUNCHED_WATTS * 10 ** (-self.modes * CELL_LOSS_DB / 10) * np.block([[0 * shares, shares.T], [shares, 0 * shares]])
        noisy = watts[:, port] + FLOOR_WATTS * random.standard_normal(2 * self.modes)
        return {"frame": frame["frame"], "hash": frame["hash"], **{f"port{out}_w": read for out, read in enumerate(noisy)}}


def read(file: Path) -> list[dict[str, str]]:
    with file.open(encoding="utf-8", newline="") as text:
        return list(csv.DictReader(text))


def write(file: Path, rows: Iterable[Mapping[str, object]]) -> Path:
    listed = list(rows)
    with file.open("w", encoding="utf-8", newline="") as text:
        table = csv.DictWriter(text, list(listed[0]))
        table.writeheader()
        table.writerows(listed)
    return file


def trial(options: argparse.Namespace, seed: int, folder: Path) -> list[float]:
    """A row of the table. Errors are the rms of the unitary's powers, and times those of the fits as whole processes."""
    random, program = np.random.default_rng(seed), folder / "unitary.mesh"
    chip = Chip(options.modes, options.imbalance, random)
    unitary = np.linalg.qr(random.standard_normal((options.modes, options.modes, 2)) @ [1, 1j]).Q
    np.save(folder / "unitary.npy", unitary)
    program.write_text(PROGRAM.format(modes=options.modes, loss=CELL_LOSS_DB), encoding="utf-8")

    def meshc(command: str, table: Path, *arguments: object) -> bool:
        words = [*shlex.split(options.meshc), command, program, "--calibration", table, *arguments, "-o", folder / command]
        return subprocess.run([str(word) for word in words], stdout=subprocess.DEVNULL, check=False).returncode == 0

    def error(table: Iterable[Mapping[str, object]]) -> float:
        if not meshc("export", write(folder / "chip.csv", table), "--format", "qontrol"):
            return np.nan
        commands = dict(line[1:].split("=") for line in (folder / "export/commands.txt").read_text(encoding="utf-8").split())
        volts = np.array([float(commands[str(channel)]) for channel in range(len(chip.heaters))])
        return float(np.sqrt(np.mean((chip.powers(volts) - np.abs(unitary) ** 2) ** 2)))

    def calibrate(table: Path, frames: int | None) -> tuple[list[dict[str, str]], float]:
        meshc("calibrate", table, *(["--frames", frames] if frames else []))
        readings = write(out / "readings.csv", (chip.reading(frame, random) for frame in read(out / "plan.csv")))
        start = time.perf_counter()
        is_fitted = meshc("calibrate", table, "--readings", readings)
        return read(out / "calibration.fitted.csv") if is_fitted else [], time.perf_counter() - start

    out = folder / "calibrate"
    fitted, seconds = calibrate(write(folder / "rough.csv", chip.rough_table()), options.frames)
    if not fitted:
        return []
    residual = np.sqrt(np.mean([float(route["residual_w"]) ** 2 for route in read(out / "residuals.csv")]))
    row = [residual / FLOOR_WATTS, error({**row, "coupler_imbalance": ""} for row in fitted), error(fitted), seconds]
    chip.offsets += DRIFT * random.standard_normal(len(chip.offsets))
    renewed, seconds = calibrate(write(folder / "fitted.csv", fitted), max(RENEWAL_FRAMES, 2 * options.modes))
    return [*row, error(fitted), error(renewed) if renewed else np.nan, seconds]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--modes", type=int, default=6)
    parser.add_argument("--imbalance", type=float, default=0.03, help="the standard deviation of each coupler's share")
    parser.add_argument("--chips", type=int, default=10)
    parser.add_argument("--frames", type=int, help="by default, as many as meshc plans")
    parser.add_argument("--meshc", default=shlex.quote(str(ROOT / "meshc")), help="the command")
    options = parser.parse_args()

    headings = ("residual/floor", "no imbalances", "error", "seconds", "drifted", "renewed", "seconds")
    print("chip", *(f"{heading:>14}" for heading in headings))
    for seed in range(options.chips):
        with tempfile.TemporaryDirectory() as folder:
            print(f"{seed:4}", *(f"{figure:14.3g}" for figure in trial(options, seed, Path(folder))), flush=True)


if __name__ == "__main__":
    main()
