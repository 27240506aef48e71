"""Sends the voltages that meshc wrote beside this file to a Qontrol driver. It needs pyserial.

Usage: python send_qontrol.py PORT [FILE or STATE...]

It checks that a driver answers, and resets its daisy chain. It sends limits.txt, and then each FILE
(by default commands.txt), waiting for Enter after each. However it ends, it turns the heaters off.
A device's states go by their names in states.csv, and by default all are sent in turn.
To record readings from a script of your own:

    from send_qontrol import FOLDER, connect

    with connect("/dev/ttyUSB0") as driver:
        for frame in sorted(FOLDER.glob("frames/*.txt")):
            driver.send(frame)
            ...  # let the chip settle, and read the detectors
            driver.check()

This script has not been run on hardware.
"""

from __future__ import annotations

import csv
import re
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import serial

FOLDER = Path(__file__).resolve().parent
BAUD = 115200
TIMEOUT_S = 1.0
# Short, since a silent driver costs two of these a channel and turning off cannot be interrupted.
OFF_TIMEOUT_S = 0.1
# How long to collect an answer whose length is not known.
LISTEN_S = 0.3
ATTEMPTS = 3
# A name such as Q8iv-0123, or an error code from a module that has no name yet.
IDENTITY = re.compile(r"\w+\d\w*-[0-9a-fA-F*]+|[A-Za-z]{1,3}\d+:\d+")
ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


class DriverError(Exception):
    """The driver answered with an error, or not at all."""


def commands_in(path: str | Path) -> list[str]:
    return Path(path).read_text(encoding="utf-8-sig").split()


def states() -> dict[str, Path]:
    """The file of each state, if this folder is a device's."""
    table = FOLDER / "states.csv"
    if not table.exists():
        return {}
    with table.open(encoding="utf-8-sig", newline="") as file:
        return {row["state"]: FOLDER / "frames" / f"{int(row['frame']):06d}.txt" for row in csv.DictReader(file)}


class Driver:
    def __init__(self, port: serial.Serial) -> None:
        self.port = port

    def start(self) -> None:
        """Drains the port, asks for the driver's name until it answers, and numbers the modules of its chain again."""
        self._listen()
        if not any(IDENTITY.search(self._ask("id?")) for _ in range(ATTEMPTS)):
            raise DriverError(f"no Qontrol driver answered id? in {ATTEMPTS} attempts; check the port and the power")
        self._ask("nup=0")

    def _ask(self, command: str) -> str:
        self.port.reset_input_buffer()
        self.port.write(f"{command}\n".encode("ascii"))
        return self._listen()

    def _listen(self) -> str:
        """Also takes what is still on its way, which resetting the input buffer would miss."""
        self.port.timeout = LISTEN_S
        heard: bytes = self.port.read(1_000_000)
        self.port.timeout = TIMEOUT_S
        return heard.decode("ascii", "replace")

    def check(self) -> None:
        """Raises an error that the driver sent unasked, as it does when a channel passes its limit."""
        if self.port.in_waiting:
            raise DriverError(f"the driver reported {self._answer()}")

    def send(self, path: str | Path) -> None:
        """Sends a file, each command once the one before it is acknowledged."""
        for command in commands_in(path):
            self.check()
            self._command(command)

    def turn_off(self, commands: Iterable[str]) -> None:
        """Tries every channel, twice if need be, whatever the others answer."""
        failed = [command for command in commands if not (self._obeys(command) or self._obeys(command))]
        if failed:
            raise DriverError(f"heaters may still be ON, so cut the driver's power: no OK for {' '.join(failed)}")

    def _obeys(self, command: str) -> bool:
        try:
            self.port.timeout = OFF_TIMEOUT_S
            self.port.reset_input_buffer()
            self._command(command)
        except Exception:  # An unplugged port raises errors of several kinds.
            return False
        return True

    def _command(self, command: str) -> None:
        self.port.write(f"{command}\n".encode("ascii"))
        answer = self._answer()
        if answer != "OK":
            raise DriverError(f"the driver answered {command} with {answer}")

    def _answer(self) -> str:
        return self.port.readline().decode("ascii", "replace").strip() or "nothing"


@contextmanager
def on_signals(handler: Callable[[int, object], object] | signal.Handlers) -> Iterator[None]:
    with ExitStack() as restore:
        if threading.current_thread() is threading.main_thread():
            for number in ENDING_SIGNALS:
                if signal.getsignal(number) != signal.SIG_IGN:
                    restore.callback(signal.signal, number, signal.signal(number, handler))
        yield


@contextmanager
def connect(name: str) -> Iterator[Driver]:
    """A driver with its limits set. Leaving the block in any way turns every heater off."""
    off = commands_in(FOLDER / "off.txt")
    with serial.Serial(name, BAUD, timeout=TIMEOUT_S) as port, on_signals(lambda number, _: sys.exit(128 + number)):
        driver = Driver(port)
        driver.start()
        try:
            driver.send(FOLDER / "limits.txt")
            yield driver
            driver.check()
        finally:
            with on_signals(signal.SIG_IGN):
                driver.turn_off(off)


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    known = states()
    names = sys.argv[2:] or list(known) or [str(FOLDER / "commands.txt")]
    unknown = [name for name in names if name not in known and not Path(name).exists()]
    if known and unknown:
        sys.exit(f"there is no state or file {unknown[0]}; the states are {'; '.join(known)}")
    try:
        with connect(sys.argv[1]) as driver:
            for name in names:
                driver.send(known.get(name, name))
                input(f"{name} is set. Press Enter to go on: ")
    except (DriverError, OSError, EOFError) as error:
        sys.exit(f"stopped: {error}")
    print("The heaters are off.")


if __name__ == "__main__":
    main()
