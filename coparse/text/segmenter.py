"""What a language's treebanks taught about its tokens and words: two sparse linear classifiers."""

import json
import lzma
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, pairwise, repeat
from pathlib import Path
from typing import NamedTuple

from coparse.errors import CoparseError
from coparse.text.breaks import Breaks
from coparse.text.evidence import Features, Lexicon, at_breaks, at_clitic, at_space, folded

FOLDER = Path(__file__).parents[1] / "weights" / "words"
FORMAT_VERSION = 1
SHORTEST_HOST = 3
_LONGEST_START, _LONGEST_END = 4, 9


class Option(NamedTuple):
    """One way to read a token as several words."""

    words: list[str]
    features: Features


@dataclass(frozen=True)
class Segmenter:
    language: str
    lexicon: Lexicon
    starts: dict[str, list[str]]
    """Letters that may open a token, and the words that they are, each followed by a space."""
    ends: dict[str, list[str]]
    """Likewise "nya" and " nya". With ^ before it, an end is the whole token: "^du" and "de le"."""
    break_weights: dict[str, int]
    clitic_weights: dict[str, int]

    def breaks(self, chunk: str, after: str, rules: Breaks) -> set[int]:
        """The rules' breaks, mended."""
        places = set(rules.places)
        for place, features in at_breaks(chunk, after, self.language, rules, self.lexicon):
            if features[0] in self.break_weights:
                is_break = _score(self.break_weights, features) > 0
                (places.add if is_break else places.discard)(place)
        return places

    def joins(self, left: str, right: str) -> bool:
        """Are these tokens, with the space between them, parts of one word?"""
        features = at_space(left, right, self.lexicon)
        return features[0] in self.break_weights and _score(self.break_weights, features) < 0

    def expand(self, tokens: Sequence[str]) -> list[tuple[str, ...]]:
        """Each token's words."""
        padded = ["", "", *(unicodedata.normalize("NFC", token) for token in tokens), "", ""]
        return [self._words(padded[i : i + 5]) or (token,) for i, token in enumerate(tokens)]

    def _words(self, context: list[str]) -> tuple[str, ...]:
        """Of the token at the centre, if it has several. Its start is tried first, then its end."""
        token = context[2]
        words = [folded(token)]
        for options in () if " " in token else (self.at_start, self.at_end):
            found = options(words[-1], context)
            scored = [(_score(self.clitic_weights, each.features), each.words) for each in found]
            if scored and max(scored)[0] > 0:
                words[-1:] = max(scored)[1]
        return _as_typed(words, token) if len(words) > 1 else ()

    def at_start(self, word: str, context: list[str]) -> Iterator[Option]:
        for size in range(1, min(len(word) - 1, _LONGEST_START + 1)):
            for written in self.starts.get(word[:size], ()):
                host = word[size:]
                features = at_clitic(f"{word[:size]}={written}", word, host, context, self.lexicon)
                yield Option([*written.split(), host], features)

    def at_end(self, word: str, context: list[str]) -> Iterator[Option]:
        shortest = SHORTEST_HOST if word.isalpha() else 1
        cuts = range(max(shortest, len(word) - _LONGEST_END), len(word))
        for stem, end in [("", f"^{word}"), *((word[:i], word[i:]) for i in cuts)]:
            for written in self.ends.get(end, ()):
                host, *clitics = (stem + written).split(" ")
                host = self._unstressed(host)
                features = at_clitic(f"{end}={written}", word, host, context, self.lexicon)
                yield Option([host, *clitics], features)

    def _unstressed(self, host: str) -> str:
        """Clitics may put an accent on their host, as Spanish decírselo does on decir."""
        if host.isascii() or host in self.lexicon:
            return host
        bare = unicodedata.normalize("NFD", host).replace("\N{COMBINING ACUTE ACCENT}", "")
        return bare if (bare := unicodedata.normalize("NFC", bare)) in self.lexicon else host


@cache
def packaged_segmenter(language: str) -> Segmenter | None:
    """None for a language that has only the rules."""
    path = FOLDER / f"{'no' if language in ('nb', 'nn') else language}.json.xz"
    if not path.is_file():
        return None
    content = json.loads(lzma.decompress(path.read_bytes()))
    if content.pop("format_version") != FORMAT_VERSION:
        raise CoparseError(f"{path}: its format is another release's; install coparse again")
    return Segmenter(**content)


def _score(weights: dict[str, int], features: Features) -> int:
    return sum(map(weights.get, features, repeat(0)))


def _as_typed(words: list[str], token: str) -> tuple[str, ...]:
    """With the token's own letters if they spell the words, and else with its capitals."""
    if "".join(words) == folded(token):
        return tuple(token[i:j] for i, j in pairwise(accumulate(map(len, words), initial=0)))
    if token.isupper() and len(token) > 1:
        return tuple(word.upper() for word in words)
    return (words[0].capitalize() if token[0].isupper() else words[0], *words[1:])
