"""Fits a circuit with SciPy on jitted SAX, from one random start after another, until it reaches a figure or time is up.

Prints as JSON its own figure, the time after its imports, and the figure of the values that it is given.
"""

import argparse
import importlib
import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from netlist import Work
from scipy.optimize import least_squares, minimize

jax: Any = importlib.import_module("jax")
sax: Any = importlib.import_module("sax")
jax.config.update("jax_enable_x64", True)
jnp: Any = jax.numpy

LIGHT = 299_792_458.0
CENTRE = 193.4e12
MAX_SECONDS = 30


def coupler(share: Any = 0.5) -> Any:
    bar, cross = jnp.sqrt(1 - share), 1j * jnp.sqrt(share)
    return sax.reciprocal({("in0", "out0"): bar, ("in1", "out1"): bar, ("in0", "out1"): cross, ("in1", "out0"): cross})


def guide(phase: Any = 0.0, loss_db: Any = 0.0) -> Any:
    return sax.reciprocal({("in0", "out0"): 10 ** (-loss_db / 20) * jnp.exp(1j * phase)})


def circuit(connections: dict[str, str], ports: dict[str, str]) -> Any:
    """Instances whose names start with c are couplers, and the others guides."""
    names = {end.split(",")[0] for end in [*connections, *connections.values()]}
    instances = {name: "coupler" if name.startswith("c") else "guide" for name in sorted(names)}
    netlist = {"instances": instances, "connections": connections, "ports": ports}
    return sax.circuit(netlist, {"coupler": coupler, "guide": guide}, backend="filipsson_gunnar")[0]


def silicon(wavelength: Any, length: Any, ng: Any = 4.18) -> Any:
    return 2 * np.pi * length * (2.35 - (ng - 2.35) * (wavelength - 1550e-9) / 1550e-9) / wavelength


def loss_db(field: Any) -> Any:
    return -10 * jnp.log10(jnp.abs(field) ** 2)


@dataclass(frozen=True)
class Job:
    """`search` improves a start. `figure` is smaller for better values, and infinite where a requirement is missed."""

    low: list[float]
    high: list[float]
    search: Callable[[Any], Any]
    figure: Callable[[Any], float]


def minimax(terms: Callable[[Any], tuple[Any, Any]], low: list[float], high: list[float], scales: Any) -> Callable[[Any], Any]:
    """SLSQP on the epigraph: the least bound on the first terms, with the second at or below zero."""

    def margins(point: Any) -> Any:
        bounded, required = terms(point[1:] * scales)
        return jnp.concatenate([point[0] - bounded, -required - 1e-3])

    values, jacobian = jax.jit(margins), jax.jit(jax.jacfwd(margins))
    bounds = [(None, None), *zip(np.array(low) / scales, np.array(high) / scales)]

    def search(start: Any) -> Any:
        point = np.r_[0, start / scales]
        point[0] = -float(np.min(values(point)))
        constraint = {"type": "ineq", "fun": lambda x: np.array(values(x)), "jac": lambda x: np.array(jacobian(x))}
        first = np.eye(len(point))[0]
        return minimize(lambda x: (x[0], first), point, jac=True, method="SLSQP", bounds=bounds, constraints=constraint).x[1:] * scales

    return search


def extract_mzi(table: Path) -> Job:
    """The values are the share, the group index and the phase."""
    nanometres, measured = np.loadtxt(table, delimiter=",", skiprows=1).T
    basis = np.linalg.qr(np.vander(nanometres - nanometres.mean(), 3))[0]
    model = circuit({"c0,out1": "arm,in0", "arm,out0": "c1,in1", "c0,out0": "c1,in0"}, {"in": "c0,in0", "out": "c1,out1"})

    def residuals(values: Any) -> Any:
        phase = silicon(nanometres * 1e-9, 111.915e-6, values[1]) + values[2]
        errors = -loss_db(model(c0={"share": values[0]}, arm={"phase": phase})["in", "out"]) - measured
        return errors - basis @ (basis.T @ errors)

    compiled, jacobian = jax.jit(residuals), jax.jit(jax.jacfwd(residuals))
    return Job(
        [0.01, 3.5, 0],
        [0.5, 5, 2 * np.pi],
        lambda start: least_squares(compiled, start, jacobian, ([0.01, 3.5, -np.inf], [0.5, 5, np.inf])).x,
        lambda values: float(np.sqrt(np.mean(np.square(compiled(values))))),
    )


