"""Sets a Smartlight to a phase map from meshc, shows each frame, and saves the powers for `measured`.

Usage: python run_smartlight.py [READINGS.csv]

For a device with states: python run_smartlight.py [STATE...]
It holds each state until Enter, and by default all of them in turn.

This script has not been run on hardware. It takes the driver's phase to be the phase common to a cell's two arms,
in radians, and its powers to be in dBm. Light must be on before it starts.
"""

import csv
import signal
import sys
from pathlib import Path

from smartlight import Smartlight

# DATA


def measure(chip, table):
    """Writes each row as soon as it is whole, so that an interrupt loses little."""
    table.writerow(["frame", "hash", *COLUMNS])
    rows = [[frame, name] for frame, (name, _) in enumerate(FRAMES)]
    chip.set_input_port(INPUT)
    chip.enable_internal_monitoring()
    for wavelength in WAVELENGTHS_NM:
        if len(WAVELENGTHS_NM) > 1:
            input(f"Tune the laser to {wavelength} nm, then press Enter: ")
        for row, (_, cells) in zip(rows, FRAMES):
            if cells:
                chip.set_coupling_factor_phase(puc_conf_info=cells)
            powers = chip.get_output_power(inport=INPUT, outport=OUTPUTS)
            row.extend(float(powers[port]) for port in OUTPUTS)
            if wavelength == WAVELENGTHS_NM[-1]:
                table.writerow(row)


def hold(chip, names):
    if OUTPUTS:
        chip.set_input_port(INPUT)
        chip.enable_internal_monitoring()
    for name in names:
        chip.set_coupling_factor_phase(puc_conf_info=STATES[name])
        if OUTPUTS:
            powers = chip.get_output_power(inport=INPUT, outport=OUTPUTS)
            print(", ".join(f"port {port}: {float(powers[port]):.2f} dBm" for port in OUTPUTS))
        input(f"{name} is set. Press Enter to go on: ")


def show(chip, path):
    chip.set_coupling_factor_phase(puc_conf_info=CELLS)
    if COLUMNS:
        with path.open("x", newline="", buffering=1) as file:
            measure(chip, csv.writer(file))
        print(f"wrote {path}")
    else:
        input("The cells are set. Press Enter to reset them and disconnect: ")


def main():
    path = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).with_name("readings.csv")
    unknown = [name for name in sys.argv[1:] if name not in STATES]
    if STATES and unknown:
        sys.exit(f"there is no state {unknown[0]}; the states are {'; '.join(STATES)}")
    if not STATES and COLUMNS and path.exists():
        sys.exit(f"{path} exists; move it away, or name another file")
    # A closed terminal or a dropped SSH connection must reset the mesh too.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    chip = Smartlight()
    chip.connect()
    try:
        chip.calibration()
        chip.reset_mesh()
        if STATES:
            hold(chip, sys.argv[1:] or STATES)
        else:
            show(chip, path)
    finally:
        try:
            chip.reset_mesh()
        finally:
            chip.disconnect()


if __name__ == "__main__":
    main()
