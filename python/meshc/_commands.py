"""One function for each of the commands."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping

from numpy.typing import ArrayLike

from ._encoding import axes
from ._program import Program
from ._session import ask
from ._transfer import Transfer
from ._types import Document, File, Reals, Sweep


def check(program: File, *, seed: int | None = None, **params: object) -> Document:
    """The placement, resonances and loss budget, as `meshc check --json` gives them. Jupyter shows its chip."""
    return Program(program, seed=seed, **params).check()


def simulate(program: File, *, sweep: Sweep = None, seed: int | None = None, **params: object) -> Transfer:
    """The transfer at the laser's wavelengths, or over a sweep: "1540nm:1560nm:201", or an array of metres."""
    return Program(program, seed=seed, **params).transfer(sweep)


def readings(
    program: File, inputs: ArrayLike, *, noise: bool = False, seed: int | None = None, **params: object
) -> Reals:
    """Watts for rows of scaled inputs: `[row, wavelength, detector]`, or `[row, plane, y, x]` on a bench."""
    return Program(program, seed=seed, **params).readings(inputs, noise=noise)


def train(
    program: File,
    output: File,
    *,
    vary: Mapping[str, Iterable[object]] | None = None,
    seed: int | None = None,
    **params: object,
) -> list[Document]:
    """Trains, saves the models under `output`, and gives one result for each point of the study."""
    reply = Program(program, seed=seed, **params)._ask("train", output=os.path.abspath(output), vary=axes(vary))
    reply.warn()
    return list(reply.document["results"])


def predict(model: File, data: File) -> list[str]:
    """The predicted label for each row of a data file, as text. Several numbers have commas between them."""
    reply = ask("predict", {}, model=os.path.abspath(model), data=os.path.abspath(data))
    reply.warn()
    labels = json.loads(reply.text, parse_int=str, parse_float=str)["document"]["predicted"]
    return [",".join(label) if isinstance(label, list) else label for label in labels]
