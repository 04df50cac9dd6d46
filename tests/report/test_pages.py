"""The pages that `--report` writes."""

import csv
import json
import re

import networkx as nx
import pytest
from conftest import as_lines, grid
from pages import Page


def test_names_stay_text(run, tmp_path):
    names = ["<script>alert(1)</script>", '"><img src=x>', "</svg>&amp;", "é" * 50, "東京"]
    with (tmp_path / "<b>.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("source", "target"), *nx.utils.pairwise(names)])
    run("rank", "<b>.csv", "--report", "top.html")
    page = Page(tmp_path / "top.html")
    assert page.texts("h1") == ["Top nodes of <b>.csv"]
    assert {row[0].split(" · ")[1] for row in page.tables[0][1:]} == set(names)


def test_a_ranking_shows_its_intervals(run, tmp_path):
    options = ["--method=sample", "--probes=16", "--top=40", "--report=top.html"]
    done = run("rank", "-", *options, stdin=as_lines(grid(30)))
    page = Page(tmp_path / "top.html")
    header, *rows = page.tables[0]
    assert header == ["Node", "Score", "Low", "High"]
    printed = [line.split("\t")[1] for line in done.stdout.splitlines()[1:]]
    assert [row[0].split(" · ")[1] for row in rows] == printed
    assert page.texts("figcaption") == ["The top 30, with 90% intervals", "How they connect"]
    assert page.texts("aside")[0] in done.stderr


def test_the_drawing_has_each_edge_and_joins_the_rest(run, tmp_path):
    edges = "a b; b x; x c; b 1; b 2; a 3; a 4; c 5; c 6; c 7; p q"
    run("rank", "-", "--method=degree", "--top=3", "--report=top.html", stdin=as_lines(edges))
    html = (tmp_path / "top.html").read_text()
    for kind in ("links", "links dashed"):
        assert re.search(f'<g class="{kind}"><path d="([^"]*)"', html)[1].count("M") == 1


def test_degrees_lie_on_logarithmic_axes(run, tmp_path):
    stars = [(f"hub{size}", f"{size}-{leaf}") for size in (10, 100) for leaf in range(size)]
    run("stats", "-", "--report=stats.html", stdin=as_lines(stars))
    one, ten, hundred = Page(tmp_path / "stats.html").dots[:3]
    assert ten[0] - one[0] == pytest.approx(hundred[0] - ten[0], abs=0.2)
    assert one[1] < ten[1] == hundred[1]


@pytest.mark.parametrize("command", ["rank", "stats"])
@pytest.mark.parametrize("edges", ["z z", "a b", "a b; c d; e e"])
def test_tiny_graphs_can_be_drawn(run, tmp_path, command, edges):
    run(command, "-", "--report=page.html", stdin=as_lines(edges))
    assert len(Page(tmp_path / "page.html").texts("figcaption")) == 2


def test_a_report_cannot_replace_a_graph(run):
    assert ".html" in run("rank", "-", "--report=graph.txt", status=2).stderr
    assert "cannot write" in run("stats", "-", "--report=absent/page.html", status=1).stderr


def test_training_curves_follow_the_log(run, tmp_path):
    config = {
        "model": {"width": 16, "rounds": 1},
        "training": {"graphs": [{"nodes": 50, "count": 4}]},
        "validation": {"every": 4},
        "optimizer": {"steps": 12},
    }
    (tmp_path / "tiny.json").write_text(json.dumps(config))
    run("train", "tiny.json", "-o", "run/", "--report=run/curves.html")
    page = Page(tmp_path / "run/curves.html")
    log = map(json.loads, (tmp_path / "run/log.jsonl").read_text().splitlines())
    expected = [(str(record["step"]), pytest.approx(record["loss"], rel=1e-3)) for record in log]
    assert [(row[0], float(row[2])) for row in page.tables[0][1:]] == expected
    assert page.texts("figcaption") == ["Training loss", "Validation"]
