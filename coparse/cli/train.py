"""`coparse train`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from coparse.cli import options
from coparse.errors import CoparseError
from coparse.runtime.progress import announce
from coparse.settings import Branching
from coparse.storage.saved import Saved
from coparse.text.lines import name_of
from coparse.text.tokenizer import read_sentences


def train(
    text: Annotated[Path, Argument(help="Raw text, one sentence a line; - is standard input.")],
    out: options.Out,
    language: Annotated[str, Option(help="An ISO 639 code, such as en, de or ja.")] = "en",
    profile: options.Effort = "laptop",
    branching: Annotated[Branching | None, Option(help="[default: by language]")] = None,
    encoder: Annotated[
        str | None, Option(help="A Hugging Face name or folder. [default: by language]")
    ] = None,
    seed: options.Seed = 0,
    overwrite: options.Overwrite = False,
    tokenized: options.Tokenized = False,
    encoding: options.Encoding = "utf-8",
    device: options.Device = "cpu",
) -> None:
    """Train a parser on raw text."""
    from coparse.constituency.languages import settings_for
    from coparse.constituency.selection import draw_pool

    settings = settings_for(language, profile, encoder, branching, device)
    sentences = list(read_sentences(text, encoding, tokenized))
    try:
        draw_pool(sentences, settings)
    except CoparseError as error:
        raise CoparseError(f"{name_of(text)}: {error}") from None

    from coparse.constituency.parser import STEM
    from coparse.constituency.training import train_parser

    Saved(out, STEM).make_room(overwrite)
    train_parser(sentences, language, settings, seed, out)
    announce(f"saved the parser in {out}")
