"""The survey's jobs on circuits. Each is drawn from the seed."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from measure import BENCHMARKS
from races import variant
from survey import Job, Peer, Setting

SAX = Peer("SAX with KLU", "lattices.spectra", "sax")
COLUMNS = Peer("NumPy by columns", "columns.spectra")


def _band(count: int) -> tuple[str, Any]:
    return f"1549nm:1551nm:{count}", np.linspace(1.549, 1.551, count)


def _mesh(setting: Setting, rails: int, head: str = "", tail: str = "", first_arm: str = "{} + 0.1 * step") -> tuple[Path, dict[str, Any]]:
    """A rectangular mesh whose cells differ in phases and length."""
    tops = [top for column in range(rails) for top in range(column % 2, rails - 1, 2)]
    theta1, theta2 = setting.random.uniform(0, 2 * np.pi, (2, len(tops)))
    lengths = setting.random.uniform(200, 400, len(tops))
    ends, lines = [f"a[{rail}]" for rail in range(rails)], [f"port a[{rails}], b[{rails}]"]
    for cell, top in enumerate(tops):
        lines.append(f"c{cell} = cell({first_arm.format(theta1[cell])}, {theta2[cell]}, length = {lengths[cell]} um)")
        lines.append(f"[{ends[top]}, {ends[top + 1]}] -> c{cell}")
        ends[top : top + 2] = f"c{cell}.out[0]", f"c{cell}.out[1]"
    body = "\n".join([*lines, f"[{', '.join(ends)}] -> b", tail])
    program = setting.machine.write("mesh.mesh", f"param step = 0\nparam bound = 200 dB\ncircuit mesh {head} {{\n{body}\n}}\n")
    return program, {"rails": rails, "theta1": theta1, "theta2": theta2, "lengths": lengths}


def lattice_program(setting: Setting, side: int, tail: str = "", blocks: str = "") -> Path:
    """A hexagonal chip with dispersive couplers and every cell partly coupled. It is exported for the peer."""
    phases = setting.random.uniform(0, 2 * np.pi, (3 * side**2 + 4 * side, 2)).tolist()
    program = setting.machine.write(
        "lattice.mesh",
        f"""use std.chips
        param step = 0
        let drawn = {phases}
        circuit lattice on hexagonal({side}, {side}, coupler_slope = 0.1 %/nm) {{
          set chip.cell = [phases(drawn[n][0] + 0.1 * step, drawn[n][1]) for n in 0..len(chip.cell)]
          {tail}
        }}
        {blocks}""",
    )
    setting.machine.meshc("export", program, "--format", "sax")
    return program


def link(detectors: int, options: str = "") -> str:
    """peers/lattices.py repeats these figures."""
    source = "laser(1550 nm, power = 20 mW) -> modulator(intensity) -> chip.port[0]"
    return f"{source}\nchip.port[1..{detectors + 1}] -> detector({detectors}, floor = -90 dBm{options})"


def _spectra(setting: Setting, work: str, program: Path, count: int, steps: int, ends: Sequence[Sequence[int]], peer: Peer, given: dict[str, Any]) -> Job:
    band, micrometres = _band(count)
    inputs, outputs = ends
    paths = () if len(inputs) > 8 else ("--ports", ",".join(f"{into}:{out}" for into in inputs for out in outputs))
    return Job(
        f"{work}, {len(inputs)} × {len(outputs)} paths, {count:,} wavelengths",
        ("simulate", program, "--sweep", band, *paths),
        lambda _: [setting.meshc.Program(program, step=step).transfer(band, inputs=inputs, outputs=outputs).s for step in range(steps)],
        np.array,
        peer,
        given | {"micrometres": micrometres, "shifts": 0.1 * np.arange(steps)},
    )


def mesh(setting: Setting) -> Job:
    rails = setting.size(6, 40)
    program, given = _mesh(setting, rails)
    ends = range(rails), range(rails, 2 * rails)
    return _spectra(setting, f"a mesh of {rails} modes", program, setting.size(201, 2001), 1, ends, COLUMNS, given)


def mesh_states(setting: Setting) -> Job:
    rails, steps = setting.size(4, 8), setting.size(4, 64)
    program, given = _mesh(setting, rails, f"for step in 0..{steps}")
    ends = range(rails), range(rails, 2 * rails)
    return _spectra(setting, f"{steps} states of a mesh of {rails} modes", program, 201, steps, ends, COLUMNS, given)


def loops(setting: Setting) -> Job:
    side, ports = setting.size(2, 12), range(setting.size(2, 8))
    program = lattice_program(setting, side)
    return _spectra(setting, f"{side} × {side} hexagons", program, setting.size(201, 2001), 1, (ports, ports), SAX, {"ports": ports})


def loop_states(setting: Setting) -> Job:
    side, steps, ports = setting.size(2, 5), setting.size(4, 64), range(4)
    program = variant(setting.machine, lattice_program(setting, side), "%/nm)", f"%/nm) for step in 0..{steps}")
    return _spectra(setting, f"{steps} states of {side} × {side} hexagons", program, 201, steps, (ports, ports), SAX, {"ports": ports})


def radio(setting: Setting) -> Job:
    side, detectors, count = setting.size(2, 8), setting.size(2, 8), setting.size(101, 10_001)
    program, hertz = lattice_program(setting, side, tail=link(detectors)), np.linspace(1e9, 40e9, count)
    return Job(
        f"the radio response of {side} × {side} hexagons, {detectors} detectors, {count:,} frequencies",
        ("simulate", program, "--rf", f"1GHz:40GHz:{count}"),
        lambda _: setting.meshc.Program(program).rf(hertz),
        lambda response: 10 ** ((response.gain_db - response.gain_db[0].max()) / 20),
        Peer(SAX.name, "lattices.radio", "sax"),
        {"ports": range(1 + detectors), "hertz": hertz},
    )


def waveforms(setting: Setting) -> Job:
    side, detectors, samples, step = setting.size(2, 3), setting.size(2, 16), setting.size(4096, 1_000_000), 3.125e-12
    program = lattice_program(setting, side, tail=link(detectors, ", bandwidth = 7.5 GHz"))
    edge, bits = np.hanning(25), setting.random.choice([-2.0, 2.0], samples // 32).repeat(32)
    volts = np.convolve(np.pad(bits, (24, 0), mode="edge"), edge / edge.sum(), mode="valid")
    drive = setting.machine.table("drive.csv", "time_s,drive_v", step * np.arange(samples), volts)
    return Job(
        f"{samples:,} samples through {side} × {side} hexagons to {detectors} detectors",
        ("simulate", program, "--drive", drive),
        lambda _: setting.meshc.Program(program).waveforms(volts, step),
        lambda result: result.watts[:-64],
        Peer("SAX with SciPy's oaconvolve", "lattices.waveforms", "sax"),
        {"ports": range(1 + detectors), "step": step, "bandwidth": 7.5e9},
        2e-3,
    )


def chips(setting: Setting) -> Job:
    """The bound is just over the ideal loss, so about half of the chips pass. Each side draws its own."""
    rails, count = setting.size(4, 16), setting.size(200, 10_000)
    errors = f"on custom(imperfections = imperfect(imbalance = 2%, phase = 0.03, chips = {count}))"
    program, given = _mesh(setting, rails, errors, f"require insertion_loss(band(1549.9 nm, 1550.1 nm), a[0], b[{rails // 2}]) <= bound")
    fields = setting.meshc.Program(program).transfer("1549.9nm:1550.1nm:201", inputs=0, outputs=rails + rails // 2).s
    bound = 0.01 - 20 * np.log10(np.abs(fields).min())
    return Job(
        f"the yield of {count:,} meshes of {rails} modes",
        ("check", program, "--set", f"bound={bound} dB"),
        lambda number: setting.meshc.Program(program, seed=number, bound=f"{bound} dB").check(),
        lambda document: [document["imperfect_chips"]["yield"]],
        Peer(COLUMNS.name, "columns.chips"),
        given | {"chips": count, "imbalance": 0.02, "phase": 0.03, "bound": bound},
        7 / count**0.5,
    )


def derivatives(setting: Setting) -> Job:
    rails, count = setting.size(4, 24), setting.size(11, 101)
    (program, given), (band, micrometres) = _mesh(setting, rails, first_arm="free"), _band(count)
    tuning, weights = setting.meshc.Program(program).tuning(), setting.random.standard_normal((count, rails, rails, 2)) @ [1, 1j]
    return Job(
        f"a gradient of a mesh of {rails} modes, {count} wavelengths",
        (),
        lambda _: tuning.gradient(given["theta1"], weights, band, inputs=range(rails), outputs=range(rails, 2 * rails)),
        np.array,
        Peer("JAX by columns", "columns.gradient", "jax"),
        given | {"micrometres": micrometres, "weights": weights},
    )


def unitary(setting: Setting) -> Job:
    modes = setting.size(6, 64)
    np.save(setting.machine.scratch / "unitary.npy", np.linalg.qr(setting.random.standard_normal((modes, modes, 2)) @ [1, 1j]).Q)
    chain = f'chip.port[0..{modes}] -> unitary(matrix("unitary.npy")) -> chip.port[{modes}..{2 * modes}]'
    program = setting.machine.write("unitary.mesh", f"use std.chips\ncircuit c on clements({modes}, cell_loss = 0 dB) {{\n{chain}\n}}\n")
    return Job(
        f"a unitary of {modes} modes",
        ("compile", program),
        lambda number: setting.meshc.Program(program, seed=number).transfer(inputs=range(modes), outputs=range(modes, 2 * modes)),
        lambda transfer: np.abs(transfer.s[0]),
        Peer("NumPy's Givens rotations", "columns.unitary"),
    )


def extraction(setting: Setting) -> Job:
    """peers/fit.py has the same interferometer."""
    count, share, ng = setting.size(301, 20_001), setting.random.uniform(0.1, 0.4), setting.random.uniform(3.8, 4.6)
    nanometres, noise = np.linspace(1520, 1580, count), 0.1
    phase = 2 * np.pi * 111_915 * (2.35 - (ng - 2.35) * (nanometres - 1550) / 1550) / nanometres + setting.random.uniform(0, 2 * np.pi)
    power = np.abs(np.sqrt(1 - share) + np.sqrt(share) * np.exp(1j * phase)) ** 2 / 2
    decibels = 10 * np.log10(power) - 15 - ((nanometres - 1547) / 20) ** 2 + noise * setting.random.standard_normal(count)
    table, program = setting.machine.table("measured.csv", "wavelength_nm,power_db", nanometres, decibels), BENCHMARKS / "programs/extract_mzi.mesh"
    return Job(
        f"fitting an interferometer to {count:,} points",
        ("check", program, "--set", f"file={table}"),
        lambda number: setting.meshc.Program(program, seed=number, file=table).check(),
        lambda document: [document["fit"]["values"][name]["value"] for name in ("share", "ng")],
        Peer("SciPy on SAX", "fit.extraction", "sax"),
        {"reach": 1.2 * noise},
        1e-3,
    )


def parts(setting: Setting) -> Job:
    """Passive parts that reflect, in a row. Each call has new files, since the engine would otherwise keep the old ones."""
    count, points = setting.size(2, 16), setting.size(201, 5001)
    hertz, texts = np.linspace(192e12, 195e12, points), []
    for part in range(count):
        basis = np.linalg.qr(setting.random.standard_normal((4, 4, 2)) @ [1, 1j]).Q
        delays = np.exp(-2j * np.pi * np.outer(hertz - hertz[0], setting.random.uniform(0, 2e-12, 4)))
        numbers = np.ascontiguousarray(0.9 * (basis * delays[:, None]) @ basis.T).view(float).reshape(points, 4, 8)
        blocks = (f"{at:.0f} " + "\n".join(" ".join(f"{x:.9f}" for x in row) for row in rows) for at, rows in zip(hertz, numbers))
        texts.append(setting.machine.write(f"part{part:02}.s4p", "# Hz S RI R 50\n" + "\n".join(blocks) + "\n"))
    chain = " -> ".join(f'sparams("{file.name}", in = [0, 1], out = [2, 3])' for file in texts)
    program = setting.machine.write("parts.mesh", f"circuit row {{\nport a[2], b[2]\na -> {chain} -> b\n}}\n")

    def call(number: int) -> Any:
        for file in texts:
            with file.open("a", encoding="utf-8") as text:
                text.write(f"! {number}\n")
        return setting.meshc.Program(program).transfer(299_792_458 / hertz)

    command = ("simulate", program, "--sweep", f"192THz:195THz:{points}")
    peer = Peer("scikit-rf", "cascades.cascade", "skrf")
    return Job(f"{count} Touchstone files of {points:,} points", command, call, lambda transfer: np.abs(transfer.s), peer, tolerance=1e-6)


CIRCUIT_JOBS: list[Callable[[Setting], Job]] = [mesh, mesh_states, loops, loop_states, radio, waveforms, chips, derivatives, unitary, extraction, parts]
