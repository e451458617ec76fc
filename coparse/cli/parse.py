"""`coparse parse`."""

import json
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from coparse.cli import options
from coparse.cli.reading import Reader
from coparse.constituency.packaged import Header, check_length, choose
from coparse.constituency.trees import Analysis
from coparse.errors import CoparseError
from coparse.runtime.progress import warn
from coparse.text.languages import is_plainly_not_english, language_code
from coparse.text.lines import name_of
from coparse.text.sentence import Sentence
from coparse.text.tokenizer import as_sentence

Format = Literal["brackets", "json", "forest", "svg"]
_MOST_WORDS_JUDGED = 500


def parse(
    file: Annotated[Path, Argument(help="One sentence a line; - is standard input.")] = Path("-"),
    model: Annotated[list[Path] | None, Option(help="A saved parser. [default: packaged]")] = None,
    language: Annotated[
        str | None,
        Option(
            help="An ISO 639 code. Any but en takes the multilingual parser, taught with rules."
        ),
    ] = None,
    labels: Annotated[
        bool, Option("--labels", help="Labelled phrases, from other languages' dependency trees.")
    ] = False,
    fast: Annotated[bool, Option("--fast", help="English, from a much smaller encoder.")] = False,
    tokenized: options.Tokenized = False,
    split_sentences: options.SplitSentences = False,
    skip_bad_lines: options.SkipBadLines = False,
    confidence: options.Confidence = False,
    output_format: Annotated[Format, Option("--format")] = "brackets",
    encoding: options.Encoding = "utf-8",
    device: options.Device = "cpu",
    precision: options.Arithmetic = "auto",
) -> None:
    """Write one tree for each sentence. The English parser learnt from raw text, with rules."""
    if confidence and output_format != "json":
        raise CoparseError("--confidence is written in JSON; add --format json")
    folder = options.one_model(model)
    saved = choose(folder, language, fast, labels)
    header = saved.describe(Header) if saved else None
    code = language_code(language or (header.language if header else "en"))

    def make(text: str, _: int) -> Sentence:
        sentence = as_sentence(text.split() if tokenized else text, code)
        return check_length(sentence) if header and header.system == "co-trained" else sentence

    options.limit_kernel_caches()
    advice = "give it to coparse dep parse"
    reader = Reader(file, encoding, code, tokenized, split_sentences, skip_bad_lines, advice)
    parser, may_warn = None, language is None and folder is None
    for batch in reader.in_batches(make, lambda sentence: len(sentence.tokens)):
        from coparse.constituency.parser import Parser, analyse

        sentences = [read.item for read in batch]
        words = [token for sentence in sentences for token in sentence.tokens]
        if may_warn and is_plainly_not_english(words[:_MOST_WORDS_JUDGED]):
            warn(f"{name_of(file)} does not look like English; name its language with --language")
            may_warn = False
        parser = parser or Parser.from_pretrained(
            folder, language=language, labels=labels, fast=fast, device=device, precision=precision
        )
        for read, analysis in zip(batch, analyse(parser, sentences, confidence), strict=True):
            print(_written(analysis, read.offsets, output_format))


def _written(analysis: Analysis, offsets: dict[str, int], output_format: Format) -> str:
    if output_format == "json":
        return json.dumps(analysis.fields() | offsets, ensure_ascii=False)
    if output_format == "brackets" or not analysis.sentence.tokens:
        return analysis.bracketed()
    from coparse.constituency.pictures import draw, forest
    from coparse.display.drawings import standalone

    return forest(analysis) if output_format == "forest" else standalone(draw(analysis))
