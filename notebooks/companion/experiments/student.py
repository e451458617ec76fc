"""Our own systems: the student, its ablations, and supervised reference rows."""

import random
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from companion.records import Result
from companion.runner import Experiment, Job, Outcome
from companion.scoring import dev_and_test, score, short_split
from coparse.constituency.charts import all_spans, decode
from coparse.constituency.cyk import best_trees
from coparse.constituency.selection import draw, draw_pool
from coparse.constituency.student.distillation import Distilled, distil
from coparse.constituency.student.network import Student, student_charts, train_student
from coparse.constituency.student.settings import (
    RULE_FREE_PROFILES,
    STUDENT_PROFILES,
    StudentSettings,
)
from coparse.constituency.student.teacher import teacher_scores
from coparse.constituency.student.word_vectors import WordVectors
from coparse.corpora.catalogue import Corpus
from coparse.corpora.treebank import BracketedTree
from coparse.encoder import Encoder
from coparse.text.sentence import Offsets, over_words


def score_students(
    students: Mapping[str, Student],
    split: str,
    gold: Sequence[BracketedTree],
    word_vectors: WordVectors,
    keep_predictions: Collection[str] = (),
) -> list[Result]:
    encoded = word_vectors.for_training([tree.sentence for tree in gold])
    return [
        score(name, split, gold, best_trees(student_charts([s], encoded)), name in keep_predictions)
        for name, s in students.items()
    ]


def _student(job: Job[StudentSettings], system: str, stages: bool) -> Iterator[Outcome]:
    splits = dev_and_test(job.corpus)
    for seed, checkpoints in job.checkpoints.items():
        distilled = distil(job.corpus.sentences("train"), job.settings, seed, checkpoints)
        students, vectors = {system: distilled.students[-1]}, distilled.word_vectors
        if stages:
            students |= {f"relabelling-{k}": s for k, s in enumerate(distilled.students)}
        results = []
        for split, gold in splits.items():
            kept = ["student"] if split == "test" else []
            results += score_students(students, split, gold, vectors, kept)
        if stages:
            results += _score_views(distilled, job.corpus, job.settings)
        details = {"encoder_pieces": _encoder_pieces(distilled, job.corpus, job.settings)}
        yield Outcome(seed, results, vectors.encoder, details)


def _score_views(distilled: Distilled, corpus: Corpus, settings: StudentSettings) -> list[Result]:
    """Each round of co-training, on the dev sentences that are as short as the pool's."""
    split, gold = short_split(corpus, "dev", settings.pool_words[1])
    sentences = [tree.sentence for tree in gold]
    cues = distilled.cues.for_teacher(distilled.word_vectors.for_training(sentences))
    views = {name: view.scores(all_spans(sentences)) for name, view in distilled.views.items()}
    systems = {"cues": cues}
    for k in range(settings.co_training_rounds + 1):
        systems |= {f"{name}-view-{k}": scores[k] for name, scores in views.items()}
        systems[f"both-views-{k}"] = sum((scores[k] for scores in views.values()), 0 * cues)
        systems[f"teacher-{k}"] = teacher_scores(views, cues, k)
    return [score(name, split, gold, decode(sentences, s)) for name, s in systems.items()]


def _encoder_pieces(distilled: Distilled, corpus: Corpus, settings: StudentSettings) -> int:
    """What training sends through the encoder from empty caches: a cost that no machine changes."""
    text = corpus.sentences("train")
    pool = all_spans(draw_pool(text, settings))
    strings: list[Sequence[str | None]] = [
        s.tokens for s in draw(text, settings.training_sentences)
    ]
    for view in distilled.views.values():
        whole = set(map(view.features.view.string, [*pool, *view.seeds.spans]))
        strings += set(view.features.edges(list(whole)))
    pieces = distilled.word_vectors.encoder.pieces
    return sum(2 + sum(len(pieces(token)) for token in string) for string in strings)


def _supervised(job: Job[StudentSettings]) -> Iterator[Outcome]:
    """Reference rows: the same student, trained on gold trees from the dev set."""
    settings, dev = job.settings, job.corpus.splits["dev"]
    encoder = Encoder(
        settings.encoder, settings.student_layers, settings.precision, settings.device
    )
    text = draw(job.corpus.sentences("train"), settings.training_sentences)
    vectors, test = WordVectors.measure(encoder, text), short_split(job.corpus, "test", None)
    usable = [tree for tree in dev if len(tree.sentence) > 1]
    for seed in job.checkpoints:
        shuffled, students = random.Random(seed).sample(usable, len(usable)), {}
        for name, gold in {"10": shuffled[:10], "50": shuffled[:50], "all": shuffled}.items():
            encoded = vectors.for_training([tree.sentence for tree in gold])
            weights = train_student(encoded, list(map(_gold, gold)), settings.min_steps, seed)
            students[f"supervised-{name}"] = Student.from_weights(weights)
        results = score_students(students, *test, vectors)
        yield Outcome(seed, results, encoder, {"dev_trees": len(usable)})


def _gold(tree: BracketedTree) -> list[Offsets]:
    return over_words(((start, end) for _, start, end in tree.brackets), tree.sentence.words)


def student_experiment(
    name: str, profiles: Mapping[str, StudentSettings], stages: bool = False
) -> Experiment[StudentSettings]:
    """With `stages`, each view and each student on the way is scored too."""
    return Experiment(name, profiles, partial(_student, system=name, stages=stages))


def _variant(
    name: str, change: Callable[[StudentSettings], dict[str, Any]]
) -> Experiment[StudentSettings]:
    profiles = {profile: s.model_copy(update=change(s)) for profile, s in STUDENT_PROFILES.items()}
    return replace(student_experiment(name, profiles), varies=change(profiles["laptop"]))


STUDENT = student_experiment("student", STUDENT_PROFILES, stages=True)
RULE_FREE = student_experiment("rule-free", RULE_FREE_PROFILES)
SUPERVISED = Experiment("supervised", STUDENT_PROFILES, _supervised)
ABLATIONS = [
    _variant("no-inside", lambda _: {"views": ("substitution",)}),
    _variant("no-substitution", lambda _: {"views": ("inside",)}),
    _variant("no-views", lambda _: {"views": ()}),
    _variant("no-co-training", lambda _: {"co_training_rounds": 0}),
    _variant("no-punctuation", lambda _: {"punctuation_cues": False}),
    _variant("no-word-classes", lambda _: {"word_class_cues": False}),
    _variant("no-ensemble", lambda _: {"ensemble": 1}),
    _variant("no-width-penalty", lambda _: {"width_penalty": 0.0}),
    _variant("tenth-pool", lambda s: {"pool_sentences": max(2, s.pool_sentences // 10)}),
    _variant("third-pool", lambda s: {"pool_sentences": max(2, s.pool_sentences // 3)}),
    _variant("double-pool", lambda s: {"pool_sentences": 2 * s.pool_sentences}),
]
