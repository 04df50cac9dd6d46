"""Runs one benchmark by name, or with no name the headline ones."""

import importlib
import os
import sys
from pathlib import Path

HEADLINE = ["exact", "paper", "guided", "curve"]


def benchmark_names() -> list[str]:
    files = Path(__file__).parent.glob("[a-z]*.py")
    return sorted(file.stem for file in files if "\ndef main(" in file.read_text())


def run(arguments: list[str]) -> None:
    # Where these are set, OpenBLAS runs slow kernels for drbc and its peers alike.
    for variable in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
        os.environ.pop(variable, None)
    if arguments and arguments[0] not in benchmark_names():
        sys.exit(f"usage: ./run bench [{'|'.join(benchmark_names())}] [--help]")
    for name in arguments[:1] or HEADLINE:
        importlib.import_module(f"bench.{name}").main(arguments[1:])


run(sys.argv[1:])
