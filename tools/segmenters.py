"""Learning from treebanks how each language's text parts into tokens, and tokens into words."""

import json
import lzma
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from itertools import accumulate, islice, pairwise, permutations
from os.path import commonprefix
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from coparse.corpora.dependency_trees import FORM, ID, MISC, DependencyTree
from coparse.corpora.ud_open import load_wide
from coparse.text.breaks import find_breaks
from coparse.text.cleaning import clean
from coparse.text.dictionaries import simplified
from coparse.text.evidence import SEGMENTED, Features, Lexicon, at_breaks, at_space, folded, shape
from coparse.text.segmenter import FOLDER, FORMAT_VERSION, SHORTEST_HOST, Segmenter

# Middle Polish is not spelt as Polish is now, the two Chinese treebanks are one text, and the two
# Finnish ones disagree.
_LEFT_OUT = ("pl_mpdt", "zh_gsdsimp", "fi_ftb")
_FOLDS = 10
_UNITS = 100  # Weights are stored as whole hundredths.
_FEWEST_MISTAKES = 3  # Fewer than these in a kind of place are the annotators' slips.
_FEWEST_HOSTS = 6  # With fewer, a clitic's tokens are learnt one by one.
_FEWEST_PRONOUNS = 4
# Other Chinese treebanks cut less than GSD does. Where all the dictionaries see one word, this much
# doubt about a cut costs nothing on GSD's held-out sentences.
_UNANIMOUS, _DOUBT = "===", 150

Rule = tuple[str, str]
"""Letters as typed, and the words that they stand for."""
Rules = dict[str, list[str]]
Example = tuple[Features, bool]


class Token(NamedTuple):
    form: str
    words: list[str]
    is_spaced: bool


def train_segmenters(folder: Path = FOLDER) -> None:
    """Rebuild the packaged segmenters, from the training and the dev sentences."""
    treebanks = load_wide()
    trees: dict[str, list[DependencyTree]] = defaultdict(list)
    for treebank, role in treebanks.files:
        if role != "test" and treebank not in _LEFT_OUT:
            trees[treebank.partition("_")[0]] += treebanks.read(treebank, role)
    folder.mkdir(parents=True, exist_ok=True)
    for language, own in trees.items():
        segmenter = learn(own, language)
        if segmenter.break_weights or segmenter.clitic_weights:
            save(segmenter, folder)


def save(segmenter: Segmenter, folder: Path) -> None:
    content = {"format_version": FORMAT_VERSION, **asdict(segmenter)}
    text = json.dumps(content, ensure_ascii=False, sort_keys=True)
    (folder / f"{segmenter.language}.json.xz").write_bytes(lzma.compress(text.encode()))


def learn(trees: Sequence[DependencyTree], language: str) -> Segmenter:
    sentences = [_tokens(tree, language) for tree in trees]
    multiword = [token for tokens in sentences for token in tokens if len(token.words) > 1]
    starts = _starts(multiword)
    ends = _ends(multiword, starts, _pronouns(trees))
    has_spaces = any(" " in word for tree in trees for word in tree.words)
    needs_lexicon = bool(starts or ends or has_spaces or language in SEGMENTED)
    blank = Segmenter(language, {}, starts, ends, {}, {})
    breaks: list[Example] = []
    clitics: list[Example] = []
    for fold in range(_FOLDS):
        # New text has unknown words, so no sentence is seen with a lexicon that it helped to make.
        others = [tree for i, tree in enumerate(trees) if i % _FOLDS != fold and needs_lexicon]
        seeing = replace(blank, lexicon=_lexicon(others, language))
        for tokens in sentences[fold::_FOLDS]:
            clitics += _clitic_examples(tokens, seeing)
            breaks += _space_examples(tokens, seeing) if has_spaces else []
            # Some treebanks' text was tokenised already, and shows no customs.
            if language in SEGMENTED or not all(token.is_spaced for token in tokens[:-1]):
                breaks += _break_examples(tokens, seeing)
    mistakes = Counter(f[0] for f, is_break in breaks if f[0][0] != f"{is_break:d}")
    breaks = [example for example in breaks if mistakes[example[0][0]] >= _FEWEST_MISTAKES]
    lexicon = _lexicon(trees, language) if needs_lexicon else {}
    weights = _fit(breaks)
    if language == "zh":
        weights[_UNANIMOUS] = weights.get(_UNANIMOUS, 0) - _DOUBT
    return Segmenter(language, lexicon, starts, ends, weights, _fit(clitics))


