"""The build hook that puts the engine into the package: the jars, the launchers and their licences.

The archive has OpenBLAS for every system, and so do its wheel and every sdist. For a wheel, a checkout is built for
this system alone.
"""

from __future__ import annotations

import os
import platform
import re
import subprocess
import sysconfig
import tempfile
import zipfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class EngineHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            raise ValueError("meshc has no editable install; put this folder on PYTHONPATH, and set MESHC")
        self.scratch = tempfile.TemporaryDirectory()
        if Path(self.root, "meshc", "meshc.jar").exists():
            return  # An unpacked sdist already has the engine.
        root = Path(self.root).parent
        jars, launchers = root, root / "bin"
        if not (root / "meshc.jar").exists():
            jars, launchers = root / "cli/target", root / "cli/src/main/bin"
            maven = [str(root / ("mvnw.cmd" if os.name == "nt" else "mvnw")), "--batch-mode", "--quiet"]
            if self.target_name == "wheel":
                maven.append("-Dquick")
                build_data["tag"] = f"py3-none-{platform_tag(sysconfig.get_platform(), platform.machine())}"
            subprocess.run([*maven, "-Dmaven.test.skip", "package"], cwd=root, check=True)
        files = {name: jars / name for name in ("meshc.jar", *class_path(jars / "meshc.jar"))}
        files.update({name: root / name for name in ("LICENSE", "THIRD-PARTY.md", "licenses")})
        files.update({f"bin/{file.name}": runnable_copy(file, Path(self.scratch.name)) for file in launchers.iterdir()})
        build_data["force_include"].update({str(file): f"meshc/{name}" for name, file in files.items()})

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()


def platform_tag(system: str, machine: str) -> str:
    """From macOS 11 on, installers take only minor version 0. The jars are never universal, though Python may be."""
    if mac := re.match(r"macosx-(\d+)(?:\.(\d+))?", system):
        major, minor = max((int(mac[1]), int(mac[2] or 0)), (11, 0) if machine == "arm64" else (0, 0))
        return f"macosx_{major}_{0 if major >= 11 else minor}_{machine}"
    return re.sub(r"[-.]", "_", system)


def class_path(jar: Path) -> list[str]:
    with zipfile.ZipFile(jar) as archive:
        manifest = archive.read("META-INF/MANIFEST.MF").decode().replace("\r\n", "\n").replace("\n ", "")
    return manifest.partition("\nClass-Path: ")[2].partition("\n")[0].split()


def runnable_copy(launcher: Path, folder: Path) -> Path:
    """Checking out or unpacking may have changed a launcher's line endings, or dropped its permission to run."""
    copy = folder / launcher.name
    ending = b"\r\n" if launcher.suffix == ".bat" else b"\n"
    copy.write_bytes(ending.join([*launcher.read_bytes().splitlines(), b""]))
    copy.chmod(0o755)
    return copy
