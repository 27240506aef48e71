"""A circuit's radio response, and its waveforms."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ._engine import Reply
from ._errors import warn_caller
from ._types import Fields, Reals


@dataclass(frozen=True)
class RadioResponse:
    """The small-signal response from the drive to each detector. Each figure is `[frequency, detector]`.

    `frequencies` are in hertz and `group_delay` in seconds. As on a network analyser, a delay makes `phase` fall.
    """

    frequencies: Reals
    gain_db: Reals
    phase: Reals
    group_delay: Reals
    noise_figure_db: Reals
    detectors: list[str]

    @property
    def gain(self) -> Fields:
        """The complex V out / V in, which multiplies the `numpy.fft.rfft` of a small drive."""
        return np.asarray(10 ** (self.gain_db / 20) * np.exp(1j * np.nan_to_num(self.phase)), dtype=np.complex128)


@dataclass(frozen=True)
class Waveforms:
    """The `watts[sample, detector]` at `times` in seconds. For a drive of bits, each detector has an eye opening."""

    times: Reals
    watts: Reals
    detectors: list[str]
    eye_openings: list[float]


def radio_response_of(reply: Reply) -> RadioResponse:
    reply.warn()
    hertz, gain_db, phase, group_delay, noise_figure_db = reply.files["rf.npy"].transpose(2, 0, 1)
    return RadioResponse(hertz[:, 0], gain_db, phase, group_delay, noise_figure_db, reply.document["detectors"])


def waveforms_of(reply: Reply) -> Waveforms:
    reply.warn()
    about = reply.document["waveform"]
    for note in about["notes"]:
        warn_caller(note.replace("--align", "align=True"))
    times = about["start_s"] + about["step_s"] * np.arange(about["samples"], dtype=np.float64)
    openings = [eye["opening"] for eye in about["eyes"]]
    return Waveforms(times, reply.files["watts.npy"], reply.document["detectors"], openings)
