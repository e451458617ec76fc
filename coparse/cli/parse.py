"""`coparse parse`."""

import json
import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from coparse.cli import options
from coparse.text.tokenizer import read_sentences


def parse(
    file: Annotated[Path, Argument(help="One sentence a line; - is standard input.")] = Path("-"),
    model: Annotated[Path | None, Option(help="A saved parser. [default: English]")] = None,
    tokenized: options.Tokenized = False,
    output_format: Annotated[Literal["brackets", "json"], Option("--format")] = "brackets",
    encoding: options.Encoding = "utf-8",
    device: options.Device = "cpu",
    precision: options.Arithmetic = "auto",
) -> None:
    """Write one tree for each line of text."""
    options.limit_kernel_caches()
    parser = None
    for batch in options.checked_batches(file, lambda: read_sentences(file, encoding, tokenized)):
        from coparse.constituency.parser import Parser, parse_spans
        from coparse.constituency.trees import bracketed

        parser = parser or Parser.from_pretrained(model, device=device, precision=precision)
        for sentence, spans in zip(batch, parse_spans(parser, batch), strict=True):
            if output_format == "json":
                print(json.dumps({"tokens": sentence.tokens, "spans": spans}, ensure_ascii=False))
            else:
                print(bracketed(sentence, spans))
        sys.stdout.flush()
