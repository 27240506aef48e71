"""Turns Python values into the arguments of a request."""

from __future__ import annotations

import functools
import io
from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import ArrayLike

from ._errors import usage_error
from ._types import Content, Ports


def axes(vary: Mapping[str, Iterable[object]] | None) -> list[str]:
    """The arguments of `--vary`. Each value has a line of its own, so that a text may hold commas."""
    return [f"{name}=[\n" + ",\n".join(map(as_text, values)) + "\n]" for name, values in (vary or {}).items()]


def as_text(value: object) -> str:
    if isinstance(value, (bool, np.bool_)):
        return "true" if value else "false"
    if isinstance(value, (list, tuple, range)) or (isinstance(value, np.ndarray) and value.ndim):
        return "[" + ", ".join(as_text(element) for element in value) + "]"
    return str(value)


def npy(values: ArrayLike) -> Content:
    array = np.asarray(values)
    if array.dtype.kind not in "biufc":
        try:
            array = array.astype(np.float64)
        except (TypeError, ValueError) as failure:
            raise usage_error(f"this array must hold numbers: {failure}") from failure
    return _npy_header(array.dtype.str, array.shape), array.ravel().view(np.uint8).data


@functools.lru_cache(maxsize=64)
def _npy_header(dtype: str, shape: tuple[int, ...]) -> bytes:
    """Writing one takes as long as solving a small circuit."""
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(header, {"descr": dtype, "fortran_order": False, "shape": shape})
    return header.getvalue()


def port_names(ports: Ports) -> list[str] | None:
    if ports is None:
        return None
    return [str(port) for port in ports] if isinstance(ports, Iterable) and not isinstance(ports, str) else [str(ports)]
