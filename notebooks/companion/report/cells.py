"""Table cells that are shown as text, and are still numbers to pandas and in a CSV file."""

from dataclasses import dataclass

from coparse.evaluation.significance import Estimate


@dataclass(frozen=True)
class Cell:
    text: str
    value: float | str | None = None
    interval: tuple[float, float] | None = None
    link: str = ""
    style: str = ""

    def __str__(self) -> str:
        return self.text


def number(value: float | None, form: str = "{:.1f}") -> Cell | None:
    return None if value is None else Cell(form.format(value), value)


def with_interval(found: Estimate | None, form: str = "{:.1f}") -> Cell | None:
    if found is None:
        return None
    return Cell(f"{form} ({form} to {form})".format(*found), found.value, found[1:])


def signed(gain: Estimate | None) -> Cell | None:
    return with_interval(gain, "{:+.1f}")


def interval(found: Estimate) -> Cell:
    return Cell("{1:.1f} to {2:.1f}".format(*found), interval=found[1:])
