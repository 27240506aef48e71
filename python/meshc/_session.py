"""Keeps one engine for this process, and sends it requests."""

from __future__ import annotations

import atexit
import contextlib
import json
import os
import sys
import threading

from ._engine import Engine, Reply, find_launcher
from ._errors import MeshcError
from ._types import Attachments

# A change to any of these starts a new engine.
_SETTINGS = ("MESHC", "MESHC_CACHE", "MESHC_DEBUG", "MESHC_JAR", "MESHC_JAVA_OPTS", "JAVA_HOME", "PATH")


def ask(request: str, files: Attachments, **arguments: object) -> Reply:
    reply = session.exchange(json.dumps({"protocol": 3, "request": request, **arguments}).encode(), files)
    if not reply.document["ok"]:
        raise MeshcError("".join(reply.printed).strip(), reply.document["diagnostics"])
    return reply


def stop() -> None:
    """Ends the engine, which frees its memory. The next call starts another."""
    with session.lock:
        session.close()


class _Session:
    """This process's engine, if it has one. Threads take turns with it."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.engine: Engine | None = None

    def exchange(self, document: bytes, files: Attachments) -> Reply:
        with self.lock:
            # Paths in params start from the working directory, which Java cannot change.
            surroundings = (os.getcwd(), os.stat(".").st_ino, [os.environ.get(name) for name in _SETTINGS])
            if self.engine is not None and self.engine.surroundings == surroundings:
                # It may have died since the last call. No request does harm by running twice.
                with contextlib.suppress(_NoReplyError):
                    return self._on(self.engine, document, files)
            self.close()
            self.engine = Engine(find_launcher(), surroundings)
            try:
                return self._on(self.engine, document, files)
            except _NoReplyError as ended:
                raise MeshcError(str(ended), []) from None

    def _on(self, engine: Engine, document: bytes, files: Attachments) -> Reply:
        """Whatever breaks off an exchange, an interrupt above all, ends the engine and so its work."""
        try:
            return engine.exchange(document, files)
        except (EOFError, OSError) as failure:
            raise _NoReplyError(self.close()) from failure
        except BaseException:
            self.close()
            raise

    def close(self) -> str:
        engine, self.engine = self.engine, None
        return "" if engine is None else engine.close()

    def forked(self) -> None:
        """A child starts an engine of its own. Its copy of the input stream would keep the parent's alive."""
        self.lock = threading.Lock()
        if self.engine is not None:
            self.engine.disown()
            self.engine = None


class _NoReplyError(Exception):
    """The engine gave no whole reply."""


session = _Session()
atexit.register(session.close)
if sys.platform != "win32":
    os.register_at_fork(after_in_child=session.forked)
