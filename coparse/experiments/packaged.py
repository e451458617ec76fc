"""The parsers that come with coparse, scored on text that they were not trained on."""

from collections.abc import Iterator

from coparse.constituency.packaged import ENGLISH, STEM
from coparse.constituency.parser import Parser, encoder_of, parse_spans
from coparse.corpora.ud import Treebanks
from coparse.corpora.ud_languages import LANGUAGES, LOW_RESOURCE
from coparse.dependency.mixes import draw_mix
from coparse.dependency.parser import DependencyParser
from coparse.dependency.settings import DEPENDENCY, MULTILINGUAL, DependencySettings
from coparse.evaluation.baselines import baseline_trees
from coparse.experiments.baselines import TRIVIAL
from coparse.experiments.dependency import describe_sources, score_networks, score_parses
from coparse.experiments.plan import Plan
from coparse.experiments.runner import Experiment, Job, Outcome, run, score_tokens
from coparse.settings import Frozen
from coparse.storage.records import Record
from coparse.storage.saved import Saved


class PackagedSettings(Frozen, frozen=True):
    weights_sha256: str


def _compute(job: Job[PackagedSettings]) -> Iterator[Outcome]:
    parser, results = Parser.from_pretrained(), []
    splits = {name: trees for name, trees in job.corpus.splits.items() if name != "train"}
    sentences = list({tree.sentence: None for trees in splits.values() for tree in trees})
    parsed = dict(zip(sentences, parse_spans(parser, sentences), strict=True))
    for split, gold in splits.items():
        results.append(score_tokens("packaged", split, gold, [parsed[g.sentence] for g in gold]))
        if job.corpus.name == "ewt":  # Other corpora have a baselines experiment.
            for system in ("right-branching", "oracle"):
                results.append(score_tokens(system, split, gold, baseline_trees(system, gold, 0)))
    for seed in job.checkpoints:
        yield Outcome(seed, results, encoder_of(parser))


def packaged_records() -> tuple[Record, Record, Record]:
    """The English parser's records on EWT and on the PTB sample, then that sample's baselines.

    New weights are new settings, so no record outlives the parser that it describes.
    """
    settings = PackagedSettings(weights_sha256=Saved(ENGLISH, STEM).digest())
    packaged = Experiment("packaged", {"laptop": settings}, _compute)
    return run(packaged, Plan(corpus="ewt"))[0], run(packaged, Plan())[0], run(TRIVIAL, Plan())[0]


def _compute_multilingual(job: Job[PackagedSettings, Treebanks]) -> Iterator[Outcome]:
    ud, parser = job.corpus, DependencyParser.from_pretrained()
    results = score_networks("packaged", parser._networks, ud, list(LANGUAGES))
    for language in LOW_RESOURCE:
        gold = ud.read(treebank := ud.test_treebank(language), "test")
        parsed = parser.parse_sents([tree.comment("text") or "" for tree in gold], language)
        results.append(score_parses("packaged-raw", treebank, gold, parsed))
    details = describe_sources(ud, draw_mix(ud, DependencySettings())[0])
    for seed in job.checkpoints:
        yield Outcome(seed, results, parser._networks[0].words.lower, details)


def multilingual_record() -> Record:
    settings = PackagedSettings(weights_sha256=Saved(MULTILINGUAL, DEPENDENCY).digest())
    experiment = Experiment(
        "packaged", {"laptop": settings}, _compute_multilingual, Plan.load_treebanks
    )
    return run(experiment, Plan(corpus="ud"))[0]
