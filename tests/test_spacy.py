import multiprocessing
import pickle

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from coparse import CoparseError, adapt, dependency
from coparse.corpora.dependency_trees import DEPREL, UPOS
from coparse.integrations.noun_chunks import noun_chunks

TEXT = "The old ferry left the harbour.  It rained\nall day.\n"


@pytest.fixture
def nlp(tiny_model, tiny_dependency_model):
    nlp = spacy.blank("en")
    for name, model in (("dependencies", tiny_dependency_model), ("constituents", tiny_model)):
        nlp.add_pipe(f"coparse_{name}", config={"model": str(model), "precision": "fp32"})
    return nlp


def annotations(doc):
    spans = [(span.start, span.end, span.label_) for span in doc.spans["constituents"]]
    return [(t.head.i, t.dep_, t.pos_) for t in doc], spans, [c.text for c in doc.noun_chunks]


def test_the_packaged_parsers_annotate_a_blank_pipeline():
    nlp = spacy.blank("en")
    nlp.add_pipe("coparse_dependencies")
    nlp.add_pipe("coparse_constituents", config={"labels": True})
    doc = nlp(TEXT)
    assert [sentence.root.text for sentence in doc.sents] == ["left", "rained"]
    assert (doc[2].pos_, doc[2].dep_, doc[2].head.text) == ("NOUN", "nsubj", "left")
    assert "the harbour" in [s.text for s in doc.spans["constituents"] if s.label_ == "NP"]
    assert [chunk.text for chunk in doc.noun_chunks][:2] == ["The old ferry", "the harbour"]
    assert "nsubj" in spacy.displacy.render(doc)
    assert "NP" in spacy.displacy.render(doc, style="span", options={"spans_key": "constituents"})


def test_a_batch_gives_what_each_document_does_alone(nlp):
    texts = [TEXT, "", " ", "Hello", "\n\nWe don't know."]
    assert list(map(annotations, nlp.pipe(texts))) == [annotations(nlp(text)) for text in texts]


def test_a_documents_own_tokens_and_sentences_are_kept(nlp):
    words, starts = ["New York", "slept", ".", "Rain", "fell"], [True, False, False, False, True]
    doc = nlp(Doc(nlp.vocab, words, sent_starts=starts))
    assert [[token.text for token in sentence] for sentence in doc.sents] == [words[:4], words[4:]]


