"""The engine's process, and the framing of requests and replies on its standard streams."""

from __future__ import annotations

import functools
import io
import json
import os
import shutil
import signal
import socket
import struct
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import MeshcError, usage_error, warn_caller
from ._types import Attachments, Document


class Reply:
    def __init__(self, text: bytes, files: dict[str, Any]) -> None:
        whole = json.loads(text)
        self.text = text
        self.files = files
        self.document: Document = whole["document"]
        self.printed: list[str] = whole["printed"]

    def warn(self) -> None:
        for warning in self.printed:
            warn_caller(warning.strip())


class Engine:
    """`meshc serve`, which ends when its input does. Its class `Wire` describes the frames."""

    FRAME = struct.Struct(">cI")
    BUFFER_BYTES = 1 << 16
    MAX_FILE_BYTES = (1 << 31) - 16
    GRACE_SECONDS = 3

    def __init__(self, launcher: str, surroundings: object) -> None:
        self.surroundings = surroundings
        self.errors = tempfile.TemporaryFile()
        (its_input, self.requests), (replies, its_output) = _channel(), _channel()
        self.replies = io.BufferedReader(replies, self.BUFFER_BYTES)
        self.unsent = bytearray()
        with its_input, its_output:
            # In a group of its own, it does not get the interrupts that are meant for other work.
            self.process = subprocess.Popen(
                [launcher, "serve"],
                stdin=its_input,
                stdout=its_output,
                stderr=self.errors,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )

    def exchange(self, document: bytes, files: Attachments) -> Reply:
        for name, content in files.items():
            if sum(map(len, content)) > self.MAX_FILE_BYTES:
                raise usage_error(f"{name.removesuffix('.npy')} is above the limit of 2 GB")
        for name, content in files.items():
            self._send(b"N", name.encode())
            if any(content):
                self._send(b"C", *content)
            self._send(b"C")
        self._send(b"D", document)
        received: dict[str, Any] = {}
        while True:
            kind, size = self.frame()
            if kind == b"D":
                return Reply(self.read(size), received)
            name = self.read(size).decode()
            received[name] = self._receive(name)

    def _send(self, kind: bytes, *pieces: bytes | memoryview) -> None:
        """Small frames wait for the document, so that the engine is woken once."""
        self.unsent += self.FRAME.pack(kind, sum(map(len, pieces)))
        for piece in pieces:
            if len(piece) <= self.BUFFER_BYTES:
                self.unsent += piece
            else:
                self._flush(piece)
        if kind == b"D":
            self._flush()

    def _flush(self, *pieces: bytes | memoryview) -> None:
        for rest in (memoryview(self.unsent), *[memoryview(piece) for piece in pieces]):
            while rest:
                rest = rest[self.requests.write(rest) :]
        self.unsent = bytearray()

    def _receive(self, name: str) -> bytes | NDArray[Any]:
        """An array is read straight into its place. If it is cut short, the document tells of a fault."""
        sizes = iter(lambda: self.frame()[1], 0)
        if not name.endswith(".npy"):
            return b"".join(map(self.read, sizes))
        first = self.read(next(sizes, 0))
        if not first:
            return first
        end = np.lib.format.MAGIC_LEN + 2 + int.from_bytes(first[np.lib.format.MAGIC_LEN :][:2], "little")
        array = np.empty(*_array_header(first[:end]))
        rest = array.reshape(-1).view(np.uint8).data
        filled = len(first) - end
        rest[:filled] = first[end:]
        for size in sizes:
            if self.replies.readinto(rest[filled : filled + size]) < size:
                raise EOFError
            filled += size
        return array

    def frame(self) -> tuple[bytes, int]:
        header = self.read(self.FRAME.size)
        kind, size = self.FRAME.unpack(header)
        if kind not in b"NCD":
            raise MeshcError(f"the launcher printed {header!r}… on standard output, which is not a valid reply", [])
        return kind, size

    def read(self, size: int) -> bytes:
        content = self.replies.read(size)
        if len(content) < size:
            raise EOFError
        return content

    def close(self) -> str:
        """Lets it remove its unfinished files, and tells how it ended."""
        self.requests.close()
        self.replies.close()
        with self.errors:
            try:
                self.process.wait(self.GRACE_SECONDS)
            except subprocess.TimeoutExpired:
                if sys.platform == "win32":
                    self.process.kill()
                else:
                    os.killpg(self.process.pid, signal.SIGKILL)
            status = self.process.wait()
            self.errors.seek(0)
            return f"the engine ended with status {status}\n{self.errors.read().decode(errors='replace')}".strip()

    def disown(self) -> None:
        for stream in (self.requests, self.replies, self.errors):
            stream.close()
        self.process.returncode = 0


def _channel() -> tuple[io.FileIO, io.FileIO]:
    """The reading and the writing end. On Linux, a pair of sockets carries arrays three times as fast as a pipe."""
    if sys.platform == "linux":
        ends = socket.socketpair()
        for end in ends:
            end.setblocking(True)
            end.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1 << 20)
        reading, writing = (end.detach() for end in ends)
    else:
        reading, writing = os.pipe()
    return io.FileIO(reading, "r"), io.FileIO(writing, "w")


@functools.lru_cache(maxsize=64)
def _array_header(header: bytes) -> tuple[tuple[int, ...], np.dtype[Any]]:
    """Parsing one takes as long as solving a small circuit."""
    shape, _, dtype = np.lib.format.read_array_header_1_0(io.BytesIO(header[np.lib.format.MAGIC_LEN :]))
    return shape, dtype


def find_launcher() -> str:
    """The one that MESHC names, or else the wheel's own, or else the one on PATH."""
    own = Path(__file__).with_name("bin") / ("meshc.bat" if sys.platform == "win32" else "meshc")
    launcher = shutil.which(os.environ.get("MESHC") or (str(own) if own.exists() else "meshc"))
    if launcher is None:
        raise MeshcError("meshc was not found: put it on PATH, or set MESHC to its launcher", [])
    return launcher
