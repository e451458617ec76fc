"""The packaged parser's model card, written from its records."""

from collections.abc import Sequence

from coparse.corpora.catalogue import SOURCES
from coparse.report import scores
from coparse.storage.records import Record

_CARD = """\
# The packaged English parser

A student that `coparse train` made with the `laptop` profile and seed 0. It reads the frozen
encoder `FacebookAI/roberta-base` (MIT licence), which is downloaded on first use, and gives
unlabelled binary trees.

| | |
|---|---|
| Training text | The raw sentences of UD English EWT 2.2's training set, without any annotation: blogs, newsgroups, email, reviews and answers |
| Credit | {credit} |
| Licence of the text, and of these weights | {licence} |
| Rebuild it | `make english`, after `coparse data ewt` has said where to put the text |
| SHA-256 of the weights | `{digest}` |

The text was a copy of that release without 509 training sentences that also occur in dev or test
files, and the dev set lacks 105 that occur in test files. A rebuild from the official release
will differ a little.

## Scores

Sentence F1, from 0 to 100. Rows for different corpora do not compare with one another.

| Gold brackets | Sentences | This parser | 95% interval | Right-branching | Best possible |
|---|--:|--:|--:|--:|--:|
{rows}

EWT has dependency trees, so its brackets here are each word with all that depends on it. They
are a proxy: they have no verb phrase, and so even the best binary trees score far below 100.

## Limits

- The method's design and weights were chosen against the PTB sample's dev trees and, in a few
  details, against EWT's dev spans and the embedded corpus. So only the test row is held out.
  No gold tree is used in training, and the PTB sample's text is not either.
- Dialogue, law, literature and science are not measured here, for want of openly licensed trees.
- Coordination and the attachment of prepositional phrases are often wrong. Phrases that a
  treebank leaves flat get brackets inside them, because every tree is binary.
"""  # noqa: E501


def model_card(ewt: Record, ptb: Record, ptb_baselines: Record) -> str:
    ewt_splits = sorted({result.split for result in ewt.results})
    rows = [_row(f"EWT {split.replace('-', ', ')}", [ewt], split) for split in ewt_splits]
    rows += [_row(f"PTB sample {split}", [ptb, ptb_baselines], split) for split in ("dev", "test")]
    return _CARD.format(
        credit=SOURCES["ewt"].credit,
        licence=SOURCES["ewt"].licence,
        digest=ewt.settings["weights_sha256"],
        rows="\n".join(rows),
    )


def _row(title: str, records: Sequence[Record], split: str) -> str:
    ours, right, oracle = (
        scores.mean(records, system, split) for system in ("packaged", "right-branching", "oracle")
    )
    size = len(records[0].result("packaged", split).counts)
    interval = scores.mean_interval(records, "packaged", split)
    return f"| {title} | {size:,} | {ours:.1f} | {interval} | {right:.1f} | {oracle:.1f} |"
