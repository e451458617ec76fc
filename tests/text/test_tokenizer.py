import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coparse import CoparseError, split_sentences
from coparse.text.cleaning import clean
from coparse.text.tokenizer import as_sentence, tokenize


@pytest.mark.parametrize(
    ("line", "tokens"),
    [
        ("Dr. Ames didn't pay $5.50, or 3%.", "Dr. Ames did n't pay $ 5.50 , or 3 % ."),
        ("“It’s late”—(too late)...", "“ It ’s late ” — ( too late ) ..."),
        ("See https://example.org/a,b?c=1.", "See https://example.org/a,b?c=1 ."),
        ("The dogs' well-known 1,000 U.S. tricks", "The dogs ' well-known 1,000 U.S. tricks"),
    ],
)
def test_tokens_follow_the_penn_treebank(line, tokens):
    assert tokenize(line) == tokens.split()


@given(st.text())
def test_no_character_is_lost_or_changed(line):
    assert "".join(tokenize(line)) == "".join(clean(line).split())


@pytest.mark.parametrize("line", ["我们今天去公园散步。", "私は猫が好きです。", "我喜欢猫"])
def test_unsegmented_text_is_refused(line):
    with pytest.raises(CoparseError, match="segmenter"):
        as_sentence(line)


@pytest.mark.parametrize("line", ["我们 今天 去 公园 。", "She wrote 中华人民共和国 twice", "谢谢"])
def test_segmented_and_mixed_text_is_accepted(line):
    assert list(as_sentence(line).tokens) == line.split()


def test_accents_in_either_form_part_words_and_sentences_alike():
    text = "É. Zola fand das Café-Haus schön. Er blieb. 한국어 ガス."

    def parts(form):
        found = split_sentences(unicodedata.normalize(form, text), "de")
        return [[unicodedata.normalize("NFC", t) for t in tokenize(s.text, "de")] for s in found]

    assert parts("NFD") == parts("NFC")
    assert parts("NFD")[0] == ["É.", "Zola", "fand", "das", "Café", "-", "Haus", "schön", "."]
