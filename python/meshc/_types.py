"""The type aliases of the public calls."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

File = Union[str, "os.PathLike[str]"]
Document = dict[str, Any]
# The bytes of a file in pieces, so that a large array is sent without a copy.
Content = Sequence[Union[bytes, memoryview]]
Attachments = Mapping[str, Content]
Port = Union[str, int]
Ports = Union[Port, Iterable[Port], None]
Sweep = Union[str, ArrayLike, None]
Task = Literal["classify", "regress"]
Reals = NDArray[np.float64]
Fields = NDArray[np.complex128]
