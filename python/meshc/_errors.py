"""Errors and warnings."""

from __future__ import annotations

import sys
import warnings
from typing import Any

from ._types import Document


class MeshcError(Exception):
    """meshc refused the program, its data or the request. The message is what the command would print."""

    def __init__(self, message: str, diagnostics: list[Document]) -> None:
        super().__init__(message)
        self.diagnostics = diagnostics

    def __reduce__(self) -> tuple[Any, ...]:
        return MeshcError, (str(self), self.diagnostics)


class MeshcWarning(UserWarning):
    """A warning about a program or its data, from a call whose result has no place for it."""


def usage_error(message: str) -> MeshcError:
    return MeshcError(message, [{"severity": "error", "code": "usage", "message": message}])


def warn_caller(message: str) -> None:
    """Names the first line outside this package."""
    level, frame = 1, sys._getframe()
    while frame.f_back is not None and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(message, MeshcWarning, stacklevel=level)
