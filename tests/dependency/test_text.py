import unicodedata

import conllu
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coparse.corpora.dependency_trees import parse_conllu
from coparse.dependency.text import from_raw


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("en", "Dr. Li won't see the U.S. team...", "Dr. Li wo n't see the U.S. team ..."),
        ("en-GB", "See https://a.org/b?c=1, or a@b.org.", "See https://a.org/b?c=1 , or a@b.org ."),
        ("fr", "L'eau d'aujourd'hui.", "L' eau d' aujourd'hui ."),
        ("br", "C'hoari a ra.", "C'hoari a ra ."),
        ("no", "Ein e-post - til 3,5 kr.", "Ein e-post - til 3,5 kr ."),
        ("zh", "我喜欢北京。", "我 喜欢 北京 。"),
        ("und", "😀 a\u00a0\tb", "😀 a b"),
    ],
)
def test_raw_text_is_split_as_its_language_is(language, text, words):
    assert from_raw(text, language).words == tuple(words.split())


@given(
    st.text(st.characters(codec="utf-8") | st.sampled_from(" #'-.\u0301")),
    st.sampled_from(["en", "fr", "ja"]),
)
def test_any_text_survives_a_round_trip_through_conllu(text, language):
    tree = from_raw(text, language)
    assert "".join(tree.words) == "".join(
        unicodedata.normalize("NFC", text).removeprefix("\ufeff").split()
    )
    assert list(parse_conllu(tree.to_conllu().split("\n"), "text")) == [tree] * bool(tree.words)


def test_the_text_comment_follows_from_the_words():
    (sentence,) = conllu.parse(from_raw("Call (555)  010, now!", "en").to_conllu())
    rebuilt = "".join(word["form"] + ("" if word["misc"] else " ") for word in sentence)
    assert rebuilt.strip() == sentence.metadata["text"] == "Call (555) 010, now!"
