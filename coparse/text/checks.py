"""Checking a list of sentences, and saying which one is at fault."""

import warnings
from collections.abc import Callable, Iterable
from typing import TypeVar

from coparse.errors import CoparseError

Given = TypeVar("Given")
Checked = TypeVar("Checked")


def check_each(
    sentences: Iterable[Given], check: Callable[[Given, int], Checked], blank: Checked | None
) -> list[Checked]:
    """With a `blank`, it takes the place of a bad sentence, and the error is only a warning."""
    checked = []
    for index, sentence in enumerate(sentences):
        try:
            checked.append(check(sentence, index))
        except CoparseError as error:
            message = f"the sentence at index {index}: {error}"
            if blank is None:
                raise CoparseError(message) from None
            warnings.warn(message, stacklevel=3)
            checked.append(blank)
    return checked
