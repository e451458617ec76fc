"""Raw or tokenised text as unparsed CoNLL-U."""

import unicodedata
from collections.abc import Sequence

from coparse.corpora.dependency_trees import DependencyTree, from_words
from coparse.errors import CoparseError
from coparse.text.languages import language_code
from coparse.text.tokenizer import as_sentence, check_text, token_offsets

# These languages' UD treebanks split "well-known" in three. The Penn Treebank keeps it whole.
_HYPHENS_PART = ("en", "cs", "de", "hi")


def from_raw(line: str, language: str, name: str = "1") -> DependencyTree:
    """Accents are composed, as CoNLL-U requires."""
    code, text = language_code(language), " ".join(line.removeprefix("\ufeff").split())
    check_text([text])
    text = unicodedata.normalize("NFC", text)
    spans = token_offsets(text, code, code in _HYPHENS_PART)
    check_text(words := [text[start:end] for start, end in spans])
    return from_words(words, [text[end : end + 1] in " " for _, end in spans], name)


def from_tokens(tokens: Sequence[str], name: str = "1") -> DependencyTree:
    """A token may hold a plain space, as Vietnamese words do."""
    as_sentence([part for token in tokens for part in token.split(" ")])
    return from_words(tokens, name=name)


def check_words(tree: DependencyTree) -> DependencyTree:
    try:
        check_text(tree.words)
    except CoparseError as error:
        raise tree.error(str(error)) from None
    return tree