def _tokens(tree: DependencyTree, language: str) -> list[Token]:
    """Arabic's treebank writes a clitic as a token with no space after it. Here it is a word."""
    tokens: list[Token] = []
    rows = (row for row in tree.rows() if "." not in row[ID])
    for row in rows:
        first, _, last = row[ID].partition("-")
        parts = islice(rows, int(last) - int(first) + 1) if last else [row]
        form, *words = (unicodedata.normalize("NFC", clean(r[FORM])) for r in (row, *parts))
        if not form:
            continue
        is_glued = tokens and not tokens[-1].is_spaced and language not in SEGMENTED
        if is_glued and all(unicodedata.category(c)[0] in "LM" for c in tokens[-1].form + form):
            previous = tokens.pop()
            form, words = previous.form + form, previous.words + words
        tokens.append(Token(form, words, "SpaceAfter=No" not in row[MISC]))
    return tokens


def _lexicon(trees: Iterable[DependencyTree], language: str) -> Lexicon:
    counts = Counter(pair for tree in trees for pair in zip(tree.words, tree.tags, strict=True))
    spelt = simplified if language == "zh" else folded
    return {spelt(word): tag for (word, tag), _ in reversed(counts.most_common())}


def _break_examples(tokens: Sequence[Token], segmenter: Segmenter) -> Iterator[Example]:
    language = segmenter.language
    gold = set(accumulate(len(token.form) + token.is_spaced for token in tokens))
    chunks, start = "".join(token.form + " " * token.is_spaced for token in tokens).split(), 0
    for chunk, after in pairwise([*chunks, ""]):
        if language in SEGMENTED or not chunk.isalpha():
            rules = find_breaks(chunk, language, not after)
            found = at_breaks(chunk, shape(after[:1]), language, rules, segmenter.lexicon)
            yield from ((features, start + place in gold) for place, features in found)
        start += len(chunk) + 1


def _space_examples(tokens: Sequence[Token], segmenter: Segmenter) -> Iterator[Example]:
    for before, token in pairwise([Token("", [], False), *tokens]):
        parts = token.form.split()
        if before.is_spaced:
            yield at_space(before.form.split()[-1], parts[0], segmenter.lexicon), True
        yield from ((at_space(*pair, segmenter.lexicon), False) for pair in pairwise(parts))


def _pronouns(trees: Iterable[DependencyTree]) -> set[str]:
    words = (pair for tree in trees for pair in zip(tree.words, tree.tags, strict=True))
    return {folded(word) for word, tag in words if tag == "PRON" and len(word) <= 4}


def _opening(token: Token) -> tuple[str, list[str]]:
    """What is typed before its longest word, and the words that that stands for."""
    form, words = folded(token.form), list(map(folded, token.words))
    host = words.index(max(words, key=len))
    rest = "".join(words[host:])
    is_plain = host and len(rest) > 1 and form[1:].endswith(rest)
    return (form.removesuffix(rest), words[:host]) if is_plain else ("", [])


def _parts(token: Token, starts: Rules) -> tuple[list[str], str, list[str]]:
    """The words that `starts` takes off a token, the letters that are left, and their words."""
    typed, opening = _opening(token)
    if " ".join([*opening, ""]) not in starts.get(typed, ()):
        typed, opening = "", []
    return opening, folded(token.form)[len(typed) :], [*map(folded, token.words)][len(opening) :]


