"""The three languages' benchmarks, under the name that notebooks import."""

from coparse.corpora.benchmarks import CTB, KTB, PTB

__all__ = ["CTB", "KTB", "PTB"]
