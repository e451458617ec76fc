"""How the paper scores each of its three languages."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Benchmark:
    language: str
    table: int
    figure: int
    """The figure that draws an example."""
    corpus: str
    """The corpus of the published figures."""
    heading: str
    open_corpus: str
    baseline: str = "right-branching"
    metric: str = "sentence_f1"
    measure: str = "sentence F1"

    @property
    def source(self) -> str:
        return f"Table {self.table}"


PTB = Benchmark("English", 1, 8, "ptb", "Published, full PTB", "ptb-sample")
CTB = Benchmark("Chinese", 2, 9, "ctb", "Published, CTB", "mctb-zh")
KTB = Benchmark(
    "Japanese",
    3,
    10,
    "keyaki",
    "Published, Keyaki",
    "keyaki",
    "left-branching",
    "evalb_f1",
    "EVALB F1",
)
