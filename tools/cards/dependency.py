"""The card of the packaged dependency parser."""

from collections.abc import Mapping, Sequence

from companion.experiments.wide import ALSO_SCORED
from companion.records import Record
from companion.report import attachments
from coparse.corpora import ud_open
from coparse.corpora.ud_languages import LANGUAGES, LOW_RESOURCE, language_of
from coparse.dependency.settings import WIDE_WORDS
from tools.cards.constituency import by_language

_CARD = """\
# The wide dependency parser

`coparse dep parse` gives heads, relations and UPOS tags, and `coparse parse --labels` reads phrases off
them. These are scorers for eight layers of `google-bert/bert-base-multilingual-cased` (Apache 2.0, 700 MB),
frozen, and downloaded on first use. Its supervision is *cross-lingual*.

They are what `coparse dep train --mix wide --frozen` makes, and `make multilingual` rebuilds them. The weights
are under CC BY-SA 4.0, which allows commercial use, and their SHA-256 is `{digest}`.

## Dependency scores

LAS on UD 2.2 test sets, from 0 to 100. Automatic tokens are those of the CoNLL baseline, which also
split the sentences. Raw text is each sentence's own line, tokenised by `--language`.

| Language | Treebank | In training | Gold tokens | Automatic tokens | Raw text |
|---|---|---|--:|--:|--:|
{scores}

The mean over the last six, from automatic tokens, is {mean:.2f}.

## Phrase scores

{phrases}

## Limits

- It knows only the universal relations, without subtypes, and predicts no lemmas or features.
- It is weak where the encoder has not seen the language or a relative. Two encoders with tuned layers
  do better, but are too large to package: `coparse dep train` makes such a parser.

## Training data

Up to {words:,} words from each of these Universal Dependencies treebanks, less any sentence that is also
in a test set above. `coparse data ud-open` fetches them.

| Treebank | Licence | Contributors |
|---|---|---|
{sources}
"""  # noqa: E501


def dependency_card(record: Record, phrases: Mapping[str, Sequence[Record]]) -> str:
    files = {file.treebank: file for file in ud_open.files()}
    scores = []
    for code in (*ALSO_SCORED, *LOW_RESOURCE):
        (result,) = attachments.results([record], "wide", code)
        cells = [
            LANGUAGES[code].name,
            f"`{result.corpus}`",
            "yes" if code in map(language_of, files) else "no",
            f"{result.scores[attachments.GOLD_TOKENS]:.1f}",
            f"{result.scores['las']:.1f}",
            f"{raw:.1f}" if (raw := attachments.mean([record], "wide-raw", [code])) else "–",
        ]
        scores.append(f"| {' | '.join(cells)} |")
    return _CARD.format(
        digest=record.settings["weights_sha256"],
        scores="\n".join(scores),
        mean=attachments.mean([record], "wide", LOW_RESOURCE),
        phrases=by_language(phrases, "phrases"),
        words=WIDE_WORDS,
        sources="\n".join(f"| `{n}` | {f.licence} | {f.contributors} |" for n, f in files.items()),
    )
