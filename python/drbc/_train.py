"""Training."""

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from drbc import _core
from drbc._job import import_torch, make_job, whole_number

if TYPE_CHECKING:
    from pathlib import Path


def train(
    config: Mapping[str, Any] | str | os.PathLike[str],
    output: str | os.PathLike[str],
    *,
    resume: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    device: str = "cpu",
    progress: bool | None = None,
) -> "Path":
    """Trains a network, and returns the path of its weights for `rank(graph, model=...)`.

    Args:
        config: A preset such as "quick", a JSON file, or the same content as a dict.
        output: The folder for `model.safetensors`, the resolved config and the log.
        resume: Goes on from the folder's checkpoint.
        seed: Overrides the config's.
        threads, device, progress: See `Options`.
    """
    import json

    if isinstance(config, Mapping):
        settings = {**config} if seed is None else {**config, "seed": seed}
        checked = _core.TrainingConfig.parse(json.dumps(settings, default=os.fspath))
    else:
        checked = _core.TrainingConfig.load(os.fspath(config), whole_number("seed", seed, 0))
    import_torch()
    return checked.train(output, bool(resume), make_job(threads, device, progress))