def sized_ring(centre: float) -> Job:
    """The values are the share and the radius."""
    connections = {"c0,out1": "forth,in0", "forth,out0": "c1,in0", "c1,out0": "back,in0", "back,out0": "c0,in1"}
    model = circuit(connections, {"in": "c0,in0", "through": "c0,out0", "drop": "c1,out1"})
    channels = centre + np.array([0, -1, 1, -2, 2])[:, None] * 3.2e-9 + np.linspace(-0.1e-9, 0.1e-9, 9)

    def terms(values: Any) -> tuple[Any, Any]:
        arc = {"phase": silicon(channels, np.pi * values[1]), "loss_db": 300 * np.pi * values[1]}
        s = model(c0={"share": values[0]}, c1={"share": values[0]}, forth=arc, back=arc)
        drop = loss_db(s["in", "drop"])
        return jnp.concatenate([drop[0], loss_db(s["in", "through"])[1:3].ravel()]), 20 - drop[1:].ravel()

    compiled = jax.jit(terms)
    low, high = [0.01, 5e-6], [0.4, 12e-6]
    return Job(low, high, minimax(terms, low, high, np.array([0.1, 1e-8])), lambda values: worst(*compiled(values)))


def worst(bounded: Any, required: Any) -> float:
    return float(np.max(bounded)) if np.max(required) <= 1e-6 else np.inf


def compensator() -> Job:
    """The values are each ring's share and phase in turn. The figure is in picoseconds."""
    connections = {f"c{k},out1": f"ring{k},in0" for k in range(4)} | {f"ring{k},out0": f"c{k},in1" for k in range(4)}
    model = circuit(connections | {f"c{k},out0": f"c{k + 1},in0" for k in range(3)}, {"in": "c0,in0", "out": "c3,out0"})
    offsets = np.linspace(-15e9, 15e9, 121)
    nanometres = 1e9 * LIGHT / (CENTRE + offsets)
    nanometres -= nanometres.mean()

    def terms(values: Any) -> tuple[Any, Any]:
        turns = 2 * np.pi * (offsets + np.array([[-5e5], [5e5]])) / 50e9
        rings = {f"ring{k}": {"phase": turns + values[2 * k + 1], "loss_db": 50 * LIGHT / 4.18 / 50e9} for k in range(4)}
        field = model(**rings, **{f"c{k}": {"share": values[2 * k]} for k in range(4)})["in", "out"]
        rest = 1e12 * jnp.angle(field[1] / field[0]) / (2 * np.pi * 1e6) + 340 * nanometres
        slope = nanometres @ rest / (nanometres @ nanometres)
        return rest, jnp.array([slope - 10, -slope - 10])

    def sides(values: Any) -> tuple[Any, Any]:
        """The ninth value is the middle of the ripple."""
        rest, required = terms(values)
        return 2 * jnp.concatenate([rest - values[8], values[8] - rest]), required

    def residuals(values: Any) -> Any:
        rest = terms(values)[0]
        return rest - rest.mean()

    compiled, squares, jacobian = jax.jit(terms), jax.jit(residuals), jax.jit(jax.jacfwd(residuals))
    low, high = [1e-3, -np.inf] * 4, [0.999, np.inf] * 4
    polish = minimax(sides, [*low, 0], [*high, 1000], np.array([0.01] * 8 + [1]))

    def search(start: Any) -> Any:
        """Least squares first, from which the minimax converges."""
        near = least_squares(squares, start, jacobian, (low, high)).x
        return polish(np.r_[near, np.mean(compiled(near)[0])])[:8]

    def figure(values: Any) -> float:
        rest, required = compiled(values)
        return worst([np.ptp(rest)], required)

    return Job([0.01, 0] * 4, [0.99, 2 * np.pi] * 4, search, figure)


