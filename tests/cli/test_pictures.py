from xml.etree import ElementTree

import pytest
import tex

from coparse import Parser
from coparse.dependency import DependencyParser

AWKWARD = r"<script> {{x}} $5 & 6% `a` =1+1 [a,b] #_^~\ café"


@pytest.fixture
def pictures(coparse, tiny_model, tiny_dependency_model, tmp_path):
    (path := tmp_path / "in.txt").write_text(f"{AWKWARD}\n\nHello\n", "utf-8")

    def draw(of_trees, of_arcs):
        commands = (
            ["parse", "--model", tiny_model, "--format", of_trees],
            ["parse", "--model", tiny_dependency_model, "--labels", "--format", of_trees],
            ["dep", "parse", "--model", tiny_dependency_model, "--format", of_arcs],
        )
        return [coparse(*command, "--tokenized", path).stdout for command in commands]

    return draw


def texts(markup):
    return {node.text for node in ElementTree.fromstring(markup).iter()}


def test_tokens_stay_text_in_svg(pictures):
    for output in pictures("svg", "svg"):
        assert texts(output.splitlines()[0]) >= set(AWKWARD.split())


def test_trees_and_arcs_compile_in_latex(pictures, tmp_path):
    outputs = pictures("forest", "tikz")
    assert all("Hello" in output for output in outputs)
    assert tex.errors(outputs, "forest, tikz-dependency", tmp_path) == []


def test_both_kinds_of_tree_draw_themselves(tiny_model, tiny_dependency_model):
    for kind, model in ((Parser, tiny_model), (DependencyParser, tiny_dependency_model)):
        tree = kind.from_pretrained(model).parse(AWKWARD.split())
        assert texts(tree._repr_html_()) >= set(AWKWARD.split())
