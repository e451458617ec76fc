"""Every route to a parser without a treebank, on the same seven corpora."""

from coparse.experiments.baselines import TRIVIAL
from coparse.experiments.languages import rule_free
from coparse.experiments.packaged import packaged
from coparse.experiments.plan import Plan
from coparse.experiments.runner import run
from coparse.settings import Profile
from coparse.storage.records import Record

CORPORA = {
    "ptb-sample": "en",
    "mctb-zh": "zh",
    "keyaki": "ja",
    "icon": "id",
    "greynir": "is",
    "pcc": "de",
    "floresta": "pt",
}


def side_by_side(plan: Plan, rule_free_profile: Profile = "quick") -> dict[str, list[Record]]:
    """Records by language. A plan that names a corpus and its language gets that one alone.

    Only `rule-free` is trained, and under the `laptop` profile it takes `rule_free_profile`.
    """
    if plan.language or plan.corpus == "embedded":
        plans = {plan.language or "en": plan}
    else:
        corpora = ["icon"] if plan.profile == "smoke" else list(CORPORA)
        plans = {CORPORA[corpus]: plan.on(corpus) for corpus in corpora}
    profile = rule_free_profile if plan.profile == "laptop" else plan.profile
    found = {}
    for language, own in plans.items():
        fixed = own.model_copy(update={"profile": "smoke" if profile == "smoke" else "laptop"})
        found[language] = [
            *(r for e in (packaged("transferred"), packaged("phrases")) for r in run(e, fixed)),
            *run(TRIVIAL, fixed),
            *run(rule_free(language), own.model_copy(update={"profile": profile})),
        ]
    return found
