"""The `meshc` command, which the wheel installs as `meshc_command.py`.

It is outside the package so that it starts without NumPy, and has another name here so that this folder on PYTHONPATH
does not hide it.
"""

import os
import subprocess
import sys
from pathlib import Path


def main() -> None:
    launchers = Path(__file__).with_name("meshc") / "bin"
    if sys.platform == "win32":
        sys.exit(subprocess.call([launchers / "meshc.bat", *sys.argv[1:]]))
    os.execv(launchers / "meshc", ["meshc", *sys.argv[1:]])
