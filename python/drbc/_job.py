"""Connects a call into the engine with Python's logging and standard error."""

import operator
import sys
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec

from drbc import _core


def make_job(
    threads: int | None = None, device: str = "cpu", progress: bool | None = None
) -> _core.Job:
    if device == "cuda":
        import_torch()
    if progress is None:
        progress = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    return _core.Job(threads, device, _draw if progress else None, _log())


def import_torch() -> None:
    """Loads PyTorch's LibTorch, if there is one, before the engine looks for its own."""
    if find_spec("torch") is not None:
        import_module("torch")


def whole_number(name: str, value: int | None, least: int) -> int | None:
    """Checks what the engine could only refuse as a wrong type."""
    if value is not None and not least <= operator.index(value) < 2**64:
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value}")
    return value


def _log() -> Callable[[str], object] | None:
    """Where notes go, if anybody listens. Nobody does who has not imported `logging`."""
    if (logging := sys.modules.get("logging")) is None:
        return None
    logger = logging.getLogger("drbc")
    return logger.info if logger.isEnabledFor(logging.INFO) else None


def _draw(text: str) -> None:
    print(text, end="", file=sys.stderr, flush=True)
