"""Chosen paths, probes and gradients, against closed forms and finite differences."""

import tempfile
import unittest
import xml.etree.ElementTree as xml
from pathlib import Path
from typing import Any

import numpy as np

import meshc

EXAMPLES = Path(__file__).parent.parent / "examples"
SWEEP = np.linspace(1549e-9, 1551e-9, 301)

LOOP = """
param coupling = 0.2
circuit loop {
  port a, b
  tap = coupler(coupling)
  heater = shifter(0.4)
  a -> tap.in[0]
  tap.out[0] -> b
  tap.out[1] -> waveguide(100 um, loss = 1 dB) -> heater -> tap.in[1]
}
"""

PLACED = """
use std.chips
use std.filters
circuit placed on smartlight {
  port input, output
  r = side_coupled_rings(6, [0.8, 0.6], at = 193.4 THz)
  input -> r -> output
}
"""

TANGLE = """
use std.chips
circuit tangle on hexagonal(1, 1) {
  set chip.cell = [free for n in 0..len(chip.cell)]
}
"""


def picture(result: Any) -> str:
    """The text of what Jupyter shows, which must be well formed."""
    return " ".join(xml.fromstring(result._repr_svg_()).itertext())


class LightTest(unittest.TestCase):
    def program(self, text: str, **params: Any) -> meshc.Program:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        Path(folder.name, "p.mesh").write_text(text, encoding="utf-8")
        return meshc.Program(Path(folder.name, "p.mesh"), **params)

    def test_chosen_paths_are_those_of_the_whole_matrix(self) -> None:
        ring = meshc.Program(EXAMPLES / "ring.mesh")
        whole = ring.transfer("1549nm:1551nm:301")
        some = ring.transfer(SWEEP, inputs=["add", 0], outputs=["drop", "through", "input"])
        self.assertEqual((some.inputs, some.s.shape), (["add", "input"], (301, 3, 2)))
        np.testing.assert_allclose(some.s, whole.s[:, [3, 1, 0]][:, :, [2, 0]], atol=1e-9)
        np.testing.assert_array_equal(some[3, 0], some["drop", "input"])
        with self.assertRaises(KeyError):
            some["add", "input"]

    def test_probes_obey_the_coupler_and_the_loop(self) -> None:
        loop = self.program(LOOP)
        probes = loop.probe(["tap.out[1]", "tap.in[1]", "tap.out[0]"], SWEEP, inputs="a")
        leaving, back = probes.leaving["tap.out[1]", "a"], probes.entering["tap.in[1]", "a"]
        through = loop.transfer(SWEEP)["b", "a"]
        np.testing.assert_allclose(abs(back / leaving), 10 ** (-1 / 20))
        np.testing.assert_allclose(1 + abs(back) ** 2, abs(leaving) ** 2 + abs(through) ** 2)
        np.testing.assert_allclose(probes.leaving["tap.out[0]", "a"], through)
        np.testing.assert_array_equal(probes.entering["tap.out[1]", "a"], 0)
        self.assertIn("a → out of tap.out[1]", picture(probes))

    def test_a_tuned_angle_is_that_of_a_coupling(self) -> None:
        tuning = self.program(LOOP).tuning("tap", "heater")
        self.assertEqual(tuning.names, ["tap.angle", "heater.phase"])
        np.testing.assert_allclose(tuning.values, [np.arccos(0.2**0.5), 0.4])
        written = self.program(LOOP, coupling=0.7).transfer(SWEEP)
        np.testing.assert_allclose(tuning.transfer([np.arccos(0.7**0.5), 0.4], SWEEP).s, written.s, atol=1e-12)

    def test_derivatives_match_finite_differences(self) -> None:
        random = np.random.default_rng(1)
        cases: list[tuple[meshc.Tuning, dict[str, Any]]] = [
            (self.program(LOOP).tuning("heater", "tap"), {}),
            (self.program(TANGLE).tuning(), {"inputs": [0, 3], "outputs": [1, 2, 6]}),
        ]
        for tuning, ends in cases:
            values = random.uniform(0.2, 1.3, len(tuning.names))
            jacobian = tuning.jacobian(values, SWEEP, **ends)
            self.assertGreater(abs(jacobian).max(), 0.1)
            for index, step in enumerate(1e-6 * np.eye(len(values))):
                up, down = (tuning.transfer(values + sign * step, SWEEP, **ends).s for sign in (1, -1))
                np.testing.assert_allclose(jacobian[..., index], (up - down) / 2e-6, atol=1e-6)
            weights = random.normal(size=up.shape) + 1j * random.normal(size=up.shape)
            expected = np.einsum("woi,woiv->v", weights.conj(), jacobian).real
            np.testing.assert_allclose(tuning.gradient(values, weights, SWEEP, **ends), expected, atol=1e-9)

    def test_free_values_stand_where_the_fit_left_them(self) -> None:
        text = LOOP.replace("coupler(coupling)", "coupler(free)")
        loop = self.program(text + "fit loop { minimize = ripple(band(1549 nm, 1551 nm), from = a, to = b) }")
        tuning = loop.tuning()
        np.testing.assert_array_equal(tuning.values, loop.check()["fit"]["result"])
        np.testing.assert_allclose(tuning.transfer(tuning.values, SWEEP).s, loop.transfer(SWEEP).s, atol=1e-12)

    def test_a_free_length_needs_no_fit_and_is_saved_as_a_program(self) -> None:
        loop = self.program("let size = free(50 um, 200 um)\n" + LOOP.replace("100 um", "size"))
        tuning = loop.tuning()
        expected = self.program(LOOP).transfer(SWEEP).s
        self.assertEqual(tuning.names, ["size"])
        np.testing.assert_allclose(tuning.transfer([100e-6], SWEEP).s, expected, atol=1e-9)
        with tempfile.TemporaryDirectory() as folder:
            tuning.save([100e-6], Path(folder, "sized.mesh"))
            np.testing.assert_allclose(meshc.simulate(Path(folder, "sized.mesh"), sweep=SWEEP).s, expected, atol=1e-9)
        with self.assertRaisesRegex(meshc.MeshcError, "no fit gives it a value"):
            loop.transfer(SWEEP)

    def test_a_wrong_request_says_what_is_wrong(self) -> None:
        loop = self.program(LOOP)
        tuning = loop.tuning("tap")
        mistakes: dict[str, Any] = {
            "no port `c`": lambda: loop.transfer(inputs="c"),
            "0 fields": lambda: loop.transfer(outputs=[]),
            "in metres": lambda: loop.transfer([1550, 1551]),
            "above zero": lambda: loop.transfer([np.nan]),
            "no part `tip`": lambda: loop.probe("tip.in[0]"),
            "name some of its parts": loop.tuning,
            "1 value to tune": lambda: tuning.transfer([1, 1]),
            "from 0 to π/2": lambda: tuning.transfer([2]),
            r"transfer has \(1, 2, 2\)": lambda: tuning.gradient([1], [1]),
            "a bench": meshc.Program(EXAMPLES / "digits.mesh").transfer,
        }
        for message, call in mistakes.items():
            with self.subTest(message), self.assertRaisesRegex(meshc.MeshcError, message):
                call()

    def test_a_placed_circuit_keeps_its_declared_names(self) -> None:
        placed = self.program(PLACED)
        placement = placed.check()["placement"]
        into, out = placement["ports"]["input"], placement["ports"]["output"]
        whole = placed.transfer(SWEEP)
        self.assertGreater(abs(whole[out, into]).max(), 0.1)
        np.testing.assert_array_equal(whole["output", "input"], whole[out, into])
        np.testing.assert_array_equal(whole[f"port[{out}]", f"port[{into}]"], whole[out, into])
        path = placed.transfer(SWEEP, inputs="input", outputs=f"port[{out}]")
        self.assertEqual((path.inputs, path.outputs), (["input"], ["output"]))
        np.testing.assert_allclose(path["output", "input"], whole[out, into])
        self.assertIn("input → output", picture(whole))
        tuning = placed.tuning("r.tap[1]", "r.tap[0]")
        self.assertEqual(tuning.names, ["r.tap[1].angle", "r.tap[0].angle"])
        np.testing.assert_allclose(np.cos(tuning.values) ** 2, [0.6, 0.8])
        uncoupled = abs(tuning.transfer([np.pi / 2] * 2, SWEEP)["output", "input"])
        np.testing.assert_allclose(uncoupled, uncoupled[0])
        self.assertRaisesRegex(meshc.MeshcError, "no heater of its own", placed.tuning, "r.ring[0]")

    def test_a_placed_coupler_is_probed_at_its_declared_terminals(self) -> None:
        for tap in ("r.tap[0]", "r.tap[1]"):
            names = [f"{tap}.{end}[{side}]" for end in ("in", "out") for side in (0, 1)]
            light = self.program(PLACED).probe(names, SWEEP, inputs="input")
            entering, leaving = light.entering.s[:, :, 0], light.leaving.s[:, :, 0]
            np.testing.assert_allclose([entering[:, 2:], leaving[:, :2]], 0, atol=1e-12)
            # Side 1 is the ring, whose round trip is the same at every wavelength but for its phase.
            round_trip = abs(entering[:, 1] / leaving[:, 3])
            np.testing.assert_allclose(round_trip, round_trip[0])
            self.assertLess(round_trip[0], 1)
        self.assertRaisesRegex(meshc.MeshcError, "one of its cells", self.program(PLACED).probe, "r.ring[0].in")

    def test_results_show_their_spectrum_or_their_chip(self) -> None:
        ring = meshc.Program(EXAMPLES / "ring.mesh")
        self.assertIn("input → drop", picture(ring.transfer(SWEEP)))
        self.assertIsNone(ring.transfer()._repr_svg_())
        self.assertIn("through", picture(ring))
        self.assertEqual(picture(ring.check()), picture(ring))

    def test_a_document_never_shows_a_later_chip(self) -> None:
        loop = self.program(LOOP)
        document: Any = loop.check()
        Path(loop.file).write_text(TANGLE, encoding="utf-8")
        self.assertIsNone(document._repr_svg_())
