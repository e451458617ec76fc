"""What a notebook's exercise says will happen, happens."""

import re

import nbformat

from coparse.dependency import DependencyParser


def quoted(root, name):
    """The passages in italics under "Try this"."""
    cells = nbformat.read(root / f"notebooks/{name}.ipynb", 4).cells
    (exercise,) = (cell.source for cell in cells if cell.source.startswith("## Try this"))
    return [" ".join(text.split()) for text in re.findall(r"\*([^*]+)\*", exercise)]


def test_the_playgrounds_sentence_has_two_clauses(root, english):
    sentence, first, second = quoted(root, "playground")
    assert {first, second} <= set(english.parse(sentence).phrases())


def test_the_playgrounds_box_has_a_list_of_languages_and_names_no_flag(root):
    page = {}
    for cell in nbformat.read(root / "notebooks/playground.ipynb", 4).cells:
        exec(cell.source if cell.cell_type == "code" else "", page)
    page["box"].value = "昨日の朝、古い船が静かな港を出た。"
    assert "Choose its language" in page["result"].value
    page["chosen"].label = "Japanese"
    assert "<svg" in page["result"].value


def test_a_german_question_keeps_its_subject_and_object(root):
    sentence, subject, thing = quoted(root, "arcs")
    tree = DependencyParser.from_pretrained().parse(sentence, "de")
    relations = dict(zip(tree.words, tree.relations, strict=True))
    assert (relations[subject], relations[thing]) == ("nsubj", "obj")
