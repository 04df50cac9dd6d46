"""The program among signals, terminals, pipes and full disks."""

import os
import pty
import resource
import shutil
import signal
import subprocess

import pytest
from conftest import PROGRAM, as_lines, grid

LONG_JOB = ["rank", "grid.txt", "--method=exact", "--threads=1", "-o", "out.tsv"]


@pytest.fixture
def start(tmp_path):
    """Starts the program beside a grid whose exact scores take minutes."""
    (tmp_path / "grid.txt").write_text(as_lines(grid(400)))
    started = []

    def start_program(*arguments, **streams):
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | streams
        started.append(subprocess.Popen([PROGRAM, *arguments], cwd=tmp_path, **streams))
        return started[-1]

    yield start_program
    for process in started:
        process.kill()
        process.communicate()


@pytest.fixture
def terminal():
    screen, device = pty.openpty()
    yield screen, device
    os.close(screen)
    os.close(device)


def read_until(screen, ending):
    shown = b""
    while ending not in shown:
        shown += os.read(screen, 4096)
    return shown.decode()


@pytest.mark.parametrize(("sent", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_signal_ends_a_long_job_and_keeps_the_old_output(start, tmp_path, sent, status):
    (tmp_path / "out.tsv").write_text("old")
    process = start(*LONG_JOB)
    process.stderr.readline()
    process.send_signal(sent)
    assert process.wait(timeout=5) == status
    assert sorted(os.listdir(tmp_path)) == ["grid.txt", "out.tsv"]
    assert (tmp_path / "out.tsv").read_text() == "old"


def test_ctrl_c_ends_a_wait_for_input(start):
    process = start("rank", "-")
    process.stdin.write(b"a b\n" * 100_000)  # More than a pipe holds, so the program is reading.
    process.stdin.flush()
    process.send_signal(signal.SIGINT)
    assert process.wait(timeout=5) == 130
    assert process.stdout.read() == b""


def test_a_terminal_shows_the_progress_of_long_jobs_only(start, terminal):
    screen, device = terminal
    start("rank", "-", stderr=device).communicate(b"a b\n")
    start(*LONG_JOB, stderr=device)
    first_job, second_job = read_until(screen, b" left").split("160")[:2]
    assert "%" not in first_job
    assert "%" in second_job


def test_a_terminal_gets_an_aligned_table_and_no_control_codes(start, terminal):
    screen, device = terminal
    start("rank", "-", stdout=device).communicate("a 東京\n東京 \x1b[2J\n".encode())
    assert read_until(screen, b"3  a        0.00000").splitlines() == [
        "rank  node       score",
        "   1  東京     1.00000",
        "   2  \\x1b[2J  0.00000",
        "   3  a        0.00000",
    ]


def test_a_reader_that_leaves_is_no_error(start):
    process = start("rank", "grid.txt", "--method=degree", "--top=all", "--quiet")
    process.stdout.readline()
    process.stdout.close()
    assert process.wait() == 0
    assert process.stderr.read() == b""


def test_a_full_disk_is_an_error_and_loses_nothing(run, tmp_path):
    with open("/dev/full", "w") as full:
        assert "No space" in run("rank", "-", stdin="a b\n", stdout=full, status=1).stderr

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    (tmp_path / "out.tsv").write_text("old")
    run("rank", "-", "-o", "out.tsv", stdin=as_lines(grid(9)), preexec_fn=limit_files, status=1)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_the_output_is_checked_before_the_graph_is_read(run, tmp_path):
    assert "absent/out.tsv" in run("rank", "nothing", "-o", "absent/out.tsv", status=1).stderr
    (tmp_path / "g.csv").write_text("a,b\n")
    assert "overwrite" in run("rank", "g.csv", "-o", "./g.csv", status=2).stderr


@pytest.mark.skipif(shutil.which("nvidia-smi") is not None, reason="this machine has a GPU")
@pytest.mark.parametrize("method", ["--method=auto", "--model=paper"])
def test_cuda_without_a_gpu_is_an_error(run, method):
    if os.path.exists("/dev/nvidiactl"):
        pytest.skip("there is a GPU")
    assert "CUDA" in run("rank", "-", method, "--device=cuda", stdin="a b\n", status=1).stderr
