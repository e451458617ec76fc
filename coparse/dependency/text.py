"""Raw or tokenised text as unparsed CoNLL-U. ICU finds the words, in any language and script."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path

from icu4py.breakers import WordBreaker

from coparse.corpora.dependency_trees import (
    DependencyTree,
    from_words,
    looks_like_conllu,
    parse_conllu,
)
from coparse.errors import CoparseError
from coparse.text.lines import name_of, read_lines
from coparse.text.tokenizer import TITLES, as_sentence, check_size, language_code

# Where UD's conventions differ from Unicode's rules: what stays whole, and what parts.
_WHOLE = re.compile(
    r"(?:\b[a-z]{2,9}://|\bwww\.|(?<!\S)[\w.+-]+@)\S*[\w/]"  # addresses
    r"|([.!?-])\1+"
    rf"|\b(?:(?:[^\W\d]\.){{2,}}|(?:{TITLES})\.)(?=\s+\S)",
    re.I,
)
_COMPOUND = re.compile(r"\w-(?=\w)")
_HYPHENS_PART = ("en", "cs", "de", "hi")
_ELISION = re.compile(r"\b\w*['’](?!hui\b)(?=\w)")
_CLITICS = {
    "en": re.compile(r"\w(?=(?:n['’]t|['’](?:s|re|ve|ll|d|m))\b)", re.I),
    **dict.fromkeys(("fr", "it", "ca"), _ELISION),
}


def from_raw(line: str, language: str, name: str = "1") -> DependencyTree:
    code, text = language_code(language), " ".join(line.removeprefix("\ufeff").split())
    check_size([text])
    breaks = {0, *accumulate(map(len, WordBreaker(text, code)))}
    if code in _CLITICS:
        breaks |= {match.end() for match in _CLITICS[code].finditer(text)}
    if code not in _HYPHENS_PART:
        breaks -= {match.end() - step for match in _COMPOUND.finditer(text) for step in (0, 1)}
    breaks -= {i for match in _WHOLE.finditer(text) for i in range(match.start() + 1, match.end())}
    # Unicode joins a stray accent to the space before it.
    breaks |= {i + step for i, character in enumerate(text) if character == " " for step in (0, 1)}
    spans = [(start, end) for start, end in pairwise(sorted(breaks)) if text[start] != " "]
    check_size(words := [text[start:end] for start, end in spans])
    return from_words(words, [text[end : end + 1] in " " for _, end in spans], name)


def from_tokens(tokens: Sequence[str], name: str = "1") -> DependencyTree:
    """A token may hold a plain space, as Vietnamese words do."""
    as_sentence([part for token in tokens for part in token.split(" ")])
    return from_words(tokens, name=name)


def check_words(tree: DependencyTree) -> DependencyTree:
    try:
        check_size(tree.words)
    except CoparseError as error:
        raise tree.error(str(error)) from None
    return tree


def read_input(
    path: Path, encoding: str, language: str | None, tokenized: bool
) -> Iterator[DependencyTree]:
    """CoNLL-U, unless a language or `tokenized` says that each line is a sentence."""
    lines = read_lines(path, encoding)
    if language is None and not tokenized:
        hint = "; for plain text, pass --language or --tokenized"
        yield from map(check_words, parse_conllu(lines, name_of(path), hint))
        return
    code = language_code(language) if language is not None else ""
    for number, line in enumerate(lines, 1):
        try:
            if looks_like_conllu(line):
                raise CoparseError("this is CoNLL-U; leave out --language and --tokenized")
            name = str(number)
            yield from_tokens(line.split(), name) if tokenized else from_raw(line, code, name)
        except CoparseError as error:
            raise CoparseError(f"{name_of(path)}, line {number}: {error}") from None
