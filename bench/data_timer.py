"""Times calls into data/ at three sizes, through data_timer.cpp, and sets peers beside them."""

import subprocess
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from bench.harness import PROGRAM, THREADS, print_table, seconds

Peers = Mapping[str, Callable[[], object]]


@dataclass
class Timing:
    seconds: float
    peak_bytes: int
    # The fastest peer, if there is any.
    peer: str = ""
    peer_seconds: float = 0


def fastest_seconds(action: Callable[[], object]) -> float:
    """Repeats a short action as often as data_timer.cpp would."""
    first = seconds(action)
    more_runs = int(min(0.3 / first, 19))
    return min(first, seconds(action, more_runs)) if more_runs else first


def time_job(*job: object, peers: Peers, piped: bytes | None = None) -> Timing:
    command = [str(part) for part in (PROGRAM.with_name("drbc_data_timer"), THREADS, *job)]
    times = [(fastest_seconds(action), name) for name, action in peers.items()]
    peer_seconds, peer = min(times, default=(0, ""))
    ours, peak = subprocess.check_output(command, input=piped).split()
    return Timing(float(ours), int(peak), peer, peer_seconds)


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 else f"{value:.2g}"


def print_timings(title: str, timings: Iterable[tuple[str, list[Timing]]]) -> None:
    """Each cell has a figure for each size. The peer named is that of the largest."""

    def row(name: str, sizes: list[Timing]) -> tuple[str, ...]:
        compared = [size for size in sizes if size.peer]
        return (
            name,
            " / ".join(figure(1000 * size.seconds) for size in sizes),
            " / ".join(figure(size.peak_bytes / 2**20) for size in sizes),
            compared[-1].peer if compared else "None",
            " / ".join(figure(size.peer_seconds / size.seconds) for size in compared),
        )

    header = (title, "Milliseconds", "Peak MiB", "Fastest peer", "Times as fast (target 1)")
    print_table(header, (row(*each) for each in timings))
