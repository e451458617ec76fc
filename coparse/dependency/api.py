"""Training and scoring as users call them, from Python and from the command line."""

import math
import random
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from coparse.corpora.dependency_trees import DependencyTree
from coparse.corpora.ud import load_ud
from coparse.dependency.mixes import count_words, draw_mix, pooled
from coparse.dependency.settings import DEPENDENCY_PROFILES, FROZEN, MIXES, DependencySettings
from coparse.dependency.text import check_words
from coparse.errors import CoparseError
from coparse.evaluation.attachments import attachment_scores, count_attachments
from coparse.settings import Profile

if TYPE_CHECKING:
    from coparse.dependency.parser import DependencyParser

# The scorers need some hundreds of updates, however small the treebank.
_FEWEST_WORDS_READ, _MOST_EPOCHS = 200_000, 100


def read_mix(
    name: str, folder: str | Path = "", *, profile: Profile = "laptop"
) -> tuple[list[DependencyTree], list[DependencyTree]]:
    """The training and dev sentences of a mix. Without `folder`, UD 2.2 is fetched."""
    if name not in MIXES:
        raise CoparseError(f"unknown mix {name!r}; choose from {', '.join(MIXES)}")
    settings = _profile(profile).model_copy(update={"mix": name})
    training, dev = draw_mix(load_ud(folder), settings)
    return pooled(training), pooled(dev)


def train(
    training: Iterable[DependencyTree],
    dev: Iterable[DependencyTree] = (),
    *,
    out: str | Path,
    profile: Profile = "laptop",
    encoder: str | None = None,
    frozen: bool = False,
    seed: int = 0,
    device: str = "cpu",
) -> "DependencyParser":
    """Train a parser and save it in `out`. An interrupted run resumes from its last stage.

    Without `dev`, one training sentence in twenty is held out.
    """
    training, dev = _checked(training, "training"), _checked(dev, "dev")
    if len(training) < 2:
        raise CoparseError("training needs two sentences or more")
    if not dev:
        random.Random(0).shuffle(training)
        size = math.ceil(len(training) / 20)
        training, dev = training[size:], training[:size]
    base = _profile(profile)
    changes = {"encoder": encoder or base.encoder, "device": device} | (FROZEN if frozen else {})
    settings = base.model_copy(update=changes)
    if settings.head_epochs and profile != "smoke":
        epochs = min(_FEWEST_WORDS_READ // count_words(training), _MOST_EPOCHS)
        settings = settings.model_copy(update={"head_epochs": max(settings.head_epochs, epochs)})

    from coparse.dependency.parser import DependencyParser
    from coparse.dependency.training import train_network
    from coparse.runtime.distributed import is_first
    from coparse.storage.checkpoints import resumable

    identity = [tree.lines for tree in training], [tree.lines for tree in dev], settings, seed
    with resumable("dep-train", identity) as checkpoints:
        parser = DependencyParser(train_network(training, dev, settings, seed, checkpoints)[0])
        if is_first():
            parser.save_pretrained(out)
    return parser


def evaluate(
    gold: Iterable[DependencyTree], predicted: Iterable[DependencyTree]
) -> dict[str, float]:
    """`las` and `uas`, from 0 to 100, as the CoNLL 2018 shared task scores them."""
    counts = count_attachments(_trees(gold, "gold"), _trees(predicted, "predicted"))
    if not counts:
        raise CoparseError("there is no sentence to score")
    return attachment_scores(counts)


def _trees(trees: Iterable[DependencyTree], role: str) -> list[DependencyTree]:
    if isinstance(trees, Iterable) and not isinstance(trees, str):
        found = list(trees)
        if all(isinstance(tree, DependencyTree) for tree in found):
            return [tree for tree in found if tree.words]
    raise TypeError(f"{role} takes sentences, such as read_conllu(path) gives")


def _checked(trees: Iterable[DependencyTree], role: str) -> list[DependencyTree]:
    found = _trees(trees, role)
    for tree in map(check_words, found):
        for word, (head, relation) in enumerate(zip(tree.heads, tree.relations, strict=True), 1):
            if head and relation in ("", "_"):
                raise tree.error(f"word {word} has no relation")
    return found


def _profile(name: str) -> DependencySettings:
    if name not in DEPENDENCY_PROFILES:
        raise CoparseError(
            f"unknown profile {name!r}; choose from {', '.join(DEPENDENCY_PROFILES)}"
        )
    return DEPENDENCY_PROFILES[name]
