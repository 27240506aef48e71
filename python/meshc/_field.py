"""The light within a bench."""

from __future__ import annotations

import operator
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import usage_error
from ._types import Reals


@dataclass(frozen=True)
class Field:
    """The light after one element of a bench.

    `values` is `[row, y, x]`, up to a constant phase. Its squared magnitude is the watts on a sample.
    `y` and `x` are the samples' distances from the axis, in metres.
    """

    values: NDArray[np.complex128]
    y: Reals
    x: Reals

    @property
    def power(self) -> Reals:
        """The watts on each sample."""
        return np.abs(self.values) ** 2


def element_number(after: int) -> int:
    try:
        return max(-(2**31), min(2**31 - 1, operator.index(after)))
    except TypeError:
        raise usage_error(f"`after` is the number of an element, not {after!r}") from None


def field_of(files: Mapping[str, Any]) -> Field:
    return Field(files["field.npy"], files["y.npy"], files["x.npy"])
