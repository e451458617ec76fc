"""Running text as sentences. ICU finds the boundaries, and we overrule a few."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise
from typing import Generic, NamedTuple, TypeVar

from icu4py.breakers import SentenceBreaker

from coparse.text.languages import UNSPACED, language_code
from coparse.text.tokenizer import (
    MAX_CHARACTERS,
    TITLES,
    WITH_ORDINAL_STOPS,
    check_unicode,
    composed,
)

Result = TypeVar("Result")

_NUMBER = r"\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)]"
_ITEM = re.compile(rf"\s*(?:{_NUMBER}|[-*•‣◦])\s+\S")
_UNFINISHED = re.compile(rf"(?:\b(?i:{TITLES})\.|(?<![\w'’])(?!I\b)[^\W\d]\.|^\s*{_NUMBER})\s*$")
_BEFORE_A_NUMBER = re.compile(
    r"\b(?:jan|feb|mar|apr|aug|sept?|oct|nov|dec|no|fig|vol|pp?)\.\s*$", re.I
)
_ORDINAL = re.compile(r"\b\d{1,2}\.\s*$")
_WRAPPED = re.compile(rf"(?<={UNSPACED}|[。、，])[\r\n]+(?={UNSPACED})")
_MAY_END = re.compile(r"[.?!]\W*\s+\W*\w|[。？！]\W*\w")


class Passage(NamedTuple):
    """One sentence, with its wrapped lines joined. It is `document[start:end]`."""

    text: str
    start: int
    end: int
    line: int


class Located(NamedTuple, Generic[Result]):
    """The tree of `document[start:end]`."""

    tree: Result
    start: int
    end: int


def split_sentences(document: str, language: str = "en") -> list[Passage]:
    """The sentences of running text. Blank lines part paragraphs."""
    if not isinstance(document, str):
        raise TypeError("a document is one string")
    return list(passages(re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", document), language))


def passages(lines: Iterable[str], language: str) -> Iterator[Passage]:
    """`lines` keep their endings. A sentence is yielded as soon as the next one starts."""
    code = language_code(language)
    pending, offset, first_line, in_list = "", 0, 1, False

    def take(finished: bool) -> Iterator[Passage]:
        nonlocal pending, offset, first_line
        starts = _starts(pending, code)
        cuts = [*starts, len(pending)] if finished else starts
        for start, end in pairwise(cuts):
            piece = pending[start:end]
            if text := " ".join(_WRAPPED.sub("", piece).removeprefix("\ufeff").split()):
                lead = len(piece) - len(piece.removeprefix("\ufeff").lstrip())
                place = offset + start + lead, offset + start + len(piece.rstrip())
                yield Passage(text, *place, first_line + piece.count("\n", 0, lead))
            first_line += piece.count("\n")
        pending, offset = pending[cuts[-1] :], offset + cuts[-1]

    for line in lines:
        check_unicode(line)
        # A wrapped line may start with a number too, so an item needs a list or an ended sentence.
        is_item = bool(_ITEM.match(line)) and (in_list or pending.rstrip()[-1:] in ".:?!")
        if is_item:
            yield from take(finished=True)
        in_list = bool(line.strip()) and (in_list or is_item)
        pending += line
        if not line.strip() or _MAY_END.search(pending) or not pending.isascii():
            yield from take(finished=not line.strip())
        if len(pending) > 2 * MAX_CHARACTERS:  # It will be refused, so it need not grow.
            yield from take(finished=True)
    yield from take(finished=True)


def has_several_sentences(line: str, language: str) -> bool:
    if not _MAY_END.search(line):
        return False
    return sum(len(passage.text) > 10 for passage in passages([line], language)) > 1


def _starts(text: str, language: str) -> list[int]:
    flat, places = composed(re.sub(r"\s", " ", text))  # To ICU, the end of a line ends a sentence.
    starts = [0]
    for end in accumulate(map(len, SentenceBreaker(flat, language))):
        tail = flat[max(starts[-1], end - 40) : end]
        goes_on = (
            _UNFINISHED.search(tail)
            or (language in WITH_ORDINAL_STOPS and _ORDINAL.search(tail))
            or (flat[end : end + 1].isdigit() and _BEFORE_A_NUMBER.search(tail))
        )
        if end < len(flat) and not goes_on:
            starts.append(end)
    return [places[start] for start in starts]
