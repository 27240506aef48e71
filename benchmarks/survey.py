"""Times a job from the command line and from Python, beside a peer that does the same work."""

import importlib.util
import itertools
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from measure import Argument, Machine, Skipped
from numpy.typing import ArrayLike
from peers.timing import warm_seconds
from races import Race, agreement, notebook


@dataclass(frozen=True)
class Peer:
    name: str
    function: str
    """As peers/job.py takes it."""
    needs: str = "numpy"


@dataclass(frozen=True)
class Job:
    work: str
    command: Sequence[Argument]
    """Empty where only Python can state the job."""
    call: Callable[[int], Any] | None
    """Takes the number of the call, for a seed that keeps the engine from answering out of its cache."""
    answer: Callable[[Any], ArrayLike]
    """Puts the call's result in the peer's form."""
    peer: Peer
    given: dict[str, ArrayLike] = field(default_factory=dict)
    tolerance: float = 1e-8
    """As a fraction of the largest number in the answer."""


@dataclass(frozen=True)
class Setting:
    """What a job is made from."""

    machine: Machine
    meshc: Any
    random: np.random.Generator
    is_large: bool

    def size(self, small: int, large: int) -> int:
        return large if self.is_large else small


def survey(make: Callable[[Setting], Job], machine: Machine) -> list[Race]:
    """The job on a small and on a large input, each in a new engine."""
    races = []
    for is_large in (False, True):
        own = replace(machine, scratch=machine.scratch / ("large" if is_large else "small"))
        own.scratch.mkdir()
        with notebook(own) as meshc:
            races += _race(make(Setting(own, meshc, np.random.default_rng([machine.seed, is_large]), is_large)), own)
    return races


def _race(job: Job, machine: Machine) -> list[Race]:
    if importlib.util.find_spec(job.peer.needs) is None:
        raise Skipped(f"{job.peer.needs} is not installed")
    np.savez(machine.scratch / "given.npz", allow_pickle=False, **job.given)
    started = time.time()
    peer = machine.peer("job.py", job.peer.function, machine.scratch, *([] if job.call else ["--once"])).json()
    times = {}
    if job.command:
        times["command"] = machine.meshc(*job.command, times=3).seconds, peer["finished"] - started
    if call := job.call:
        numbers = itertools.count(1)
        times["Python, warm"] = warm_seconds(lambda: call(next(numbers))), peer["seconds"]
    ours, theirs = np.asarray(job.answer(job.call and job.call(0))), np.load(machine.scratch / "peer.npy")
    remark = agreement("The answers, over the largest,", np.abs(ours - theirs).max() / np.abs(theirs).max(), job.tolerance)
    return [Race(f"{job.work}, {way}", mine, job.peer.name, other, remark) for way, (mine, other) in times.items()]
