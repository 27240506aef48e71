"""The arguments that every request about a program carries."""

from __future__ import annotations

import os

import numpy as np

from ._encoding import as_text, npy
from ._engine import Reply
from ._errors import usage_error
from ._session import ask
from ._types import Attachments, File, Sweep


class ProgramRequests:
    """Sends requests about one program, with its seed and the values of its params."""

    def __init__(self, file: File, /, *, seed: int | None = None, **params: object) -> None:
        self.file = os.path.abspath(file)
        self.seed = seed
        self.params = {name: as_text(value) for name, value in params.items()}

    def _solve(self, request: str, sweep: Sweep, files: Attachments, **arguments: object) -> Reply:
        if sweep is None or isinstance(sweep, str):
            reply = self._ask(request, files, sweep=sweep, **arguments)
        else:
            wavelengths = np.asarray(sweep, dtype=np.float64)
            if wavelengths.ndim > 1 or np.any(wavelengths > 1):
                raise usage_error("a sweep must be a 1-D array of wavelengths in metres, such as 1.55e-6, at most 1")
            reply = self._ask(request, {**files, "wavelengths.npy": npy(wavelengths)}, **arguments)
        reply.warn()
        return reply

    def _ask(self, request: str, files: Attachments | None = None, **arguments: object) -> Reply:
        overrides = [f"{name}={value}" for name, value in self.params.items()]
        seed = None if self.seed is None else str(self.seed)
        return ask(request, files or {}, program=self.file, set=overrides, seed=seed, **arguments)
