"""Everything that decides a run's result, and the profiles that fill it in."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import BaseModel, Field, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

Profile = Literal["smoke", "quick", "laptop", "overnight", "paper"]
Precision = Literal["auto", "fp32", "bf16", "fp16", "int8"]
Branching = Literal["left", "right"]
ViewName = Literal["inside", "substitution"]
Augmentation = Literal["word-deletion", "span-deletion", "reordering", "substitution"]
Combination = Literal["product", "overruled", "renormalised"]
"""Of the two views. The heuristics act on the inside score or, if `overruled`, on the product."""
Probability = Annotated[float, Field(ge=0, le=1)]
Lengths = tuple[Annotated[int, Field(ge=3)], PositiveInt]
Layers = Annotated[tuple[Annotated[int, Field(ge=1, le=12)], ...], Field(min_length=1)]
"""Layers of a twelve-layer encoder. They are scaled to an encoder of another depth."""

TINY = "tiny"
"""The name of an encoder with random weights, which needs no download."""
ROBERTA = "FacebookAI/roberta-base"
MINILM = "sentence-transformers/all-MiniLM-L6-v2"
CHINESE_BERT = "google-bert/bert-base-chinese"
JAPANESE_BERT = "cl-tohoku/bert-base-japanese"
MULTILINGUAL_BERT = "google-bert/bert-base-multilingual-cased"


class Frozen(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    """Records store their settings, so a new field needs a default that changes nothing."""


Options = TypeVar("Options", bound=Frozen)


def changed(
    profiles: Mapping[str, Options], only: str | None = None, **changes: Any
) -> dict[str, Options]:
    """These profiles with changes to all of them, or to `only` one."""
    return {
        name: settings.model_copy(update=changes if only in (None, name) else {})
        for name, settings in profiles.items()
    }


def profile_in(profiles: Mapping[str, Options], profile: str) -> str:
    """Only the paper's method has an `overnight`. Everything else stays as it is on a laptop."""
    return "laptop" if profile == "overnight" and profile not in profiles else profile


class Settings(Frozen, frozen=True):
    """What the paper's method and the student share."""

    encoder: str = ROBERTA
    precision: Precision = "auto"
    device: str = "cpu"
    branching: Branching = "right"
    seed_sentences: PositiveInt = 1_500
    pool_sentences: PositiveInt = 500
    pool_words: Lengths = (6, 22)
    co_training_rounds: NonNegativeInt = 2
    inside_layers: Layers = (6, 10)
    outside_layers: Layers = (6, 8)
    edge_tokens: Annotated[int, Field(ge=2)] | None = None


class FineTuning(Frozen, frozen=True):
    """Appendix A.1."""

    learning_rate: PositiveFloat = 3e-5
    batch_size: PositiveInt = 32
    max_epochs: PositiveInt = 10
    max_pieces: Annotated[int, Field(ge=8)] = 256
    validate_every: PositiveInt = 100
    patience: PositiveInt = 2
    # What follows is not in the paper, and makes fine-tuning affordable on a processor.
    early_stopping: bool = True
    """Without it, the rate falls linearly to zero, and the last weights are the result."""
    warm_up_steps: NonNegativeInt = 0
    tune_embeddings: bool = True
    warm_rate: PositiveFloat | None = None
    """If set, a round goes on from the view's last weights, for one epoch at this rate."""
    warm_examples: PositiveInt | None = None
    """The most examples in that epoch."""
    max_steps: PositiveInt | None = None
    int8_scoring: bool = False
    """Score in 8-bit integers what would be scored in fp32, if the processor is fast at them."""


class MethodSettings(Settings, frozen=True):
    """Maveli and Cohen's method. Start from one of `METHOD_PROFILES`."""

    fine_tune: bool = False
    fine_tuning: FineTuning = FineTuning()
    inside_l2: PositiveFloat = 1.0
    outside_l2: PositiveFloat = 10.0
    casing_rules: bool = True
    heuristics: bool = True
    combination: Combination = "product"
    max_slices: PositiveInt = 6
    slices: PositiveInt | None = None
    random_slices: bool = False
    augmentation: Augmentation | None = None
    concat: bool = False
    self_training_rounds: NonNegativeInt = 3
    tau_min: Probability | None = None
    tau_max: Probability | None = None
    confident_share: PositiveFloat = 0.09
    distituent_share: Probability | None = None
    accumulate: bool = False
    keep_seeds: bool = False
    trailing_punctuation: bool = True
    curve_words: Annotated[int, Field(ge=3)] | None = None
    class_ratio: PositiveInt = 10
    constituents: PositiveInt = 500
    seed_words: Lengths = (3, 40)
    labelled_spans: Annotated[int, Field(ge=10)] | None = None
    test_split: Annotated[str, Field(pattern="^test")] = "test"
    max_test_words: Annotated[int, Field(ge=2)] | None = None

    @model_validator(mode="after")
    def _confident_sets_are_apart(self) -> Self:
        if self.distituent_share is not None and self.confident_share + self.distituent_share > 1:
            raise ValueError("confident_share + distituent_share must be at most 1")
        if self.distituent_share is None and self.confident_share * (1 + self.class_ratio) > 1:
            raise ValueError("confident_share * (1 + class_ratio) must be at most 1")
        if self.tau_min is not None and self.tau_max is not None and self.tau_min >= self.tau_max:
            raise ValueError("tau_min must be below tau_max")
        return self


