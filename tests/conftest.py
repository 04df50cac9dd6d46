"""What the tests of the built program and the Python package share. CTest sets DRBC_BUILD."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
BUILD = Path(os.environ.get("DRBC_BUILD", ROOT / "build")).resolve()
PROGRAM = BUILD / "bin/drbc"

sys.path.insert(0, str(BUILD / "python"))
os.environ["PYTHONPATH"] = sys.path[0]


@pytest.fixture
def run(tmp_path):
    """Runs the program in an empty folder with an empty environment, and checks its status."""

    def run_program(*arguments, stdin="", status=0, **options):
        done = subprocess.run(
            [PROGRAM, *map(str, arguments)],
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options},
            input=stdin,
            encoding="utf-8",
            errors="surrogateescape",
            cwd=tmp_path,
            env={},
            timeout=300,
            check=False,
        )
        assert done.returncode == status, done.stderr
        return done

    return run_program


@pytest.fixture
def scores(run):
    """Ranks edges such as "a b; b c", and returns the scores by node, best first."""

    def rank(edges, *options):
        text = run("rank", "-", "--top=all", *options, stdin=as_lines(edges)).stdout
        rows = [line.split("\t") for line in text.splitlines()[1:]]
        return {row[1]: float(row[2]) for row in rows}

    return rank


def as_lines(edges):
    if isinstance(edges, str):
        return edges.replace("; ", "\n") + "\n"
    return "".join(" ".join(map(str, edge)) + "\n" for edge in edges)


def grid(side):
    across = [(node, node + 1) for node in range(side * side) if (node + 1) % side]
    return across + [(node, node + side) for node in range(side * (side - 1))]
