import pytest

from tools import sentences


def test_a_sentence_counts_only_if_both_its_ends_are_right():
    assert sentences.sentence_f1(["It rained.", "A heading", "We left."], "en") == 40


@pytest.mark.usefixtures("ud")
def test_the_manuals_figures_are_todays():
    assert sentences.table() in sentences.PAGE.read_text("utf-8")
