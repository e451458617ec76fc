import pytest
import spacy

TEXT = "The old ferry left the harbour.  It rained\nall day.\n"


@pytest.fixture
def nlp(tiny_model, tiny_dependency_model):
    nlp = spacy.blank("en")
    for name, model in (("dependencies", tiny_dependency_model), ("constituents", tiny_model)):
        nlp.add_pipe(f"coparse_{name}", config={"model": str(model), "precision": "fp32"})
    return nlp


def annotations(doc):
    spans = [(span.start, span.end, span.label_) for span in doc.spans["constituents"]]
    return [(token.head.i, token.dep_, token.pos_) for token in doc], spans


def test_the_packaged_parsers_annotate_a_blank_pipeline():
    nlp = spacy.blank("en")
    nlp.add_pipe("coparse_dependencies")
    nlp.add_pipe("coparse_constituents", config={"labels": True})
    doc = nlp(TEXT)
    assert [sentence.root.text for sentence in doc.sents] == ["left", "rained"]
    assert (doc[2].pos_, doc[2].dep_, doc[2].head.text) == ("NOUN", "nsubj", "left")
    assert "the harbour" in [s.text for s in doc.spans["constituents"] if s.label_ == "NP"]
    assert "nsubj" in spacy.displacy.render(doc)
    assert "NP" in spacy.displacy.render(doc, style="span", options={"spans_key": "constituents"})


def test_a_batch_gives_what_each_document_does_alone(nlp):
    texts = [TEXT, "", " ", "Hello", "\n\nWe don't know."]
    assert list(map(annotations, nlp.pipe(texts))) == [annotations(nlp(text)) for text in texts]


def test_a_documents_own_tokens_and_sentences_are_kept(nlp):
    words, starts = ["New York", "slept", ".", "Rain", "fell"], [True, False, False, False, True]
    doc = nlp(spacy.tokens.Doc(nlp.vocab, words, sent_starts=starts))
    assert [[token.text for token in sentence] for sentence in doc.sents] == [words[:4], words[4:]]


def test_a_saved_pipeline_loads_again(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    assert annotations(spacy.load(tmp_path)(TEXT)) == annotations(nlp(TEXT))
