"""How the paper scores each of its three languages."""

from dataclasses import dataclass

from coparse.corpora.catalogue import Corpus

# The usual numbers of training and test trees in the licensed treebanks.
_SIZES = {"ptb": (39_832, 2_416), "ctb": (16_091, 1_910)}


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
    seeds: tuple[int, ...] = (0,)
    """The random seeds that the book has records of."""

    @property
    def source(self) -> str:
        return f"Table {self.table}"


PTB = Benchmark("English", 1, 8, "ptb", "Published, full PTB", "ptb-sample", seeds=(0, 1, 2))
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


def is_partial(corpus: Corpus) -> bool:
    """A licence holder's folder may have only some files. A few bad trees may be left out."""
    sizes = zip(("train", "test"), _SIZES.get(corpus.name, ()), strict=False)
    return any(len(corpus.splits[split]) < 0.98 * whole for split, whole in sizes)
