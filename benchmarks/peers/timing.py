"""The one rule by which both sides of the survey are timed warm."""

import statistics
import time
from collections.abc import Callable
from typing import Any

MIN_CALLS, MIN_SECONDS = 3, 4


def warm_seconds(call: Callable[[], Any]) -> float:
    """The median of the later half of the calls."""
    times: list[float] = []
    began = time.perf_counter()
    while len(times) < MIN_CALLS or time.perf_counter() - began < MIN_SECONDS:
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return statistics.median(times[len(times) // 2 :])
