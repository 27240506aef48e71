"""The life of the engine: it stays, notices edits, stops when told, comes back, and never outlives Python."""

import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock

import numpy as np

import meshc
from meshc._session import session

EXAMPLES = Path(__file__).parent.parent / "examples"
RING = EXAMPLES / "ring.mesh"

ENDLESS = """
circuit elm { laser(1557 nm) -> splitter(5) -> encoder(4, references = 1) -> random(10) -> detector(10) }
train elm {
  data = header_bits([1, 0, 0, 0], length = 200000)
  repeats = 100000
}
"""


def engine() -> "subprocess.Popen[bytes]":
    meshc.simulate(RING)
    assert session.engine is not None
    return session.engine.process


def rewrite(file: Path, text: str) -> None:
    """Keeps the file's time, so that only its content tells of the edit."""
    before = file.stat()
    file.write_text(text, encoding="utf-8")
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))


def wait_for_work(output: Path) -> None:
    deadline = time.monotonic() + 60
    while not any(output.glob(".meshc-partial-*")) and time.monotonic() < deadline:
        time.sleep(0.02)
    time.sleep(0.2)


@unittest.skipIf(sys.platform == "win32", "sends signals")
class EngineTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def file(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text, encoding="utf-8")
        return self.folder / name

    def test_one_engine_serves_all_threads_and_outlasts_mistakes(self) -> None:
        first = engine()
        with self.assertRaises(meshc.MeshcError) as raised:
            meshc.simulate(RING, radius=10)
        self.assertEqual(pickle.loads(pickle.dumps(raised.exception)).diagnostics[0]["code"], "missing-unit")
        with ThreadPoolExecutor(4) as pool:
            sizes = pool.map(lambda count: len(meshc.simulate(RING, sweep=f"1um:2um:{count}").s), range(2, 20))
        self.assertEqual(list(sizes), list(range(2, 20)))
        self.assertIs(engine(), first)

    def test_edits_of_a_program_and_of_what_it_uses_are_noticed(self) -> None:
        used = self.file("used.mesh", "let share = 0.2")
        text = (
            'use "used.mesh"\ncircuit c {\n port a, b\n tap = coupler(share * 1)\n a -> tap.in[0]\n tap.out[1] -> b\n}'
        )
        program = self.file("c.mesh", text)

        def share() -> list[float]:
            return [round(abs(meshc.simulate(program)["b", "a"][0]) ** 2, 9) for _ in range(3)]

        self.assertEqual(share(), [0.2] * 3)
        rewrite(used, "let share = 0.3")
        self.assertEqual(share(), [0.3] * 3)
        rewrite(program, text.replace("* 1", "* 2"))
        self.assertEqual(share(), [0.6] * 3)
        used.unlink()
        self.assertRaisesRegex(meshc.MeshcError, "used.mesh", share)

    def test_an_edited_table_is_noticed_and_a_path_follows_the_working_directory(self) -> None:
        text = (EXAMPLES / "data" / "iris.csv").read_text(encoding="utf-8")
        table = self.file("rows.csv", text)
        engine()
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder)
        for name in ("setosa", "sedosa"):
            rewrite(table, text.replace("setosa", name))
            meshc.train(EXAMPLES / "iris.mesh", "out", file="rows.csv")
            self.assertIn(name, " ".join(meshc.Model.load("out").classes))

    def test_an_edited_part_is_noticed_and_a_fault_within_a_sweep_is_raised(self) -> None:
        rows = "# THz S MA R 50\n193 0 0 0.5 0 0.25 0 0 0\n194 0 0 0.5 0 0.25 0 0 0\n"
        part = self.file("part.s2p", rows)
        text = 'circuit c {\n port a, b\n part = sparams("part.s2p")\n a -> part.port[0]\n part.port[1] -> b\n}'
        program, first = meshc.Program(self.file("c.mesh", text)), engine()
        for gain in (0.5, 0.5, 0.5, 0.7):
            rewrite(part, rows.replace("0.5", str(gain)))
            np.testing.assert_allclose(program.transfer([1550e-9], inputs=[0, 1], outputs="b").s, [[[gain, 0]]])
            np.testing.assert_allclose(program.transfer([1550e-9]).s, [[[0, 0.25], [gain, 0]]])
        self.assertRaisesRegex(meshc.MeshcError, "known only from", program.transfer, "1um:2um:1000")
        self.assertIs(engine(), first)

    def test_a_dead_engine_is_started_again(self) -> None:
        first = engine()
        first.kill()
        self.assertIsNot(engine(), first)

    def test_an_interrupt_stops_the_work_and_leaves_no_files(self) -> None:
        busy, output = engine(), self.folder / "out"

        def interrupt() -> None:
            wait_for_work(output)
            os.kill(os.getpid(), signal.SIGINT)

        self.addCleanup(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))
        threading.Thread(target=interrupt).start()
        with self.assertRaises(KeyboardInterrupt):
            meshc.train(self.file("endless.mesh", ENDLESS), output)
        self.assertIsNotNone(busy.poll())
        self.assertEqual(list(output.glob("**/*")), [])
        self.assertEqual(meshc.simulate(RING).s.shape, (1, 4, 4))

    def test_no_engine_outlives_a_killed_python_whose_fork_lives_on(self) -> None:
        script = """if True:
            import os, sys, meshc
            meshc.check(sys.argv[1])
            if os.fork() == 0:
                sys.stdin.read()
                os._exit(0)
            print(meshc._session.session.engine.process.pid, flush=True)
            meshc.train(sys.argv[1], sys.argv[2])
        """
        words = [sys.executable, "-c", script, str(self.file("endless.mesh", ENDLESS)), str(self.folder / "out")]
        environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
        with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment) as python:
            assert python.stdout is not None
            pid = int(python.stdout.readline())
            wait_for_work(self.folder / "out")
            python.kill()
            deadline = time.monotonic() + 30
            while self.is_running(pid) and time.monotonic() < deadline:
                time.sleep(0.05)
            self.assertFalse(self.is_running(pid))

    @staticmethod
    def is_running(pid: int) -> bool:
        state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
        return bool(state) and not state.startswith("Z")

    def test_a_launcher_that_fails_gives_its_message(self) -> None:
        launcher = self.file("broken", "#!/bin/sh\necho no Java here >&2\nexit 2\n")
        launcher.chmod(0o755)
        with mock.patch.dict(os.environ, MESHC=str(launcher)), self.assertRaisesRegex(meshc.MeshcError, "no Java here"):
            meshc.check(RING)

    def test_an_array_longer_than_the_pipe_arrives_whole(self) -> None:
        wavelengths = np.linspace(1540e-9, 1560e-9, 200_001)
        transfer = meshc.simulate(RING, sweep=wavelengths, loss="0 dB/cm")
        np.testing.assert_array_equal(transfer.wavelengths, wavelengths)
        np.testing.assert_allclose((abs(transfer.s) ** 2).sum(axis=1), 1)
