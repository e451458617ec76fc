"""The packaged parsers' model cards, written from their records."""

from pathlib import Path

from companion.chapters import languages, ptb
from companion.experiments.wide import packaged_wide
from companion.plan import Plan
from companion.records import Record
from companion.runner import run
from coparse.constituency.packaged import ENGLISH, FAST, TRANSFERRED
from coparse.dependency.settings import MULTILINGUAL
from tools.cards.constituency import english_card, transferred_card
from tools.cards.dependency import dependency_card


def all_cards() -> dict[Path, str]:
    """Any record that is missing, or is of other weights, is computed."""

    def english(system: str) -> str:
        ewt = run(languages.packaged(system), Plan(corpus="ewt"))
        return english_card(system, ewt, _with_baselines(system, "ptb-sample"))

    transferred, phrases = (
        {code: _with_baselines(system, corpus) for corpus, code in languages.CORPORA.items()}
        for system in ("transferred", "phrases")
    )
    cards = {
        ENGLISH: english("packaged"),
        FAST: english("fast"),
        TRANSFERRED: transferred_card(transferred),
        MULTILINGUAL: dependency_card(run(packaged_wide(), Plan(corpus="ud"))[0], phrases),
    }
    return {folder / "README.md": text for folder, text in cards.items()}


def _with_baselines(system: str, corpus: str) -> list[Record]:
    return run(languages.packaged(system), Plan(corpus=corpus)) + run(
        ptb.TRIVIAL, Plan(corpus=corpus)
    )