class StudentSettings(Settings, frozen=True):
    """The teacher and its student. The defaults are the `laptop` profile."""

    # Two views encode this pool, and a processor without bf16 must still end within the hour.
    pool_sentences: PositiveInt = 300
    pool_words: Lengths = (6, 20)
    views: tuple[ViewName, ...] = ("inside", "substitution")
    punctuation_cues: bool = True
    word_class_cues: bool = True
    rules: Literal["en", "zh", "ja"] = "en"
    student_layers: Layers = (4, 6, 8)
    training_sentences: PositiveInt = 12_000
    ensemble: PositiveInt = 3
    relabelling_rounds: NonNegativeInt = 4
    width_penalty: float = 1.5
    min_steps: PositiveInt = 150
    wide_seeds: bool = False
    boundary_cues: bool = False
    tidy_phrases: bool = False
    packaged_teacher: bool = False


class ClusterSettings(Frozen, frozen=True):
    """Appendix A.5. The defaults are the `laptop` profile."""

    encoder: str = ROBERTA
    precision: Precision = "auto"
    device: str = "cpu"
    inside_layers: Layers = (6, 10)
    outside_layers: Layers = (6, 8)
    training_trees: PositiveInt = 800
    dimensions: PositiveInt = 64
    codes: PositiveInt = 600
    code_sweep: tuple[PositiveInt, ...] = (10, 30, 100, 300, 2_000)
    max_test_words: Annotated[int, Field(ge=2)] | None = None


class EncoderChoice(Frozen, frozen=True):
    """The one setting of a notebook that draws on several experiments."""

    encoder: str = ROBERTA


class BaselineSettings(Frozen, frozen=True):
    max_test_words: Annotated[int, Field(ge=2)] | None = None


PAPERS_READING: dict[str, Any] = {
    "slices": 6,
    "accumulate": True,
    "keep_seeds": True,
    "trailing_punctuation": False,
    "distituent_share": 0.6,
}
"""Where the paper's loops differ from the defaults, which are the English `laptop` profile."""

_AS_IN_THE_PAPER = partial(MethodSettings, **PAPERS_READING)

METHOD_PROFILES = {
    "smoke": _AS_IN_THE_PAPER(
        encoder=TINY,
        seed_sentences=20,
        pool_sentences=6,
        pool_words=(3, 9),
        constituents=10,
        max_slices=2,
        max_test_words=9,
        fine_tuning=FineTuning(max_epochs=1, validate_every=2),
    ),
    "quick": _AS_IN_THE_PAPER(
        seed_sentences=250, pool_sentences=80, pool_words=(6, 16), max_test_words=16
    ),
    "laptop": MethodSettings(),
    "overnight": _AS_IN_THE_PAPER(
        fine_tune=True,
        fine_tuning=FineTuning(
            learning_rate=2e-5,
            batch_size=16,
            max_epochs=2,
            early_stopping=False,
            warm_up_steps=30,
            tune_embeddings=False,
            warm_rate=2e-5,
            warm_examples=2_000,
            max_steps=450,
            int8_scoring=True,
        ),
        slices=1,
        seed_sentences=1_800,
        seed_words=(3, 22),
        pool_sentences=1_500,
        labelled_spans=8_000,
        constituents=700,
        class_ratio=5,
        combination="overruled",
        curve_words=16,
    ),
    "paper": _AS_IN_THE_PAPER(
        device="cuda",
        fine_tune=True,
        combination="overruled",
        distituent_share=None,
        seed_sentences=50_000,
        pool_sentences=5_000,
        pool_words=(3, 40),
        constituents=5_000,
        tau_min=0.0005,
        tau_max=0.995,
    ),
}

STUDENT_PROFILES = {
    "smoke": StudentSettings(
        encoder=TINY,
        seed_sentences=20,
        pool_sentences=8,
        pool_words=(3, 9),
        training_sentences=60,
        ensemble=2,
        relabelling_rounds=1,
        co_training_rounds=1,
        min_steps=4,
    ),
    "quick": StudentSettings(
        seed_sentences=400,
        pool_sentences=100,
        pool_words=(6, 16),
        training_sentences=1_200,
        relabelling_rounds=2,
    ),
    "laptop": StudentSettings(),
    "paper": StudentSettings(device="cuda", pool_sentences=1_500, training_sentences=40_000),
}

RULE_FREE_PROFILES = changed(
    changed(
        STUDENT_PROFILES,
        word_class_cues=False,
        wide_seeds=True,
        co_training_rounds=0,
        boundary_cues=True,
        width_penalty=0.0,
    ),
    "laptop",
    seed_sentences=400,
    pool_sentences=200,
    pool_words=(6, 16),
    training_sentences=4_000,
    relabelling_rounds=2,
)

CLUSTER_PROFILES = {
    "smoke": ClusterSettings(
        encoder=TINY, training_trees=30, dimensions=8, codes=12, code_sweep=(3,), max_test_words=9
    ),
    "quick": ClusterSettings(training_trees=150, code_sweep=(30, 100), max_test_words=16),
    "laptop": ClusterSettings(),
    "paper": ClusterSettings(device="cuda", training_trees=10_000),
}
