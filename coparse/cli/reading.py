"""A command's text: a sentence a line or running text, checked, with any warnings it deserves."""

import sys
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from coparse.cli.streams import batches
from coparse.errors import CoparseError
from coparse.runtime.progress import counted, warn
from coparse.text.documents import has_several_sentences, passages
from coparse.text.lines import STANDARD_INPUT, looks_like_conllu, name_of, read_lines

Item = TypeVar("Item")


class Read(NamedTuple, Generic[Item]):
    item: Item
    offsets: dict[str, int]
    """`start` and `end`, for a sentence of running text."""


@dataclass(frozen=True)
class Reader:
    path: Path
    encoding: str
    language: str
    tokenized: bool
    split_sentences: bool
    skip_bad_lines: bool
    for_conllu: str
    """What to do instead, if the text turns out to be CoNLL-U."""
    quiet: bool = False

    def __call__(self, make: Callable[[str, int], Item]) -> Iterator[Read[Item]]:
        """`make` takes a sentence's text and its number. A line passed over is made blank."""
        may_warn = not (self.quiet or self.split_sentences or self.tokenized)
        for number, (text, line, offsets) in enumerate(self._sentences(), 1):
            place = f"{name_of(self.path)}, line {line}"
            try:
                item = make(text, number)
            except CoparseError as error:
                if not self.skip_bad_lines:
                    raise CoparseError(f"{place}: {error}") from None
                if not self.quiet:
                    warn(f"{place} is passed over: {error}")
                item, text = make("", number), ""
            if may_warn and has_several_sentences(text, self.language):
                warn(
                    f"{place} seems to hold several sentences; to part them, pass --split-sentences"
                )
                may_warn = False
            yield Read(item, offsets)

    def in_batches(
        self, make: Callable[[str, int], Item], size: Callable[[Item], int]
    ) -> Iterator[list[Read[Item]]]:
        return checked_batches(self.path, replace(self, quiet=True)(make), self(make), size)

    def _sentences(self) -> Iterator[tuple[str, int, dict[str, int]]]:
        if self.split_sentences:
            found = passages(self._lines(), self.language)
            return ((p.text, p.line, {"start": p.start, "end": p.end}) for p in found)
        return (
            (" ".join(line.split()), number, {}) for number, line in enumerate(self._lines(), 1)
        )

    def _lines(self) -> Iterator[str]:
        # Line endings stay as they are, so that offsets count them truly.
        for number, line in enumerate(read_lines(self.path, self.encoding, newline=""), 1):
            if looks_like_conllu(line):
                place = f"{name_of(self.path)}, line {number}"
                raise CoparseError(f"{place}: this is CoNLL-U; {self.for_conllu}")
            yield line


def checked_batches(
    path: Path, trial: Iterator[object], items: Iterator[Read[Item]], size: Callable[[Item], int]
) -> Iterator[list[Read[Item]]]:
    """A bad line anywhere in a file is refused before any work. A pipe can be read only once."""
    if path != STANDARD_INPUT and (path.is_file() or not path.exists()):
        deque(trial, maxlen=0)
    for batch in counted(batches(items, lambda read: size(read.item)), "sentences"):
        yield batch
        sys.stdout.flush()
