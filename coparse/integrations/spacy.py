"""spaCy components. spaCy imports this whenever it starts, so the parsers are imported late."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span, Token
from spacy.util import minibatch

from coparse.text.documents import split_sentences

SPANS_KEY = "constituents"
_LOADING = {"model": None, "device": "cpu", "precision": "auto"}


@dataclass(frozen=True)
class Component:
    language: str
    parse: Callable[[list[list[str]]], Sequence[Any]]
    annotate: Callable[[Doc, list[Span], list[Any]], None]

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 128) -> Iterator[Doc]:
        """All the sentences of a batch of documents are parsed together."""
        for batch in minibatch(docs, batch_size):
            sentences = [_sentences(doc, self.language) for doc in batch]
            # A token that another component has merged may hold spaces.
            words = [["_".join(t.text.split()) for t in _words(s)] for d in sentences for s in d]
            parsed = iter(self.parse(words))
            for doc, own in zip(batch, sentences, strict=True):
                self.annotate(doc, own, list(islice(parsed, len(own))))
                yield doc


@Language.factory(
    "coparse_dependencies",
    default_config=_LOADING,
    assigns=["token.head", "token.dep", "token.pos", "doc.sents"],
)
def dependencies(
    nlp: Language, name: str, model: str | None, device: str, precision: Any
) -> Component:
    from coparse.dependency import DependencyParser

    parser = DependencyParser.from_pretrained(model, device=device, precision=precision)
    return Component(_language(nlp), parser.parse_sents, _set_arcs)


@Language.factory(
    "coparse_constituents",
    default_config=_LOADING | {"labels": False, "fast": False},
    assigns=["doc.spans"],
)
def constituents(
    nlp: Language,
    name: str,
    model: str | None,
    device: str,
    precision: Any,
    labels: bool,
    fast: bool,
) -> Component:
    from coparse.constituency.parser import Parser, analyse_tokens

    language = _language(nlp)
    parser = Parser.from_pretrained(
        model, language=language, labels=labels, fast=fast, device=device, precision=precision
    )
    return Component(language, lambda words: analyse_tokens(parser, words), _set_spans)


def _language(nlp: Language) -> str:
    return "und" if nlp.lang in ("xx", "mul") else str(nlp.lang)


def _sentences(doc: Doc, language: str) -> list[Span]:
    """The document's own, if it has any."""
    if not doc.has_annotation("SENT_START") or len(doc) < 2:
        places = [token.idx for token in doc]
        firsts = np.searchsorted(places, [p.start for p in split_sentences(doc.text, language)[1:]])
        return [doc[i:j] for i, j in pairwise([0, *firsts.tolist(), len(doc)]) if i < j]
    return list(doc.sents)


def _words(sentence: Span) -> list[Token]:
    return [token for token in sentence if not token.is_space]


def _set_arcs(doc: Doc, sentences: list[Span], trees: list[Any]) -> None:
    """White space hangs from the word before it, as spaCy's own parser leaves it."""
    arcs = np.zeros((len(doc), 2), np.int64)
    relations = ["dep"] * len(doc)
    for sentence, tree in zip(sentences, trees, strict=True):
        words = _words(sentence)
        last = (words or sentence)[0].i
        for token in sentence:
            last = last if token.is_space else token.i
            arcs[token.i, 0] = last - token.i
            token.pos_ = "SPACE" if token.is_space else token.pos_
        relations[sentence.start] = "dep" if words else "ROOT"
        for word, head, relation, tag in zip(
            words, tree.heads, tree.relations, tree.tags, strict=True
        ):
            arcs[word.i, 0] = words[head - 1].i - word.i if head else 0
            relations[word.i] = relation if head else "ROOT"
            word.pos_ = word.pos_ if tag == "_" else tag
    columns: Any = arcs.view(np.uint64)
    columns[:, 1] = [doc.vocab.strings.add(relation) for relation in relations]
    if len(doc):
        doc.from_array(["HEAD", "DEP"], columns)


def _set_spans(doc: Doc, sentences: list[Span], analyses: list[Any]) -> None:
    doc.spans[SPANS_KEY] = [
        Span(doc, words[start].i, words[end - 1].i + 1, analysis.label(index))
        for words, analysis in zip(map(_words, sentences), analyses, strict=True)
        for index, (start, end) in enumerate(analysis.spans)
    ]
