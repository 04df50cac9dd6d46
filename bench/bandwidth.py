"""Where `guided` spends its time on the largest graphs, beside the bound of memory bandwidth."""

import argparse
from collections.abc import Iterator

from bench.harness import print_table, real_graph, stages

GRAPHS = ("road-luxembourg-osm", "road-COL", "tech-RL-caida", "twitter-lcc", "com-amazon")
STAGES = ("blocks", "hierarchy", "probes", "features", "network")


def rows() -> Iterator[list[str]]:
    for name in GRAPHS:
        result = stages("guided", real_graph(name)[0])
        bound = result["bytes"] / result["bandwidth"]
        yield [
            name,
            *(f"{1e3 * result[stage]:.0f}" for stage in STAGES),
            f"{result['bytes'] / 1e9:.1f}",
            f"{result['bandwidth'] / 1e9:.0f}",
            f"{1e3 * bound:.0f}",
            f"{result['probes'] / bound:.2f}",
        ]


def main(arguments: list[str]) -> None:
    argparse.ArgumentParser(description=__doc__).parse_args(arguments)
    header = ["Graph", *(stage.capitalize() for stage in STAGES)]
    print_table([*header, "GB moved", "GB/s", "Bound", "Probes over bound"], rows())
