"""The light within a bench, against plain NumPy."""

import tempfile
import unittest
from pathlib import Path
from typing import Any

import numpy as np

import meshc

EXAMPLES = Path(__file__).parent.parent / "examples"


def middle(field: Any, side: int) -> Any:
    """Cuts or pads to this many samples each way."""
    wide = np.pad(field, side)
    start = side - (side - len(field)) // 2
    return wide[start : start + side, start : start + side]


def propagate(field: Any, distance: float, pitch: float, side: int) -> Any:
    """The angular spectrum on a grid so large that little wraps around. Lengths are in wavelengths."""
    sines = np.fft.fftfreq(1024, pitch) ** 2
    transfer = np.exp(2j * np.pi * distance * np.sqrt(1 - sines[:, None] - sines + 0j))
    return middle(np.fft.ifft2(np.fft.fft2(middle(field, 1024)) * transfer), side)


def lens(field: Any, centre: float, side: int, new_centre: float) -> Any:
    matrix = np.exp(-2j * np.pi * np.outer(np.arange(side) - new_centre, np.arange(len(field)) - centre) / side)
    return matrix @ field @ matrix.T / side


class BenchTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def program(self, laser: str, chain: str) -> meshc.Program:
        (self.folder / "b.mesh").write_text(f"bench b {{ laser({laser}, power = 1 W) -> {chain} }}", encoding="utf-8")
        return meshc.Program(self.folder / "b.mesh")

    def assert_agrees(self, found: Any, field: Any) -> None:
        expected = np.abs(field) ** 2
        np.testing.assert_allclose(found, expected, atol=0.01 * expected.max())

    def test_seeded_chains_agree_with_numpy(self) -> None:
        for seed, pitch in enumerate([40.0, 8.0, 2.0]):
            random = np.random.default_rng(seed)
            phases, first, second = (random.uniform(0, 2 * np.pi, (side, side)) for side in (12, 20, 32))
            near, far = random.uniform(4, 12, 2) * pitch**2 / 0.5
            np.save(self.folder / "first.npy", first)
            np.save(self.folder / "second.npy", second)
            program = self.program(
                "500 nm",
                f"slm(12, 12, pitch = {pitch} um, embedding = false, shape = point) -> propagate({near} um)"
                f' -> mask(20, 20, "first.npy") -> lens(10 mm) -> mask(32, 32, "second.npy") -> lens(10 mm)'
                f" -> aperture({12 * pitch} um) -> propagate({far} um) -> cameras([plane(size = 40)])",
            )
            masked = propagate(np.exp(1j * phases) / 12, near / 0.5, pitch / 0.5, 20) * np.exp(1j * first)
            # An aperture behind a lens gets twice the samples.
            image = lens(lens(masked, 9.5, 32, 16) * np.exp(1j * second), 16, 64, 31.5)
            offsets = np.arange(64) - 31.5
            image *= np.clip(24.5 - np.hypot(offsets[:, None], offsets), 0, 1)
            self.assert_agrees(program.readings(phases[None])[0, 0], propagate(image, far / 0.5, pitch, 40))
            field = program.field(phases[None], after=6)
            np.testing.assert_allclose(field.x, offsets * pitch / 2 * 1e-6)
            self.assertGreater(abs(np.vdot(field.values[0], image)) / np.vdot(image, image).real, 0.995)
            self.assert_agrees(field.power[0], image)

    def test_modes_under_a_wavelength_agree_with_rayleigh_and_sommerfeld(self) -> None:
        phases = np.random.default_rng(3).uniform(0, np.pi, (8, 8))
        chain = "slm(8, 8, pitch = 400 um, embedding = false) -> propagate(6 mm) -> cameras([plane(size = 24)])"
        pitch, distance = 400 / 750, 6000 / 750
        offsets = ((np.arange(24) - 11.5)[:, None] - (np.arange(64) - 31.5) / 8) * pitch
        path = np.sqrt(offsets[:, None, :, None] ** 2 + offsets[None, :, None, :] ** 2 + distance**2)
        kernel = distance / path**2 * (1 / (2 * np.pi * path) - 1j) * np.exp(2j * np.pi * path) * (pitch / 8) ** 2
        field = np.tensordot(kernel, np.kron(np.exp(1j * phases), np.ones((8, 8))) / 8)
        self.assert_agrees(self.program("750 um", chain).readings(phases[None])[0, 0], field)

    def test_a_model_gives_the_light_behind_its_trained_masks(self) -> None:
        images = np.load(EXAMPLES / "data" / "digits.npy")[:200].reshape(200, -1)
        program = self.program(
            "532 nm",
            "slm(8, 8, pitch = 40 um, modulates = amplitude) -> mask(8, 8, free) -> lens(50 mm) -> cameras([plane()]) }"
            '\ntrain b { data = table("unused.csv")\n optimize = gradient(epochs = 1)',
        )
        model = program.fit(images, np.load(EXAMPLES / "data" / "digit_labels.npy")[:200])
        watts = model.field(images[:3]).power.reshape(3, -1)
        np.testing.assert_allclose(np.sort(watts), np.sort(model.hidden(images[:3], noise=False)), atol=1e-7)
        with self.assertRaisesRegex(meshc.MeshcError, "elements 0 to 2"):
            model.field(images[:3], after=3)
