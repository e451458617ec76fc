"""An encoder's word pieces, and which scripts they can spell."""

import re
import sys
import unicodedata
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Any

# An alphabet is larger than this. Vocabularies also hold a few strays from scripts they never saw.
_FEWEST_LETTERS = 20
_BYTES_AND_SPECIALS = 300
SCRIPTS_OF_XLM_ROBERTA = frozenset(
    "Arabic Armenian Bengali Cjk Cyrillic Devanagari Ethiopic Georgian Greek Gujarati Gurmukhi "  # noqa: SIM905
    "Hangul Hebrew Hiragana Kannada Katakana Khmer Lao Latin Malayalam Myanmar Oriya Sinhala "
    "Tamil Telugu Thai".split()
)
"""It reads every script that another of our encoders does."""


@dataclass(frozen=True)
class Vocabulary:
    ids: Callable[[str], list[int]]
    """A special token that is typed is ordinary text."""
    text: Callable[[list[int]], str]
    size: int
    special: Collection[int]
    opening: int
    closing: int
    mask: int
    unknown: int
    _scripts: dict[str, bool] = field(default_factory=dict)

    @classmethod
    def of_tokenizers(cls, tokenizer: Any) -> "Vocabulary":
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True
        is_roberta = tokenizer.token_to_id("[MASK]") is None
        names = "<s> </s> <mask> <unk> <pad>" if is_roberta else "[CLS] [SEP] [MASK] [UNK] [PAD]"
        special = list(map(tokenizer.token_to_id, names.split()))
        return cls(
            lambda text: tokenizer.encode(text, add_special_tokens=False).ids,
            tokenizer.decode,
            tokenizer.get_vocab_size(with_added_tokens=False),
            special,
            *special[:4],
        )

    @classmethod
    def of_transformers(cls, tokenizer: Any) -> "Vocabulary":
        """The delimiters are what it puts around a text. FlauBERT's first is not `cls_token`."""
        ids = partial(tokenizer.encode, add_special_tokens=False, split_special_tokens=True)
        whole = tokenizer.encode("a")
        mask, unknown = tokenizer.mask_token_id, tokenizer.unk_token_id
        if mask is None or whole[1:-1] != ids("a"):
            raise ValueError("it is not a masked language model such as BERT or RoBERTa")
        special, opening, closing = tokenizer.all_special_ids, whole[0], whole[-1]
        return cls(ids, tokenizer.decode, len(tokenizer), special, opening, closing, mask, unknown)

    def reads(self, script: str) -> bool:
        """Whether its letters are pieces. A vocabulary of bytes alone reads all scripts alike."""
        if script not in self._scripts:
            letters = (c for c in map(chr, range(sys.maxunicode)) if c.isalpha())
            known = (
                c
                for c in letters
                if script_of(c) == script and any(c in self.text([i]) for i in self.ids(c))
            )
            is_bytes = self.size < _BYTES_AND_SPECIALS and self.unknown not in self.ids("ሀ")
            self._scripts[script] = is_bytes or any(islice(known, _FEWEST_LETTERS - 1, None))
        return self._scripts[script]


def script_of(word: str) -> str:
    """That of its first letter, as Unicode's names have it: Latin, Ethiopic, Ol Chiki."""
    letter = next(filter(str.isalpha, unicodedata.normalize("NFKC", word)), "a")
    name = unicodedata.name(letter, "UNNAMED")
    found = re.match(r".+?(?= (SMALL |CAPITAL )?(LETTER|SYLLABLE)\b)", name)
    return (found[0] if found else name.split()[0]).title()
