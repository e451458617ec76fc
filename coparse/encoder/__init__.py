"""A pretrained encoder: loading it, running its layers, and caching what it computes."""

from coparse.encoder.wrapper import MASK, Encoder, String, fastest_precision, parsing_precision

__all__ = ["MASK", "Encoder", "String", "fastest_precision", "parsing_precision"]
