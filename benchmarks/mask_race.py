"""The training of a bench's masks, against the faster of PyTorch and JAX."""

import importlib.util
import os
from unittest.mock import patch

from measure import BENCHMARKS, Machine, Skipped, run

# Without these, PyTorch spends much of its time getting memory from the system.
ALLOCATOR = {"MALLOC_MMAP_THRESHOLD_": str(2**32), "MALLOC_TRIM_THRESHOLD_": str(2**32)}


def mask_race(
    machine: Machine, modes: int, side: int, masks: int, metres: float, rows: int, epochs: int
) -> tuple[float, str, float, str]:
    """meshc's warm seconds, the faster peer and its seconds, and a remark. meshc must be as accurate."""
    if not all(importlib.util.find_spec(name) for name in ("torch", "jax")):
        raise Skipped("PyTorch or JAX is not installed")
    folder = machine.file("mnist")
    sizes = {"modes": modes, "side": side, "masks": masks, "training": rows, "testing": min(rows, 10_000), "epochs": epochs}
    classes = os.pathsep.join(str(path) for path in (BENCHMARKS / "target/classes", BENCHMARKS / "target/lib/*"))
    java = ["java", "-XX:+UseParallelGC", "-Xmn96m", "-cp", classes, "org.meshc.benchmarks.MaskRace"]
    params = [f"{name}={value}" for name, value in {**sizes, "distance": f"{metres} m", "folder": folder}.items()]
    ours = run([*java, machine.threads, BENCHMARKS / "programs/masks.mesh", *params]).json()
    options = [f"--{name}={value}" for name, value in {**sizes, "distance": metres}.items()]
    with patch.dict(os.environ, ALLOCATOR):
        peers = [machine.peer("masks.py", library, folder, *options).json() for library in ("PyTorch", "JAX")]
    best = min(peers, key=lambda peer: peer["seconds"])
    if ours["accuracy"] < best["accuracy"] - 1 / rows**0.5:
        raise AssertionError(f"meshc's accuracy is {ours['accuracy']:.4f}, and the peer's {best['accuracy']:.4f}")
    cold, warm = ours["seconds"]
    remark = f"In a new JVM it takes {cold:.3g} s. Accuracies are {ours['accuracy']:.4f} and {best['accuracy']:.4f}."
    remark += f" Rows a second: meshc {rows * epochs / warm:.0f}"
    for library, peer in zip(("PyTorch", "JAX"), peers):
        remark += f"; {library} " + ", ".join(f"{speed:.0f} by {method}" for method, speed in peer["speeds"].items())
    return warm, best["name"], best["seconds"], remark + "."
