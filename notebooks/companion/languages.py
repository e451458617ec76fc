"""The English profiles, as the chapters on Chinese and Japanese change them."""

from collections.abc import Mapping
from typing import Any

from coparse.cotraining.settings import METHOD_PROFILES, MethodSettings
from coparse.parsers.constituency.languages import branching_of, for_language
from coparse.parsers.student.settings import (
    RULE_FREE_PROFILES,
    STUDENT_PROFILES,
    StudentSettings,
)
from coparse.settings import CHINESE_BERT, MULTILINGUAL_BERT, Options, changed

JAPANESE_BERT = "cl-tohoku/bert-base-japanese"
_ENCODERS = {"zh": (CHINESE_BERT, CHINESE_BERT), "ja": (MULTILINGUAL_BERT, JAPANESE_BERT)}
"""Ours, and the paper's."""


def method_profiles(code: str) -> dict[str, MethodSettings]:
    """The paper wrote its casing rules and heuristics for English, and uses them nowhere else."""
    plain = changed(METHOD_PROFILES, casing_rules=False, heuristics=False)
    return _adapted(plain, code, inside_layers=(4, 6), outside_layers=(2, 4))


def student_profiles(code: str) -> dict[str, StudentSettings]:
    shorter = {"pool_sentences": 100, "training_sentences": 4_000, "relabelling_rounds": 2}
    profiles = changed(STUDENT_PROFILES, "laptop", seed_sentences=1_000, **shorter)
    return _adapted(changed(profiles, rules=code), code, inside_layers=(4, 8))


def rule_free_profiles(code: str) -> dict[str, StudentSettings]:
    return {name: for_language(settings, code) for name, settings in RULE_FREE_PROFILES.items()}


def _adapted(profiles: Mapping[str, Options], code: str, **frozen: Any) -> dict[str, Options]:
    # These test sets cost several times the English one, so less of each span is read.
    (ours, theirs), frozen = _ENCODERS[code], frozen | {"edge_tokens": 6}
    changes = {
        "smoke": frozen,
        "quick": frozen | {"encoder": ours},
        "laptop": frozen | {"encoder": ours},
        "overnight": {"encoder": ours},
        "paper": {"encoder": theirs},
    }
    return {
        name: settings.model_copy(update=changes[name] | {"branching": branching_of(code)})
        for name, settings in profiles.items()
    }
