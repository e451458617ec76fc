"""Chinese and Japanese: the English experiments under other settings."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from companion.experiments.ablations import null_seeds
from companion.experiments.method import METHOD
from companion.experiments.student import RULE_FREE, student_experiment
from companion.runner import Experiment
from coparse.constituency.cotraining.settings import METHOD_PROFILES, PAPERS_READING, MethodSettings
from coparse.constituency.languages import for_language
from coparse.constituency.student.settings import STUDENT_PROFILES, StudentSettings
from coparse.settings import CHINESE_BERT, JAPANESE_BERT, MULTILINGUAL_BERT, Options, changed


class LanguageSettings(MethodSettings, StudentSettings, frozen=True):
    """The parameters of a notebook that trains both."""


@dataclass(frozen=True)
class Language:
    method: Experiment[MethodSettings]
    student: Experiment[StudentSettings]
    ablations: list[Experiment[StudentSettings]]
    rule_free: Experiment[StudentSettings]


def rule_free(code: str) -> Experiment[StudentSettings]:
    return RULE_FREE.with_profiles(
        {k: for_language(s, code) for k, s in RULE_FREE.profiles.items()}
    )


def _language(code: str, encoder: str, paper_encoder: str, branching: str) -> Language:
    def adapted(
        profiles: Mapping[str, Options], frozen: dict[str, Any], laptop: dict[str, Any]
    ) -> dict[str, Options]:
        # These test sets cost several times the English one, so less of each span is read.
        frozen = frozen | {"edge_tokens": 6}
        changes = {
            "smoke": frozen,
            "quick": frozen | {"encoder": encoder},
            "laptop": frozen | laptop | {"encoder": encoder, "seed_sentences": 1_000},
            "overnight": {"encoder": encoder, "test_split": "test-subset", "slices": 1},
            "paper": {"encoder": paper_encoder},
        }
        return {
            name: settings.model_copy(update=changes[name] | {"branching": branching})
            for name, settings in profiles.items()
        }

    methods = adapted(
        changed(METHOD_PROFILES, casing_rules=False, heuristics=False, combination="product"),
        frozen={"inside_layers": (4, 6), "outside_layers": (2, 4)},
        laptop=PAPERS_READING | {"pool_sentences": 200, "pool_words": (6, 20)},
    )
    if code == "ja":
        methods = changed(changed(methods, max_slices=4, slices=4), "overnight", slices=1)
        methods = changed(methods, "laptop", test_split="test-subset")
        methods = changed(methods, "quick", test_split="test-subset")
    if code == "zh":  # A character is a piece, so these are as long as English sentences of 22.
        methods = changed(methods, "overnight", seed_words=(3, 16), pool_words=(6, 16))
    students = adapted(
        changed(STUDENT_PROFILES, rules=code),
        frozen={"inside_layers": (4, 8)},
        laptop={"pool_sentences": 100, "training_sentences": 4_000, "relabelling_rounds": 2},
    )
    return Language(
        METHOD.with_profiles(methods),
        student_experiment("student", students),
        [
            student_experiment("no-views", changed(students, views=())),
            student_experiment("no-word-classes", changed(students, word_class_cues=False)),
        ],
        rule_free(code),
    )


CHINESE = _language("zh", CHINESE_BERT, CHINESE_BERT, "right")
JAPANESE = _language("ja", MULTILINGUAL_BERT, JAPANESE_BERT, "left")
NULL_SEEDS = null_seeds(JAPANESE.method.profiles)
