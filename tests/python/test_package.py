"""The package's functions, its NetworkX back end and its examples."""

import doctest
import inspect
import logging
import os
import random
import runpy
import signal
import subprocess
import sys
import threading

import networkx as nx
import pytest
from conftest import ROOT, grid

import drbc

KARATE = nx.karate_club_graph()


def run_python(*arguments, **variables):
    environment = os.environ | variables
    done = subprocess.run(
        [sys.executable, *arguments], env=environment, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_rank_gives_what_the_program_does(scores, caplog):
    caplog.set_level(logging.INFO, "drbc")
    graph = drbc.generate("powerlaw-cluster", 600, m=3, p=0.1, seed=4)
    ranking = drbc.rank(graph, "5%", model="guided", probes=32, seed=7, intervals=True)
    printed = scores(graph.edges(), "--top=5%", "--model=guided", "--probes=32", "--seed=7")
    assert [(str(node), score) for node, score, _, _ in ranking] == list(printed.items())
    assert all(low < score < high for _, score, low, high in ranking)
    assert "of this top 30" in caplog.text


def test_generate_gives_what_the_program_does(run):
    text = run("generate", "barabasi-albert", "--nodes=50", "-m", 2, "--seed=3", "-o", "-").stdout
    edges = drbc.generate("barabasi-albert", nodes=50, m=2, seed=3).edges()
    assert [tuple(map(int, line.split())) for line in text.splitlines()] == edges


def test_betweenness_centrality_has_the_signature_of_networkx():
    def defaults(function):
        parameters = inspect.signature(function).parameters.values()
        return [(p.name, p.default) for p in parameters if p.kind is p.POSITIONAL_OR_KEYWORD]

    assert defaults(drbc.betweenness_centrality) == defaults(nx.betweenness_centrality)
    exact = drbc.betweenness_centrality(KARATE)
    assert list(exact) == list(KARATE)
    assert drbc.betweenness_centrality(KARATE, k=34) == pytest.approx(exact)
    assert drbc.betweenness_centrality(KARATE, k=4, seed=random.Random(1)) != exact


def test_evaluate_takes_the_truth_in_any_form(tmp_path):
    graph = drbc.Graph(nx.to_scipy_sparse_array(KARATE))
    truth = drbc.betweenness_centrality(graph, normalized=False)
    (tmp_path / "truth").write_text("".join(f"{node} {score}\n" for node, score in truth.items()))
    results = [drbc.evaluate(graph, form, "degree") for form in (None, truth, tmp_path / "truth")]
    assert len({result["kendall_tau_b"] for result in results}) == 1
    assert 0.5 < results[0]["kendall_tau_b"] < 1


def test_train_gives_a_model_that_ranks(tmp_path):
    model = drbc.train("quick", tmp_path / "run")
    assert drbc.evaluate(KARATE, model=model)["kendall_tau_b"] > 0.5
    with pytest.raises(ValueError, match="stepz"):
        drbc.train({"stepz": 1}, tmp_path / "other")


@pytest.mark.parametrize(
    ("call", "exception"),
    [
        (lambda: drbc.rank("absent.txt"), FileNotFoundError),
        (lambda: drbc.rank(7), TypeError),
        (lambda: drbc.rank(KARATE, tops=3), TypeError),
        (lambda: drbc.rank(KARATE, top=-1), ValueError),
        (lambda: drbc.rank(KARATE, method="guess"), ValueError),
        (lambda: drbc.rank(KARATE, probes=0), ValueError),
        (lambda: drbc.rank(KARATE, threads=0), ValueError),
        (lambda: drbc.evaluate(KARATE, {0: 1.0}), ValueError),
        (lambda: drbc.generate("powerlaw-cluster", q=1), ValueError),
        (lambda: drbc.betweenness_centrality(KARATE, endpoints=True), NotImplementedError),
    ],
)
def test_errors_are_ordinary_exceptions(call, exception):
    with pytest.raises(exception):
        call()


def test_long_work_frees_the_gil_shows_progress_and_stops_on_ctrl_c(monkeypatch):
    drawn = threading.Event()
    monkeypatch.setattr("drbc._job._draw", lambda text: "%" in text and drawn.set())
    graph = drbc.Graph(grid(400))

    def interrupt():
        drawn.wait()
        signal.raise_signal(signal.SIGINT)

    old_handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        drbc.rank(graph, method="exact", progress=True)
    signal.signal(signal.SIGINT, old_handler)


def test_ranking_loads_no_other_library():
    script = """
import sys, drbc
drbc.rank([(0, 1), (1, 2)], model="paper")
print({"numpy", "networkx", "torch"} & set(sys.modules))
print("libtorch" in open("/proc/self/maps").read())
"""
    assert run_python("-c", script) == "set()\nFalse\n"


def test_the_back_end_answers_or_declines():
    expected = nx.betweenness_centrality(KARATE, weight="weight")
    found = nx.betweenness_centrality(KARATE, weight="weight", backend="drbc")
    assert found == pytest.approx(expected)
    for lacking in ({"k": 3}, {"endpoints": True}, {"weight": lambda u, v, data: 0}):
        with pytest.raises(NotImplementedError):
            nx.betweenness_centrality(KARATE.copy(), backend="drbc", **lacking)


def test_networkx_own_tests_pass_through_the_back_end():
    module = "networkx.algorithms.centrality.tests.test_betweenness_centrality"
    arguments = "--pyargs", module, "-k", "not Edge", "-p", "no:cacheprovider", "-rx"
    report = run_python("-m", "pytest", *arguments, NETWORKX_TEST_BACKEND="drbc")
    # NetworkX counts a declined call as an expected failure, so those prove the back end was used.
    assert "drbc leaves end points out" in report
    assert " passed" in report


@pytest.mark.parametrize(
    ("example", "finding"),
    [("social", "broker is assistant"), ("proteins", "TP53"), ("streets", "Market & Ford")],
)
def test_examples(example, finding, capsys):
    runpy.run_path(ROOT / f"examples/{example}.py")
    assert finding in capsys.readouterr().out


def test_docstring_examples():
    assert doctest.testmod(drbc) == (0, 2)
    assert doctest.testmod(drbc._graph) == (0, 1)
