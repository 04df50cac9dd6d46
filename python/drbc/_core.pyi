from collections.abc import Callable, Hashable, Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

__version__: str

class Job:
    def __init__(
        self,
        threads: int | None,
        device: str,
        draw: Callable[[str], object] | None,
        note: Callable[[str], object] | None,
    ) -> None: ...

class Graph:
    @property
    def node_count(self) -> int: ...
    @property
    def directed(self) -> bool: ...
    def nodes(self) -> list[Any]: ...
    def edges(self) -> list[tuple[Any, ...]]: ...

class Scorer:
    def __init__(
        self,
        method: str,
        model: str,
        probes: int | None,
        seed: int | None,
        normalize: bool,
        intervals: bool,
    ) -> None: ...
    def rank(self, graph: Graph, top: str, job: Job, /) -> list[tuple[Any, ...]]: ...
    def scores(self, graph: Graph, job: Job, /) -> dict[Any, float]: ...
    def evaluate(self, graph: Graph, truth: Sequence[float], job: Job, /) -> str: ...

class TrainingConfig:
    @staticmethod
    def load(name_or_path: str, seed: int | None) -> TrainingConfig: ...
    @staticmethod
    def parse(json: str, /) -> TrainingConfig: ...
    def train(self, folder: str | PathLike[str], resume: bool, job: Job, /) -> Path: ...

def pack_pairs(pairs: list[tuple[int, int]], /) -> bytes: ...
def pack_rows(rows: Iterable[tuple[Any, Iterable[Any]]], numbers: dict[Any, int], /) -> bytes: ...
def build(
    node_count: int,
    labels: Sequence[Hashable] | None,
    sources: object,
    targets: object,
    weights: object,
    inverse: bool,
    directed: bool | None,
    job: Job,
) -> Graph: ...
def read(
    path: str | PathLike[str],
    job: Job,
    directed: bool | None,
    length: str,
    strength: str,
    format: str = ...,
    source: str = ...,
    target: str = ...,
    header: bool | None = ...,
    separator: str = ...,
    decimal_comma: bool = ...,
) -> Graph: ...
def generate(recipe: str, seed: int | None, job: Job) -> Graph: ...
def read_truth(path: str | PathLike[str], graph: Graph, /) -> list[float]: ...