def _starts(tokens: Sequence[Token]) -> Rules:
    openings = [(*_opening(token), folded(token.form)) for token in tokens]
    hosts = Counter(word for word, _ in {(w, form) for _, words, form in openings for w in words})
    return _grouped(
        (typed, " ".join([*words, ""]))
        for typed, words, _ in openings
        if typed.isalpha() and min(hosts[word] for word in words) >= _FEWEST_HOSTS
    )


def _ends(tokens: Sequence[Token], starts: Rules, pronouns: set[str]) -> Rules:
    seen = defaultdict(set)
    for _, rest, words in (_parts(token, starts) for token in tokens):
        size, written = len(commonprefix([rest, words[0]])), " ".join(words)  # noqa: RUF071
        has_stem = 0 < size < len(rest) and (size >= SHORTEST_HOST or not rest.isalpha())
        if len(words) > 1:
            whole = f"^{rest}", written
            seen[(rest[size:], written[size:]) if has_stem else whole].add(whole)
    common = {r for r, wholes in seen.items() if len(wholes) >= _FEWEST_HOSTS or not r[0].isalpha()}
    common |= _any_pronoun(seen, pronouns)
    explained = {typed for typed, _ in common}
    return _grouped(common.union(*(seen[rule] for rule in seen if rule[0] not in explained)))


def _any_pronoun(seen: Iterable[Rule], pronouns: set[str]) -> set[Rule]:
    """Where many pronouns lean on verbs, any may, by any of the links seen: amá-lo, so amá-las."""
    links, clitics, has_pairs = set(), set(), False
    for typed, written in seen:
        link, *words = written.split(" ")
        if typed[0] != "^" and pronouns.issuperset(words) and typed.endswith("".join(words)):
            links.add((typed.removesuffix("".join(words)), link))
            clitics.update(words)
            has_pairs |= len(words) > 1
    if len(clitics) < _FEWEST_PRONOUNS:
        return set()
    runs = [*((pronoun,) for pronoun in pronouns), *(permutations(clitics, 2) if has_pairs else ())]
    return {(typed + "".join(run), " ".join([link, *run])) for typed, link in links for run in runs}


def _grouped(rules: Iterable[Rule]) -> Rules:
    grouped = defaultdict(list)
    for typed, written in sorted(set(rules)):
        grouped[typed].append(written)
    return dict(grouped)


def _clitic_examples(tokens: Sequence[Token], segmenter: Segmenter) -> Iterator[Example]:
    if not (segmenter.starts or segmenter.ends):
        return
    padded = ["", "", *(token.form for token in tokens), "", ""]
    for i, token in enumerate(tokens):
        opening, rest, words = _parts(token, segmenter.starts)
        for option in segmenter.at_start(folded(token.form), padded[i : i + 5]):
            yield option.features, option.words == [*opening, rest]
        for option in segmenter.at_end(rest, padded[i : i + 5]):
            yield option.features, option.words == words


def _fit(examples: Sequence[Example]) -> dict[str, int]:
    """Logistic regression. Weights too small to matter are dropped, but for the kinds' own."""
    if len({label for _, label in examples}) < 2:
        return {features[0]: _UNITS if label else -_UNITS for features, label in examples}
    index: dict[str, int] = {}
    columns = [index.setdefault(f, len(index)) for features, _ in examples for f in features]
    rows = list(accumulate((len(features) for features, _ in examples), initial=0))
    places = np.array(columns, np.int32), np.array(rows, np.int32)
    matrix = csr_array((np.ones(len(columns)), *places))
    model = LogisticRegression(
        C=1, solver="liblinear", dual=True, tol=0.1, fit_intercept=False, random_state=0
    ).fit(matrix, [label for _, label in examples])
    kinds = {features[0] for features, _ in examples}
    weights = zip(index, (model.coef_[0] * _UNITS).round().astype(int).tolist(), strict=True)
    return {name: weight for name, weight in weights if abs(weight) > 2 or name in kinds}
