"""The experiment of programs/mnist.mesh with its baselines, in NumPy, SciPy and scikit-learn. Prints the accuracies as JSON."""

import argparse
import gzip
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import scipy.fft
from baselines import Rows, elm, polynomial, ridge
from threadpoolctl import threadpool_limits

SIDE, CHANNELS, BLOCK = 28, 4096, 100
DEFOCUS = np.array([-39, -26, -13, 0, 13, 26]) * 1e-3
TOP_COUNT, ELECTRONS_A_COUNT, READ_NOISE = 4095, 30_000 / 4095, 7


def load(folder: Path, part: str) -> tuple[Rows, Rows]:
    pixels, labels = (gzip.decompress((folder / f"{part}-{kind}-ubyte.gz").read_bytes()) for kind in ("images-idx3", "labels-idx1"))
    return np.frombuffer(pixels, np.uint8, offset=16).reshape(-1, SIDE**2), np.frombuffer(labels, np.uint8, offset=8).astype(int)


def counts(pictures: Rows, threads: int) -> Rows:
    """What the cameras read. The first pictures set their exposures, and the noise comes from a table, as in meshc."""
    random = np.random.default_rng(0)
    embedding = random.uniform(0, 128, SIDE**2).astype(np.float32)
    phasors = np.exp(2j * np.pi * np.arange(257) / 256).astype(np.complex64)
    squares = ((np.arange(SIDE) - (SIDE - 1) / 2) * 100e-6) ** 2
    chirps = np.exp(-1j * np.pi * DEFOCUS[:, None, None] * (squares[:, None] + squares) / (532e-9 * 0.15**2)).astype(np.complex64)
    chosen = np.sort(random.choice(chirps.size, CHANNELS, replace=False))
    normals = random.standard_normal(1 << 16, np.float32)

    def powers(some: Rows) -> Rows:
        shown = phasors.take(np.rint(some * np.float32(128 / 255) + embedding).astype(np.int32))
        fields = scipy.fft.fft2(shown.reshape(-1, 1, SIDE, SIDE) * chirps, overwrite_x=True)
        return np.asarray(fields.real**2 + fields.imag**2)

    gains = (TOP_COUNT / np.percentile(powers(pictures[:BLOCK]), 99, axis=(0, 2, 3))[chosen // SIDE**2]).astype(np.float32)
    readings = np.empty((len(pictures), CHANNELS), np.float32)

    def expose(first: int) -> None:
        seen = powers(pictures[first : first + BLOCK]).reshape(-1, chirps.size).take(chosen, axis=1) * gains
        draws = normals.take(np.random.SFC64(first).random_raw(seen.size // 4).view(np.uint16)).reshape(seen.shape)
        seen += draws * np.sqrt(seen / ELECTRONS_A_COUNT + (READ_NOISE / ELECTRONS_A_COUNT) ** 2)
        np.rint(seen.clip(0, TOP_COUNT), out=readings[first : first + BLOCK])

    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(expose, range(0, len(pictures), BLOCK)))
    return readings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds MNIST's four files")
    parser.add_argument("--units", type=int, required=True, help="of the digital ELM")
    parser.add_argument("--threads", type=int, required=True)
    options = parser.parse_args()

    (training, known), (test, wanted) = load(options.folder, "train"), load(options.folder, "t10k")
    with threadpool_limits(options.threads):
        readings = counts(np.concatenate([training, test]), options.threads)
        answers = {"optics": ridge(readings[: len(known)], known)(readings)[len(known) :]}
        del readings
        training, test = training.astype(np.float32), test.astype(np.float32)
        answers["linear"] = polynomial(training, known)(test)
        answers["elm"] = elm(training, known, options.units, np.random.default_rng(0))(test)
    print(json.dumps({"accuracies": {name: float(np.mean(each == wanted)) for name, each in answers.items()}}))


if __name__ == "__main__":
    main()
