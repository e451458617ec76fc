"""Tran and Bisazza's experiments: train on one mix of languages, and test on the others."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from typing import Any

from companion.plan import Plan
from companion.records import Record, Result
from companion.runner import Experiment, Job, Outcome, run
from coparse.corpora.dependency_trees import DependencyTree
from coparse.corpora.ud import Treebanks
from coparse.corpora.ud_languages import LOW_RESOURCE
from coparse.dependency import transfer
from coparse.dependency.mixes import Drawn, count_words, draw_mix, pooled
from coparse.dependency.network import Network, attach
from coparse.dependency.settings import (
    DEPENDENCY_PROFILES,
    MIXES,
    XLM_ROBERTA,
    DependencySettings,
    MixName,
)
from coparse.dependency.training import train_network
from coparse.evaluation.attachments import attachment_scores, count_attachments
from coparse.evaluation.significance import in_blocks
from coparse.runtime.progress import announce
from coparse.settings import TINY, changed
from coparse.storage.checkpoints import resumable


class PairSettings(DependencySettings, frozen=True):
    second_encoder: str = XLM_ROBERTA


def score_networks(
    system: str, networks: Sequence[Network], ud: Treebanks, languages: Sequence[str]
) -> list[Result]:
    """A result for each language, from automatic tokens where there are any, and from gold ones."""
    results = []
    for language in languages:
        treebank = ud.test_treebank(language)
        gold = ud.read(treebank, "test")
        inputs = [*(ud.automatic_tokens(treebank) or gold), *gold]
        arcs = attach(networks, [tree.words for tree in inputs], cache=True)
        parsed = [tree.with_arcs(*found[:2]) for tree, found in zip(inputs, arcs, strict=True)]
        result = score_parses(system, treebank, gold, parsed[: -len(gold)], parsed[-len(gold) :])
        if language in LOW_RESOURCE:  # All the test sets' arcs would be 5 MB a record.
            kept = [" ".join(map("{}:{}".format, *found[:2])) for found in arcs[: -len(gold)]]
            result = result.model_copy(update={"arcs": kept})
        announce(f"{system} on {treebank}: LAS {result.scores['las']:.1f}")
        results.append(result)
    return results


def score_parses(
    system: str,
    treebank: str,
    gold: Sequence[DependencyTree],
    automatic: Sequence[DependencyTree],
    on_gold_tokens: Sequence[DependencyTree] = (),
) -> Result:
    blocks, gold_blocks = in_blocks(count_attachments(gold, automatic)), []
    scores = attachment_scores(blocks)
    if on_gold_tokens:
        gold_blocks = in_blocks(count_attachments(gold, on_gold_tokens))
        scores |= {f"{k}_gold_tokens": v for k, v in attachment_scores(gold_blocks).items()}
    return Result(
        system=system,
        corpus=treebank,
        split="test",
        scores={metric: round(value, 4) for metric, value in scores.items()},
        blocks=blocks,
        gold_token_blocks=gold_blocks,
    )


def _train(
    job: Job[Any, Treebanks], encoder: str, seed: int, stack: ExitStack
) -> tuple[Network, dict[str, Any]]:
    """Stages are named by what decides them, so experiments that keep theirs share them."""
    fields = job.settings.model_dump(include=DependencySettings.model_fields.keys() - {"targets"})
    settings = DependencySettings(**fields | {"encoder": encoder})
    identity = job.corpus.checksum, settings.model_dump(exclude={"device"}, exclude_defaults=True)
    name = f"{settings.mix}.seed{seed}"
    checkpoints = stack.enter_context(resumable(name, identity, job.stages_folder))
    training, dev = draw_mix(job.corpus, settings)
    network, details = train_network(pooled(training), pooled(dev), settings, seed, checkpoints)
    return network, details | describe_sources(job.corpus, training)


def describe_sources(ud: Treebanks, training: Drawn) -> dict[str, Any]:
    return {
        "edition": ud.edition,
        "training_words": {treebank: count_words(trees) for treebank, trees in training.items()},
        "licences": {treebank: ud.licences.get(treebank) for treebank in training},
    }


def _measure_transfer(
    network: Network, ud: Treebanks, settings: DependencySettings
) -> dict[str, dict[str, float]]:
    encoder, seen = network.words.lower, MIXES[settings.mix].languages
    training_types = transfer.piece_types(encoder, pooled(draw_mix(ud, settings)[0]))
    unseen = [language for language in settings.targets if language not in seen]
    measures = {}
    for language, sigma in transfer.syntactic_similarity(unseen, seen).items():
        test = ud.read(ud.test_treebank(language), "test")
        measures[language] = {
            "tau": transfer.vocabulary_overlap(transfer.piece_types(encoder, test), training_types),
            "eta": transfer.unsegmented_score(encoder, test),
            "sigma": sigma,
        }
    return measures


def _compute_mix(job: Job[DependencySettings, Treebanks]) -> Iterator[Outcome]:
    settings = job.settings
    for seed in job.checkpoints:
        with ExitStack() as stack:
            network, details = _train(job, settings.encoder, seed, stack)
            results = score_networks(settings.mix, [network], job.corpus, settings.targets)
            if settings.mix == "expMix":
                details["transfer"] = _measure_transfer(network, job.corpus, settings)
            yield Outcome(seed, results, network.words.lower, details)


def _compute_pair(job: Job[PairSettings, Treebanks]) -> Iterator[Outcome]:
    settings, ud = job.settings, job.corpus
    for seed in job.checkpoints:
        with ExitStack() as stack:
            first, _ = _train(job, settings.encoder, seed, stack)
            second, details = _train(job, settings.second_encoder, seed, stack)
            results = score_networks("second-encoder", [second], ud, settings.targets)
            results += score_networks("two-encoders", [first, second], ud, settings.targets)
            details["second_encoder_revision"] = second.words.lower.revision
            yield Outcome(seed, results, first.words.lower, details)


def _mix(name: MixName, **changes: Any) -> Experiment[DependencySettings]:
    profiles = changed(DEPENDENCY_PROFILES, mix=name, **changes)
    return Experiment(name, profiles, _compute_mix, Plan.load_treebanks, corpus="ud")


MAIN = [_mix("expEn"), _mix("expLatin"), _mix("expSOV"), _mix("expMix")]
KOREAN_AND_JAPANESE = [_mix("ko-only", targets=("ja",)), _mix("ja-only", targets=("ko",))]
_PAIRS: Mapping[str, PairSettings] = {
    name: PairSettings(**settings.model_dump() | {"targets": LOW_RESOURCE})
    for name, settings in DEPENDENCY_PROFILES.items()
}
PAIR = Experiment(
    "two-encoders",
    changed(_PAIRS, "smoke", second_encoder=TINY),
    _compute_pair,
    Plan.load_treebanks,
    corpus="ud",
)


def papers_records(plan: Plan) -> list[Record]:
    """The four mixes on the plan's targets, then Korean and Japanese on each other."""
    overrides = {name: value for name, value in plan.overrides.items() if name != "targets"}
    own_targets = plan.model_copy(update={"overrides": overrides})
    return [
        *(record for experiment in MAIN for record in run(experiment, plan)),
        *(record for experiment in KOREAN_AND_JAPANESE for record in run(experiment, own_targets)),
    ]
