"""Trains the network of programs/masks.mesh in PyTorch or JAX. Prints the time and the test accuracy as JSON.

A distance is computed in three ways, each is tried for a few steps, and the fastest trains. Compiling is not timed.
"""

import argparse
import gzip
import importlib
import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import toeplitz
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

WAVELENGTH, PITCH, FULL_WELL, BATCH, PIXELS = 532e-9, 40e-6, 30_000, 64, 4
METHODS = ("two-dimensional FFTs", "FFTs along each axis", "matrix products")
Step = Callable[[Any, Any, Any, float], None]
Read = Callable[[Any], Any]


def mnist(folder: Path, name: str, rows: int) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
    images = np.frombuffer(gzip.decompress((folder / f"{name}-images-idx3-ubyte.gz").read_bytes()), np.uint8, offset=16)
    labels = np.frombuffer(gzip.decompress((folder / f"{name}-labels-idx1-ubyte.gz").read_bytes()), np.uint8, offset=8)
    return images.reshape(-1, 28, 28)[:rows].astype(np.float32) / np.float32(255), labels[:rows].astype(np.int64)


@dataclass(frozen=True)
class Network:
    """The optics, written once for both libraries, whose array functions have the same names."""

    xp: Any
    method: str
    options: argparse.Namespace

    def distance(self, inputs: int, square: bool) -> Callable[[Any], Any]:
        """From `inputs` samples a side to the masks' samples. The paraxial kernel is a product of two equal ones."""
        xp, side = self.xp, self.options.side
        cycles = np.fft.fftfreq(4096)
        transfer = np.exp(-1j * np.pi * WAVELENGTH * self.options.distance * (cycles / PITCH) ** 2)
        response = np.roll(np.fft.ifft(transfer * (np.sinc(cycles) if square else 1)), (side - inputs) // 2)
        if self.method == "matrix products":
            matrix = xp.asarray(toeplitz(response[:side], response[-np.arange(inputs)]).astype(np.complex64).T.copy())
            return lambda field: (field @ matrix).swapaxes(1, 2) @ matrix
        size = 2 * side
        line = np.fft.fft(np.concatenate([response[:side], response[-side:]])).astype(np.complex64)
        along, both = xp.asarray(line), xp.asarray(np.outer(line, line))

        def rows(field: Any) -> Any:
            return xp.fft.ifft(xp.fft.fft(field, size) * along)[..., :side]

        if self.method == "FFTs along each axis":
            return lambda field: rows(rows(field).swapaxes(1, 2))
        return lambda field: xp.fft.ifft2(xp.fft.fft2(field, (size, size)) * both)[:, :side, :side]

    def optics(self) -> Callable[[Any, Any], Any]:
        """The watts on the detectors, up to a factor. A distance may swap the axes, which the masks learn either way."""
        xp, side, zoom = self.xp, self.options.side, self.options.modes // 28
        first, later = self.distance(self.options.modes, True), self.distance(side, False)
        spread = xp.asarray(np.arange(self.options.modes) // zoom)

        def watts(masks: Any, images: Any) -> Any:
            field = first((images if zoom == 1 else images[:, spread][:, :, spread]) + 0j)
            for phases in masks:
                field = later(field * xp.exp(1j * phases))
            power = field.real**2 + field.imag**2
            return power.reshape(-1, PIXELS, side // PIXELS, PIXELS, side // PIXELS).sum((2, 4)).reshape(-1, PIXELS**2)

        return watts

    def loss(self, watts: Any, noise: Any, weights: Any, intercepts: Any, labels: Any) -> Any:
        readings = watts + noise
        centred = readings - readings.mean(0)
        scores = centred / ((centred**2).mean(0) + 1e-12) ** 0.5 @ weights + intercepts
        return (self.xp.log(self.xp.exp(scores).sum(1)) - (scores * labels).sum(1)).mean()

    def start(self) -> list[NDArray[np.float32]]:
        """The masks, the readout's weights and its intercepts."""
        weights = np.random.default_rng(0).uniform(-1 / PIXELS, 1 / PIXELS, (PIXELS**2 + 1, 10)).astype(np.float32)
        return [np.zeros((self.options.masks, self.options.side, self.options.side), np.float32), weights[1:], weights[0]]


def shot_noise(watts: Any, normals: Any) -> Any:
    return normals * (watts * watts.max() / FULL_WELL) ** 0.5


RATES = (0.15, 0.03, 0.03)


def in_torch(method: str, options: argparse.Namespace) -> tuple[Step, Read]:
    torch = importlib.import_module("torch")
    torch.set_num_threads(options.threads)
    network = Network(torch, method, options)
    optics = network.optics()
    values = [torch.tensor(each, requires_grad=True) for each in network.start()]
    adam = torch.optim.Adam([{"params": [each]} for each in values], betas=(0.8, 0.98))

    def step(images: Any, labels: Any, normals: Any, pace: float) -> None:
        for group, rate in zip(adam.param_groups, RATES):
            group["lr"] = rate * pace
        adam.zero_grad()
        watts = optics(values[0], torch.asarray(images))
        noise = shot_noise(watts.detach(), torch.asarray(normals))
        network.loss(watts, noise, values[1], values[2], torch.asarray(labels)).backward()
        adam.step()

    return step, lambda images: optics(values[0].detach(), torch.asarray(images)).numpy()


def in_jax(method: str, options: argparse.Namespace) -> tuple[Step, Read]:
    jax = importlib.import_module("jax")
    network = Network(jax.numpy, method, options)
    optics = jax.jit(network.optics())
    state = [(each, 0 * each, 0 * each) for each in network.start()]
    taken = 0

    @jax.jit  # type: ignore[untyped-decorator]
    def update(state: Any, images: Any, labels: Any, normals: Any, pace: Any) -> Any:
        def loss(values: Any) -> Any:
            watts = optics(values[0], images)
            return network.loss(watts, shot_noise(jax.lax.stop_gradient(watts), normals), values[1], values[2], labels)

        moved = []
        for (value, mean, square), gradient, rate in zip(state, jax.grad(loss)([each[0] for each in state]), RATES):
            mean, square = 0.8 * mean + 0.2 * gradient, 0.98 * square + 0.02 * gradient**2
            moved.append((value - rate * pace * mean / (square**0.5 + 1e-9), mean, square))
        return moved

    def step(images: Any, labels: Any, normals: Any, pace: float) -> None:
        nonlocal state, taken
        taken += 1
        pace *= (1 - 0.98**taken) ** 0.5 / (1 - 0.8**taken)
        state = jax.block_until_ready(update(state, images, labels, normals, np.float32(pace)))

    return step, lambda images: np.asarray(optics(state[0][0], images))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", choices=("PyTorch", "JAX"))
    parser.add_argument("folder", type=Path)
    for name in ("modes", "side", "masks", "training", "testing", "epochs", "threads"):
        parser.add_argument(f"--{name}", type=int, required=True)
    parser.add_argument("--distance", type=float, required=True)
    options = parser.parse_args()
    build = in_torch if options.library == "PyTorch" else in_jax
    images, labels = mnist(options.folder, "train", options.training)
    wanted, random = np.eye(10, dtype=np.float32)[labels], np.random.default_rng(0)

    def descend(step: Step, batches: list[NDArray[np.int64]]) -> float:
        start = time.perf_counter()
        for number, rows in enumerate(batches):
            normals = random.standard_normal((BATCH, PIXELS**2), np.float32)
            step(images[rows], wanted[rows], normals, min(1, 2 * (len(batches) - number) / len(batches)))
        return time.perf_counter() - start

    whole = len(images) // BATCH * BATCH
    batches = [rows for _ in range(options.epochs) for rows in random.permutation(len(images))[:whole].reshape(-1, BATCH)]
    trials = max(2, 50_000 // options.side**2)
    speeds = {}
    for method in METHODS:
        step, _ = build(method, options)
        descend(step, batches[:2])
        speeds[method] = BATCH * trials / descend(step, batches[:trials])
    best = max(speeds, key=lambda method: speeds[method])
    step, read = build(best, options)
    descend(step, batches[:1])
    seconds = descend(step, batches)

    def readings(pictures: NDArray[np.float32]) -> Any:
        watts = np.concatenate([read(pictures[first : first + BATCH]) for first in range(0, len(pictures), BATCH)])
        return watts + shot_noise(watts, random.standard_normal(watts.shape))

    readout = make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000)).fit(readings(images), labels)
    tested, answers = mnist(options.folder, "t10k", options.testing)
    accuracy = readout.score(readings(tested), answers)
    print(json.dumps({"name": f"{options.library} by {best}", "seconds": seconds, "accuracy": accuracy, "speeds": speeds}))


if __name__ == "__main__":
    main()
