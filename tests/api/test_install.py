"""The installed tree works on its own, wherever it is moved."""

import subprocess

from conftest import BUILD, ROOT


def output_of(*command):
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_program_and_the_example_project_run_from_an_installed_tree(tmp_path):
    output_of("cmake", "--install", BUILD, "--prefix", tmp_path / "first")
    prefix = (tmp_path / "first").rename(tmp_path / "moved")

    ranking = output_of(prefix / "bin/drbc", "rank", ROOT / "examples/office.csv", "--model=guided")
    assert ranking.startswith("rank\tnode\tscore\n")
    assert "complete" in (prefix / "share/bash-completion/completions/drbc").read_text()

    build = tmp_path / "build"
    output_of("cmake", "-S", ROOT / "examples/cpp", "-B", build, "-GNinja", f"-Ddrbc_ROOT={prefix}")
    output_of("cmake", "--build", build)
    assert output_of(build / "bridge") == "node 3: 9\nnode 2: 8\nnode 4: 8\n"
