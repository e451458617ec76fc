"""Parse a sentence a line with a spaCy pipeline, and write CoNLL-U.

It is run by the Python of the pipeline's own environment, which has no coparse.
"""

import sys
from pathlib import Path

import spacy


def main(pipeline: str, path: str) -> None:
    nlp = spacy.load(pipeline, exclude=["ner", "lemmatizer"])  # coparse does neither.
    if nlp.has_pipe("compound_splitter"):  # GiNZA's shortest units are the treebank's words.
        nlp.get_pipe("compound_splitter").split_mode = "A"  # type: ignore[attr-defined, unused-ignore]
    documents = [nlp.make_doc(line) for line in Path(path).read_text("utf-8").splitlines()]
    for document in documents:
        for token in document:  # It is told where sentences end, as coparse is.
            token.is_sent_start = token.i == 0
    for document in nlp.pipe(documents):
        for token in document:
            is_root = token.head == token
            head, relation = (0, "root") if is_root else (token.head.i + 1, token.dep_)
            fields = token.i + 1, token.text, "_", token.pos_ or "X", "_", "_", head, relation
            print(*fields, "_", "_", sep="\t")
        print()


if __name__ == "__main__":
    main(*sys.argv[1:])
