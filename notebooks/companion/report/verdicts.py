"""The four verdicts, and the rules that give them."""

from collections import Counter
from collections.abc import Iterable

from companion.report.cells import Cell
from coparse.evaluation.significance import Estimate

HELD, REVERSED = "Held", "Reversed"
INCONCLUSIVE, NOT_TESTABLE = "Inconclusive", "Not testable here"
MARGIN = 1.0
"""An effect of fewer points than this counts as none."""

_COLOURS = {HELD: "#0072b2", REVERSED: "#b84a00", INCONCLUSIVE: "#6b6b6b"}


def on_gain(found: Estimate | None, over: float = 0) -> str:
    if found is None:
        return NOT_TESTABLE
    return HELD if found.low > over else REVERSED if found.high < over else INCONCLUSIVE


def on_no_gain(found: Estimate | None) -> str:
    """A wide interval around zero confirms nothing."""
    if found is None:
        return NOT_TESTABLE
    return HELD if found.high < MARGIN else REVERSED if found.low > 0 else INCONCLUSIVE


def on_reaching(found: Estimate, published: float) -> str:
    if found.low > published - MARGIN:
        return HELD
    return REVERSED if found.high < published else INCONCLUSIVE


def on_no_correlation(found: Estimate | None, margin: float = 0.3) -> str:
    if found is None:
        return NOT_TESTABLE
    if -margin < found.low and found.high < margin:
        return HELD
    return INCONCLUSIVE if found.low <= 0 <= found.high else REVERSED


def badge(verdict: str, link: str = "") -> Cell:
    if verdict not in _COLOURS:
        return Cell(verdict, verdict)
    style = f"background: {_COLOURS[verdict]}; color: white; padding: 0 0.4em; border-radius: 3px"
    return Cell(verdict, verdict, link=link, style=style)


def tally(verdicts: Iterable[str]) -> str:
    """Such as "3 held, 1 was reversed and 2 were inconclusive"."""
    counts = Counter(verdicts)
    parts = [f"{counts[HELD]} held"]
    parts += [
        f"{counts[v]} {'was' if counts[v] == 1 else 'were'} {v.lower()}"
        for v in (REVERSED, INCONCLUSIVE)
    ]
    parts += [f"{counts[NOT_TESTABLE]} cannot be tested here"] * (NOT_TESTABLE in counts)
    return f"{', '.join(parts[:-1])} and {parts[-1]}"
