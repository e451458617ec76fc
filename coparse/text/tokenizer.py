"""Splitting a line of raw text into tokens in the Penn Treebank's manner, each exactly as typed."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from coparse.errors import CoparseError
from coparse.text.lines import name_of, read_lines
from coparse.text.sentence import Sentence, is_punctuation

MAX_TOKENS = 1_500
MAX_CHARACTERS = 20_000

_WHOLE = re.compile(r"</?\w+>|\[[A-Z]+\]|[:;=]-?[()DP]|['’](s|re|ve|ll|d|m|\d0s)|[-.]\d+", re.I)
_ADDRESS = re.compile(r"://|www\.|\w@\w")
_INNER_BREAK = re.compile(r"(-{2,}|[—―…]|\.{2,}|(?<=\D)[,;](?=\w)|(?<=\D)–|[，。、；：！？])")
_CLITIC = re.compile(r"(.+?)(n['’]t|['’](?:s|re|ve|ll|d|m))", re.I)
TITLES = "mrs?|ms|dr|prof|st|[js]r"
_ABBREVIATION = re.compile(
    rf"([^\W\d]\.)+|({TITLES}|inc|corp|co|ltd|vs?|etc|al|fig|eq|art|sec|ph\.d"
    r"|jan|feb|aug|sept?|oct|nov|dec|gen|gov|sen|rep)\.",
    re.I,
)
_UNSPACED = re.compile("[\u3041-\u309f\u3400-\u9fff]")
_LONG_CODES = {"eng": "en", "zho": "zh", "jpn": "ja"}
_PAIRS = {")": "(", "]": "[", "}": "{"}


def language_code(language: str) -> str:
    """Such as en, for EN, en-GB or eng."""
    if not re.fullmatch(r"[A-Za-z]{2,3}([-_]\w+)*", language):
        raise CoparseError(f"--language {language}: give an ISO 639 code, such as en, de or ja")
    code = re.split("[-_]", language.lower())[0]
    return _LONG_CODES.get(code, code)


def tokenize(line: str) -> list[str]:
    chunks = line.split()
    return [
        token
        for i, chunk in enumerate(chunks, 1)
        for piece in ([chunk] if _ADDRESS.search(chunk) else _INNER_BREAK.split(chunk))
        if piece
        for token in _split_piece(piece, ends_line=i == len(chunks))
    ]


def as_sentence(text: str | Sequence[str]) -> Sentence:
    """A sentence from raw text or from tokens, refused if it is past the limits."""
    if not isinstance(text, Sequence) or not all(isinstance(token, str) for token in text):
        raise TypeError("a sentence is a string or a list of strings; pass several to parse_sents")
    check_size([text] if isinstance(text, str) else text)
    tokens = tokenize(text.removeprefix("\ufeff")) if isinstance(text, str) else text
    check_size(tokens)
    for token in tokens:
        if token.split() != [token]:
            raise CoparseError(
                f"the token {token!r} is empty or holds white space; pass sentences to parse_sents"
            )
    if _is_unsegmented(tokens):
        raise CoparseError(
            "this Chinese or Japanese text is not split into words; run it through a segmenter "
            "that puts spaces between them, such as jieba or MeCab"
        )
    return Sentence(tuple(tokens))


def check_size(tokens: Sequence[str]) -> None:
    if sum(map(len, tokens)) > MAX_CHARACTERS:
        raise CoparseError(f"the sentence is over the limit of {MAX_CHARACTERS:,} characters")
    if len(tokens) > MAX_TOKENS:
        raise CoparseError(
            f"the sentence has {len(tokens):,} tokens and the limit is {MAX_TOKENS:,}; "
            "split it into shorter ones"
        )


def _is_unsegmented(tokens: Sequence[str]) -> bool:
    """Mostly Han and hiragana, in runs that are on average too long to be words."""
    words = [token for token in tokens if not is_punctuation(token)]
    unspaced = sum(len(_UNSPACED.findall(word)) for word in words)
    return unspaced > 3 * len(words) and 2 * unspaced > sum(map(len, words))


def read_sentences(path: Path, encoding: str, tokenized: bool) -> Iterator[Sentence]:
    """A sentence for each line, blank lines included."""
    for number, line in enumerate(read_lines(path, encoding), 1):
        try:
            yield as_sentence(line.split() if tokenized else " ".join(line.split()))
        except CoparseError as error:
            raise CoparseError(f"{name_of(path)}, line {number}: {error}") from None


def _split_piece(piece: str, ends_line: bool) -> list[str]:
    """Peel marks off both ends of a piece, then a clitic off what is left."""
    before: list[str] = []
    after: list[str] = []
    while len(piece) > 1 and not _WHOLE.fullmatch(piece) and piece.strip(piece[0]):
        if _opens(piece[0]):
            size = 2 if piece.startswith(("``", "''")) else 1
            before.append(piece[:size])
            piece = piece[size:]
        elif _closes(piece, ends_line):
            size = 2 if piece.endswith("''") else 1
            after.append(piece[-size:])
            piece = piece[:-size]
        else:
            break
    clitic = _CLITIC.fullmatch(piece)
    return [*before, *(clitic.groups() if clitic else [piece]), *reversed(after)]


def _opens(character: str) -> bool:
    return is_punctuation(character) or unicodedata.category(character) == "Sc"


def _closes(piece: str, ends_line: bool) -> bool:
    last = piece[-1]
    if last in _PAIRS and piece.count(_PAIRS[last]) >= piece.count(last):
        return False  # f(x)
    if last == "." and not ends_line and _ABBREVIATION.fullmatch(piece):
        return False
    if last in "/_-=" and _ADDRESS.search(piece):
        return False
    return is_punctuation(last) or last == "%"
