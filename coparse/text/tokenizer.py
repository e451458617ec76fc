"""Splitting a sentence into tokens, each exactly as typed, for both kinds of parser.

Unicode's rules, from ICU, find words in any script. The patterns here say where treebanks differ.
"""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, pairwise

from icu4py.breakers import WordBreaker

from coparse.errors import CoparseError
from coparse.text.languages import UNSPACED, is_unsegmented
from coparse.text.sentence import Offsets, Sentence

MAX_TOKENS = 1_500
MAX_CHARACTERS = 20_000

TITLES = "mrs?|ms|dr|prof|st|gen|gov|sen|rep|vs"
ABBREVIATIONS = r"inc|corp|co|ltd|[js]r|etc|al|fig|eq|art|sec|ph\.d|jan|feb|aug|sept?|oct|nov|dec"
WITH_ORDINAL_STOPS = ("de", "da", "no", "nb", "nn", "fi", "is", "fo", "cs", "sk", "sl", "hr", "hu")
"""These languages write "3rd" as "3."."""

_CLITIC = r"n['’]t|['’](?:s|re|ve|ll|d|m)"
_GOES_ON = r"(?=[,;]|\s+\S)"
_WHOLE = re.compile(
    "|".join(
        (
            r"(?:\b[a-z]{2,9}://|\bwww\.)[^\s<>\"”]*[\w/=-]",
            r"(?<![\w.+-])[\w.+-]+@[\w.-]*\w",
            r"\b[a-z]:\\[\w\\]*",  # a Windows path
            rf"\b(?:(?:[^\W\d]\.){{1,9}}|(?:{TITLES}|{ABBREVIATIONS})\.){_GOES_ON}",
            r"(?<![\w.)-])[-.]?\d+(?:[.,:/]\d+)*",
            r"(?<!\S)(?:[#@]\w+|[:;=]-?[()DP](?!\S))",  # hashtags, handles and smileys
            rf"(?<!\S)(?:{_CLITIC}|['’]\d0s)\b",
            r"</?\w+>|(?-i:\[[A-Z]+\])|\b\w{1,30}\(\w\)|(?-i:\b[A-Z]{1,9}&[A-Z]+)",
            r"([.!?`'*_=-])\1+",
        )
    ),
    re.I,
)
_ORDINAL = re.compile(rf"\b\d{{1,2}}\.{_GOES_ON}")
_COMPOUND = re.compile(r"\w-(?=\w)")
# Unicode keeps these inside a word: the stop of "Yes.No", and a colon between letters.
_GLUED = re.compile(r"(?<=[a-z]{2})\.(?=[A-Z][a-z])|(?<=[a-z]{3}):(?=[A-Za-z]{4})")
_ELISION = re.compile(r"(?<=[^\W\d])['’](?!hui\b)(?=\w)")
_CLITICS = {
    "en": re.compile(rf"\w(?=(?:{_CLITIC})\b)", re.I),
    **dict.fromkeys(("fr", "it", "ca"), _ELISION),
}
_WITHIN_UNSPACED = re.compile(f"{UNSPACED}(?={UNSPACED})")
_SPACED_BY_HAND = re.compile(f"{UNSPACED} {UNSPACED}")
_SEVERAL_WORDS = re.compile(f"{UNSPACED}{{4}}[。，！？]")


def composed(text: str) -> tuple[str, Sequence[int]]:
    """The text with its accents composed, as patterns need, and each offset's place in `text`."""
    if unicodedata.is_normalized("NFC", text):
        return text, range(len(text) + 1)
    result = unicodedata.normalize("NFC", text)
    given, made = (
        list(accumulate((len(unicodedata.normalize("NFD", c)) for c in form), initial=0))
        for form in (text, result)
    )
    return result, [bisect_left(given, parts) for parts in made]


def token_offsets(text: str, language: str = "en", part_hyphens: bool = False) -> list[Offsets]:
    """Where each token stands in `text`, whose white space is single spaces."""
    text, places = composed(text)
    breaks = {0, *accumulate(map(len, WordBreaker(text, language)))}
    if language in _CLITICS:
        breaks |= {match.end() for match in _CLITICS[language].finditer(text)}
    breaks |= {i for match in _GLUED.finditer(text) for i in match.span()}
    if not part_hyphens:
        breaks -= {match.end() - step for match in _COMPOUND.finditer(text) for step in (0, 1)}
    for pattern in [_WHOLE, *[_ORDINAL] * (language in WITH_ORDINAL_STOPS)]:
        breaks -= {i for m in pattern.finditer(text) for i in range(m.start() + 1, m.end())}
    if language == "en" or (_SPACED_BY_HAND.search(text) and not is_unsegmented(text.split())):
        breaks -= {match.end() for match in _WITHIN_UNSPACED.finditer(text)}
    # Unicode joins a stray accent to the space before it.
    breaks |= {match.start() + step for match in re.finditer(" ", text) for step in (0, 1)}
    found = ((places[i], places[j]) for i, j in pairwise(sorted(breaks)) if text[i] != " ")
    return [(start, end) for start, end in found if start < end]


def tokenize(line: str, language: str = "en") -> list[str]:
    text = " ".join(line.split())
    return [text[start:end] for start, end in token_offsets(text, language)]


def as_sentence(text: str | Sequence[str], language: str = "en") -> Sentence:
    """A sentence from raw text or from tokens, refused if it is past the limits."""
    if not isinstance(text, Sequence) or not all(isinstance(token, str) for token in text):
        raise TypeError("a sentence is a string or a list of strings; pass several to parse_sents")
    check_text([text] if isinstance(text, str) else text)
    tokens = tokenize(text.removeprefix("\ufeff"), language) if isinstance(text, str) else text
    check_text(tokens)
    for token in tokens:
        if token.split() != [token]:
            raise CoparseError(
                f"the token {token!r} is empty or holds white space; pass sentences to parse_sents"
            )
    # Given tokens are trusted, however long, unless one runs up to a clause's end.
    is_suspect = (
        language == "en" if isinstance(text, str) else _SEVERAL_WORDS.search(" ".join(text))
    )
    if is_suspect and is_unsegmented(tokens):
        raise CoparseError(
            "this text is not split into words; name its language with --language, such as zh, ja "
            "or th, and leave out --tokenized, so that the segmenter runs"
        )
    return Sentence(tuple(tokens))


def check_text(tokens: Sequence[str]) -> None:
    if sum(map(len, tokens)) > MAX_CHARACTERS:
        raise CoparseError(
            f"the sentence is over the limit of {MAX_CHARACTERS:,} characters; if it is several, "
            "pass --split-sentences"
        )
    if len(tokens) > MAX_TOKENS:
        raise CoparseError(
            f"the sentence has {len(tokens):,} tokens and the limit is {MAX_TOKENS:,}; "
            "split it into shorter ones, or pass --split-sentences"
        )
    check_unicode("".join(tokens))


def check_unicode(text: str) -> None:
    if found := re.search("[\ud800-\udfff]", text):
        raise CoparseError(f"the text has a lone surrogate, {found[0]!a}, which is not a character")
