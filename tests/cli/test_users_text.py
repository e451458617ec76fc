import json
import time
from threading import Event

import pytest
from nltk import Tree
from refusals import assert_refused

from coparse.cli.streams import batches


@pytest.fixture(params=["parse", "dep parse"])
def either(request, coparse, tiny_model, tiny_dependency_model):
    """Each parser's JSON for a file, and its warnings."""
    model = tiny_model if request.param == "parse" else tiny_dependency_model

    def run(path, *options, language="en"):
        words = [*request.param.split(), path, "--model", model, "--format", "json"]
        result = coparse(*words, "--language", language, *options)
        result.lines = [json.loads(line) for line in result.stdout.splitlines()]
        return result

    return run


def test_a_document_gives_its_sentences_with_their_offsets(either, faults):
    text = (faults / "document.txt").read_text("utf-8")
    result = either(faults / "document.txt", "--split-sentences")
    found = [text[line["start"] : line["end"]] for line in result.lines]
    assert [sentence.split()[-1] for sentence in found] == [
        *("Monday.", "3.5%.", "reporters.", "agree?", "pier.", "boats.")
    ]
    assert ["".join(line["tokens"]) for line in result.lines] == ["".join(s.split()) for s in found]
    assert result.stderr == ""


def test_offsets_count_a_windows_files_line_endings(either, tmp_path):
    text = "It rained\r\nall day. We left.\r\n\r\nThe end\r\n"
    (tmp_path / "in.txt").write_bytes(text.encode())
    lines = either(tmp_path / "in.txt", "--split-sentences").lines
    found = [text[line["start"] : line["end"]] for line in lines]
    assert found == ["It rained\r\nall day.", "We left.", "The end"]


def test_a_paragraph_on_a_line_gets_one_warning(either, faults):
    assert either(faults / "document.txt").stderr.count("--split-sentences") == 1


def test_german_abbreviations_and_ordinals_end_no_sentence(either, faults):
    lines = either(faults / "german.txt", "--split-sentences", language="de").lines
    assert [line["tokens"][-2] for line in lines] == ["nicht", "Brücke"]


def test_german_given_to_the_english_parser_gets_a_warning(coparse, faults):
    assert coparse("parse", "--fast", faults / "german.txt").stderr.count("--language") == 1
    assert "--language" not in coparse("parse", "--fast", faults / "document.txt").stderr


def test_glued_marks_are_parted_from_words(either, faults):
    assert [" ".join(line["tokens"]) for line in either(faults / "glued.txt").lines] == [
        'It was a protest . " [ note 4 ] Others disagree . [ 5 ]',
        "A ferry ( the old one ) left .",
        "Well ... maybe ? Yes . No !",
        "We want / need help .",
        "Can you swim ? # old 🍕 LOL",
        "It fell -3.5 % .",
    ]


def test_an_address_is_one_token(either, faults):
    assert either(faults / "address.txt").lines[1]["tokens"].count("ann@example.com") == 2


@pytest.mark.parametrize(
    ("language", "line"),
    [("th", "ฉันชอบหนังสือเล่มนี้มาก"), ("zh", "我喜欢这本书。"), ("ja", "私はこの本が好きです。")],
)
def test_unspaced_text_is_segmented_or_refused(either, parse, tmp_path, language, line):
    assert_refused(parse(line), "line 1", "--language")
    tokens = either(tmp_path / "in.txt", language=language).lines[0]["tokens"]
    assert ("".join(tokens), len(tokens) > 3) == (line, True)


def test_given_tokens_may_have_one_long_word(parse):
    tokens = ["福島県飯舘村飯樋小教頭", "の", "話", "。"]
    assert Tree.fromstring(parse(" ".join(tokens), "--tokenized").stdout).leaves() == tokens


def test_conllu_is_sent_to_the_other_command(parse, faults):
    assert_refused(parse((faults / "conllu-to-parse.conllu").read_bytes()), "dep parse")


def test_a_bad_line_is_refused_or_passed_over(parse, faults):
    content = (faults / "bad-middle-line.txt").read_bytes()
    assert_refused(parse(content), "line 2")
    result = parse(content, "--skip-bad-lines")
    assert [bool(line) for line in result.stdout.splitlines()] == [True, False, True]
    assert (result.returncode, result.stderr.count("line 2")) == (0, 1)


def test_one_overlong_line_among_thousands_is_found_before_any_work(either, tmp_path):
    (path := tmp_path / "in.txt").write_text("It rained.\n" * 9_999 + "word " * 1_501)
    assert_refused(either(path), "line 10000")
    path.write_text("It rained.\n" + "word " * 1_501 + "\nWe left.\n")
    assert [len(line["tokens"]) for line in either(path, "--skip-bad-lines").lines] == [3, 0, 3]


def test_a_huge_token_is_read_as_a_few_pieces(english):
    from coparse.constituency.parser import encoder_of

    token = "x1y" * 4_400
    assert len(encoder_of(english).pieces(token)) <= 64
    assert english.parse(["See", token]).leaves() == ["See", token]


def test_long_lines_are_answered_a_few_at_a_time():
    assert max(map(len, batches(range(30), lambda _: 1_500))) <= 4


def test_a_steady_trickle_is_answered_before_it_ends():
    answered = Event()

    def trickle():
        for number in range(200):
            if not answered.is_set():
                yield number
                time.sleep(0.1)

    assert len(next(batches(trickle()))) < 200
    answered.set()


def test_confidence_is_a_probability_for_each_bracket_or_arc(either, faults):
    for line in either(faults / "glued.txt", "--confidence").lines:
        assert len(line["confidence"]) == len(line.get("spans") or line["heads"])
        assert all(0 <= value <= 1 for value in line["confidence"])


def test_a_model_given_twice_is_refused(either, faults, tiny_model):
    assert_refused(either(faults / "glued.txt", "--model", tiny_model), "--model")
