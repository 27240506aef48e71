"""Radio responses, waveforms and reservoirs as arrays."""

import tempfile
import unittest
from pathlib import Path

import numpy as np

import meshc

ECHO = """
circuit echo {
  split = coupler()
  join = coupler()
  laser(193.4 THz, power = 10 dBm) -> modulator(intensity) -> split.in[0]
  split.out[0] -> join.in[0]
  split.out[1] -> waveguide(7.49481145 mm, neff = 4, ng = 4, index_at = 193.4 THz) -> shifter(1) -> join.in[1]
  join -> detector(2, bandwidth = 20 GHz)
}

train echo {
  data = header_bits([1], length = 100)
  rate = 10 GHz
  samples = 2
}
"""

VOLTS_A_WATT = 50 * 0.8 * 1.602176634e-19 / (6.62607015e-34 * 193.4e12)


class SignalsTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        Path(folder.name, "echo.mesh").write_text(ECHO, encoding="utf-8")
        self.program = meshc.Program(Path(folder.name, "echo.mesh"))

    def test_the_gain_multiplies_numpys_transform_of_a_small_drive(self) -> None:
        step = 5e-12
        times = step * np.arange(256)
        volts = 1e-3 * np.exp(-(((times - 300e-12) / 30e-12) ** 2))

        found = self.program.waveforms(volts, step)
        response = self.program.rf(np.fft.rfftfreq(len(times), step))

        expected = np.fft.irfft(response.gain * np.fft.rfft(volts)[:, None], axis=0) / VOLTS_A_WATT
        np.testing.assert_allclose(found.times, times, atol=1e-18)
        np.testing.assert_allclose(found.watts - found.watts[0], expected, atol=2e-3 * abs(expected).max())
        self.assertEqual(found.detectors, response.detectors)

    def test_bits_have_an_eye_at_each_detector(self) -> None:
        openings = self.program.waveforms("prbs:1GHz:64").eye_openings
        np.testing.assert_allclose(openings, [1, 1], atol=1e-3)

    def test_bad_drives_are_refused(self) -> None:
        with self.assertRaisesRegex(meshc.MeshcError, "step"):
            self.program.waveforms([0, 1, 0])
        with self.assertRaisesRegex(meshc.MeshcError, "sample 1"):
            self.program.waveforms([0, np.nan, 0], 1e-11)

    def test_a_reservoir_predicts_on_a_new_stream(self) -> None:
        bits = np.random.default_rng(1).integers(0, 2, 400)
        labels = bits ^ np.roll(bits, 1)

        model = self.program.fit(bits[:300, None], labels[:300])

        np.testing.assert_array_equal(model.predict(bits[300:, None])[5:], labels[305:])


if __name__ == "__main__":
    unittest.main()
