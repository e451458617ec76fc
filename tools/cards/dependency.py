"""The packaged dependency parser's model card, written from its record."""

from coparse.corpora.ud_languages import GOLD_TOKENS_ONLY, LANGUAGES, language_of
from coparse.dependency.settings import MIXES
from coparse.report import attachments
from coparse.storage.records import Record

_CARD = """\
# The packaged dependency parser

Arc and label scorers for the frozen encoder `google-bert/bert-base-multilingual-cased` (Apache 2.0),
which is downloaded on first use. They are what `coparse dep train --mix expMix --frozen` makes, and
`make multilingual` rebuilds them. The weights' SHA-256 is `{digest}`.

## Training data and licence

Samples of these Universal Dependencies treebanks, whose annotation is the work of their
contributors. Several forbid commercial use, so treat the weights as CC BY-NC-SA 4.0. For a parser
free of that term, train on treebanks that are.

| Treebank | Language | Words | Licence |
|---|---|--:|---|
{sources}

The files were those of {edition}, so a rebuild from the official release will differ a little.

## Scores

LAS on UD 2.2 test sets, from 0 to 100. Automatic tokens are those of the CoNLL baseline, which also
split the sentences. Raw text is each sentence's own line, tokenised by `--language`.

| Language | Treebank | In training | Gold tokens | Automatic tokens | Raw text |
|---|---|---|--:|--:|--:|
{scores}

## Limits

- It knows only the universal relations, without subtypes, and predicts no tags, lemmas or features.
- It is weak where the encoder has not seen the language or a relative, and for Japanese and
  Vietnamese. Tuning the encoder's top layers does better, but is too large to package.
"""  # noqa: E501


def dependency_card(record: Record) -> str:
    details, sources, scores = record.details, [], []
    for treebank, words in details["training_words"].items():
        name, licence = LANGUAGES[language_of(treebank)].name, details["licences"][treebank]
        sources.append(f"| `{treebank}` | {name} | {words:,} | {licence or 'see the treebank'} |")
    for code, language in LANGUAGES.items():
        (result,) = attachments.results([record], "packaged", code)
        cells = [
            language.name,
            f"`{result.corpus}`",
            "yes" if code in MIXES["expMix"].languages else "no",
            f"{result.scores[attachments.GOLD_TOKENS]:.1f}",
            "–" if code in GOLD_TOKENS_ONLY else f"{result.scores['las']:.1f}",
            f"{raw:.1f}" if (raw := attachments.mean([record], "packaged-raw", [code])) else "–",
        ]
        scores.append(f"| {' | '.join(cells)} |")
    return _CARD.format(
        digest=record.settings["weights_sha256"],
        edition=details["edition"],
        sources="\n".join(sources),
        scores="\n".join(scores),
    )