def test_a_saved_pipeline_loads_again(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    assert annotations(spacy.load(tmp_path)(TEXT)) == annotations(nlp(TEXT))


def test_a_token_that_starts_no_sentence_decides_only_for_itself(nlp):
    doc = nlp.make_doc("It rained. We left. They stayed.")
    doc[3].is_sent_start = False
    assert [s.text for s in nlp(doc).sents] == ["It rained. We left.", "They stayed."]


def test_a_refused_document_goes_to_the_error_handler_alone(nlp):
    texts, seen = ["It rained.", "word " * 1_501, "We left."], []
    with pytest.raises(CoparseError, match="limit"):
        list(nlp.pipe(texts))
    nlp.set_error_handler(lambda name, _, docs, error: seen.append((name, len(docs), type(error))))
    assert [doc.text for doc in nlp.pipe(texts)] == ["It rained.", "We left."]
    assert seen == [("coparse_dependencies", 1, CoparseError)]


def test_spawned_workers_give_what_one_process_does(nlp, monkeypatch):
    monkeypatch.setattr("spacy.language.mp", multiprocessing.get_context("spawn"))
    texts = [TEXT, "We saw the ferry."]
    found = nlp.pipe(texts, n_process=2, batch_size=1)
    assert list(map(annotations, found)) == [annotations(nlp(text)) for text in texts]


def test_a_saved_document_keeps_its_annotations(nlp):
    doc = nlp(TEXT)
    copies = [
        pickle.loads(pickle.dumps(doc)),
        Doc(nlp.vocab).from_bytes(doc.to_bytes()),
        *DocBin(docs=[doc]).get_docs(nlp.vocab),
    ]
    assert list(map(annotations, copies)) == [annotations(doc)] * 3


def test_adapted_parsers_bring_their_own_labels(trees, tiny_dependency_model, root, tmp_path):
    def restyled(tree):
        relations = [r if r == "root" else f"{r}:own" for r in tree.relations]
        return tree.with_column(DEPREL, relations).with_column(UPOS, [f"{t}X" for t in tree.tags])

    folders = {name: tmp_path / name for name in ("dependencies", "constituents")}
    start = {"model": tiny_dependency_model}
    arcs = dependency.adapt(map(restyled, trees[:8]), out=folders["dependencies"], **start).parser
    gold = (root / "examples/gold.mrg").read_text("utf-8").replace("(NP", "(Nom")
    (path := tmp_path / "gold.mrg").write_text(gold, "utf-8")
    brackets = adapt(path, language="en", out=folders["constituents"], **start).parser
    nlp = spacy.blank("en")
    for name, folder in folders.items():
        nlp.add_pipe(f"coparse_{name}", config={"model": str(folder)})
    words = list(trees[0].words)
    doc = pickle.loads(pickle.dumps(nlp))(Doc(nlp.vocab, words))
    assert [t.dep_.lower() for t in doc] == list(arcs.parse(words).relations)
    assert any(token.dep_.endswith(":own") for token in doc)
    nominals = [span.text for span in doc.spans["constituents"] if span.label_ == "Nom"]
    assert nominals == brackets.parse(words).phrases("Nom") != []


@pytest.fixture(scope="module")
def packaged():
    """A blank pipeline in any language, around one loaded parser."""
    parser = spacy.blank("xx").add_pipe("coparse_dependencies").parser

    def parse(language, text):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(type(parser), "from_pretrained", lambda *_, **__: parser)
            nlp = spacy.blank(language)
            nlp.add_pipe("coparse_dependencies")
        return nlp(text)

    return parse


@pytest.mark.parametrize(
    ("language", "text", "chunks"),
    [
        ("en", "She gave my brother a very old book.", "She|my brother|a very old book"),
        ("de", "Der alte Mann bringt den Hund zum Hafen.", "Der alte Mann|den Hund|Hafen"),
        ("fr", "Le chat noir mange une souris du jardin.", "Le chat noir|une souris|jardin"),
        ("ru", "Старый моряк купил новую лодку в городе.", "Старый моряк|новую лодку|городе"),
        ("hi", "राम ने एक नई किताब खरीदी।", "राम|एक नई किताब"),
        ("ar", "قرأ الطالب الكتاب الجديد في المدرسة.", "الطالب|الكتاب الجديد|المدرسة"),
        ("zh", "学生喜欢这本书。", "学生|这本书"),
    ],
)
def test_noun_chunks_in_any_language(packaged, language, text, chunks):
    assert [chunk.text for chunk in packaged(language, text).noun_chunks] == chunks.split("|")


def test_a_token_of_several_words_takes_the_main_ones_arc(packaged):
    doc = packaged("de", "Wir gehen zum Hafen.")
    assert [(t.pos_, t.dep_, t.head.text) for t in doc[2:4]] == [
        ("ADP", "case", "Hafen"),
        ("NOUN", "obl", "gehen"),
    ]


@pytest.mark.parametrize(
    ("rows", "chunks"),
    [
        (
            "Ann/PROPN/2/nmod:poss 's/PART/0/case dog/NOUN/2/ROOT and/CCONJ/4/cc cats/NOUN/2/conj",
            ["Ann 's dog", "cats"],
        ),
        (
            "un/DET/1/det homme/NOUN/1/ROOT fier/ADJ/1/amod de/ADP/5/case son/DET/5/det "
            "fils/NOUN/2/obl:arg",
            ["un homme fier", "son fils"],
        ),
        (
            "猫/NOUN/3/nmod の/ADP/0/case 古い/ADJ/3/acl 本/NOUN/3/ROOT を/ADP/3/case",
            ["猫", "古い 本"],
        ),
        (
            "novou/ADJ/2/amod koupil/VERB/1/ROOT loď/NOUN/1/obj ,/PUNCT/2/punct",
            ["loď"],
        ),
        ("the//1/det ferry//2/nsubj left//2/ROOT", ["the ferry"]),
    ],
)
def test_noun_chunks_of_given_trees(rows, chunks):
    words, tags, heads, relations = zip(*(row.split("/") for row in rows.split()), strict=True)
    doc = Doc(spacy.Vocab(), words, pos=tags, heads=list(map(int, heads)), deps=relations)
    assert [doc[start:end].text for start, end, _ in noun_chunks(doc)] == chunks
