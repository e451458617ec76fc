"""CoNLL-U. A sentence keeps its lines, so what the parser does not predict is never touched."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from coparse.errors import CoparseError
from coparse.text.lines import name_of, read_lines

ID, FORM, UPOS, HEAD, DEPREL = 0, 1, 3, 6, 7
_COLUMNS = 10
_ID = re.compile(r"([0-9]+)(?:-([0-9]+)|(\.[0-9]+))?")


@dataclass(frozen=True)
class DependencyTree:
    """One sentence of CoNLL-U. Words count from 1, and the root's head is 0."""

    lines: tuple[str, ...]
    origin: str = field(default="", compare=False)
    """Its file and line, for messages."""

    @cached_property
    def words(self) -> tuple[str, ...]:
        return self.column(FORM)

    @cached_property
    def heads(self) -> tuple[int, ...]:
        """Refused unless they make a tree with one root."""
        cells = self.column(HEAD)
        for word, cell in enumerate(cells, 1):
            if not (cell.isdecimal() and int(cell) <= len(cells)):
                raise self.error(f"word {word} has the head {cell!r}, which is not 0 or a word")
        heads = tuple(map(int, cells))
        if cycle := find_cycle((0, *heads)):
            raise self.error(f"its heads form a cycle, through words {sorted(cycle)}")
        if heads.count(0) > 1:
            raise self.error(f"it has {heads.count(0)} roots, and a tree has one")
        return heads

    @cached_property
    def relations(self) -> tuple[str, ...]:
        return self.column(DEPREL)

    def to_conllu(self) -> str:
        """Its lines, and the blank one that ends a sentence. Nothing, if it has no words."""
        return "\n".join(self.lines) + "\n\n" if self.lines else ""

    def rows(self) -> Iterator[list[str]]:
        """The columns of its words, multiword tokens and empty nodes."""
        return (line.split("\t") for line in self.lines if not line.startswith("#"))

    def column(self, number: int) -> tuple[str, ...]:
        return tuple(row[number] for row in self.rows() if row[ID].isdecimal())

    def comment(self, key: str) -> str | None:
        pairs = (line[1:].partition("=") for line in self.lines if line.startswith("#"))
        return next((value.strip() for name, _, value in pairs if name.strip() == key), None)

    def with_arcs(self, heads: Sequence[int], relations: Sequence[str]) -> "DependencyTree":
        arcs, lines = zip(map(str, heads), relations, strict=True), []
        for line in self.lines:
            row = line.split("\t")
            if row[ID].isdecimal():
                row[HEAD], row[DEPREL] = next(arcs)
            lines.append("\t".join(row))
        return replace(self, lines=tuple(lines))

    def error(self, cause: str) -> CoparseError:
        name = self.comment("sent_id")
        places = (self.origin, name and f"sentence {name}")
        return CoparseError(f"{', '.join(filter(None, places)) or 'the sentence'}: {cause}")


def from_words(
    words: Sequence[str], spaced: Sequence[bool] | None = None, name: str = "1"
) -> DependencyTree:
    """An unparsed sentence. `spaced` says which words have a space after them."""
    pairs = list(zip(words, [True] * len(words) if spaced is None else spaced, strict=True))
    text = "".join(word + " " * space for word, space in pairs).rstrip(" ")
    rows = (
        "\t".join([str(number), word, *7 * "_", "_" if space else "SpaceAfter=No"])
        for number, (word, space) in enumerate(pairs, 1)
    )
    return DependencyTree((f"# sent_id = {name}", f"# text = {text}", *rows) if words else ())


def universal(relation: str) -> str:
    """`nmod:poss` is a kind of `nmod`. Such subtypes differ by language, and are not scored."""
    return relation.partition(":")[0]


def find_cycle(heads: Sequence[int]) -> list[int]:
    """The nodes of some cycle, or none. `heads[c]` is the head of node c, and 0 is the root."""
    first_walk = {0: 0}
    for start in range(1, len(heads)):
        node, path = start, []
        while node not in first_walk:
            first_walk[node] = start
            path.append(node)
            node = heads[node]
        if first_walk[node] == start:
            return path[path.index(node) :]
    return []


def read_conllu(path: str | Path, encoding: str = "utf-8") -> Iterator[DependencyTree]:
    """Yield the sentences of a CoNLL-U file. Their heads and relations may be blank."""
    return parse_conllu(read_lines(Path(path), encoding), name_of(Path(path)))


def parse_conllu(lines: Iterable[str], name: str, hint: str = "") -> Iterator[DependencyTree]:
    """`hint` is for a file whose first row has no columns at all."""
    block: list[str] = []
    first = words = promised = 0
    for number, line in enumerate(map(str.rstrip, _ended(lines)), 1):
        if line:
            first = first if block else number
            block.append(line)
            if not line.startswith("#"):
                if hint and "\t" not in line:
                    raise CoparseError(f"{name}, line {number}: not CoNLL-U, which has tabs{hint}")
                words, promised = _check_row(line, words, promised, f"{name}, line {number}")
                hint = ""
        elif promised > words:
            raise CoparseError(f"{name}, line {number - 1}: ends inside a multiword token")
        elif words:
            yield DependencyTree(tuple(block), f"{name}, line {first}")
            block, words, promised = [], 0, 0
    if block:
        raise CoparseError(f"{name}, line {first}: no word follows these lines")


def looks_like_conllu(line: str) -> bool:
    return line.count("\t") == _COLUMNS - 1 and bool(_ID.fullmatch(line.partition("\t")[0]))


def _ended(lines: Iterable[str]) -> Iterator[str]:
    yield from lines
    yield ""


def _check_row(line: str, words: int, promised: int, place: str) -> tuple[int, int]:
    """The words so far, and the last word that a multiword token has promised."""
    row = line.split("\t")
    if len(row) != _COLUMNS:
        raise CoparseError(
            f"{place}: CoNLL-U has {_COLUMNS} columns between tabs, and this line has {len(row)}"
        )
    if not row[FORM].strip():
        raise CoparseError(f"{place}: the word is empty")
    if not (match := _ID.fullmatch(row[ID])):
        raise CoparseError(f"{place}: {row[ID]!r} is not an ID such as 1, 1-2 or 1.1")
    start, end, is_empty_node = match.groups()
    if is_empty_node:
        return words, promised
    if int(start) != words + 1:
        hint = "; is a blank line missing above?" * (start == "1")
        raise CoparseError(f"{place}: the ID is {row[ID]} where word {words + 1} is due{hint}")
    if end and (int(end) < int(start) or promised > words):
        raise CoparseError(f"{place}: the range {row[ID]} runs backwards or overlaps another")
    return (words, int(end)) if end else (words + 1, promised)
