"""Brackets that no one tree can hold."""

from collections.abc import Iterable

from coparse.text.sentence import Offsets


def crosses(span: Offsets, others: Iterable[Offsets]) -> bool:
    start, end = span
    return any(start < i < end < j or i < start < j < end for i, j in others)
