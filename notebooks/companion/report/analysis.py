"""The error analysis: stored predictions set against the gold trees."""

from collections.abc import Sequence
from statistics import fmean

import pandas as pd

from companion.benchmarks import PTB
from companion.records import Record
from companion.report import scores
from companion.report.gold import scored_trees
from companion.report.lengths import by_length
from companion.report.scores import NAMES
from companion.report.tables import missing_corpus, table
from coparse.corpora.treebank import BracketedTree
from coparse.display.html import Html, note
from coparse.evaluation import mistakes
from coparse.evaluation.baselines import baseline_trees
from coparse.text.sentence import Offsets, over_words

Parses = dict[str, list[tuple[BracketedTree, set[Offsets]]]]
"""For each system: gold trees with predicted word offsets, one seed after another."""

_LABELS = ("SBAR", "NP", "VP", "PP", "ADJP", "ADVP")
_TITLES = {
    "right-branching": "Right-branching",
    "inside": "Inside",
    "co-trained": "Co-trained",
    "student": "Student",
}
_KINDS: dict[str, mistakes.Rule] = {
    "Inner noun phrase": mistakes.inner_noun_phrase,
    "Name grouped early": mistakes.early_name,
    "Broken coordination": mistakes.broken_coordination,
    "Split possessive": mistakes.split_possessive,
}
_EXAMPLES = 3


def read_parses(records: Sequence[Record], folder: str, encoding: str = "") -> Parses:
    """Empty if the corpus is not at hand. `records` start with the method's, as everywhere here."""
    if not (gold := scored_trees(records[0], folder, encoding)):
        return {}
    most = max(len(tree.scored) for tree in gold)
    runs = {"right-branching": [baseline_trees("right-branching", gold, 0)]}
    for result in (result for record in records for result in record.results):
        if result.system in _TITLES and result.predictions and result.split.startswith("test"):
            stored = zip(result.predictions, result.counts, strict=True)
            runs.setdefault(result.system, []).append([p for p, c in stored if c.words <= most])
    return {
        system: [
            (tree, set(over_words(spans, tree.scored)))
            for trees in seeds
            for tree, spans in zip(gold, trees, strict=True)
        ]
        for system, seeds in runs.items()
    }


def findings(records: Sequence[Record], parses: Parses) -> Html:
    if not parses:
        return missing_corpus(records[0].corpus)
    sentences = []
    for system in ("co-trained", "student"):
        found = {label: r for label, r in recalls(parses, system).items() if r is not None}
        best, worst = (pick(found, key=found.__getitem__) for pick in (max, min))
        sentences.append(
            f"{NAMES[system]}: recall is highest for {best} ({found[best]:.1f}%) and lowest for "
            f"{worst} ({found[worst]:.1f}%)."
        )
    return note(*sentences)


def recall_table(records: Sequence[Record], parses: Parses) -> Html:
    label = "maveli-table-4"
    if not parses:
        return missing_corpus(records[0].corpus, label)
    ours = f"Ours, {scores.corpus_name(records)}"
    rows = {(ours, _TITLES[system]): recalls(parses, system) for system in parses}
    if scores.is_comparable(records):
        for system in scores.published("Table 4").system.unique():
            rows[PTB.heading, _TITLES.get(system, system)] = {
                name: scores.published_value("Table 4", system, f"recall_{name}")
                for name in _LABELS
            }
    sizes = (f"{name} {len(_recalled(parses, 'right-branching', name)):,}" for name in _LABELS)
    caption = (
        "Table 4. The percentage of gold phrases of each label that are predicted, in "
        f"{scores.describe_split(records, scores.main_split(records))}, averaged over seeds. "
        f"Gold phrases: {', '.join(sizes)}.{scores.caveat(records)}"
    )
    return table(pd.DataFrame.from_dict(rows, orient="index", dtype=float), caption, label)


def length_figure(records: Sequence[Record]) -> Html:
    caption = "Figure 6. Sentence F1 by sentence length for our parsers and the baselines."
    systems = ("student", "co-trained", "balanced", "right-branching", "left-branching")
    return by_length(records, systems, caption, "maveli-figure-6")


def mistakes_table(records: Sequence[Record], parses: Parses) -> Html:
    if not parses:
        return missing_corpus(records[0].corpus)
    rows = {}
    for kind, rule in _KINDS.items():
        made = {
            _TITLES[system]: [wrong is not None for pair in pairs for _, wrong in rule(*pair)]
            for system, pairs in parses.items()
        }
        rows[kind] = {"Chances": len(made["Right-branching"])} | {
            title: _percentage(errors) for title, errors in made.items()
        }
    caption = "The percentage of chances at which each error is made, averaged over seeds."
    return table(pd.DataFrame.from_dict(rows, orient="index").fillna(float("nan")), caption)


def examples_table(records: Sequence[Record], parses: Parses) -> Html:
    if not parses:
        return missing_corpus(records[0].corpus)
    rows = []
    for kind, rule in _KINDS.items():
        quotes = dict.fromkeys(
            _quote(gold, place, wrong)
            for gold, predicted in parses["co-trained"]
            for place, wrong in rule(gold, predicted)
            if wrong
        )
        rows += [(kind, quote) for quote in sorted(quotes, key=len)[:_EXAMPLES]]
    frame = pd.DataFrame(rows, columns=["Error", "The wrong bracket"]).set_index("Error")
    return table(frame, "The co-trained parser's shortest examples of each error.", wrap=True)


def _quote(gold: BracketedTree, place: Offsets, wrong: Offsets) -> str:
    words = [gold.tokens[position] for position in gold.scored]
    words[wrong[0]] = f"[{words[wrong[0]]}"
    words[wrong[1] - 1] += "]"
    return " ".join(words[min(place[0], wrong[0]) : max(place[1], wrong[1])])


def recalls(parses: Parses, system: str) -> dict[str, float | None]:
    return {label: _percentage(_recalled(parses, system, label)) for label in _LABELS}


def _recalled(parses: Parses, system: str, label: str) -> list[bool]:
    return [found for pair in parses[system] for found in mistakes.recalled(*pair, label)]


def _percentage(outcomes: list[bool]) -> float | None:
    return 100 * fmean(outcomes) if outcomes else None
