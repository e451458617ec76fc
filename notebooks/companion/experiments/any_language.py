"""Every route to a parser without a treebank, on the same seven corpora."""

from collections.abc import Mapping
from typing import Any

from companion.chapters import ptb
from companion.experiments.packaged import packaged
from companion.experiments.student import RULE_FREE
from companion.experiments.wide import packaged_wide
from companion.languages import rule_free_profiles
from companion.plan import TRIALS, EncoderChoice, Plan, read_plan
from companion.records import Record
from companion.runner import recorded, run
from coparse.errors import CoparseError
from coparse.settings import Profile, check

CORPORA = {
    "ptb-sample": "en",
    "mctb-zh": "zh",
    "keyaki": "ja",
    "icon": "id",
    "greynir": "is",
    "pcc": "de",
    "floresta": "pt",
}


class _Choices(EncoderChoice, frozen=True):
    rule_free_profile: Profile = "quick"


def read_choices(namespace: Mapping[str, Any]) -> tuple[Plan, Profile]:
    """The notebook's plan, and its `rule_free_profile`."""
    plan = read_plan(namespace, _Choices, seeds=[0])
    if namespace.get("corpus") and not plan.language and plan.corpus != "embedded":
        if plan.corpus not in CORPORA:
            raise CoparseError(f"name the language of {plan.corpus} with the parameter language")
        plan = plan.model_copy(update={"language": CORPORA[plan.corpus]})
    return plan, check(_Choices, plan.overrides).rule_free_profile


def arcs_records(plan: Plan) -> list[Record]:
    """The packaged dependency parser's record, which a trial would take too long to compute."""
    return (recorded if plan.profile in TRIALS else run)(packaged_wide(), Plan(corpus="ud"))


def side_by_side(plan: Plan, rule_free_profile: Profile) -> dict[str, list[Record]]:
    """Records by language. A plan that names a corpus and its language gets that one alone.

    Only `rule-free` is trained, and under the `laptop` profile it takes `rule_free_profile`. Seven
    such runs are not started unasked: without `fresh`, those that are recorded are shown.
    """
    if plan.language or plan.corpus == "embedded":
        plans = {plan.language or "en": plan}
    else:
        corpora = ["icon"] if plan.profile == "smoke" else list(CORPORA)
        plans = {CORPORA[corpus]: plan.on(corpus) for corpus in corpora}
    profile = rule_free_profile if plan.profile == "laptop" else plan.profile
    train = recorded if plan.profile == "laptop" and len(plans) > 1 and not plan.fresh else run
    found = {}
    for language, own in plans.items():
        fixed = own.model_copy(update={"profile": "smoke" if profile == "smoke" else "laptop"})
        found[language] = [
            *(r for e in (packaged("transferred"), packaged("phrases")) for r in run(e, fixed)),
            *run(ptb.TRIVIAL, fixed),
            *train(
                RULE_FREE.with_profiles(rule_free_profiles(language)),
                own.model_copy(update={"profile": profile}),
            ),
        ]
    return found
