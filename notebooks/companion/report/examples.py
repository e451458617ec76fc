"""Figures 8 to 10: one sentence, as the method's stages parse it."""

from collections.abc import Mapping, Sequence

from companion.analysis.crossing import crosses
from companion.benchmarks import Benchmark
from companion.records import Record
from companion.report.layout import figure, note, panels
from companion.report.method import STAGES, system_of
from companion.report.scores import NAMES
from coparse.corpora.treebank import BracketedTree
from coparse.display.drawings import draw_tree
from coparse.display.html import Html
from coparse.evaluation.brackets import gold_spans
from coparse.text.sentence import Offsets, over_words


def example_figure(
    benchmark: Benchmark,
    records: Sequence[Record],
    train: Sequence[BracketedTree],
    others: Sequence[Record],
    open_trees: Sequence[BracketedTree],
    glosses: Mapping[str, str] | None = None,
) -> Html:
    """Records hold no text. So without the corpus's `train` trees, it is one of `open_trees`.

    `others` have parsed those. `glosses` are found by a part of their sentence.
    """
    if train:
        record, what = records[0], "A training sentence"
        gold, trees = train[record.details["example"]], record.details["example_trees"]
    elif others:
        record, what = others[0], "An open example sentence, whose gold tree is model-labelled,"
        found = {stage: record.result(f"example-{stage}", "open").predictions for stage in STAGES}
        i = min(range(len(open_trees)), key=lambda i: found["inside"][i] == found["co-trained"][i])
        gold, trees = open_trees[i], {stage: found[stage][i] for stage in STAGES}
    else:
        return note(f"This figure needs the corpus. Run: coparse data {records[0].corpus}")
    caption = (
        f"Figure {benchmark.figure}. {what} as seed {record.seed} parses it. Dashed "
        "brackets with a cross overlap a gold bracket without containing it or lying inside it."
    )
    text = "".join(gold.tokens)
    if gloss := next((english for part, english in (glosses or {}).items() if part in text), None):
        caption += f" In a model-written gloss: “{gloss}”"
    if not train:
        caption += (
            f" After coparse data {record.corpus}, this shows a sentence of the corpus, parsed by "
            f"the system of {benchmark.source}."
        )
    label = f"maveli-figure-{benchmark.figure}"
    return figure(_drawings(gold, trees), caption, label, system=system_of([record]))


def _drawings(gold: BracketedTree, trees: Mapping[str, Sequence[Offsets]]) -> Html:
    def is_crossing(span: Offsets) -> bool:
        return any(crosses(words, gold_spans(gold)) for words in over_words([span], gold.scored))

    drawings, is_same = {}, trees["inside"] == trees["co-trained"]
    for system in ("inside",) if is_same else ("inside", "co-trained"):
        spans = [(start, end) for start, end in trees[system]]
        crossing = list(filter(is_crossing, spans))
        name = "Inside and co-trained alike" if is_same else NAMES[system]
        drawings[f"{name}: {len(crossing)} crossing"] = draw_tree(gold.tokens, spans, crossing)
    drawings["Gold"] = draw_tree(gold.tokens, [(start, end) for _, start, end in gold.brackets])
    return panels(drawings, stacked=True)
