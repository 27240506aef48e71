"""Runs one peer of the survey. Saves its answer as peer.npy, and prints as JSON when that was done, and its warm time.

A peer is a function of the job's folder and the number of threads. It reads its inputs and returns the work, as a function with no arguments.
"""

import argparse
import importlib
import json
import time
from pathlib import Path

import numpy as np
from timing import warm_seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", help="MODULE.FUNCTION")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--once", action="store_true", help="leaves out the warm time")
    parser.add_argument("--threads", type=int, required=True)
    options = parser.parse_args()

    module, function = options.peer.split(".")
    work = getattr(importlib.import_module(module), function)(options.folder, options.threads)
    np.save(options.folder / "peer.npy", work())
    print(json.dumps({"finished": time.time(), "seconds": None if options.once else warm_seconds(work)}))


if __name__ == "__main__":
    main()
