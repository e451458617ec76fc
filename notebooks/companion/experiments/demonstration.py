"""Parsing a reader's own sentence in a notebook."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from companion.plan import Plan, check_names
from coparse.constituency.parser import Parser, parse_spans
from coparse.constituency.student.settings import STUDENT_PROFILES
from coparse.constituency.training import train_parser
from coparse.corpora.catalogue import load_corpus
from coparse.corpora.ud_embedded import EmbeddedTreebanks
from coparse.dependency.api import train
from coparse.dependency.parser import DependencyParser
from coparse.display.drawings import draw_arcs, draw_tree
from coparse.display.html import Html, note
from coparse.display.playground import tree_and_scores
from coparse.errors import CoparseError
from coparse.settings import check
from coparse.text.languages import language_code
from coparse.text.tokenizer import as_sentence

_CODES = ("en", "ar", "de", "es", "fr", "hi", "id", "is", "ja", "ko", "pt", "ru", "th", "tr", "zh")


def read_parser(namespace: Mapping[str, Any]) -> Parser:
    """The parser that the playground's parameters ask for."""
    check_names(namespace, ["sentence", "language", "model", "profile"])
    language = "" if namespace.get("language") is None else namespace["language"]
    plan = check(Plan, {"profile": namespace["profile"], "language": language})
    return load_parser(plan.profile, namespace["model"], plan.language or None)


def load_parser(profile: str, model: str | None = None, language: str | None = None) -> Parser:
    """`smoke` downloads nothing, so it trains a tiny parser in place of the packaged one."""
    if model or profile != "smoke":
        return Parser.from_pretrained(str(model) if model else None, language=language)
    with TemporaryDirectory() as folder:
        text = load_corpus("embedded").sentences("train")
        train_parser(text, "en", STUDENT_PROFILES["smoke"], 0, Path(folder))
        return Parser.from_pretrained(folder, language=language)


def show(parser: Parser, text: object, with_scores: bool = True) -> Html:
    """`text` may be any object, because papermill turns "42" into a number."""
    sentence = as_sentence(str(text), language_code(parser.language))
    (spans,) = parse_spans(parser, [sentence])
    if not with_scores:
        return draw_tree(sentence.tokens, spans)
    return tree_and_scores(sentence, spans, parser.span_scores(sentence.tokens).scores)


def input_box(parser: Parser, profile: str, model: str | None) -> Any:
    """A box to type a sentence in, and one for its language. It needs a running kernel."""
    import ipywidgets

    @cache
    def parser_for(language: str) -> Parser:
        return parser if language == parser.language else load_parser(profile, model, language)

    text = ipywidgets.Text(
        placeholder="Type a sentence, and press Enter",
        description="Sentence",
        continuous_update=False,
        layout={"width": "95%"},
    )
    language = ipywidgets.Combobox(
        value=parser.language, options=_CODES, description="Language", continuous_update=False
    )
    result = ipywidgets.HTML()

    def redraw(_: object) -> None:
        try:
            shown = show(parser_for(language.value), text.value) if text.value.strip() else Html("")
        except CoparseError as error:
            shown = note(str(error), kind="warning")
        result.value = shown._repr_html_()

    for box in (text, language):
        box.observe(redraw, "value")
    return ipywidgets.VBox([text, language, result])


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
