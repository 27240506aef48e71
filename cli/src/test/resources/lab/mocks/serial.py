"""pyserial's port with a Q8iv chain behind it. It prints what it hears, and MOCK_FAULT strikes at channel 5."""

import os
import re
import signal

FAULT = os.environ["MOCK_FAULT"]


class Serial:
    def __init__(self, name, baud, timeout):
        assert baud == 115200 and timeout > 0
        self.answers = []
        # Left from before, and still on its way, so that resetting the buffer does not remove it.
        self.stale = b"\x00\xffE01:03\n"
        self.greetings = {"hiccup": [b"", b"\xfe\x00\n"], "absent": [b""] * 9}.get(FAULT, [])
        self.numbered = False
        self.settings = {"V": {}, "VMAX": {}, "IMAX": {}}

    def __enter__(self):
        return self

    def __exit__(self, *error):
        print("closed with", sum(volts > 0 for volts in self.settings["V"].values()), "on")

    @property
    def in_waiting(self):
        return sum(map(len, self.answers))

    def reset_input_buffer(self):
        self.answers.clear()

    def read(self, size):
        heard, self.stale, self.answers = self.stale + b"".join(self.answers), b"", []
        return heard[:size]

    def readline(self):
        return self.answers.pop(0) if self.answers else b""

    def write(self, data):
        assert not self.answers and not self.stale, "an answer was left unread"
        print(data.decode().strip())
        if data == b"id?\n":
            self.answers = [self.greetings.pop(0) if self.greetings else b"Q8iv-01A3\n"]
            return
        if data == b"nup=0\n":
            self.numbered, self.answers = True, [b"OK\n", b"OK\n"]
            return
        assert self.numbered, "the chain was not reset"
        name, channel, value = re.fullmatch(r"(V|VMAX|IMAX)(\d+)=(\d+\.\d+)\n", data.decode()).groups()
        channel, value = int(channel), float(value)
        assert value <= (24 if name == "IMAX" else 12)
        if name == "V":
            assert value <= self.settings["VMAX"][channel] and channel in self.settings["IMAX"]
        struck = name == "V" and channel == 5
        if struck and FAULT == "stuck" and value == 0:
            self.answers = [b"E13:05\n"]
            return
        self.settings[name][channel] = value
        self.answers = [b"OK\n"]
        if struck and FAULT.startswith("SIG"):
            # A second one comes while the heaters are being turned off.
            signal.raise_signal(getattr(signal, FAULT))
        if struck and value > 0:
            faults = {"error": [b"E02:05\n"], "late-error": [b"OK\n", b"E02:05\n"], "silence": []}
            self.answers = faults.get(FAULT, self.answers)
