"""The survey's job in the lab, on the simulated chips of calibration.py."""

import numpy as np
from calibration import CELL_LOSS_DB, DRIFT, LAUNCHED_WATTS, NEIGHBOUR, OHMS, TWIN, Chip, Reals, read, write
from survey import Job, Peer, Setting


def recalibration(setting: Setting) -> Job:
    """Both sides know the chip as it was before its offsets drifted. The powers that they then predict are compared."""
    modes, folder = setting.size(4, 12), setting.machine.scratch
    chip = Chip(modes, 0.03, setting.random)
    program = setting.machine.write("chip.mesh", f"use std.chips\ncircuit c on clements({modes}, cell_loss = {CELL_LOSS_DB} dB) {{}}\n")
    table, offsets = chip.rough_table(), chip.offsets.copy()
    for row, heater, offset, pi_watts in zip(table, chip.heaters, offsets, chip.pi_watts):
        top, is_cell = min(heater.rails), len(heater.rails) == 2
        imbalance = abs(chip.couplers[heater.column + 1, heater.rail - top, top, top + 1]) ** 2 - 0.5 if is_cell else ""
        row |= {"offset_rad": offset, "pi_power_mw": 1e3 * pi_watts, "format": 2, "coupler_imbalance": imbalance}
        row |= {"crosstalk_twin": TWIN * is_cell, "crosstalk_neighbour": NEIGHBOUR}
    command = ("calibrate", program, "--calibration", write(folder / "chip.csv", table))
    setting.machine.meshc(*command, "--frames", 4 * modes)
    chip.offsets += DRIFT * setting.random.standard_normal(len(offsets))
    frames = read(folder / "plan.csv")
    readings = [chip.reading(frame, setting.random) for frame in frames]
    inputs = np.array([int(frame["input"]) for frame in frames])
    watts = np.array([[reading[f"port{port}_w"] for port in range(2 * modes)] for reading in readings])
    volts = np.array([[float(frame[heater.name]) for heater in chip.heaters] for frame in frames])

    def predicted(_: None) -> list[Reals]:
        fitted = {row["heater"]: float(row["offset_rad"]) for row in read(folder / "calibration.fitted.csv")}
        chip.offsets = np.array([fitted[heater.name] for heater in chip.heaters])
        return [chip.powers(frame) for frame in volts]

    return Job(
        f"recalibrating {len(offsets)} heaters from {len(frames)} frames",
        (*command, "--readings", write(folder / "readings.csv", readings)),
        None,
        predicted,
        Peer("SciPy on JAX", "offsets.recalibrate", "jax"),
        {
            "couplers": chip.couplers,
            "offsets": offsets,
            "drives": (np.pi * volts**2 / OHMS / chip.pi_watts) @ chip.crosstalk.T,
            "inputs": inputs,
            "watts": np.where(inputs[:, None] < modes, watts[:, modes:], watts[:, :modes]),
            "level": LAUNCHED_WATTS * 10 ** (-modes * CELL_LOSS_DB / 10),
        },
        0.01,
    )
