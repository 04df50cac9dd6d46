"""`drbc reproduce`, on experiments small enough to take a moment."""

import json
import re
import statistics

import pytest
from conftest import as_lines, grid
from pages import Page

TINY = {
    "title": "A <tiny> experiment",
    "show": ["top10", "curves", "embeddings"],
    "train": {
        "preset": "quick",
        "graphs": {"nodes": 60, "count": 4},
        "optimizer": {"steps": 20},
        "validation": {"every": 10},
    },
    "rows": {
        "Net": {"train": {}},
        "Net, m = 2/1": {"train": {"graphs": {"m": 2}, "model": {"rounds": 1}}},
        "Degree": {"method": "degree", "most_nodes": 100},
    },
    "tests": {"Small": {"nodes": 80, "count": 3}, "Large": {"nodes": 150}},
    "published": {"tests": ["Small", "Huge"], "rows": {"Net": {"top10": [90, 80.5]}}},
    "full": {"tests": {"Small": {"count": 5}, "Large": None}},
}


@pytest.fixture
def reproduce(run, tmp_path):
    """Runs an experiment into `out`, and returns its results."""

    def run_experiment(experiment, *options, name="tiny"):
        (tmp_path / f"{name}.json").write_text(json.dumps(experiment))
        run("reproduce", "-o", "out", "--only", f"{name}.json", *options)
        return json.loads((tmp_path / "out/results.json").read_text())["experiments"][name]

    return run_experiment


def test_measured_figures_stand_beside_quoted_ones(reproduce, tmp_path):
    _, varied, degree, _ = reproduce(TINY)["rows"]
    config = varied["training"]["config"]
    assert config["validation"]["graphs"][0]["m"] == config["training"]["graphs"][0]["m"] == 2
    assert (config["model"]["rounds"], config["model"]["width"]) == (1, 32)
    assert [record["step"] for record in varied["training"]["log"]] == [10, 20]
    assert len(varied["embeddings"]) == 80

    page = Page(tmp_path / "out/report.html")
    assert page.texts("h2") == [TINY["title"]]
    assert "scaled-down" in page.texts("aside")[0]
    header, _, quoted, _, last = page.tables[0]
    assert header == ["", "Small", "Large", "Huge"]
    assert quoted == ["Net (quoted)", "90.0", "\N{EN DASH}", "80.5"]
    mean, sd = degree["scores"]["Small"]["top10"].values()
    assert last == ["Degree", f"{100 * mean:.1f} ± {100 * sd:.1f}", *["\N{EN DASH}"] * 2]
    assert len(page.texts("figcaption")) == 3 + 2


def test_finished_parts_are_not_done_again(reproduce, tmp_path):
    def parts():
        patterns = ["labels/*", "scores/*", "models/*/checkpoint.safetensors"]
        files = (file for pattern in patterns for file in (tmp_path / "out").glob(pattern))
        return {file: file.stat().st_mtime_ns for file in files}

    first = reproduce(TINY)
    before = parts()
    (tmp_path / "out/results.json").unlink()
    assert reproduce(TINY) == reproduce(TINY, name="twin") == first
    assert parts() == before
    assert len(Page(tmp_path / "out/report.html").texts("h2")) == 2


def test_full_applies_its_section(reproduce):
    experiment = {**TINY, "rows": {"Exact": {"method": "exact"}}}
    full = reproduce(experiment, "--full")
    assert (full["scaled_down"], full["tests"]) == (
        False,
        {"Small": {"graphs": 5, "most_nodes": 80}},
    )
    assert full["rows"][0]["scores"]["Small"]["top10"] == pytest.approx({"mean": 1, "sd": 0})
    cut = reproduce(experiment, "--full", "--test-graphs=2")
    assert (cut["scaled_down"], cut["tests"]["Small"]["graphs"]) == (True, 2)


def test_deviation_is_that_of_the_sample(reproduce):
    experiment = {"rows": {"D": {"method": "degree"}}, "tests": {"T": {"nodes": 99, "count": 2}}}
    first, both = (
        reproduce(experiment, "--test-graphs", count)["rows"][0]["scores"]["T"]["kendall_tau_a"]
        for count in (1, 2)
    )
    second = 2 * both["mean"] - first["mean"]
    assert both["sd"] == pytest.approx(statistics.stdev([first["mean"], second]))


def test_real_graphs_score_as_evaluate_does(reproduce, run, tmp_path):
    (tmp_path / "graphs").mkdir()
    (tmp_path / "graphs/city.txt").write_text(as_lines(grid(9)))
    experiment = {"real_graphs": True, "rows": {"Closeness": {"method": "closeness"}}}
    assert reproduce(experiment)["tests"] == {}
    results = reproduce(experiment, "--graphs=graphs")
    expected = json.loads(run("evaluate", "graphs/city.txt", "--method=closeness", "--json").stdout)
    tau = results["rows"][0]["scores"]["city"]["kendall_tau_b"]
    assert tau == {"mean": pytest.approx(expected["kendall_tau_b"])}
    assert reproduce(experiment) == results


@pytest.mark.parametrize(("options", "unit"), [([], "min"), (["--full"], "h")])
def test_the_shipped_experiments_load_and_state_their_time(run, options, unit):
    plan = run("reproduce", "--plan", "--threads=2", *options).stdout
    assert re.match(rf"Expect about \d+ {unit} \d+ \w+ on 2 CPU threads", plan)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"row": {}}, 'unknown key "row"'),
        ({"rows": {"X": {"method": "luck"}}}, "luck"),
        ({"rows": {"X": {"train": {"model": {"round": 2}}}}}, '"X": unknown key "model.round"'),
        ({"tests": {"T": {"nodes": "many"}}}, '"T": "nodes" must be a number'),
        ({"show": ["tau"]}, "kendall_tau_a"),
        ({"published": {"tests": ["A"], "rows": {"P": {"top1": [1, 2]}}}}, "list of 1 numbers"),
    ],
)
def test_a_mistake_is_named_before_any_work(run, tmp_path, change, words):
    (tmp_path / "bad.json").write_text(json.dumps({**TINY, **change}))
    assert words in run("reproduce", "-o", "out", "--only=bad.json", status=1).stderr
    assert not (tmp_path / "out").exists()


def test_another_results_file_is_left_alone(run, tmp_path):
    (tmp_path / "results.json").write_text("{}")
    assert "another folder" in run("reproduce", "-o", ".", "--only=embeddings", status=1).stderr
    assert (tmp_path / "results.json").read_text() == "{}"
