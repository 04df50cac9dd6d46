"""Exact runs among MPI ranks on loopback, checkpoints and kill -9."""

import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from conftest import BUILD, PROGRAM

EXACT = ["rank", "graph.txt", "--method=exact", "--top=all", "--threads=1"]
SAVING = [*EXACT, "--checkpoint=saved", "--checkpoint-every=0"]
ON_LOOPBACK = """--oversubscribe --allow-run-as-root --bind-to none
    --mca pml ob1 --mca btl self,tcp --mca btl_tcp_if_include lo"""

needs_mpi = pytest.mark.skipif(
    not (shutil.which("mpirun") and (BUILD / "lib/libdrbc_mpi.so").exists()), reason="no MPI"
)


@pytest.fixture
def expected(run):
    """Writes a graph with blocks of many sizes, and returns one plain run's output."""
    run("generate", "road", "--nodes=6000", "-o", "graph.txt")
    return run(*EXACT).stdout


@pytest.fixture
def launch(tmp_path):
    """Starts some ranks, or with none a plain process."""
    started = []

    def start(ranks, *arguments):
        launcher = ["mpirun", "-n", str(ranks), *ON_LOOPBACK.split()] if ranks else []
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [*launcher, PROGRAM, *arguments]
        started.append(subprocess.Popen(command, cwd=tmp_path, text=True, **streams))
        return started[-1]

    yield start
    for process in started:
        process.terminate()
        process.wait()


def finish(process, fails=False):
    """The status of a launcher that fails depends on which rank noticed first."""
    output, notes = process.communicate(timeout=120)
    assert (process.returncode != 0) == fails, notes
    return output, notes


def wait_for(path, process):
    while not path.exists():
        assert process.poll() is None
        time.sleep(0.001)


def children(process):
    return [
        int(child) for child in subprocess.check_output(["pgrep", "-P", str(process.pid)]).split()
    ]


def test_a_killed_run_goes_on_to_the_same_bytes(run, launch, expected, tmp_path):
    process = launch(0, *SAVING)
    wait_for(tmp_path / "saved", process)
    process.kill()
    finish(process, fails=True)
    resumed = run(*EXACT[:-1], "--checkpoint=saved", "--threads=3")
    assert resumed.stdout == expected
    assert "Going on from saved" in resumed.stderr
    assert "100.0% done" not in resumed.stderr
    assert "100.0% done" in run(*SAVING).stderr


def test_a_checkpoint_of_anything_else_is_refused_and_kept(run, tmp_path):
    (tmp_path / "graph.txt").write_text("a b 1\nb c 2\nc d 1\nd a 1\n")
    run(*SAVING)
    saved = (tmp_path / "saved").read_bytes()
    assert "other options" in run(*SAVING, "--directed", status=1).stderr
    assert "other options" in run(*SAVING, "--length=3", status=1).stderr
    for content, cause in [
        (saved[:-9], "is damaged"),
        (saved[:-20] + bytes([saved[-20] ^ 1]) + saved[-19:], "is damaged"),
        (b"my notes", "other kind of file"),
    ]:
        (tmp_path / "saved").write_bytes(content)
        assert cause in run(*SAVING, status=1).stderr
        assert (tmp_path / "saved").read_bytes() == content
    (tmp_path / "saved").write_bytes(saved)
    (tmp_path / "graph.txt").write_text("a b\nb c\nc d\nd a\na c\n")
    assert "another graph" in run(*SAVING, status=1).stderr


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--checkpoint=saved --method=sample", "only the method exact"),
        ("--checkpoint-every=5", "needs --checkpoint"),
        ("--checkpoint=./out.tsv -o out.tsv", "a file of its own"),
    ],
)
def test_checkpoint_options_that_make_no_sense(run, options, cause):
    assert cause in run("rank", "-", *options.split(), stdin="a b\n", status=2).stderr


def test_a_long_run_states_its_expected_time(run, launch):
    run("generate", "powerlaw-cluster", "--nodes=100000", "-o", "graph.txt")
    notes = launch(0, *EXACT).stderr
    assert notes.readline().startswith("Read ")
    assert notes.readline().startswith("Expected time: about ")


def test_a_plain_run_loads_no_module(launch):
    process = launch(0, "rank", "-", "--method=exact")
    # More than a pipe holds, so the program is reading by the time that this returns.
    process.stdin.write("a b\n" * 100_000)
    assert "libdrbc_" not in Path(f"/proc/{process.pid}/maps").read_text()
    assert "libmpi" not in Path(f"/proc/{process.pid}/maps").read_text()


@needs_mpi
def test_ranks_give_the_same_bytes_once(launch, expected):
    output, notes = finish(launch(3, *EXACT))
    assert output == expected
    assert notes.count("Read ") == 1


@needs_mpi
def test_a_run_that_loses_a_rank_goes_on_with_other_ranks(launch, expected, tmp_path):
    process = launch(2, *SAVING, "-o", "out.tsv")
    wait_for(tmp_path / "saved", process)
    os.kill(children(process)[-1], signal.SIGKILL)
    finish(process, fails=True)
    assert not (tmp_path / "out.tsv").exists()
    output, notes = finish(launch(3, *EXACT, "--checkpoint=saved"))
    assert output == expected
    assert "Going on from saved" in notes


@needs_mpi
def test_an_error_on_one_rank_ends_them_all(launch, expected, tmp_path):
    (tmp_path / "saved").write_text("my notes")
    assert "other kind of file" in finish(launch(2, *SAVING), fails=True)[1]


@needs_mpi
@pytest.mark.parametrize("target", ["--count=5 -o {}", "-o {}/graph.txt"])
def test_ranks_label_the_same_files(launch, tmp_path, target):
    written = []
    for ranks in (0, 2):
        folder = tmp_path / str(ranks)
        folder.mkdir()
        recipe = ["generate", "erdos-renyi", "--nodes=300", "--labels"]
        finish(launch(ranks, *recipe, *target.format(ranks).split()))
        written.append({file.name: file.read_bytes() for file in folder.iterdir()})
    assert written[0] == written[1]
    assert len(written[0]) >= 2
