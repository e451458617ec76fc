"""Parsing a reader's own sentence in a notebook."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from coparse.constituency.parser import Parser, parse_spans
from coparse.constituency.training import train_parser
from coparse.corpora.catalogue import load_corpus
from coparse.corpora.ud_embedded import EmbeddedTreebanks
from coparse.dependency.api import train
from coparse.dependency.parser import DependencyParser
from coparse.display.drawings import draw_arcs, draw_tree
from coparse.display.html import Html
from coparse.display.playground import tree_and_scores
from coparse.experiments.plan import Plan, check, check_names
from coparse.settings import STUDENT_PROFILES
from coparse.text.tokenizer import as_sentence


def read_parser(namespace: Mapping[str, Any]) -> Parser:
    """The parser that the playground's parameters ask for."""
    check_names(namespace, ["sentence", "model", "profile"])
    profile = check(Plan, {"profile": namespace["profile"]}).profile
    return load_parser(profile, namespace["model"])


def load_parser(profile: str, model: str | None = None) -> Parser:
    """`smoke` downloads nothing, so it trains a tiny parser in place of the packaged one."""
    if model or profile != "smoke":
        return Parser.from_pretrained(str(model) if model else None)
    with TemporaryDirectory() as folder:
        text = load_corpus("embedded").sentences("train")
        train_parser(text, "en", STUDENT_PROFILES["smoke"], 0, Path(folder))
        return Parser.from_pretrained(folder)


def show(parser: Parser, text: object, with_scores: bool = True) -> Html:
    """`text` may be any object, because papermill turns "42" into a number."""
    sentence = as_sentence(str(text))
    (spans,) = parse_spans(parser, [sentence])
    if not with_scores:
        return draw_tree(sentence.tokens, spans)
    return tree_and_scores(sentence, spans, parser.span_scores(sentence.tokens).scores)


def read_dependency_parser(namespace: Mapping[str, Any]) -> DependencyParser:
    check_names(namespace, ["sentence", "language", "model", "profile"])
    profile = check(Plan, {"profile": namespace["profile"]}).profile
    return load_dependency_parser(profile, namespace["model"])


def load_dependency_parser(profile: str, model: str | None = None) -> DependencyParser:
    if model or profile != "smoke":
        return DependencyParser.from_pretrained(str(model) if model else None)
    with TemporaryDirectory() as folder:
        return train(EmbeddedTreebanks().read("en_ewt", "train"), out=folder, profile="smoke")


def show_arcs(parser: DependencyParser, text: object, language: object) -> Html:
    """Papermill turns "42" into a number, and YAML turns Norwegian's code into False."""
    tree = parser.parse(str(text), "no" if language is False else str(language))
    return draw_arcs(tree.words, tree.heads, tree.relations)