def centred() -> Job:
    """The values are three shares and two phases. The figure is the share of 5,000 fresh chips that fail."""
    connections: dict[str, str] = {}
    for k in range(2):
        connections |= {f"c{k},out0": f"arm{k},in0", f"arm{k},out0": f"c{k + 1},in0", f"c{k},out1": f"c{k + 1},in1"}
    model = circuit(connections, {"in": "c0,in0", "out": "c2,out1"})
    spreads = np.array([0.02] * 3 + [0.03] * 2)
    seen, fresh = (spreads * np.random.default_rng(seed).standard_normal((count, 5)) for seed, count in ((1, 400), (2, 5000)))

    def margins(values: Any, errors: Any, samples: int) -> tuple[Any, Any]:
        offsets = np.array([[0], [100e9]]) + np.linspace(-20e9, 20e9, samples)
        real = (values + errors).T[:, :, None, None]
        arms = {f"arm{k}": {"phase": 2 * np.pi * (k + 1) * offsets / 200e9 + real[3 + k]} for k in range(2)}
        shares = {f"c{k}": {"share": jnp.clip(real[k], 1e-9, 1 - 1e-9)} for k in range(3)}
        losses = loss_db(model(**arms, **shares)["in", "out"])
        passing = losses[:, 0].max(axis=1)
        return 0.5 - passing, losses[:, 1].min(axis=1) - passing - 18

    def missed(values: Any) -> Any:
        return sum(jnp.minimum(margin, 0) ** 2 for margin in margins(values, np.zeros((1, 5)), 9)).sum()

    def lost(values: Any) -> Any:
        loss, rejection = margins(values, seen, 9)
        return -jnp.mean(jax.nn.sigmoid(loss / 0.02) * jax.nn.sigmoid(rejection / 0.4))

    stages = [jax.jit(jax.value_and_grad(cost)) for cost in (missed, lost)]
    judge = jax.jit(lambda values: margins(values, fresh, 41))
    bounds = [(0.001, 0.999)] * 3 + [(None, None)] * 2

    def search(start: Any) -> Any:
        point = start
        for stage in stages:
            point = minimize(stage, point, jac=True, method="L-BFGS-B", bounds=bounds).x
        return point

    return Job([0.01] * 3 + [0] * 2, [0.99] * 3 + [2 * np.pi] * 2, search, lambda x: float(np.mean(np.minimum(*judge(x)) < 0)))


def search(job: Job, reach: float) -> tuple[Any, int]:
    """The best values, and the number of starts."""
    random, began = np.random.default_rng(0), time.perf_counter()
    found: list[tuple[float, Any]] = []
    while not found or (not found[-1][0] <= reach and time.perf_counter() - began < MAX_SECONDS):
        values = job.search(random.uniform(job.low, job.high))
        found.append((job.figure(values), values))
    return min(found, key=lambda entry: entry[0])[1], len(found)


def extraction(folder: Path, _threads: int) -> Work:
    """The survey's peer, which gives the share and the group index."""
    job, reach = extract_mzi(folder / "measured.csv"), float(np.load(folder / "given.npz")["reach"])
    return lambda: search(job, reach)[0][:2]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["extract_mzi", "sized_ring", "compensator", "centred"])
    parser.add_argument("--reach", type=float, required=True)
    parser.add_argument("--judge", type=json.loads, required=True, help="a list of values")
    parser.add_argument("--table", type=Path)
    parser.add_argument("--centre", type=float, default=1551.3e-9)
    parser.add_argument("--threads", type=int, required=True)
    options = parser.parse_args()

    began = time.perf_counter()
    jobs: dict[str, Callable[[], Job]] = {
        "extract_mzi": lambda: extract_mzi(options.table),
        "sized_ring": lambda: sized_ring(options.centre),
        "compensator": compensator,
        "centred": centred,
    }
    job = jobs[options.job]()
    values, starts = search(job, options.reach)
    seconds = time.perf_counter() - began
    print(json.dumps({"figure": job.figure(values), "starts": starts, "seconds": seconds, "judged": job.figure(np.array(options.judge))}))


if __name__ == "__main__":
    main()
