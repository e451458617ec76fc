"""`coparse data` and `coparse cache`: what is on this machine."""

import shutil
from typing import Annotated

from typer import Argument, Option

from coparse.storage.files import cache_folder, features_folder


def data(name: Annotated[str | None, Argument(help="A corpus to fetch.")] = None) -> None:
    """List the corpora with their licences, or fetch one."""
    from coparse.corpora.catalogue import SOURCES, TREES_OF_ARCS, availability, load_corpus
    from coparse.corpora.ud import OFFICIAL, load_ud
    from coparse.corpora.ud_open import load_ud_open

    if name is None:
        for corpus, source in SOURCES.items():
            print(f"{corpus}: {availability(corpus)}\n  {source.credit}\n  {source.licence}")
    elif name in TREES_OF_ARCS:
        ud = load_ud_open() if name == "ud-open" else load_ud(official=name == OFFICIAL)
        treebanks = {treebank for treebank, _ in ud.files}
        print(f"{name}: {ud.edition}, {len(treebanks)} treebanks\n  {SOURCES[name].licence}")
    else:
        sizes = (f"{len(trees)} {split}" for split, trees in load_corpus(name).splits.items())
        licence = f"\n  {SOURCES[name].licence}" if name in SOURCES else ""
        print(f"{name}: {', '.join(sizes)} sentences{licence}")


def cache(
    clear: Annotated[bool, Option("--clear", help="Delete the encoder's cached vectors.")] = False,
) -> None:
    """Show what the cache holds."""
    if clear and features_folder().exists():
        shutil.rmtree(features_folder())
    print(cache_folder())
    for folder in sorted(cache_folder().glob("*/")):
        size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
        print(f"  {folder.name:14}{size / 1e9:7.2f} GB")
