import math
import random

import pytest

from companion.chapters import concat, ctb, distituents, ktb
from coparse.corpora.treebank import read_trees
from coparse.cotraining.heuristics import verdicts
from coparse.cotraining.learners import Examples
from coparse.cotraining.method import Method
from coparse.cotraining.seeds import draw_examples, papers_template
from coparse.cotraining.settings import METHOD_PROFILES, MethodSettings
from coparse.cotraining.views import INSIDE, OUTSIDE
from coparse.encoder import MASK
from coparse.parsers.text.tokenizer import as_sentence
from coparse.spans.lexicon import Lexicon
from coparse.storage.checkpoints import Checkpoints
from coparse.text.sentence import Sentence, Span

LEXICON = Lexicon("the", "and", frozenset({"the", "and", "first"}), frozenset({"the"}))


def strings(spans):
    return [" ".join(span.words) for span in spans]


def made(*lines, template=papers_template, **changes):
    return template(list(map(as_sentence, lines)), MethodSettings(**changes), random.Random(0))


@pytest.mark.parametrize(("branching", "distituent"), [("right", "a b c d"), ("left", "b c d e")])
def test_slices_cut_the_end_that_the_language_branches_to(branching, distituent):
    seeds = made("a b c d e.", branching=branching)
    assert (strings(seeds.constituents), strings(seeds.distituents)) == (
        ["a b c d e"],
        [distituent],
    )


@pytest.mark.parametrize("branching", ["right", "left"])
@pytest.mark.parametrize(
    ("length", "slices", "most"), [(24, 6, 1), (26, 6, 2), (44, 6, 2), (46, 6, 3), (46, 2, 2)]
)
def test_a_sentence_loses_one_more_word_for_each_ten_above_the_mean(
    branching, length, slices, most
):
    """Beside a sentence of four words, one of 24 is ten above the mean."""
    seeds = made("a b c d", "w " * length, slices=slices, branching=branching)
    cuts = [(4, 1), *((length, cut) for cut in range(1, most + 1))]
    expected = [(0, n - cut) if branching == "right" else (cut, n) for n, cut in cuts]
    assert [span[1:] for span in seeds.distituents] == expected


def test_capitalised_runs_are_constituents():
    line = "Then the North Star met Ada Quill's Band, Leeds and others."
    assert strings(made(line).constituents[1:]) == ["North Star", "Ada Quill 's Band"]
    assert made(line, casing_rules=False).constituents[1:] == []


def test_names_that_start_with_the_commonest_opener_come_again_in_lower_case():
    seeds = made("The ferry left the Old Port", "The Old Port shut", "Boats left New Harbour")
    names = ["Old Port", "The Old Port", "New Harbour", "the old port"]
    assert strings(seeds.constituents[3:]) == names


@pytest.mark.parametrize(("most", "count"), [(None, 5), (3, 3), (100, 5)])
def test_no_string_is_drawn_twice_or_in_both_classes(most, count):
    examples = made("a b c", "a b c", "a b c d", "a b c e", "a b f")
    drawn = draw_examples(examples, most, random.Random(0))
    assert len(drawn.spans) == len(set(strings(drawn.spans))) == count
    assert set(strings(drawn.constituents)) <= {"a b c", "a b c d", "a b c e", "a b f"}
    assert set(strings(drawn.distituents)) <= {"a b"}


def test_the_held_out_seed_examples_are_those_that_were_not_drawn(text):
    method = Method(text, METHOD_PROFILES["smoke"].model_copy(update={"seed_examples": 10}))
    drawn, held_out = method.seeds(method.trainers(0, Checkpoints())[0])
    assert len(drawn.spans) == 10 < len(held_out.spans)
    assert not set(strings(drawn.spans)) & set(strings(held_out.spans))


def test_joined_examples_have_each_span_once():
    a, b, c = Sentence(tuple("abc")).spans()
    assert Examples([a], [c]) | Examples([a, b], [c]) == Examples([a, b], [c])


def test_random_slices_start_with_the_sentence_and_stop_anywhere_short_of_its_end():
    spans = made(*["a b c d e f"] * 50, template=distituents.cut_at_random).distituents
    assert len(spans) == 50
    assert {span[1:] for span in spans} == {(0, 2), (0, 3), (0, 4), (0, 5)}


def test_cutting_from_the_left_changes_only_the_distituents():
    seeds = made("a b c d", template=distituents.cut_from_the_left)
    assert (strings(seeds.constituents), strings(seeds.distituents)) == (["a b c d"], ["b c d"])


def test_null_elements_split_a_sentence_into_fragments():
    line = "( (IP (NP *pro*) (PP (N 酒) (P を)) (NP *を*) (VB 呑ん) (AXD だ) (PU 。)) (ID 1))"
    spans = ktb.pieces_between_nulls(*read_trees([line], "line"))
    assert spans[0].sentence.tokens == ("酒", "を", "呑ん", "だ", "。")
    assert [span[1:] for span in spans] == [(0, 2), (2, 4)]


def test_the_chinese_chapters_own_seeds_are_clauses_cut_clauses_and_random_spans():
    seeds = made("a b c, d e f g; h i", template=ctb.from_clauses)
    *cut, drawn = seeds.distituents
    assert (strings(seeds.constituents), strings(cut)) == (["a b c", "d e f g"], ["a b", "d e f"])
    assert 2 <= len(drawn.words) < len(drawn.sentence) == 9


@pytest.mark.parametrize(
    ("start", "end", "expected"),
    [(0, 2, 1), (2, 5, 0), (0, 3, 0), (3, 5, None), (5, 7, 0), (6, 8, None), (0, 8, None)],
)
def test_heuristics_force_and_forbid_spans(start, end, expected):
    sentence = as_sentence("The ferry and the first left North Haven")
    (verdict,) = verdicts([Span(sentence, start, end)], LEXICON).tolist()
    assert math.isnan(verdict) if expected is None else verdict == expected


def test_word_lists_come_from_the_training_text(ptb_sample):
    lexicon = Lexicon.count(ptb_sample.sentences("train"))
    assert (lexicon.first_word, lexicon.after_comma) == ("the", "and")
    assert (lexicon.truecase("Prices"), lexicon.truecase("Japan")) == ("prices", "Japan")


def test_each_view_shows_its_own_string():
    sentence = as_sentence("The ferry, alas, left at noon.")
    assert INSIDE.string(Span(sentence, 1, 4)) == ("ferry", "alas", "left")
    assert OUTSIDE.string(Span(sentence, 3, 5)) == (",", MASK, "noon")
    assert OUTSIDE.string(Span(sentence, 0, 2)) == (MASK, ",")
    assert OUTSIDE.string(Span(sentence, 4, 6)) == ("left", MASK)
    assert concat.inside_then_outside(Span(sentence, 3, 5)) == ("left", "at", ",", MASK, "noon")
